// A model shrinks a large image without saying so, and its boxes then fit nothing. So we shrink it first.
import { type Box, intersect, type Size, toPixels } from '../core/geometry.js';
import type { ImageLimits } from '../core/judge.js';
import type { Raster } from '../core/requests.js';
import { decodeImage } from '../io/image.js';
import { imageIdOf, noteRecipe } from './digest.js';
import { PATCH_PX } from './models.js';

/** In a view's pixels. A line of text that one tile cuts is whole in the next. */
const OVERLAP_PX = 64;
/** One view that keeps this share of the tiles' detail is better than tiles. */
const WHOLE_VIEW_SHARE = 0.85;
/** 5 MB as base64, the tightest limit among the services. */
const MAX_PNG_BYTES = 3_700_000;

export interface View extends Size {
  /** Hand this very array to the judge: a copy is known by its bytes, which vary between machines. */
  png: Uint8Array;
  /** The part of the source that it shows. */
  region: Box;
  /** A box in this view as whole pixels of the source, clipped. Undefined if nothing of it is inside. */
  toSource(box: Box): Box | undefined;
  /** The reverse, to tell a model where something is. */
  fromSource(box: Box): Box | undefined;
}

interface Plan {
  width: number;
  /** Source rows in each tile. */
  rows: number;
  count: number;
}

/** The widest views, up to the source's own width, of which `maxViews` cover it. */
function plan(source: Size, limits: ImageLimits, maxViews: number): Plan {
  for (let width = Math.min(source.width, limits.longEdgePx); width >= 1; width--) {
    const scale = width / source.width;
    const patchRows = Math.floor(limits.tokens / Math.ceil(width / PATCH_PX));
    const maxRows = Math.floor(Math.min(limits.longEdgePx, patchRows * PATCH_PX) / scale);
    if (source.height <= maxRows) return { width, rows: source.height, count: 1 };
    const overlap = Math.ceil(OVERLAP_PX / scale);
    const count = Math.ceil((source.height - overlap) / (maxRows - overlap));
    if (maxRows > overlap && count <= maxViews) {
      return { width, rows: Math.ceil((source.height - overlap) / count) + overlap, count };
    }
  }
  return { width: 1, rows: source.height, count: 1 };
}

async function render(source: Raster, region: Box, { width, height }: Size): Promise<Uint8Array> {
  const { default: sharp } = await import('sharp');
  const raw = { width: source.width, height: source.height, channels: 4 } as const;
  const image = sharp(source.data, { raw, limitInputPixels: false })
    .extract({ left: region.x, top: region.y, width: region.w, height: region.h })
    .resize(width, height, { fit: 'fill' })
    .flatten({ background: 'white' });
  const png = await image.clone().png().toBuffer();
  return png.length <= MAX_PNG_BYTES ? png : image.png({ palette: true, effort: 1 }).toBuffer();
}

/** Where `box`, given in the frame `from`, lies in the frame `to`. */
function project(box: Box, from: Box, to: Box): Box | undefined {
  const inside = [box.x, box.y, box.w, box.h].every(Number.isFinite) && intersect(box, from);
  if (!inside) return undefined;
  const scaled = {
    x: to.x + ((inside.x - from.x) * to.w) / from.w,
    y: to.y + ((inside.y - from.y) * to.h) / from.h,
    w: (inside.w * to.w) / from.w,
    h: (inside.h * to.h) / from.h,
  };
  return intersect(toPixels(scaled), to);
}

/** The whole picture within `limits`: overlapping full-width tiles from the top down, shrunk only as needed. */
export async function viewsOf(
  png: Uint8Array,
  limits: ImageLimits,
  { maxViews = 1 }: { maxViews?: number } = {},
): Promise<View[]> {
  const source = await decodeImage(png, 'the screenshot');
  const whole = plan(source, limits, 1);
  const tiled = plan(source, limits, maxViews);
  const { width, rows, count } = whole.width >= tiled.width * WHOLE_VIEW_SHARE ? whole : tiled;
  const height = Math.min(Math.max(1, Math.round((rows * width) / source.width)), limits.longEdgePx);
  const frame = { x: 0, y: 0, w: width, h: height };
  const sourceId = imageIdOf(png);

  const views: View[] = [];
  for (let index = 0; index < count; index++) {
    const y = index && Math.round((index * (source.height - rows)) / (count - 1));
    const region = { x: 0, y, w: source.width, h: rows };
    const bytes = await render(source, region, { width, height });
    noteRecipe(bytes, [sourceId, region, frame]);
    views.push({
      png: bytes,
      width,
      height,
      region,
      toSource: (box) => project(box, frame, region),
      fromSource: (box) => project(box, region, frame),
    });
  }
  return views;
}
