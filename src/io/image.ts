import type { Sharp } from 'sharp';
import { messageOf, UserError } from '../core/errors.js';
import type { Box } from '../core/geometry.js';
import { LIMITS } from '../core/limits.js';
import type { Raster } from '../core/requests.js';
import { readBytes } from './read.js';
import { slipInBytes } from './slips.js';

const MASK_COLOUR = '#ff00ff';

// sharp takes a tenth of a second to load, and many commands never need it.
async function open(bytes: Uint8Array): Promise<Sharp> {
  const { default: sharp } = await import('sharp');
  return sharp(bytes, { limitInputPixels: LIMITS.imagePixels });
}

/** By a PNG's header. The decoder calls a header with absurd sizes corrupt, and does not say why. */
function declaredPixels(bytes: Uint8Array): number {
  const head = Buffer.from(bytes.subarray(0, 24));
  const isPng = head.length === 24 && head.toString('latin1', 12, 16) === 'IHDR';
  return isPng ? head.readUInt32BE(16) * head.readUInt32BE(20) : 0;
}

/** `source` names the picture in errors. */
export async function decodeImage(bytes: Uint8Array, source: string): Promise<Raster> {
  try {
    const image = (await open(bytes)).toColourspace('srgb').ensureAlpha().raw();
    const { data, info } = await image.toBuffer({ resolveWithObject: true });
    return { width: info.width, height: info.height, data };
  } catch (error) {
    const tooLarge = /pixel limit/.test(messageOf(error)) || declaredPixels(bytes) > LIMITS.imagePixels;
    const slip = slipInBytes(bytes);
    throw new UserError(tooLarge ? 'image-too-large' : 'invalid-image', {
      message: `Cannot read ${source} as an image.`,
      reason: tooLarge
        ? `It is over the limit of ${LIMITS.imagePixels / 1e6} megapixels.`
        : (slip?.reason ?? messageOf(error)),
      next: tooLarge ? 'Use a smaller image.' : (slip?.next ?? 'Export or capture the image again as a PNG.'),
      cause: error,
    });
  }
}

export async function readImage(path: string): Promise<Raster> {
  return decodeImage(await readBytes(path), path);
}

export async function encodePng({ width, height, data }: Raster): Promise<Uint8Array> {
  const { default: sharp } = await import('sharp');
  return sharp(data, { raw: { width, height, channels: 4 }, limitInputPixels: false })
    .png()
    .toBuffer();
}

/** A picture to lay over `box`, which is whole pixels inside the picture; without one, a mask. */
export interface Patch {
  box: Box;
  png?: Uint8Array;
}

export async function applyPatches(png: Uint8Array, patches: readonly Patch[]): Promise<Uint8Array> {
  if (patches.length === 0) return png;
  const layers = patches.map(({ box: { x, y, w, h }, png: patch }) => ({
    input: patch
      ? Buffer.from(patch)
      : { create: { width: w, height: h, channels: 3 as const, background: MASK_COLOUR } },
    left: x,
    top: y,
  }));
  return (await open(png)).composite(layers).png().toBuffer();
}
