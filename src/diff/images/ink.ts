// What stands out from its background in a part of a picture.
import { type Box, bottomOf, fromSides, inflate, intersect, rightOf } from '../../core/geometry.js';
import type { Raster } from '../../core/requests.js';
import { boundsOf, boxWhere, colourAt, distanceOf } from './raster.js';

/** Fainter than this is compression, or the far end of a shadow. */
export const INK_LEVELS = 16;
const MAX_SAMPLES = 20_000;
/** Beyond this, what a region touches is the page and not one thing on it. */
const MAX_GROWTH_PX = 600;

/** The value that `read` gives most often in the boxes, and its share of all that it gave. */
export function commonest(
  boxes: readonly Box[],
  read: (x: number, y: number) => number | undefined,
): { value: number; share: number } {
  const counts = new Map<number, number>();
  let [best, most, total] = [0, 0, 0];
  for (const box of boxes) {
    const step = Math.ceil(Math.sqrt((box.w * box.h) / MAX_SAMPLES));
    for (let y = box.y; y < bottomOf(box); y += step) {
      for (let x = box.x; x < rightOf(box); x += step) {
        const value = read(x, y);
        if (value === undefined) continue;
        const count = (counts.get(value) ?? 0) + 1;
        counts.set(value, count);
        total++;
        if (count > most) [best, most] = [value, count];
      }
    }
  }
  return { value: best, share: most / (total || 1) };
}

/** The lines of pixels just outside each side. */
const rimOf = (box: Box) => ({
  top: { ...box, y: box.y - 1, h: 1 },
  right: { ...box, x: rightOf(box), w: 1 },
  bottom: { ...box, y: bottomOf(box), h: 1 },
  left: { ...box, x: box.x - 1, w: 1 },
});

export const backgroundOf = (raster: Raster, box: Box): number =>
  commonest(Object.values(rimOf(inflate(box, 1))), (x, y) => colourAt(raster, x, y)).value;

export const inkIn = (raster: Raster, box: Box, background: number): Box | undefined =>
  boxWhere(box, (x, y) => distanceOf(colourAt(raster, x, y), background) > INK_LEVELS);

/** The whole of what is drawn in `box`, however far it reaches out of it. */
export function shapeAt(raster: Raster, box: Box, background: number): Box | undefined {
  let shape = inkIn(raster, box, background);
  for (let grown = 0; shape && grown < MAX_GROWTH_PX; grown++) {
    const growth = (line: Box) =>
      intersect(line, boundsOf(raster)) && inkIn(raster, line, background) ? 1 : 0;
    const { top, right, bottom, left } = rimOf(shape);
    const larger = fromSides({
      top: shape.y - growth(top),
      right: rightOf(shape) + growth(right),
      bottom: bottomOf(shape) + growth(bottom),
      left: shape.x - growth(left),
    });
    if (larger.w === shape.w && larger.h === shape.h) return shape;
    shape = larger;
  }
  return undefined;
}
