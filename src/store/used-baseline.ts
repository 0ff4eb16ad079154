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
import { copyPageFiles, type PageFiles, stemFor, type Write } from './baseline-pages.js';
import { writeRunFile } from './evidence.js';
import { ownFiles, removeOwnFilesIn } from './ledger.js';
import { readStoredJson } from './stored-file.js';

const FOLDER = 'baseline';
const USED_FILE = `${FOLDER}/used.json`;

type Source = { dir: string; files: PageFiles } | undefined;

async function copyPages(
  runDir: string,
  name: string,
  pages: readonly UsedPage[],
  sources: readonly Source[],
): Promise<UsedBaseline> {
  await removeOwnFilesIn(runDir, FOLDER);
  const write: Write = (path, data) => writeRunFile(runDir, path, data);
  const taken = new Set<string>();
  const copies: UsedPage[] = [];
  for (const [index, page] of pages.entries()) {
    const source = sources[index];
    const files = source
      ? await copyPageFiles(source.dir, source.files, `${FOLDER}/${stemFor(page, taken)}`, write)
      : { snapshot: undefined, screenshots: undefined };
    copies.push({ ...page, ...files });
  }
  return { version: BASELINE_VERSION, name, pages: copies };
}

/** Copies the files of the `wanted` pages into the run, in place of an earlier copy. */
export function copyBaseline(
  runDir: string,
  { name, dir, pages }: { name: string; dir: string; pages: readonly BaselinePage[] },
  wanted: ReadonlySet<BaselinePage>,
): Promise<UsedBaseline> {
  return copyPages(
    runDir,
    name,
    pages,
    pages.map((page) => (wanted.has(page) ? { dir, files: page } : undefined)),
  );
}

/** Each shard lists all the baseline's pages, and has the files of its own. */
export async function joinBaselineCopies(
  shardDirs: readonly string[],
  runDir: string,
): Promise<UsedBaseline | undefined> {
  const sources: Source[] = [];
  let used: UsedBaseline | undefined;
  for (const dir of shardDirs) {
    used = await readUsedBaseline(dir);
    for (const [index, { snapshot, screenshots }] of used?.pages.entries() ?? []) {
      if (snapshot && screenshots) sources[index] = { dir, files: { snapshot, screenshots } };
    }
  }
  return used && copyPages(runDir, used.name, used.pages, sources);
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
