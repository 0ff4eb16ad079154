import { type Box, intersect, toPixels, unionOf } from '../../core/geometry.js';
import type { NoiseFloor } from '../../core/noise.js';
import type { Raster } from '../../core/requests.js';
import { THRESHOLDS } from './floors.js';
import { boundsOf, crop, shrink } from './raster.js';
import { compareTile, tilesOf } from './tile.js';

/** A box at a fractional place is cut a pixel wider or narrower. */
const ROUNDING_PX = 1;

/**
 * Whether the content of one picture changed: the share of its pixels that did, and the box around them in
 * `after`. Pictures of unequal size are compared at the smaller one.
 */
export function differs(
  before: Raster,
  after: Raster,
  floor: NoiseFloor,
): { share: number; box: Box } | undefined {
  const size = { width: Math.min(before.width, after.width), height: Math.min(before.height, after.height) };
  if (size.width === 0 || size.height === 0) return undefined;
  const isRounded = ({ width, height }: Raster) =>
    Math.max(width - size.width, height - size.height) <= ROUNDING_PX;
  const fit = (raster: Raster) => (isRounded(raster) ? crop(raster, boundsOf(size)) : shrink(raster, size));
  const pair = { before: fit(before), after: fit(after), thresholds: THRESHOLDS[floor] };

  const spots = [];
  for (const tile of tilesOf(boundsOf(size))) {
    const spot = compareTile(pair, tile, 0);
    if (spot) spots.push(spot);
  }
  const count = spots.reduce((sum, spot) => sum + spot.count, 0);
  const found = unionOf(spots.map(({ box }) => box));
  if (!found || count < pair.thresholds.minPixels) return undefined;
  const [across, down] = isRounded(after) ? [1, 1] : [after.width / size.width, after.height / size.height];
  const scaled = toPixels({ x: found.x * across, y: found.y * down, w: found.w * across, h: found.h * down });
  return { share: count / (size.width * size.height), box: intersect(scaled, boundsOf(after)) ?? found };
}
