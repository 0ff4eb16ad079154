// Parts of a page, cut from the screenshots of a stored step.
import { join } from 'node:path';
import { areaOf, type Box, intersect, toPixels, translate } from '../core/geometry.js';
import type { Raster } from '../core/requests.js';
import type { Screenshot } from '../core/run.js';
import { readImage } from '../io/image.js';

export function crop({ width, height, data }: Raster, wanted: Box): Raster | null {
  const box = intersect(wanted, { x: 0, y: 0, w: width, h: height });
  if (!box) return null;
  const cut = new Uint8Array(box.w * box.h * 4);
  for (let row = 0; row < box.h; row++) {
    const start = ((box.y + row) * width + box.x) * 4;
    cut.set(data.subarray(start, start + box.w * 4), row * box.w * 4);
  }
  return { width: box.w, height: box.h, data: cut };
}

/** A box that straddles two tiles is cut from the one that holds more of it. */
export function createPixelReader(
  dir: string,
  tiles: readonly Screenshot[],
): (box: Box) => Promise<Raster | null> {
  // Requests come roughly top to bottom, and a very tall page would not fit in memory whole.
  let open: { tile: Screenshot; raster: Promise<Raster> } | undefined;
  return async (box) => {
    const [tile] = tiles.toSorted((a, b) => areaOf(intersect(box, b.area)) - areaOf(intersect(box, a.area)));
    if (!tile || !intersect(box, tile.area)) return null;
    if (open?.tile !== tile) open = { tile, raster: readImage(join(dir, tile.path)) };
    return crop(await open.raster, toPixels(translate(box, -tile.area.x, -tile.area.y), tile.scale));
  };
}
