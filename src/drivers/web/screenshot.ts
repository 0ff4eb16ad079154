// Pictures of any part of a page, taken without scrolling or resizing it.
import { type Box, bottomOf, intersect, toPixels, translate } from '../../core/geometry.js';
import { LIMITS } from '../../core/limits.js';
import type { Gap } from '../../core/run.js';
import type { Snapshot } from '../../core/snapshot.js';
import { type PageNode, pageOf } from '../../facts/page.js';
import { paintedPart } from '../../facts/visibility.js';
import { paintMasks } from '../../io/image.js';
import type { Tab } from './tab.js';

/** Some graphics cards cut or repeat a picture beyond 8192 pixels. */
const MAX_SIDE_PX = 8000;
const MAX_WIDTH_PX = 4000;

/** The whole page, within the limits, in pieces that each fit one picture. */
export function tilesOf({ area, viewport }: Snapshot, scale: number): Box[] {
  const tileHeight = Math.floor(MAX_SIDE_PX / scale);
  const height = Math.min(Math.ceil(area.h), LIMITS.pageHeightPx);
  const w = Math.min(Math.ceil(area.w), Math.max(viewport.width, Math.floor(MAX_WIDTH_PX / scale)));
  const x = area.x < 0 ? viewport.width - w : 0;
  return Array.from({ length: Math.ceil(height / tileHeight) }, (_, index) => {
    const y = index * tileHeight;
    return { x, y, w, h: Math.min(tileHeight, height - y) };
  });
}

export function gapsOfTiles({ area }: Snapshot, tiles: readonly Box[]): Gap[] {
  const last = tiles.at(-1);
  const gaps: Gap[] = [];
  if (last && bottomOf(last) < area.h) {
    gaps.push({
      kind: 'limit',
      note: `The page is ${area.h} px high; only the first ${bottomOf(last)} px, the limit, were audited.`,
    });
  }
  if (last && last.w < area.w) {
    gaps.push({ kind: 'limit', note: `The page is ${area.w} px wide; its screenshot shows ${last.w} px.` });
  }
  return gaps;
}

/** A PNG of `area`, with masked elements painted over where `whereIs` says that they are now. */
export async function photograph(
  tab: Tab,
  snapshot: Snapshot,
  area: Box,
  whereIs: (node: PageNode) => Box | undefined = paintedPart,
): Promise<Uint8Array> {
  const { cssLayoutViewport } = await tab.cdp.send('Page.getLayoutMetrics');
  // The protocol counts from the page's left edge, which lies left of the origin on a right-to-left page.
  const originX = cssLayoutViewport.pageX - snapshot.scroll.x;
  // The browser is launched so that it paints beyond the window. `captureBeyondViewport` would do that too,
  // but shrinks the window to one pixel for a moment, and pages react by folding their menus.
  const { data } = await tab.cdp.send('Page.captureScreenshot', {
    clip: { x: originX + area.x, y: area.y, width: area.w, height: area.h, scale: 1 },
    optimizeForSpeed: true,
  });
  const png = Buffer.from(data, 'base64');
  const picture = { x: 0, y: 0, w: png.readUInt32BE(16), h: png.readUInt32BE(20) };
  const masks = pageOf(snapshot)
    .elements.filter((element) => element.flags.includes('masked'))
    .flatMap((element) => whereIs(element) ?? [])
    .flatMap(
      (box) => intersect(toPixels(translate(box, -area.x, -area.y), tab.settings.deviceScale), picture) ?? [],
    );
  return paintMasks(png, masks);
}
