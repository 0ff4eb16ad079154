import { join, resolve } from 'node:path';
import type { Box } from '../core/geometry.js';
import type { ComparedPicture, PictureDiff } from '../core/image-change.js';
import type { NoiseFloor } from '../core/noise.js';
import type { Raster } from '../core/requests.js';
import { diffImages, withOutlines } from '../diff/images/index.js';
import { encodePng, readImage } from '../io/image.js';
import { writeAtomic } from '../io/write.js';

export interface DiffPicturesOptions {
  cwd?: string;
  floor: NoiseFloor;
  /** A folder for `before.marked.png` and `after.marked.png`. */
  out?: string;
}

/** Compares two image files. */
export async function diffPictures(
  before: string,
  after: string,
  options: DiffPicturesOptions,
): Promise<PictureDiff> {
  const { cwd = '.', floor, out } = options;
  const [was, now] = [await readImage(resolve(cwd, before)), await readImage(resolve(cwd, after))];
  const changes = diffImages(was, now, { floor });

  const pictureOf = async (
    side: string,
    name: string,
    raster: Raster,
    boxes: Box[],
  ): Promise<ComparedPicture> => {
    const marked = out && join(resolve(cwd, out), `${side}.marked.png`);
    if (marked) await writeAtomic(marked, await encodePng(withOutlines(raster, boxes)));
    return {
      path: resolve(cwd, name),
      width: raster.width,
      height: raster.height,
      ...(marked && { marked }),
    };
  };
  return {
    before: await pictureOf(
      'before',
      before,
      was,
      changes.flatMap((change) => change.was ?? []),
    ),
    after: await pictureOf(
      'after',
      after,
      now,
      changes.map(({ box }) => box),
    ),
    floor,
    // Pixels do not tell how much a change matters.
    findings: changes.map((change) => ({ ...change, severity: 'medium' })),
  };
}
