// The design export that a capture is held against. The caller supplies it; capture never makes or changes one.
import { dirname, join } from 'node:path';
import { UserError } from '../../core/errors.js';
import type { Raster } from '../../core/requests.js';
import { decodeImage } from '../../io/image.js';
import { kindOfPath, readBytes } from '../../io/read.js';
import { slipInBytes } from '../../io/slips.js';
import { writeAtomic } from '../../io/write.js';
import { REFERENCE_FILE } from './layout.js';

export interface Reference {
  path: string;
  png: Buffer;
  image: Raster;
}

const PNG_SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');

const sharedPlace = (iterationDir: string): string => join(dirname(iterationDir), REFERENCE_FILE);

/** The shared place, then the iteration folder. With neither, where the reference belongs. */
export async function findReference(iterationDir: string): Promise<string> {
  for (const path of [sharedPlace(iterationDir), join(iterationDir, REFERENCE_FILE)]) {
    if ((await kindOfPath(path)) === 'file') return path;
  }
  return sharedPlace(iterationDir);
}

export async function readReference(path: string): Promise<Reference> {
  const next = 'Export the design frame as a PNG, save it there and run again.';
  if (!(await kindOfPath(path))) {
    throw new UserError('reference-missing', { message: `There is no design reference at ${path}.`, next });
  }
  const png = await readBytes(path);
  if (!png.subarray(0, PNG_SIGNATURE.length).equals(PNG_SIGNATURE)) {
    const slip = slipInBytes(png);
    throw new UserError('invalid-image', {
      message: `The design reference ${path} is not a PNG.`,
      reason: slip?.reason,
      next: slip?.next ?? next,
    });
  }
  return { path, png, image: await decodeImage(png, path) };
}

/** Copies the reference to where reviewers and later passes look, unless one is there. */
export async function shareReference(
  { png }: Reference,
  iterationDir: string,
): Promise<{ path: string; outcome: 'copied' | 'same' | 'different' }> {
  const path = sharedPlace(iterationDir);
  if (await kindOfPath(path)) {
    return { path, outcome: png.equals(await readBytes(path)) ? 'same' : 'different' };
  }
  await writeAtomic(path, png);
  return { path, outcome: 'copied' };
}
