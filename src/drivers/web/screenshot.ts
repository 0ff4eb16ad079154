// Pictures of any part of a page, taken without resizing it.
import { setTimeout as sleep } from 'node:timers/promises';
import type { SavePicture } from '../../core/evidence.js';
import {
  type Box,
  bottomOf,
  centreOf,
  contains,
  intersect,
  toPixels,
  translate,
} from '../../core/geometry.js';
import { LIMITS } from '../../core/limits.js';
import type { Gap, Screenshot } from '../../core/run.js';
import type { Snapshot } from '../../core/snapshot.js';
import { isFrame, type Page, type PageNode, pageOf } from '../../facts/page.js';
import { isVisible, paintedPart } from '../../facts/visibility.js';
import { applyPatches, type Patch } from '../../io/image.js';
import { REDACTED } from './secrets.js';
import type { Tab } from './tab.js';
import { shootClip, shootThroughWindow } from './window-shots.js';
import { call, worldsOf } from './worlds.js';

/** Some graphics cards cut or repeat a picture beyond 8192 pixels. */
const MAX_SIDE_PX = 8000;
const MAX_WIDTH_PX = 4000;
const DETAIL_SIDE_PX = 2576;
const DETAIL_PIXELS = 3_750_000;
const MAX_BANDS = 16;
const FOREIGN_DRAW_MS = 150;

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

/** A picture of `area`, given in the protocol's coordinates. */
export function shootArea(tab: Tab, area: Box, zoom = 1): Promise<Buffer> {
  // Our own browser is launched so that it paints beyond the window. `captureBeyondViewport` would do that in
  // any browser, but shrinks the window to one pixel for a moment, and pages react by folding their menus.
  return tab.host ? shootThroughWindow(tab, area, zoom) : shootClip(tab, area, zoom);
}

/** Chromium draws a frame of another origin only while it is on screen. These are the bands that were not. */
function undrawnBands(page: Page, area: Box): Box[] {
  const { origin, host } = new URL(page.snapshot.url);
  const isForeign = ({ attrs: { src = '', sandbox } }: PageNode) =>
    (sandbox !== undefined && !sandbox.includes('allow-same-origin')) ||
    (URL.canParse(src) && !src.startsWith('about:') && new URL(src).origin !== origin) ||
    (src.startsWith('//') && new URL(`http:${src}`, 'http://page').host !== host);
  // Half a window, held in its middle, stays clear of fixed bars.
  const bandPx = Math.ceil(page.viewport.h / 2);
  return page.elements
    .filter((frame) => isFrame(frame) && isForeign(frame) && frame.last > frame.index && isVisible(frame))
    .flatMap((frame) => {
      const shown = paintedPart(frame);
      const box = shown && !contains(page.viewport, shown) && intersect(toPixels(shown), area);
      if (!box) return [];
      return Array.from({ length: Math.ceil(box.h / bandPx) }, (_, index) => ({
        ...box,
        y: box.y + index * bandPx,
        h: Math.min(bandPx, box.h - index * bandPx),
      }));
    })
    .slice(0, MAX_BANDS);
}

async function shootInView(tab: Tab, page: Page, band: Box, originX: number): Promise<Buffer> {
  const [top] = await worldsOf(tab);
  try {
    await call(top, 'scrollPageTo', centreOf(band).y - page.viewport.h / 2);
    // The frame's own process needs a moment to hear that it is on screen, and to draw.
    await sleep(FOREIGN_DRAW_MS);
    await call(top, 'nextFrame');
    return await shootArea(tab, translate(band, originX, 0));
  } finally {
    await call(top, 'scrollPageTo', page.viewport.y);
  }
}

/** Masked by the user, or showing a secret that was taken out of its text. */
export const isPrivate = ({ flags, text, value }: PageNode): boolean =>
  flags.includes('masked') || Boolean((text ?? value)?.includes(REDACTED));

/** A PNG of `area`, with masked elements painted over where `whereIs` says that they are now. */
export async function photograph(
  tab: Tab,
  snapshot: Snapshot,
  area: Box,
  whereIs: (node: PageNode) => Box | undefined = paintedPart,
  scale = tab.settings.deviceScale,
): Promise<Uint8Array> {
  const page = pageOf(snapshot);
  const { cssLayoutViewport } = await tab.cdp.send('Page.getLayoutMetrics');
  // The protocol counts from the page's left edge, which lies left of the origin on a right-to-left page.
  const originX = cssLayoutViewport.pageX - snapshot.scroll.x;
  const png = await shootArea(tab, translate(area, originX, 0), scale / tab.settings.deviceScale);
  const picture = { x: 0, y: 0, w: png.readUInt32BE(16), h: png.readUInt32BE(20) };
  const inPicture = (box: Box | undefined) =>
    box && intersect(toPixels(translate(box, -area.x, -area.y), scale), picture);

  const patches: Patch[] = [];
  for (const band of undrawnBands(page, area)) {
    const box = inPicture(band);
    if (box) patches.push({ box, png: await shootInView(tab, page, band, originX) });
  }
  for (const node of page.nodes.filter(isPrivate)) {
    const box = inPicture(whereIs(node));
    if (box) patches.push({ box });
  }
  return applyPatches(png, patches);
}

/** Saves the whole page as `screenshots/<name>.png`, and further tiles beside it. */
export async function photographPage(
  tab: Tab,
  snapshot: Snapshot,
  name: string,
  save: SavePicture,
): Promise<Screenshot[]> {
  const scale = tab.settings.deviceScale;
  const screenshots = tilesOf(snapshot, scale).map((area, index) => ({
    path: `screenshots/${name}${index === 0 ? '' : `.part-${index + 1}`}.png`,
    area,
    scale,
  }));
  for (const { path, area } of screenshots) await save(path, await photograph(tab, snapshot, area));
  return screenshots;
}

/** Saves what the window shows, as densely as a vision model can take it in without shrinking it. */
export async function photographInDetail(
  tab: Tab,
  snapshot: Snapshot,
  name: string,
  save: SavePicture,
): Promise<Screenshot> {
  const area = toPixels(pageOf(snapshot).viewport);
  const most = Math.min(
    DETAIL_SIDE_PX / Math.max(area.w, area.h),
    Math.sqrt(DETAIL_PIXELS / (area.w * area.h)),
  );
  const scale = Math.max(1, Math.floor(most * 20) / 20);
  const path = `screenshots/${name}.high-res.png`;
  await save(path, await photograph(tab, snapshot, area, paintedPart, scale));
  return { path, area, scale };
}
