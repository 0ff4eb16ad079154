// Compares the pixels of a pair, leaving out what would differ for reasons that are already known.
import { type Box, inflate, intersect, toPixels, translate } from '../core/geometry.js';
import { LIMITS } from '../core/limits.js';
import type { NoiseFloor } from '../core/noise.js';
import type { Raster } from '../core/requests.js';
import { paintedPart } from '../facts/visibility.js';
import { differs } from './images/index.js';
import { boundsOf } from './images/raster.js';
import type { Pair } from './match.js';
import { deltaOf, extentOf, STILL } from './ripples.js';

/** `undefined` is "not yet", and `null` is "not in the screenshots". */
export type ReadPixels = (side: keyof Pair, box: Box) => Raster | null | undefined;

/** The percentage of pixels that differ: 0 for none, and undefined when the screenshots cannot tell. */
export type Look = (pair: Pair, ignored?: Box[]) => number | undefined;

/** Each of two edges may be rounded by a pixel. */
const ROUNDING_PX = 2;

function blanked(raster: Raster, frame: Box, boxes: Box[]): Raster {
  if (boxes.length === 0) return raster;
  const data = raster.data.slice();
  for (const box of boxes) {
    const part = intersect(
      toPixels(translate(inflate(box, 1), -frame.x, -frame.y), raster.width / frame.w),
      boundsOf(raster),
    );
    for (let row = 0; part && row < part.h; row++) {
      const start = ((part.y + row) * raster.width + part.x) * 4;
      data.fill(255, start, start + part.w * 4);
    }
  }
  return { ...raster, data };
}

/** Where the browser paints a box: each edge at the nearest whole pixel. */
function snapped({ x, y, w, h }: Box): Box {
  const [left, top] = [Math.round(x), Math.round(y)];
  return { x: left, y: top, w: Math.round(x + w) - left, h: Math.round(y + h) - top };
}

/** A box that straddles two screenshots comes back in part. */
const isWhole = ({ width, height }: Raster, { w, h }: Box): boolean =>
  Math.abs((height / width) * w - h) <= ROUNDING_PX;

/** `ignored` boxes are in the newer page's coordinates. */
export const lookThrough =
  (read: ReadPixels, floor: NoiseFloor): Look =>
  ({ before, after }, ignored = []) => {
    const [old, now] = [before, after].map((node) => {
      const part = paintedPart(node);
      return part && part.y < LIMITS.pageHeightPx ? snapped(part) : undefined;
    });
    if (!old || !now || Math.min(old.w, old.h, now.w, now.h) < 1) return undefined;
    const [oldCut, newCut] = [deltaOf(before.box, old, STILL), deltaOf(after.box, now, STILL)];
    if (extentOf(deltaOf(oldCut, newCut, STILL)) > ROUNDING_PX) return undefined;
    const [first, second] = [read('before', old), read('after', now)];
    if (!first || !second || !isWhole(first, old) || !isWhole(second, now)) return undefined;
    const found = differs(blanked(first, now, ignored), blanked(second, now, ignored), floor);
    return found ? Math.max(1, Math.round(found.share * 100)) : 0;
  };
