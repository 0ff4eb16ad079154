// The whole page as one picture.
import { type Box, intersect, toPixels, translate } from '../../core/geometry.js';
import { LIMITS } from '../../core/limits.js';
import type { Raster } from '../../core/requests.js';
import type { Snapshot } from '../../core/snapshot.js';
import { pageOf } from '../../facts/page.js';
import { paintedPart } from '../../facts/visibility.js';
import { applyPatches, decodeImage } from '../../io/image.js';
import { photograph, tilesOf } from './screenshot.js';
import { addNote, type Tab } from './tab.js';

export interface FullPage {
  image: Raster;
  /** What was painted over, in the picture's pixels. */
  masks: Box[];
}

function tilesWithinLimit(snapshot: Snapshot, scale: number): Box[] {
  const tiles = tilesOf(snapshot, scale);
  // Each tile may gain a row when the scale is fractional.
  const spareRows = Number.isInteger(scale) ? 0 : tiles.length;
  return tiles.flatMap((tile) => {
    const rows = Math.floor(LIMITS.imagePixels / Math.ceil(tile.w * scale)) - spareRows;
    return intersect(tile, { ...tile, y: 0, h: Math.floor(rows / scale) }) ?? [];
  });
}

/** Paints over the masked elements, and over `hidden`, which is in page coordinates. */
export async function photographAsOne(
  tab: Tab,
  snapshot: Snapshot,
  hidden: readonly Box[],
): Promise<FullPage> {
  const scale = tab.settings.deviceScale;
  const tiles = tilesWithinLimit(snapshot, scale);
  const pixelsOf = (boxes: readonly Box[], area: Box) =>
    boxes
      .flatMap((box) => intersect(box, area) ?? [])
      .map((box) => toPixels(translate(box, -area.x, -area.y), scale));

  const strips: Raster[] = [];
  for (const tile of tiles) {
    const png = await applyPatches(
      await photograph(tab, snapshot, tile),
      pixelsOf(hidden, tile).map((box) => ({ box })),
    );
    strips.push(await decodeImage(png, 'the screenshot'));
  }
  const image = {
    width: strips[0]?.width ?? 0,
    height: strips.reduce((sum, { height }) => sum + height, 0),
    data: Buffer.concat(strips.map(({ data }) => data)),
  };

  const { area } = snapshot;
  const shown = { ...area, ...tiles[0], h: tiles.reduce((sum, { h }) => sum + h, 0) };
  if (shown.w < area.w || shown.h < area.h) {
    const limit = `the most that one picture holds (never over ${LIMITS.imagePixels / 1e6} megapixels)`;
    addNote(tab, `The page is ${area.w}x${area.h} px; the screenshot shows ${shown.w}x${shown.h}, ${limit}.`);
  }
  if (shown.x < 0)
    addNote(tab, `The page reaches left of its origin: the screenshot starts at x = ${shown.x}.`);
  const masked = pageOf(snapshot).elements.filter(({ flags }) => flags.includes('masked'));
  return { image, masks: pixelsOf([...hidden, ...masked.flatMap((el) => paintedPart(el) ?? [])], shown) };
}
