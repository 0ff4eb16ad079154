// Pictures for an agent's eyes: small enough that no model shrinks them, and light enough for one message.
import { type Box, inflate, intersect, type Size, toPixels } from '../core/geometry.js';
import type { Raster } from '../core/requests.js';
import { encodePng, readImage } from '../io/image.js';
import { readBytes } from '../io/read.js';
import { STANDARD_LIMITS } from '../judge/models.js';
import { viewsOf } from '../judge/pictures.js';
import { crop } from '../store/pixels.js';

export interface ModelPicture {
  data: Uint8Array;
  mimeType: 'image/png' | 'image/jpeg';
}

/** A client drops the connection on a message over 10 MiB, and a message may hold several pictures. */
const MAX_PNG_BYTES = 600_000;
const JPEG_QUALITY = 85;
const MARGIN_PX = 48;
/** Enough of the surroundings to know the place. */
const MIN_CROP = { width: 400, height: 240 };
/** Of something taller, the top is enough. */
const MAX_CROP_HEIGHT_PX = 1600;
const OUTLINE_PX = 3;
const OUTLINE_GAP_PX = 2;
const RED = [230, 0, 40, 255];
const WHITE = [255, 255, 255, 255];

/** The same pixels, as a JPEG when the PNG is heavy. */
export async function lightened(png: Uint8Array): Promise<ModelPicture> {
  if (png.length <= MAX_PNG_BYTES) return { data: png, mimeType: 'image/png' };
  const { default: sharp } = await import('sharp');
  return { data: await sharp(png).jpeg({ quality: JPEG_QUALITY }).toBuffer(), mimeType: 'image/jpeg' };
}

/** A picture file as tiles from the top down, each with the rows that it shows. */
export async function tilesOf(path: string, maxViews: number): Promise<(ModelPicture & { region: Box })[]> {
  const views = await viewsOf(await readBytes(path, Number.POSITIVE_INFINITY), STANDARD_LIMITS, { maxViews });
  return Promise.all(views.map(async ({ png, region }) => ({ ...(await lightened(png)), region })));
}

/** `length` pixels around the middle of a span, moved to lie inside `limit`. */
function around(start: number, span: number, least: number, limit: number): [number, number] {
  const length = Math.min(Math.max(span, least), limit);
  return [Math.max(0, Math.min(Math.round(start + (span - length) / 2), limit - length)), length];
}

function regionFor(box: Box | undefined, size: Size, least: Size): Box {
  if (!box) return { x: 0, y: 0, w: size.width, h: Math.min(size.height, least.height) };
  const wanted = inflate({ ...box, h: Math.min(box.h, MAX_CROP_HEIGHT_PX) }, MARGIN_PX);
  const [x, w] = around(wanted.x, wanted.w, least.width, size.width);
  const [y, h] = around(wanted.y, wanted.h, least.height, size.height);
  return { x, y, w, h };
}

/** Paints the outermost `thickness` pixels of `box`. */
function paintFrame({ width, data }: Raster, box: Box, thickness: number, colour: number[]): void {
  for (let y = 0; y < box.h; y++) {
    for (let x = 0; x < box.w; x++) {
      const depth = Math.min(x, y, box.w - 1 - x, box.h - 1 - y);
      if (depth < thickness) data.set(colour, ((box.y + y) * width + box.x + x) * 4);
    }
  }
}

/** The part of a screenshot around `box`, which is outlined. `window` asks for a whole window's worth. */
export async function outlinedCrop(
  path: string,
  given: Box | undefined,
  window?: Size,
): Promise<ModelPicture> {
  const raster = await readImage(path);
  const box = given && toPixels(given);
  const region = regionFor(box, raster, window ?? MIN_CROP);
  const cut = crop(raster, region) ?? raster;
  // Clear of the fault itself, and edged in white so that it shows on red too.
  const frame = box && intersect(inflate(box, OUTLINE_GAP_PX + OUTLINE_PX + 2), region);
  if (frame) {
    const inCut = { ...frame, x: frame.x - region.x, y: frame.y - region.y };
    paintFrame(cut, inCut, OUTLINE_PX + 2, WHITE);
    paintFrame(cut, inflate(inCut, -1), OUTLINE_PX, RED);
  }
  const png = await encodePng(cut);
  const [view] = await viewsOf(png, STANDARD_LIMITS);
  return lightened(view?.png ?? png);
}
