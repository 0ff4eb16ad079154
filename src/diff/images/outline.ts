import { type Box, bottomOf, inflate, intersect, rightOf } from '../../core/geometry.js';
import type { Raster } from '../../core/requests.js';
import { boundsOf } from './raster.js';

const LINE_PX = 2;
const GAP_PX = 2;
const LINE_COLOUR = [230, 0, 110, 255];

/** A copy with a frame around each box. */
export function withOutlines(raster: Raster, boxes: readonly Box[]): Raster {
  const data = new Uint8Array(raster.data);
  const bounds = boundsOf(raster);
  for (const frame of boxes.flatMap((box) => intersect(inflate(box, GAP_PX + LINE_PX), bounds) ?? [])) {
    const sides = [
      { ...frame, h: LINE_PX },
      { ...frame, w: LINE_PX },
      { ...frame, y: bottomOf(frame) - LINE_PX, h: LINE_PX },
      { ...frame, x: rightOf(frame) - LINE_PX, w: LINE_PX },
    ];
    for (const side of sides.flatMap((line) => intersect(line, bounds) ?? [])) {
      for (let y = side.y; y < bottomOf(side); y++)
        for (let x = side.x; x < rightOf(side); x++) data.set(LINE_COLOUR, (y * raster.width + x) * 4);
    }
  }
  return { ...raster, data };
}
