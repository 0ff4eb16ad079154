// Which files of a run's folder uxray wrote. A name is entered before its file is written, so the list is
// whole after a crash too. It is no dotfile, because CI artifacts and `cp *` leave those behind.
import { appendFile, lstat, readdir, rm, rmdir } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { UserError } from '../core/errors.js';
import { runPathSchema } from '../core/shapes.js';
import { readBytes } from '../io/read.js';
import { writeAtomic, writeError } from '../io/write.js';

export const LEDGER = 'uxray-files.txt';
const HEADER = '# uxray-files 1: the next run in this folder replaces these files and keeps all others.\n';

/** What evaluating a run writes. In a run of ours they are ours, entered or not. */
const RESULTS = ['findings.jsonl', 'findings.v1.jsonl', 'evaluation.json'];

const DRAFT_ENDING = /\.tmp-[\da-f]+$/;

const isRunPath = (path: string): boolean =>
  /^[^#\r\n][^\r\n]*$/.test(path) && runPathSchema.safeParse(path).success;

const exists = (path: string): Promise<boolean> => lstat(path).then(Boolean, () => false);

export const hasLedger = (dir: string): Promise<boolean> => exists(join(dir, LEDGER));

export const startLedger = (dir: string): Promise<void> => writeAtomic(join(dir, LEDGER), HEADER);

const readLedger = (dir: string): Promise<Buffer> =>
  readBytes(join(dir, LEDGER), Number.POSITIVE_INFINITY).catch(() => Buffer.alloc(0));

export async function ownFiles(dir: string): Promise<Set<string>> {
  const lines = String(await readLedger(dir)).split(/\r?\n/);
  return new Set([...lines.filter(isRunPath), ...RESULTS]);
}

/** Parsing a large run's list takes far longer than finding one line in it, and this is asked for each file. */
async function isOwnFile(dir: string, path: string): Promise<boolean> {
  return (await readLedger(dir)).includes(`\n${path}\n`) || (await ownFiles(dir)).has(path);
}

/** Enters a file that is about to be written, and returns its full path. Somebody else's file is refused. */
export async function claimFile(dir: string, relativePath: string): Promise<string> {
  if (!isRunPath(relativePath))
    throw new Error(`${JSON.stringify(relativePath)} is not a path inside a run.`);
  const path = join(dir, relativePath);
  if (await exists(path)) {
    if (await isOwnFile(dir, relativePath)) return path;
    throw new UserError('file-in-the-way', {
      message: `${path} is in the way, and uxray did not write it.`,
      next: 'Move it, or choose another folder with --out.',
    });
  }
  await appendFile(join(dir, LEDGER), `${relativePath}\n`).catch((error) => {
    throw writeError(dir, error);
  });
  return path;
}

/** Removes the files of an earlier run, and the folders that this empties. */
export async function removeOwnFiles(dir: string): Promise<void> {
  await removeDrafts(dir);
  await removeFiles(dir, [...(await ownFiles(dir))]);
}

export async function removeOwnFilesIn(dir: string, folder: string): Promise<void> {
  await removeFiles(
    dir,
    [...(await ownFiles(dir))].filter((file) => file.startsWith(`${folder}/`)),
  );
}

/** Removes what a killed process had begun to write in place of one of our files. */
export async function removeDrafts(dir: string): Promise<void> {
  const own = await ownFiles(dir);
  for (const folder of new Set([...own].map(posix.dirname))) {
    for (const name of await readdir(join(dir, folder)).catch(() => [])) {
      const path = posix.join(folder, name);
      if (DRAFT_ENDING.test(path) && own.has(path.replace(DRAFT_ENDING, '')))
        await rm(join(dir, path), { force: true });
    }
  }
}

async function removeFiles(dir: string, files: readonly string[]): Promise<void> {
  // run.json goes first: a half-removed run must not pass for a whole one.
  for (const file of files.toSorted((a, b) => Number(b === 'run.json') - Number(a === 'run.json'))) {
    await rm(join(dir, file), { force: true }).catch((error) => {
      throw writeError(join(dir, file), error);
    });
  }
  for (let folder of new Set(files.map(dirname))) {
    for (; folder !== '.'; folder = dirname(folder)) await rmdir(join(dir, folder)).catch(() => {});
  }
}
