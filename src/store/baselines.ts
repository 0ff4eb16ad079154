// Accepted baselines: `.uxray/baselines/<name>`, made to be committed.
import { execFile } from 'node:child_process';
import { cp, mkdir, readdir, rename, rm } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { BASELINE_VERSION, type BaselinePage, baselineFileSchema } from '../core/baseline.js';
import { UserError } from '../core/errors.js';
import { keyOf } from '../core/pairing.js';
import { compareText } from '../core/text.js';
import { toJsonText } from '../io/json.js';
import { kindOfPath } from '../io/read.js';
import { writeAtomic, writeError } from '../io/write.js';
import { copyPageFiles, stemFor } from './baseline-pages.js';
import { ignoredFolder } from './ignored-folder.js';
import { withLock } from './lock.js';
import { readStoredJson } from './stored-file.js';

export const BASELINE_FILE = 'baseline.json';
const GIT_TIMEOUT_MS = 5000;
const PAGES = 'pages';
/** Beside the baselines and out of git: a new baseline while it is written, and the old one while they swap. */
const WORKSHOP = 'promoting';

export const isBaselineName = (name: string): boolean => /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,99}$/u.test(name);

export const baselineDirOf = (cwd: string, name: string): string => resolve(cwd, '.uxray', 'baselines', name);

const asideOf = (dir: string): string => join(dirname(dirname(dir)), WORKSHOP, `${basename(dir)}.old`);

/** `dir` or, after a promotion that stopped in the middle of the swap, where the old baseline stands whole. */
export async function standingDirOf(dir: string): Promise<string | undefined> {
  for (const candidate of [dir, asideOf(dir)]) {
    if ((await kindOfPath(candidate)) === 'folder') return candidate;
  }
  return undefined;
}

export async function baselineNames(cwd: string): Promise<string[]> {
  const namesIn = (folder: string) => readdir(resolve(cwd, '.uxray', folder)).catch(() => []);
  const setAside = (await namesIn(WORKSHOP)).flatMap((name) => name.match(/^(.*)\.old$/)?.[1] ?? []);
  const names = [...new Set([...(await namesIn('baselines')), ...setAside])].filter(isBaselineName).sort();
  const dirs = await Promise.all(names.map((name) => standingDirOf(baselineDirOf(cwd, name))));
  return names.filter((_, index) => dirs[index]);
}

export async function readBaselinePages(dir: string): Promise<BaselinePage[]> {
  return baselineFileSchema.parse(
    await readStoredJson(dir, BASELINE_FILE, baselineFileSchema, BASELINE_VERSION),
  ).pages;
}

/** Parsing puts the keys in one order, and drops those that the format does not have. */
export const textOfPages = (pages: readonly BaselinePage[]): string =>
  toJsonText(baselineFileSchema.parse({ format: 'uxray-baseline', version: BASELINE_VERSION, pages }));

/** False too where there is no git, or no repository. */
export const isGitIgnored = (dir: string): Promise<boolean> =>
  new Promise((done) => {
    execFile(
      'git',
      ['check-ignore', '--quiet', BASELINE_FILE],
      { cwd: dir, timeout: GIT_TIMEOUT_MS },
      (error) => done(!error),
    );
  });

/** A page of the baseline to come. Its files are in `from`, or else already in the baseline. */
export interface Entry {
  page: BaselinePage;
  from?: string;
}

const stemOf = ({ snapshot }: BaselinePage): string => basename(snapshot, '.json');

async function writeDraft(
  draft: string,
  dir: string,
  entries: readonly Entry[],
  old: readonly BaselinePage[],
) {
  const kept = new Set(
    entries
      .flatMap(({ page, from }) => (from ? [] : [page.snapshot, ...page.screenshots.map(({ path }) => path)]))
      .map((path) => join(dir, path)),
  );
  // What people put beside the pages, such as a README, stays.
  const filter = (path: string) => dirname(path) !== join(dir, PAGES) || kept.has(path);
  if (await kindOfPath(dir)) await cp(dir, draft, { recursive: true, preserveTimestamps: true, filter });

  const stems = new Map(old.map((page) => [keyOf(page), stemOf(page)]));
  const taken = new Set(stems.values());
  const pages: BaselinePage[] = [];
  for (const { page, from } of entries.toSorted((a, b) => compareText(keyOf(a.page), keyOf(b.page)))) {
    const stem = `${PAGES}/${stems.get(keyOf(page)) ?? stemFor(page, taken)}`;
    const files =
      from && (await copyPageFiles(from, page, stem, (path, data) => writeAtomic(join(draft, path), data)));
    pages.push({ ...page, ...files });
  }
  await writeAtomic(join(draft, BASELINE_FILE), textOfPages(pages));
}

export type Replace = (entries: readonly Entry[], old: readonly BaselinePage[]) => Promise<void>;

/** Runs `work` while nobody else changes a baseline. Its `replace` swaps in a whole new folder, or nothing. */
export async function changeBaseline<T>(
  cwd: string,
  name: string,
  work: (replace: Replace) => Promise<T>,
): Promise<T> {
  const dir = baselineDirOf(cwd, name);
  const workshop = await ignoredFolder(cwd, WORKSHOP);
  const [aside, draft] = [asideOf(dir), join(workshop, `${name}.new`)];
  const remove = (path: string) => rm(path, { recursive: true, force: true });
  const tidy = async () => {
    if ((await standingDirOf(dir)) === aside) await rename(aside, dir);
    await Promise.all([aside, draft].map(remove));
  };
  return withLock(workshop, async () => {
    await tidy();
    return work(async (entries, old) => {
      try {
        await writeDraft(draft, dir, entries, old);
        await mkdir(dirname(dir), { recursive: true });
        if ((await kindOfPath(dir)) === 'folder') await rename(dir, aside);
        await rename(draft, dir);
      } catch (error) {
        throw error instanceof UserError ? error : writeError(dir, error);
      } finally {
        await tidy();
      }
    });
  });
}
