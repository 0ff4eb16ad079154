// A journey's promoted screenshots: thoughts/local/baselines/<slug>/<NN>.png.
import { cp, lstat, mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { BASELINE_NOT_FOUND, UserError } from '../../core/errors.js';
import { quote } from '../../core/text.js';
import { kindOfPath } from '../../io/read.js';
import { writeError } from '../../io/write.js';

const BASELINES_FOLDER = 'thoughts/local/baselines';

export function slugOfSession(session: string): string {
  const slug = (session.split(/[\\/]/).findLast(Boolean) ?? '').replace(/^\d{4}-\d\d-\d\d-/, '');
  // A leading dot also keeps slugs apart from the folders that a promotion works in.
  if (/^[^.:\p{Cc}][^:\p{Cc}]*$/u.test(slug)) return slug;
  throw new UserError('invalid-session', {
    message: `The session ${quote(session)} names no folder inside ${BASELINES_FOLDER}.`,
    next: 'Give the trace a "session" of lower-case letters, digits and hyphens.',
  });
}

const numberOf = (index: number): string => String(index).padStart(2, '0');
export const imageNameOf = (index: number): string => `${numberOf(index)}.png`;

export async function baselineDirOf(project: string, slug: string): Promise<string> {
  const dir = join(project, BASELINES_FOLDER, slug);
  if (!(await lstat(dir).catch(() => undefined))?.isSymbolicLink()) return dir;
  throw new UserError('file-in-the-way', {
    message: `${dir} is a link, which could lead out of ${BASELINES_FOLDER}.`,
    next: 'Put a folder in its place.',
  });
}

/** Where the old images lie for the instant in which the new ones take their place. */
const asideOf = (dir: string): string => join(dirname(dir), `.${basename(dir)}.old`);

/** After a promotion that was killed in that instant, the old images still count. */
const standingOf = async (dir: string): Promise<string> => ((await kindOfPath(dir)) ? dir : asideOf(dir));

export async function promotedImage(dir: string, index: number): Promise<string | undefined> {
  const path = join(await standingOf(dir), imageNameOf(index));
  return (await kindOfPath(path)) === 'file' ? path : undefined;
}

/** All of the images are stored, or none. Those of other steps stay. */
export async function storeImages(dir: string, images: ReadonlyMap<number, Uint8Array>): Promise<void> {
  let workshop: string | undefined;
  try {
    await mkdir(dirname(dir), { recursive: true });
    workshop = await mkdtemp(join(dirname(dir), '.promoting-'));
    const [standing, staged] = [await standingOf(dir), join(workshop, 'images')];
    await mkdir(staged);
    if (await kindOfPath(standing)) await cp(standing, staged, { recursive: true, verbatimSymlinks: true });
    for (const [index, bytes] of images) {
      const path = join(staged, imageNameOf(index));
      // Removed first, since a write would follow a link.
      await rm(path, { force: true });
      await writeFile(path, bytes);
    }
    if (standing === dir) {
      await rm(asideOf(dir), { recursive: true, force: true });
      await rename(dir, asideOf(dir));
    }
    await rename(staged, dir);
    await rm(asideOf(dir), { recursive: true, force: true });
  } catch (error) {
    throw writeError(dir, error);
  } finally {
    if (workshop) await rm(workshop, { recursive: true, force: true });
  }
}

const shellWord = (text: string): string =>
  /^[\w./:@+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

/** Other tools read these lines, so they keep their form. */
export const missingImageError = (slug: string, index: number, tracePath: string): UserError =>
  new UserError(BASELINE_NOT_FOUND, {
    message: 'reflect-diff-runner: baseline screenshot missing.',
    reason: `session: ${slug}\nstep: ${numberOf(index)}\nexpected: ${BASELINES_FOLDER}/${slug}/${imageNameOf(index)}`,
    next: `Hint: run \`uxray reflect --update-baseline ${shellWord(tracePath)}\`\nto populate the baseline directory before re-running --baseline.`,
  });
