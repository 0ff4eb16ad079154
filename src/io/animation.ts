// How an animated picture changes from frame to frame.
import { blend, luminanceOf, WHITE } from '../core/colour.js';
import { LIMITS } from '../core/limits.js';
import type { AnimatedPicture } from '../core/probes/time.js';

const THUMBNAIL_PX = 16;
const MAX_FRAMES = 120;
/** Browsers slow down frames that ask for next to no time. */
const HASTY = { atMostMs: 10, shownMs: 100 };
/** In relative luminance. Less is the noise of dithering. */
const LEAST_CHANGE = 0.02;

function luminancesOf(rgba: Uint8Array): number[] {
  return Array.from({ length: rgba.length / 4 }, (_, pixel) => {
    const [r = 0, g = 0, b = 0, alpha = 0] = rgba.subarray(pixel * 4, pixel * 4 + 4);
    return luminanceOf(blend({ r, g, b, a: alpha / 255 }, WHITE));
  });
}

const rounded = (share: number): number => Math.round(share * 1000) / 1000;

/** `null` for a still picture. Throws on bytes that are no picture. */
export async function readAnimation(bytes: Uint8Array): Promise<AnimatedPicture | null> {
  const { default: sharp } = await import('sharp');
  const { pages = 1, delay = [], loop = 1, width, height } = await sharp(bytes).metadata();
  if (pages < 2) return null;
  const count = Math.max(2, Math.min(pages, MAX_FRAMES, Math.floor(LIMITS.imagePixels / (width * height))));
  const strip = await sharp(bytes, { pages: count, limitInputPixels: LIMITS.imagePixels })
    .resize(THUMBNAIL_PX, THUMBNAIL_PX, { fit: 'fill' })
    .toColourspace('srgb')
    .ensureAlpha()
    .raw()
    .toBuffer();
  const cells = THUMBNAIL_PX ** 2;
  const all = luminancesOf(strip);
  const moving = new Set(
    all.flatMap((value, at) => (Math.abs(value - (all[at % cells] ?? 0)) > LEAST_CHANGE ? [at % cells] : [])),
  );
  const frames = Array.from({ length: pages }, (_, page) => {
    // Frames beyond those that were decoded count for their time alone.
    const start = Math.min(page, count - 1) * cells;
    const sum = all.slice(start, start + cells).reduce((total, value) => total + value, 0);
    const ms = delay[page] ?? 0;
    return { ms: ms <= HASTY.atMostMs ? HASTY.shownMs : ms, luminance: rounded(sum / cells) };
  });
  return { rounds: loop === 0 ? null : loop, frames, movingShare: rounded(moving.size / cells) };
}
