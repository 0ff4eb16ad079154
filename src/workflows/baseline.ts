// `uxray baseline`: accept, list and prune.
import { resolve } from 'node:path';
import type { BaselineSummary, Pruning } from '../core/baseline.js';
import { UserError } from '../core/errors.js';
import { describePlace, keyOf, placesOf } from '../core/pairing.js';
import { baselineDirOf, baselineNames, changeBaseline } from '../store/baselines.js';
import { type BaselineOptions, chooseName, choosePlaces, chooseRun } from './baseline/choice.js';
import {
  type Baseline,
  checkPages,
  locateBaseline,
  missingBaseline,
  readBaseline,
} from './baseline/source.js';

export { acceptBaseline } from './baseline/accept.js';
export type { BaselineOptions } from './baseline/choice.js';

async function readAccepted(cwd: string, name: string): Promise<Baseline> {
  const located = await locateBaseline(cwd, baselineDirOf(cwd, name));
  if (!located) throw await missingBaseline(cwd, name);
  return readBaseline(located);
}

async function summaryOf(cwd: string, name: string): Promise<BaselineSummary> {
  const dir = baselineDirOf(cwd, name);
  try {
    const baseline = await readAccepted(cwd, name);
    await checkPages(baseline, baseline.pages);
    const { pages } = baseline;
    const known = new Set(pages.flatMap(({ findings }) => findings.map(({ fingerprint }) => fingerprint)));
    const takenWith = new Set(
      pages.map(({ conditions }) => `${conditions.browser ?? 'a browser'} on ${conditions.platform}`),
    );
    return {
      name,
      dir,
      pages: pages.map(describePlace),
      knownFindings: known.size,
      takenWith: [...takenWith],
    };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const problem = [error.message, error.reason, error.next].filter(Boolean).join(' ');
    return { name, dir, pages: [], knownFindings: 0, takenWith: [], problem };
  }
}

/** The accepted baselines. One that cannot be used has a `problem`. */
export async function listBaselines(options: Pick<BaselineOptions, 'cwd'> = {}): Promise<BaselineSummary[]> {
  const cwd = resolve(options.cwd ?? '.');
  const summaries = [];
  for (const name of await baselineNames(cwd)) summaries.push(await summaryOf(cwd, name));
  return summaries;
}

/** Removes the `pages` named or, with none, those that a run did not try to open. A blocked page stays. */
export async function pruneBaseline(
  typedRun?: string,
  options: BaselineOptions & { dryRun?: boolean } = {},
): Promise<Pruning> {
  const cwd = resolve(options.cwd ?? '.');
  const name = await chooseName(cwd, options);
  const isByName = [options.pages ?? []].flat().length > 0;
  if (isByName && typedRun !== undefined) {
    throw new UserError('run-and-pages', {
      message: 'prune takes a run or --page, not both.',
      next: 'Name a run to remove what it lacks, or --page to remove just that.',
    });
  }
  const source = isByName ? undefined : await chooseRun(cwd, typedRun);
  const tried = source && new Set([...placesOf(source.run).values()].map(keyOf));
  const { dryRun = false } = options;

  return changeBaseline(cwd, name, async (replace) => {
    const { pages, dir } = await readAccepted(cwd, name);
    const isNamed = choosePlaces(options.pages, pages, 'The baseline');
    const staying = pages.filter((page) => (tried ? tried.has(keyOf(page)) : !isNamed(page)));
    if (staying.length === 0) {
      throw new UserError('prunes-all', {
        message: `That would remove every page of the baseline ${name}.`,
        next: `Name a run of the whole site. To be rid of the baseline, delete ${dir}.`,
      });
    }
    const removed = pages.filter((page) => !staying.includes(page)).map(describePlace);
    if (removed.length > 0 && !dryRun)
      await replace(
        staying.map((page) => ({ page })),
        pages,
      );
    return { name, dir, runDir: source?.dir, removed, kept: staying.map(describePlace), dryRun };
  });
}
