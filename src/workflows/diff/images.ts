import { join, resolve } from 'node:path';
import type { Environment } from '../../core/environment.js';
import { digestOf } from '../../core/fingerprint.js';
import type { Box } from '../../core/geometry.js';
import type { ComparedPicture, ImageChange, PictureDiff } from '../../core/image-change.js';
import type { NoiseFloor } from '../../core/noise.js';
import type { Raster } from '../../core/requests.js';
import { diffImages, withOutlines } from '../../diff/images/index.js';
import { encodePng, readImage } from '../../io/image.js';
import { writeAtomic } from '../../io/write.js';
import type { JudgeSettings } from '../../judge/open.js';
import { ignoredFolder } from '../../store/ignored-folder.js';
import { openWordingJudge, wordChanges } from './wording.js';

export interface DiffPicturesOptions {
  cwd?: string;
  floor: NoiseFloor;
  /** A folder for `before.marked.png` and `after.marked.png`. */
  out?: string;
  env?: Environment;
  /** With a judge in these, a model words the changes. */
  judging?: JudgeSettings;
}

async function wordingOf(
  files: { before: string; after: string },
  changes: readonly ImageChange[],
  { cwd = '.', env = process.env, floor, out, judging }: DiffPicturesOptions,
): Promise<Pick<PictureDiff, 'wordings' | 'warnings' | 'judge'>> {
  if (!judging?.judge) return {};
  const outDir = out && resolve(cwd, out);
  const dir = outDir || resolve(await ignoredFolder(cwd, 'diffs'), digestOf(JSON.stringify(files)));
  const rerun = { command: 'diff-pictures', ...files, out: outDir, noiseFloor: floor };
  const judge = await openWordingJudge(judging, { dir, cwd: resolve(cwd), env, rerun });
  if (!judge) return {};
  const warnings: string[] = [];
  const measured = changes.map(({ description: text, box, was }) => ({ text, box, was }));
  const question = { purpose: 'the changes between two pictures', floor, changes: measured };
  const wordings = await wordChanges(judge, files, question, (warning) => warnings.push(warning));
  return { wordings, warnings, judge: await judge.close() };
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
    ...(await wordingOf({ before: resolve(cwd, before), after: resolve(cwd, after) }, changes, options)),
  };
}
