// The contrast of letters whose colour no style tells, from their pixels alone.
import { type Colour, contrastOf } from '../../../core/colour.js';
import type { Raster } from '../../../core/requests.js';
import { figureIn } from '../../../facts/backdrop.js';
import type { Contrast } from '../../../facts/contrast.js';

/** A backdrop is plain when this share of the box has its one colour. */
const PLAIN_SHARE = 0.35;
/** From this font size in picture pixels on, some pixel lies wholly inside a stroke. */
const SOLID_FONT_PX = 24;
/** In smaller letters, the darkest pixel still has this much of the ink. */
const LEAST_COVERAGE = 0.65;

export interface Estimate extends Contrast {
  /** The most that the ratio can be, since soft edges make thin letters look fainter than their ink. */
  atMost: number;
}

/** Undefined when the backdrop is not plain, so that letters cannot be told from it. */
export function estimateOf(pixels: Raster, fontPixels: number): Estimate | undefined {
  const seen = figureIn(pixels);
  if (!seen || seen.share < PLAIN_SHARE) return undefined;
  const { ground, figure } = seen;
  const coverage = fontPixels >= SOLID_FONT_PX ? 1 : LEAST_COVERAGE;
  const full = (channel: keyof Colour) =>
    Math.min(255, Math.max(0, ground[channel] + (figure[channel] - ground[channel]) / coverage));
  return {
    ratio: contrastOf(figure, ground),
    atMost: contrastOf({ r: full('r'), g: full('g'), b: full('b'), a: 1 }, ground),
    ink: figure,
    backdrop: ground,
    source: 'pixels',
  };
}
