import { UserError } from '../core/errors.js';
import { RUN_VERSION, type Run, runSchema } from '../core/run.js';
import { toJsonParts } from '../io/json.js';
import { writeRunFileInParts } from './evidence.js';
import { readStoredJson } from './stored-file.js';
import { markWritten } from './writer.js';

export const RUN_FILE = 'run.json';

/** Writes run.json and keeps the folder, for a job that has more to put there. */
export const storeRun = (dir: string, run: Run): Promise<void> =>
  writeRunFileInParts(dir, RUN_FILE, toJsonParts(run));

/** Once a finished run is written, other processes may prune or replace it. */
export async function writeRun(dir: string, run: Run): Promise<void> {
  await storeRun(dir, run);
  if (run.finishedAt) await markWritten(dir);
}

export async function readRun(dir: string): Promise<Run> {
  return runSchema.parse(await readStoredJson(dir, RUN_FILE, runSchema, RUN_VERSION));
}

export async function readFinishedRun(dir: string): Promise<Run> {
  const run = await readRun(dir);
  if (run.finishedAt) return run;
  throw new UserError('unfinished-run', {
    message: `The run in ${dir} was not finished.`,
    next: 'Wait for it to end or, if it was interrupted, repeat the audit with --resume.',
  });
}
