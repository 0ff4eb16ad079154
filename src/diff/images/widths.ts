// Pictures of unequal width are compared where they overlap.
import type { Raster } from '../../core/requests.js';
import { colourAt, crop, distanceOf } from './raster.js';

/** Enough rows to tell one placing from another. */
const SAMPLED_ROWS = 200;
const ROUNDING_PX = 2;

/** Where the narrower picture lies in the wider: content keeps to the left, the centre or the right. */
function placeIn(wide: Raster, narrow: Raster): number {
  const spare = wide.width - narrow.width;
  if (spare <= ROUNDING_PX) return 0;
  const height = Math.min(wide.height, narrow.height);
  const misfitAt = (left: number) => {
    let sum = 0;
    for (let y = 0; y < height; y += Math.ceil(height / SAMPLED_ROWS)) {
      for (let x = 0; x < narrow.width; x++)
        sum += distanceOf(colourAt(wide, left + x, y), colourAt(narrow, x, y));
    }
    return sum;
  };
  return [0, Math.floor(spare / 2), spare]
    .map((left) => ({ left, misfit: misfitAt(left) }))
    .reduce((best, place) => (place.misfit < best.misfit ? place : best)).left;
}

/** The part of `raster` that `other` has too, and where it starts. */
export function sharedPart(raster: Raster, other: Raster): { part: Raster; left: number } {
  if (raster.width <= other.width) return { part: raster, left: 0 };
  const left = placeIn(raster, other);
  return { part: crop(raster, { x: left, y: 0, w: other.width, h: raster.height }), left };
}
