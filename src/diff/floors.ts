import type { NoiseFloor } from '../core/noise.js';

/** The smallest differences that count. Those for pixels are in images/floors.ts. */
export interface Floor {
  /** Of an edge of a box, and of a radius, a shadow or an indent. */
  lengthPx: number;
  /** The distance in OKLab, as painted over what lies behind. */
  colour: number;
  opacity: number;
}

export const FLOORS: Record<NoiseFloor, Floor> = {
  low: { lengthPx: 1, colour: 0.002, opacity: 0.01 },
  medium: { lengthPx: 2, colour: 0.01, opacity: 0.04 },
  high: { lengthPx: 5, colour: 0.05, opacity: 0.15 },
};
