// Where runs live: `.uxray/runs/<id>`, or a folder that the user chose.
import { randomBytes } from 'node:crypto';
import { readdir, rm, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { ignoredFolder } from './ignored-folder.js';
import { hasLedger, removeOwnFiles, startLedger } from './ledger.js';
import { takeOutDir } from './out-dir.js';
import { RUN_FILE } from './run-file.js';
import { readStoredText } from './stored-file.js';
import { markWriting, writerOf } from './writer.js';

export const RUN_ID = /^\d{8}-\d{6}-\d{3}[0-9a-f]{4}$/;

export const runsFolder = (cwd: string): string => resolve(cwd, '.uxray', 'runs');

/** Such as `20260301-142530-250c9e1`: UTC to the millisecond, then chance. Ids sort by time. */
export function newRunId(): string {
  const time = new Date().toISOString().replace(/[-:Z]/g, '').replace(/[T.]/g, '-');
  return time + randomBytes(2).toString('hex');
}

const runFileText = (dir: string): Promise<string> => readStoredText(dir, RUN_FILE).catch(() => '');

/** True of a damaged or unfinished run too. Other tools also write a `run.json`. */
export async function isOurRun(dir: string): Promise<boolean> {
  return (await hasLedger(dir)) || /"format":\s*"uxray-run"/.test(await runFileText(dir));
}

/** Newest first. A folder that somebody renamed or put there is not among them. */
export async function storedRuns(cwd: string): Promise<string[]> {
  const names = await readdir(runsFolder(cwd)).catch(() => []);
  const dirs = names.filter((name) => RUN_ID.test(name)).map((id) => join(runsFolder(cwd), id));
  const ours = await Promise.all(dirs.map(isOurRun));
  return dirs
    .filter((_, index) => ours[index])
    .sort()
    .reverse();
}

async function prune(cwd: string, newest: string, keepRuns: number, spare: readonly string[]): Promise<void> {
  const others = (await storedRuns(cwd)).filter((dir) => dir !== newest);
  for (const dir of others.slice(keepRuns - 1)) {
    // A run that cannot be removed is no reason to stop this one.
    if (!spare.includes(dir) && !(await writerOf(dir)))
      await rm(dir, { recursive: true, force: true }).catch(() => {});
  }
}

/** A folder that is ready for a run. It counts as in use until `markWritten`. */
export async function createRunDir(options: {
  cwd: string;
  out?: string | undefined;
  keepRuns: number;
  /** Runs that this one is about to read. */
  spare?: readonly string[];
}): Promise<{ id: string; dir: string }> {
  const { cwd, out, keepRuns, spare = [] } = options;
  const id = newRunId();
  const dir = out ? resolve(cwd, out) : resolve(await ignoredFolder(cwd, 'runs'), id);
  await (out ? takeOutDir(dir) : markWriting(dir));
  if (await hasLedger(dir)) await removeOwnFiles(dir);
  await startLedger(dir);
  if (!out) await prune(cwd, dir, keepRuns, spare);
  return { id, dir };
}

/** A damaged run counts as finished: to pass over it would answer with an older run's findings. */
export async function isFinished(dir: string): Promise<boolean> {
  try {
    return JSON.parse(await readStoredText(dir, RUN_FILE)).finishedAt !== undefined;
  } catch (error) {
    return error instanceof SyntaxError;
  }
}

async function describe(dir: string): Promise<{ dir: string; modifiedMs: number }> {
  const { mtimeMs } = await stat(join(dir, RUN_FILE)).catch(() => stat(dir));
  return { dir, modifiedMs: mtimeMs };
}

/** The run with this id, or the newest finished one. */
export async function findRun(
  cwd: string,
  id?: string,
): Promise<{ dir: string; modifiedMs: number } | undefined> {
  if (id !== undefined) {
    const dir = join(runsFolder(cwd), id);
    return basename(dir) === id && (await isOurRun(dir)) ? describe(dir) : undefined;
  }
  for (const dir of await storedRuns(cwd)) {
    if (await isFinished(dir)) return describe(dir);
  }
  return undefined;
}
