import { RUN_VERSION, type Run, runSchema } from '../core/run.js';
import { toJsonText } from '../io/json.js';
import { writeRunFile } from './evidence.js';
import { readStoredJson } from './stored-file.js';
import { markWritten } from './writer.js';

export const RUN_FILE = 'run.json';

/** Once a finished run is written, other processes may prune or replace it. */
export async function writeRun(dir: string, run: Run): Promise<void> {
  await writeRunFile(dir, RUN_FILE, toJsonText(run));
  if (run.finishedAt) await markWritten(dir);
}

export async function readRun(dir: string): Promise<Run> {
  return runSchema.parse(await readStoredJson(dir, RUN_FILE, runSchema, RUN_VERSION));
}
