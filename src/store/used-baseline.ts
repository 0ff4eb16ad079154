// A run's own copy of what it used of a baseline, by which it can be evaluated when that is gone.
import { join } from 'node:path';
import {
  BASELINE_VERSION,
  type BaselinePage,
  type UsedBaseline,
  type UsedPage,
  usedBaselineSchema,
} from '../core/baseline.js';
import { toJsonText } from '../io/json.js';
import { kindOfPath } from '../io/read.js';
import { copyPageFiles, stemFor } from './baseline-pages.js';
import { writeRunFile } from './evidence.js';
import { ownFiles, removeOwnFilesIn } from './ledger.js';
import { readStoredJson } from './stored-file.js';

const FOLDER = 'baseline';
const USED_FILE = `${FOLDER}/used.json`;

/** Copies the files of the `wanted` pages into the run, in place of an earlier copy. */
export async function copyBaseline(
  runDir: string,
  { name, dir, pages }: { name: string; dir: string; pages: readonly BaselinePage[] },
  wanted: ReadonlySet<BaselinePage>,
): Promise<UsedBaseline> {
  await removeOwnFilesIn(runDir, FOLDER);
  const taken = new Set<string>();
  const copies: UsedPage[] = [];
  for (const page of pages) {
    const files = wanted.has(page)
      ? await copyPageFiles(dir, page, `${FOLDER}/${stemFor(page, taken)}`, (path, data) =>
          writeRunFile(runDir, path, data),
        )
      : { snapshot: undefined, screenshots: undefined };
    copies.push({ ...page, ...files });
  }
  return { version: BASELINE_VERSION, name, pages: copies };
}

export const writeUsedBaseline = (runDir: string, used: UsedBaseline): Promise<void> =>
  writeRunFile(runDir, USED_FILE, toJsonText(usedBaselineSchema.parse(used)));

/** A copy that was written and then lost is damage, not the absence of a baseline. */
export async function readUsedBaseline(runDir: string): Promise<UsedBaseline | undefined> {
  if (!(await kindOfPath(join(runDir, USED_FILE))) && !(await ownFiles(runDir)).has(USED_FILE))
    return undefined;
  return usedBaselineSchema.parse(
    await readStoredJson(runDir, USED_FILE, usedBaselineSchema, BASELINE_VERSION),
  );
}
