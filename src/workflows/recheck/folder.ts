// Rechecks live in `.uxray/rechecks`. Among the runs, a recheck would pass for the newest audit, and
// push real ones out.
import { readdir, rm } from 'node:fs/promises';
import { join, relative, resolve } from 'node:path';
import { z } from 'zod';
import { readJson, toJsonText } from '../../io/json.js';
import { writeRunFile } from '../../store/evidence.js';
import { ignoredFolder } from '../../store/ignored-folder.js';
import { createRunDir, newRunId, RUN_ID } from '../../store/runs.js';
import { writerOf } from '../../store/writer.js';

const FOLDER = 'rechecks';
const RECORD_FILE = 'recheck.json';
const RECORD_VERSION = 1;

const recordSchema = z.object({
  version: z.literal(RECORD_VERSION),
  /** The audit's folder, from the recheck's own. */
  audit: z.string(),
  /** A folder named with `--out` may hold a later audit by now. */
  auditId: z.string(),
  /** The fingerprints that were new. */
  caused: z.array(z.string()),
});

export interface StoredRecheck extends Omit<z.infer<typeof recordSchema>, 'version'> {
  dir: string;
}

async function recheckDirs(cwd: string): Promise<string[]> {
  const folder = resolve(cwd, '.uxray', FOLDER);
  const names = await readdir(folder).catch(() => []);
  return names
    .filter((name) => RUN_ID.test(name))
    .sort()
    .reverse()
    .map((name) => join(folder, name));
}

/** The finished ones, newest first, with `audit` made absolute. */
export async function storedRechecks(cwd: string): Promise<StoredRecheck[]> {
  const read = async (dir: string) => {
    const { data } = recordSchema.safeParse(await readJson(join(dir, RECORD_FILE)).catch(() => undefined));
    return data ? [{ ...data, dir, audit: resolve(dir, data.audit) }] : [];
  };
  return (await Promise.all((await recheckDirs(cwd)).map(read))).flat();
}

/** Named like a run, so that the two sort together by time. */
export async function createRecheckDir(cwd: string, keepRuns: number): Promise<{ id: string; dir: string }> {
  for (const dir of (await recheckDirs(cwd)).slice(keepRuns - 1)) {
    if (!(await writerOf(dir))) await rm(dir, { recursive: true, force: true }).catch(() => {});
  }
  const id = newRunId();
  const { dir } = await createRunDir({ cwd, keepRuns, out: join(await ignoredFolder(cwd, FOLDER), id) });
  return { id, dir };
}

export function writeRecheckRecord({ dir, audit, auditId, caused }: StoredRecheck): Promise<void> {
  const record = { version: RECORD_VERSION, audit: relative(dir, audit), auditId, caused };
  return writeRunFile(dir, RECORD_FILE, toJsonText(record));
}
