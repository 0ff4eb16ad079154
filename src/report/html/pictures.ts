// Which of a run's screenshots go with the report, and in what form. Each goes once: the page crops it.
import { createHash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Size } from '../../core/geometry.js';
import { LIMITS } from '../../core/limits.js';
import { readBytes } from '../../io/read.js';
import type { Picture, ReportData } from './data.js';

/** Small print stays legible, at under half the size of a PNG and half the time of WebP. */
const JPEG_QUALITY = 80;
/** One very tall page must not shut out the others, and a full file must not cost every encoding. */
const MAX_MISFITS = 4;
const PNG_START = Buffer.from('\x89PNG\r\n\x1a\n\0\0\0\rIHDR', 'latin1');

export type Album = Pick<ReportData, 'pictures' | 'leftOut'>;

export interface Png extends Size {
  bytes: Buffer;
}

/** A stored run may come from anyone, and nothing but a picture may leave with its report. */
async function readPng(path: string): Promise<Png | undefined> {
  const bytes = await readBytes(path).catch(() => undefined);
  if (!bytes || bytes.length < PNG_START.length + 8) return undefined;
  if (!PNG_START.equals(bytes.subarray(0, PNG_START.length))) return undefined;
  return {
    bytes,
    width: bytes.readUInt32BE(PNG_START.length),
    height: bytes.readUInt32BE(PNG_START.length + 4),
  };
}

async function smallerOf(png: Buffer): Promise<Buffer> {
  const { default: sharp } = await import('sharp');
  const jpeg = await sharp(png, { limitInputPixels: LIMITS.imagePixels })
    .flatten({ background: '#fff' })
    // Optimised tables would save an eighth, but hold the whole picture in memory on each thread.
    .jpeg({ quality: JPEG_QUALITY, optimiseCoding: false })
    .toBuffer()
    .catch(() => png);
  return jpeg.length < png.length ? jpeg : png;
}

/** Hands each distinct picture to `keep`, one at a time. It answers with a source, or with nothing when there is no room. */
export async function collectPictures(
  runDir: string,
  paths: readonly string[],
  keep: (png: Png, about: { path: string; digest: string }) => Promise<Picture['source'] | undefined>,
): Promise<Album> {
  const byPath = new Map<string, Picture>();
  const byDigest = new Map<string, Picture['source'] | undefined>();
  let unreadable = 0;
  let misfits = 0;
  for (const path of paths) {
    if (misfits > MAX_MISFITS) break;
    const png = await readPng(join(runDir, path));
    if (!png) {
      unreadable += 1;
      continue;
    }
    const digest = createHash('sha256').update(png.bytes).digest('hex');
    if (!byDigest.has(digest)) byDigest.set(digest, await keep(png, { path, digest }));
    const source = byDigest.get(digest);
    if (source === undefined) misfits += 1;
    else byPath.set(path, { source, width: png.width, height: png.height });
  }
  const overBudget = paths.length - byPath.size - unreadable;
  return { pictures: Object.fromEntries(byPath), leftOut: { overBudget, unreadable } };
}

async function fitAsTheyAre(runDir: string, paths: readonly string[], budgetBytes: number): Promise<boolean> {
  let total = 0;
  for (const path of paths) {
    total += (await stat(join(runDir, path)).catch(() => undefined))?.size ?? 0;
    if (total > budgetBytes) return false;
  }
  return true;
}

/** Pictures stay exact while all of them fit. Otherwise they become JPEGs, and the last of `paths` are left out. */
export async function embedPictures(
  runDir: string,
  paths: readonly string[],
  budgetBytes: number,
): Promise<Album & { embedded: Buffer[] }> {
  const areExact = await fitAsTheyAre(runDir, paths, budgetBytes);
  const embedded: Buffer[] = [];
  let roomBytes = budgetBytes;
  const album = await collectPictures(runDir, paths, async (png) => {
    const bytes = areExact ? png.bytes : await smallerOf(png.bytes);
    if (bytes.length > roomBytes) return undefined;
    roomBytes -= bytes.length;
    return embedded.push(bytes) - 1;
  });
  return { ...album, embedded };
}
