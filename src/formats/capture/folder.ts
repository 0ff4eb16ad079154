// An iteration folder is shared with reviewers and other tools. A manifest of hashes tells our files from theirs.
import { createHash } from 'node:crypto';
import { lstat, mkdir, readFile, rm, rmdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { codeOf, UserError } from '../../core/errors.js';
import { readJson, toJsonText } from '../../io/json.js';
import { writeAtomic, writeError } from '../../io/write.js';
import { EVIDENCE_FILES, iterationDir, nextIteration, TRIPWIRE_DIR, TRIPWIRE_FILES } from './layout.js';

/** Contents by path inside the iteration folder. */
export type CaptureFiles = Record<string, string | Uint8Array>;

const MANIFEST = '.uxray-capture.json';
const manifestSchema = z.object({ version: z.literal(1), sha256: z.record(z.string(), z.string()) });
const OUR_NAMES = [...Object.values(EVIDENCE_FILES), ...Object.values(TRIPWIRE_FILES)];

const hashOf = (data: string | Uint8Array): string => createHash('sha256').update(data).digest('hex');

function manifestOf(files: CaptureFiles): string {
  const sha256 = Object.fromEntries(Object.entries(files).map(([name, data]) => [name, hashOf(data)]));
  return toJsonText({ version: 1, sha256 });
}

/** Files with one of our names whose bytes we did not write. */
async function foreignFilesIn(dir: string): Promise<string[]> {
  const manifest = manifestSchema.safeParse(await readJson(join(dir, MANIFEST)).catch(() => undefined));
  const foreign = [];
  for (const name of OUR_NAMES) {
    const stats = await lstat(join(dir, name)).catch(() => undefined);
    if (!stats) continue;
    const isOurs = stats.isFile() && hashOf(await readFile(join(dir, name))) === manifest.data?.sha256[name];
    if (!isOurs) foreign.push(name);
  }
  return foreign;
}

/** Makes `dir` ready for a pass: it exists, can be written, and holds nothing of an earlier one. */
export async function claimFolder(dir: string): Promise<void> {
  const foreign = await foreignFilesIn(dir);
  if (foreign.length > 0) {
    throw new UserError('foreign-files', {
      message: `${dir} holds files that uxray did not write: ${foreign.join(', ')}.`,
      next: 'Choose another --out or --iteration, or move them away.',
    });
  }
  try {
    await mkdir(dir, { recursive: true });
    for (const name of OUR_NAMES) await rm(join(dir, name), { force: true });
  } catch (error) {
    throw writeError(dir, error);
  }
  // It stays if somebody else keeps a file in it.
  await rmdir(join(dir, TRIPWIRE_DIR)).catch(() => {});
  await writeAtomic(join(dir, MANIFEST), manifestOf({}));
}

/** Claims the next unused iteration. Captures that run at the same time get one each. */
export async function claimNextIteration(verification: string): Promise<string> {
  for (let iteration = await nextIteration(verification); ; iteration++) {
    const dir = iterationDir(verification, iteration);
    await mkdir(dir, { recursive: true }).catch((error) => Promise.reject(writeError(dir, error)));
    try {
      await writeFile(join(dir, MANIFEST), manifestOf({}), { flag: 'wx' });
      return dir;
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw writeError(dir, error);
    }
  }
}

/** Gives up a claim under which nothing was written, so that the next pass takes the same number. */
export const releaseFolder = (dir: string): Promise<void> => rm(join(dir, MANIFEST), { force: true });

/** Writes into a claimed folder, and tells each path once it is there. */
export async function writeCaptureFiles(
  dir: string,
  files: CaptureFiles,
  onWritten: (path: string) => void,
): Promise<void> {
  // Somebody may have saved a file here while the browser was at work.
  await claimFolder(dir);
  // The manifest goes first, so that what an interrupted pass leaves is still known as ours.
  await writeAtomic(join(dir, MANIFEST), manifestOf(files));
  for (const [name, data] of Object.entries(files)) {
    await writeAtomic(join(dir, name), data);
    onWritten(join(dir, name));
  }
}
