import type { NoiseFloor } from '../../core/noise.js';

/** What a noise floor means in pixels. docs/image-diff.md has the same table. */
export interface Thresholds {
  /** A flat area has changed when it differs by more than this many levels of 255. */
  levels: number;
  /** Near an edge, this share of its contrast is added: that is where compression and hinting err. */
  edgeShare: number;
  /** A region with fewer differing pixels is a speck. */
  minPixels: number;
  minMovePx: number;
}

export const THRESHOLDS: Record<NoiseFloor, Thresholds> = {
  low: { levels: 3, edgeShare: 0.12, minPixels: 4, minMovePx: 2 },
  medium: { levels: 6, edgeShare: 0.15, minPixels: 8, minMovePx: 3 },
  high: { levels: 24, edgeShare: 0.2, minPixels: 100, minMovePx: 8 },
};
