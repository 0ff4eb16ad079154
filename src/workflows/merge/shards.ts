// Finds the shards that `merge` was given, and makes sure that together they are one whole run.
import { readdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { groupBy } from '../../core/collections.js';
import { UserError } from '../../core/errors.js';
import type { Gap, Run, Shard } from '../../core/run.js';
import { readFinishedRun } from '../../store/run-file.js';
import { isOurRun } from '../../store/runs.js';
import { readUsedBaseline } from '../../store/used-baseline.js';
import { differingSettings } from '../run/start.js';
import { locateRun } from '../run/stored-result.js';

const SHARDS_NAMED = 10;

export interface Part {
  dir: string;
  run: Run;
  shard: Shard;
}

/** CI services unpack each job's artifact into a folder of its own, under one. */
async function runsAt(cwd: string, name: string, out: string | undefined): Promise<string[]> {
  const path = resolve(cwd, name);
  const inside = !name || (await isOurRun(path)) ? [] : await readdir(path).catch(() => []);
  const dirs = [];
  for (const dir of inside.map((child) => join(path, child)))
    if (dir !== out && (await isOurRun(dir))) dirs.push(dir);
  return dirs.length > 0 ? dirs : [await locateRun(cwd, name)];
}

async function readPart(dir: string): Promise<Part> {
  const run = await readFinishedRun(dir);
  if (run.shard) return { dir, run, shard: run.shard };
  throw new UserError('not-a-shard', {
    message: `The run in ${dir} is not a shard.`,
    next: 'Merge the runs of one audit that was split with --shard 1/2, --shard 2/2 and so on.',
  });
}

async function differenceOf(a: Part, b: Part): Promise<string | undefined> {
  if (a.run.tool.uxray !== b.run.tool.uxray)
    return `One was made by uxray ${a.run.tool.uxray} and the other by ${b.run.tool.uxray}.`;
  if (a.shard.count !== b.shard.count)
    return `One is of ${a.shard.count} shards and the other of ${b.shard.count}.`;
  const settings = differingSettings(a.run.settings, b.run.settings);
  if (settings.length > 0) return `They differ in these settings: ${settings.join(', ')}.`;
  if (a.shard.plan !== b.shard.plan)
    return 'They set out to audit different pages. A site that changes while it is crawled does that too.';
  const [ours, theirs] = await Promise.all([a, b].map(({ dir }) => readUsedBaseline(dir)));
  const isAlike = ours?.name === theirs?.name && ours?.pages.length === theirs?.pages.length;
  return isAlike ? undefined : 'They were not compared with the same baseline.';
}

function refuseGapsAndTwins(parts: readonly Part[], count: number): void {
  const byIndex = groupBy(parts, ({ shard }) => shard.index);
  for (const [index, [first, second]] of byIndex) {
    if (!second) continue;
    throw new UserError('shard-twice', {
      message: `Shard ${index}/${count} is both in ${first.dir} and in ${second.dir}.`,
      next: 'Name only one of them.',
    });
  }
  const missing = Array.from({ length: count }, (_, at) => at + 1).filter((index) => !byIndex.has(index));
  if (missing.length === 0) return;
  const named = missing.slice(0, SHARDS_NAMED).map((index) => `${index}/${count}`);
  const more = missing.length > SHARDS_NAMED ? ', …' : '';
  throw new UserError('shard-missing', {
    message: `${missing.length > 1 ? 'Shards are' : 'A shard is'} missing: ${named.join(', ')}${more}.`,
    next: `Audit again with --shard ${named[0]}, or name its folder too.`,
  });
}

/** In the order of their numbers. `out` is passed over, as it may hold an earlier merge. */
export async function readShards(
  cwd: string,
  names: readonly string[],
  out?: string,
): Promise<[Part, ...Part[]]> {
  const dirs = new Set((await Promise.all(names.map((name) => runsAt(cwd, name, out)))).flat());
  const parts = await Promise.all([...dirs].map(readPart));
  const [first, ...others] = parts.sort((a, b) => a.shard.index - b.shard.index);
  if (!first) {
    throw new UserError('no-target', {
      message: 'There is nothing to merge.',
      next: 'Name the shards, as in "uxray merge shard-1 shard-2 --out whole".',
    });
  }
  for (const other of others) {
    const reason = await differenceOf(first, other);
    if (reason === undefined) continue;
    throw new UserError('shards-differ', {
      message: `The runs in ${first.dir} and ${other.dir} are not shards of one audit.`,
      reason,
      next: 'Run every shard with the same version of uxray, targets and settings.',
    });
  }
  refuseGapsAndTwins(parts, first.shard.count);
  return [first, ...others];
}

/** No reason to refuse: a CI service updates its machines one by one. */
export function browserGaps(parts: readonly Part[]): Gap[] {
  const byBrowser = groupBy(parts, ({ run: { tool } }) => `${tool.browser ?? 'unknown'} on ${tool.platform}`);
  if (byBrowser.size === 1) return [];
  const named = [...byBrowser].map(
    ([browser, same]) => `${browser} (shard ${same.map(({ shard }) => shard.index).join(', ')})`,
  );
  const note = `The shards had different browsers, which may draw a page differently: ${named.join('; ')}.`;
  return [{ kind: 'mixed-browsers', note }];
}
