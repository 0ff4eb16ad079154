// Whether one small square of two pictures differs to the eye. Both are blurred, which evens out
// anti-aliasing and compression, and may then slide up to a pixel against each other.
import type { Box } from '../../core/geometry.js';
import type { Raster } from '../../core/requests.js';
import type { Thresholds } from './floors.js';
import { blueOf, colourAt, distanceOf, lumaOf, pixelsWhere, redOf } from './raster.js';

export const TILE_PX = 8;
/** One pixel for the blur, and one for the slide. */
const MARGIN_PX = 2;
const SIDE = TILE_PX + 2 * MARGIN_PX;
/** The eye and JPEG both resolve hue less well than brightness. */
const HUE_WEIGHT = 0.45;
const STEPS_PX = [0, 0.5, -0.5, 1, -1];
const SLIDES = STEPS_PX.flatMap((x) => STEPS_PX.map((y) => ({ x, y })));
/** Tried around the best of those. */
const NUDGES = [0, 0.25, -0.25].flatMap((x) => [0, 0.25, -0.25].map((y) => ({ x, y })));

export interface Pair {
  before: Raster;
  after: Raster;
  thresholds: Thresholds;
}

/** Differing pixels: the box around them, and their number. */
export interface Spot {
  box: Box;
  count: number;
}

const newPlanes = () => ({
  luma: new Float32Array(SIDE * SIDE),
  red: new Float32Array(SIDE * SIDE),
  blue: new Float32Array(SIDE * SIDE),
});
type Planes = ReturnType<typeof newPlanes>;
const PLANES = ['luma', 'red', 'blue'] as const;

// A tall page has 400,000 tiles, so they share their working memory.
const [WAS, NOW] = [newPlanes(), newPlanes()];

function load(planes: Planes, raster: Raster, left: number, top: number): void {
  for (let y = 0, at = 0; y < SIDE; y++) {
    for (let x = 0; x < SIDE; x++, at++) {
      const colour = colourAt(raster, left + x - MARGIN_PX, top + y - MARGIN_PX);
      const luma = lumaOf(colour);
      planes.luma[at] = luma;
      planes.red[at] = (redOf(colour) - luma) * HUE_WEIGHT;
      planes.blue[at] = (blueOf(colour) - luma) * HUE_WEIGHT;
    }
  }
}

function rangeOf(plane: Float32Array): number {
  let low = 255;
  let high = -255;
  for (let at = 0; at < plane.length; at++) {
    const level = plane[at] ?? 0;
    if (level < low) low = level;
    if (level > high) high = level;
  }
  return high - low;
}

function meanOf(plane: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < plane.length; at++) sum += plane[at] ?? 0;
  return sum / plane.length;
}

const contrastOf = ({ luma, red, blue }: Planes): number =>
  Math.max(rangeOf(luma), rangeOf(red), rangeOf(blue));

/** In place, by 1-2-1 along one axis. The outermost ring is spoilt, and never read. */
function blur(plane: Float32Array, along: number, across: number): void {
  for (let line = 0; line < SIDE; line++) {
    let previous = plane[line * across] ?? 0;
    for (let step = 1, at = line * across + along; step < SIDE - 1; step++, at += along) {
      const level = plane[at] ?? 0;
      plane[at] = (previous + 2 * level + (plane[at + along] ?? 0)) / 4;
      previous = level;
    }
  }
}

/** The largest difference left when `slid` is read at an offset of up to a pixel. Stops at `enough`. */
function residueOf(
  still: Float32Array,
  slid: Float32Array,
  tile: Box,
  dx: number,
  dy: number,
  enough: number,
) {
  const side = Math.sign(dx);
  const down = Math.sign(dy) * SIDE;
  const u = Math.abs(dx);
  const v = Math.abs(dy);
  let worst = 0;
  for (let y = 0; y < tile.h && worst < enough; y++) {
    for (let x = 0, at = (y + MARGIN_PX) * SIDE + MARGIN_PX; x < tile.w; x++, at++) {
      const near = (slid[at] ?? 0) * (1 - u) + (slid[at + side] ?? 0) * u;
      const far = (slid[at + down] ?? 0) * (1 - u) + (slid[at + down + side] ?? 0) * u;
      worst = Math.max(worst, Math.abs(near * (1 - v) + far * v - (still[at] ?? 0)));
    }
  }
  return worst;
}

function slidesOnto(still: Float32Array, slid: Float32Array, tile: Box, tolerance: number): boolean {
  let best = { x: 0, y: 0, residue: Number.POSITIVE_INFINITY };
  for (const steps of [SLIDES, NUDGES]) {
    const from = best;
    for (const step of steps) {
      if (best.residue <= tolerance) return true;
      const x = from.x + step.x;
      const y = from.y + step.y;
      if (Math.abs(x) > 1 || Math.abs(y) > 1) continue;
      const residue = residueOf(still, slid, tile, x, y, best.residue);
      if (residue < best.residue) best = { x, y, residue };
    }
  }
  return best.residue <= tolerance;
}

/** `tile` is in `after`, and lay `dy` higher in `before`. */
export function compareTile({ before, after, thresholds }: Pair, tile: Box, dy: number): Spot | undefined {
  const spot = pixelsWhere(
    tile,
    (x, y) => distanceOf(colourAt(before, x, y - dy), colourAt(after, x, y)) > thresholds.levels,
  );
  if (!spot) return undefined;
  load(WAS, before, tile.x, tile.y - dy);
  load(NOW, after, tile.x, tile.y);
  const [contrastWas, contrastNow] = [contrastOf(WAS), contrastOf(NOW)];
  const tolerance = thresholds.levels + (thresholds.edgeShare * (contrastWas + contrastNow)) / 2;
  // A slide moves only the patch's rim in or out, so most real changes show in the mean, which is cheap.
  const reach = tolerance + ((contrastWas + contrastNow) * 2) / SIDE;
  const isAlike = PLANES.every((name) => {
    const [was, now] = [WAS[name], NOW[name]];
    if (Math.abs(meanOf(was) - meanOf(now)) > reach) return false;
    for (const plane of [was, now]) {
      blur(plane, 1, SIDE);
      blur(plane, SIDE, 1);
    }
    // Reading between pixels softens, so it is the sharper picture that has to slide.
    return slidesOnto(now, was, tile, tolerance) || slidesOnto(was, now, tile, tolerance);
  });
  return isAlike ? undefined : spot;
}

export function* tilesOf({ x, y, w, h }: Box): Generator<Box> {
  for (let top = y; top < y + h; top += TILE_PX) {
    for (let left = x; left < x + w; left += TILE_PX)
      yield { x: left, y: top, w: Math.min(TILE_PX, x + w - left), h: Math.min(TILE_PX, y + h - top) };
  }
}
