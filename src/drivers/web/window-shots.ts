// Pictures from a browser that paints only what its window shows, as every browser does that we did not launch.
import { type Box, contains, intersect, toPixels, translate } from '../../core/geometry.js';
import type { Raster } from '../../core/requests.js';
import { decodeImage, encodePng } from '../../io/image.js';
import type { Tab } from './tab.js';
import { call, worldsOf } from './worlds.js';

const CHANNELS = 4;

/** A picture of `area`, in the protocol's coordinates, with whatever the browser paints there. */
export async function shootClip({ cdp }: Tab, { x, y, w, h }: Box, zoom: number): Promise<Buffer> {
  const { data } = await cdp.send('Page.captureScreenshot', {
    clip: { x, y, width: w, height: h, scale: zoom },
    optimizeForSpeed: true,
  });
  return Buffer.from(data, 'base64');
}

/** Without scroll bars, in whole pixels. */
async function windowOf({ cdp }: Tab): Promise<Box> {
  const { cssLayoutViewport: layout, cssVisualViewport: shown } = await cdp.send('Page.getLayoutMetrics');
  // Only the first counts from the left edge of a right-to-left page, as clips do.
  const [x, y] = [Math.round(layout.pageX + shown.offsetX), Math.round(layout.pageY + shown.offsetY)];
  const whole = (length: number) => Math.max(1, Math.floor(length + 0.01));
  return { x, y, w: whole(shown.clientWidth), h: whole(shown.clientHeight) };
}

/** A clip would end the device emulation of a lent page, so its whole window is taken, and scaled here. */
async function shootWindow(tab: Tab, window: Box, zoom: number): Promise<Raster> {
  if (tab.host !== 'lender') return decodeImage(await shootClip(tab, window, zoom), 'the screenshot');
  const { data } = await tab.cdp.send('Page.captureScreenshot', { optimizeForSpeed: true });
  const png = Buffer.from(data, 'base64');
  // A phone shrinks a page that is not made for it.
  const { scale } = (await tab.cdp.send('Page.getLayoutMetrics')).cssVisualViewport;
  const width = Math.round(((tab.page.viewportSize() ?? tab.viewport).width / scale) * zoom);
  const { default: sharp } = await import('sharp');
  const scaled = png.readUInt32BE(16) === width ? png : await sharp(png).resize(width).toBuffer();
  return decodeImage(scaled, 'the screenshot');
}

function paste(onto: Raster, piece: Raster, place: Box): void {
  const size = { w: Math.min(place.w, piece.width), h: Math.min(place.h, piece.height) };
  const part = intersect({ ...place, ...size }, { x: 0, y: 0, w: onto.width, h: onto.height });
  for (let row = 0; part && row < part.h; row++) {
    const from = ((part.y - place.y + row) * piece.width + part.x - place.x) * CHANNELS;
    const to = ((part.y + row) * onto.width + part.x) * CHANNELS;
    onto.data.set(piece.data.subarray(from, from + part.w * CHANNELS), to);
  }
}

/** Boxes of the window's size that cover `area`. They overlap by a pixel, which fractional scales would lose. */
function cellsOver(area: Box, { w, h }: Box): Box[] {
  const starts = (from: number, length: number, side: number) => {
    const stride = Math.max(1, side - 1);
    const count = Math.max(1, Math.ceil((length - 1) / stride));
    return Array.from({ length: count }, (_, index) => from + index * stride);
  };
  return starts(area.y, area.h, h).flatMap((y) => starts(area.x, area.w, w).map((x) => ({ x, y, w, h })));
}

/** Slides each part of `area` into the window. The page is never resized, and scrolled only if it is very tall. */
export async function shootThroughWindow(tab: Tab, area: Box, zoom: number): Promise<Buffer> {
  const window = await windowOf(tab);
  if (tab.host !== 'lender' && contains(window, area)) return shootClip(tab, area, zoom);

  const scale = tab.settings.deviceScale * zoom;
  const [width, height] = [Math.round(area.w * scale), Math.round(area.h * scale)];
  const picture = { width, height, data: new Uint8Array(width * height * CHANNELS).fill(255) };
  const placeOf = (cell: Box) => toPixels(translate(cell, -area.x, -area.y), scale);
  const inWindow = intersect(window, area) && (await shootWindow(tab, window, zoom));

  if (!contains(window, area)) {
    const [top] = await worldsOf(tab);
    try {
      for (const cell of cellsOver(area, window)) {
        if (tab.isReturned) throw new Error('The page is no longer ours.');
        if (contains(window, intersect(cell, area) ?? cell)) continue;
        const scrolled = await call(top, 'slideBy', window.x - cell.x, window.y - cell.y);
        paste(picture, await shootWindow(tab, translate(window, 0, scrolled), zoom), placeOf(cell));
      }
    } finally {
      await call(top, 'endSlide');
    }
  }
  // Last, since it has what does not slide: a dialog's backdrop, and the frames of other origins.
  if (inWindow) paste(picture, inWindow, placeOf(window));
  return Buffer.from(await encodePng(picture));
}
