// Reading and cutting pictures. A colour here is one number, 0xRRGGBB.
import { type Box, bottomOf, rightOf, type Size } from '../../core/geometry.js';
import type { Raster } from '../../core/requests.js';

export const boundsOf = ({ width, height }: Size): Box => ({ x: 0, y: 0, w: width, h: height });

const clamp = (value: number, size: number): number => (value < 0 ? 0 : value < size ? value : size - 1);

/** As it shows on white. Outside the picture, the nearest pixel. */
export function colourAt({ width, height, data }: Raster, x: number, y: number): number {
  const at = (clamp(y, height) * width + clamp(x, width)) * 4;
  const r = data[at] ?? 0;
  const g = data[at + 1] ?? 0;
  const b = data[at + 2] ?? 0;
  const alpha = data[at + 3] ?? 0;
  if (alpha === 255) return (r << 16) | (g << 8) | b;
  return (onWhite(r, alpha) << 16) | (onWhite(g, alpha) << 8) | onWhite(b, alpha);
}

const onWhite = (level: number, alpha: number): number => 255 - Math.round(((255 - level) * alpha) / 255);

export const redOf = (colour: number): number => colour >> 16;
const greenOf = (colour: number): number => (colour >> 8) & 255;
export const blueOf = (colour: number): number => colour & 255;
export const lumaOf = (colour: number): number =>
  0.299 * redOf(colour) + 0.587 * greenOf(colour) + 0.114 * blueOf(colour);
export const hexOf = (colour: number): string => `#${colour.toString(16).padStart(6, '0')}`;

/** In levels of 255, on the channel that differs most. */
export const distanceOf = (a: number, b: number): number =>
  a === b
    ? 0
    : Math.max(
        Math.abs(redOf(a) - redOf(b)),
        Math.abs(greenOf(a) - greenOf(b)),
        Math.abs(blueOf(a) - blueOf(b)),
      );

/** The box around the pixels of `box` that pass the test, and their number. */
export function pixelsWhere(
  box: Box,
  test: (x: number, y: number) => boolean,
): { box: Box; count: number } | undefined {
  let left = box.x + box.w;
  let right = 0;
  let top = 0;
  let bottom = 0;
  let count = 0;
  for (let y = box.y; y < box.y + box.h; y++) {
    for (let x = box.x; x < box.x + box.w; x++) {
      if (!test(x, y)) continue;
      if (count++ === 0) top = y;
      bottom = y;
      left = Math.min(left, x);
      right = Math.max(right, x);
    }
  }
  return count > 0
    ? { box: { x: left, y: top, w: right - left + 1, h: bottom - top + 1 }, count }
    : undefined;
}

/** The box of `pixelsWhere`, found from the outside in, so that what it encloses is never read. */
export function boxWhere(box: Box, test: (x: number, y: number) => boolean): Box | undefined {
  const rowAt = (y: number) => pixelsWhere({ ...box, y, h: 1 }, test)?.box;
  let first: Box | undefined;
  for (let y = box.y; !first && y < bottomOf(box); y++) first = rowAt(y);
  if (!first) return undefined;
  let last: Box | undefined;
  for (let y = bottomOf(box) - 1; !last; y--) last = rowAt(y);

  let [left, right] = [Math.min(first.x, last.x), Math.max(rightOf(first), rightOf(last))];
  for (let y = first.y + 1; y < last.y; y++) {
    for (let x = box.x; x < left; x++) if (test(x, y)) left = x;
    for (let x = rightOf(box) - 1; x >= right; x--) if (test(x, y)) right = x + 1;
  }
  return { x: left, y: first.y, w: right - left, h: bottomOf(last) - first.y };
}

/** `box` is whole pixels inside the picture. */
export function crop(raster: Raster, { x, y, w, h }: Box): Raster {
  const startOf = (row: number) => (row * raster.width + x) * 4;
  if (w === raster.width)
    return { width: w, height: h, data: raster.data.subarray(startOf(y), startOf(y + h)) };
  const data = new Uint8Array(w * h * 4);
  for (let row = 0; row < h; row++)
    data.set(raster.data.subarray(startOf(y + row), startOf(y + row) + w * 4), row * w * 4);
  return { width: w, height: h, data };
}

/** Each new pixel is the mean of the area that it covers. */
export function shrink(raster: Raster, { width, height }: Size): Raster {
  const [across, down] = [raster.width / width, raster.height / height];
  const overlap = (pixel: number, from: number, span: number) =>
    (Math.min(pixel + 1, from + span) - Math.max(pixel, from)) / span;
  const data = new Uint8Array(width * height * 4);
  for (let at = 0; at < width * height; at++) {
    const left = (at % width) * across;
    const top = Math.floor(at / width) * down;
    let [r, g, b] = [0, 0, 0];
    for (let y = Math.floor(top); y < top + down; y++) {
      for (let x = Math.floor(left); x < left + across; x++) {
        const weight = overlap(x, left, across) * overlap(y, top, down);
        const colour = colourAt(raster, x, y);
        r += weight * redOf(colour);
        g += weight * greenOf(colour);
        b += weight * blueOf(colour);
      }
    }
    data.set([Math.round(r), Math.round(g), Math.round(b), 255], at * 4);
  }
  return { width, height, data };
}
