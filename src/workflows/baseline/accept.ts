// `uxray baseline accept`: the only way into an accepted baseline.
import { resolve } from 'node:path';
import type { Acceptance, BaselinePage } from '../../core/baseline.js';
import { UserError } from '../../core/errors.js';
import { describePlace, keyOf, placesOf, triedUnder } from '../../core/pairing.js';
import type { Run, Step } from '../../core/run.js';
import { checkPageFiles, readCounterpart } from '../../store/baseline-pages.js';
import {
  baselineDirOf,
  changeBaseline,
  type Entry,
  isGitIgnored,
  textOfPages,
} from '../../store/baselines.js';
import { readEvidence } from '../../store/evidence.js';
import { examineStep } from '../run/examine-step.js';
import { type BaselineOptions, chooseName, choosePlaces, chooseRun } from './choice.js';
import { inOrder, locateBaseline, readBaseline } from './source.js';
import { checksFor, noiseFloorOf } from './use.js';

interface Promotion {
  run: Run;
  runDir: string;
  /** Of the baseline. */
  dir: string;
}

/** A whole run mends a damaged baseline. Single pages cannot, since the rest would be lost unnoticed. */
async function readOldPages(cwd: string, name: string, isWhole: boolean): Promise<BaselinePage[]> {
  const located = await locateBaseline(cwd, baselineDirOf(cwd, name));
  try {
    return located ? (await readBaseline(located)).pages : [];
  } catch (error) {
    const code = error instanceof UserError && error.code;
    if (code === 'empty-baseline' || (isWhole && code === 'damaged-baseline')) return [];
    throw error;
  }
}

async function looksTheSame(
  { run, runDir, dir }: Promotion,
  step: Step,
  old: BaselinePage,
): Promise<boolean> {
  const isWhole = await checkPageFiles(dir, old).then(
    () => true,
    () => false,
  );
  const evidence = await readEvidence(runDir, step);
  if (!isWhole || !evidence.snapshot) return false;
  const { observations, gaps } = await examineStep(
    runDir,
    { ...evidence, baseline: await readCounterpart(dir, old, evidence.snapshot) },
    {
      checks: checksFor({ changesOnly: true }, noiseFloorOf(run)),
      policy: { checks: {}, ignore: run.settings.ignore },
      date: run.startedAt,
    },
    undefined,
    dir,
  );
  return (
    observations.every(({ ignoredBecause }) => ignoredBecause) && !gaps.some(({ kind }) => kind === 'errored')
  );
}

async function entryFor(
  promotion: Promotion,
  seen: BaselinePage,
  step: Step,
  old: BaselinePage | undefined,
): Promise<Entry> {
  const { run, runDir } = promotion;
  if (!old) return { page: seen, from: runDir };
  // A run without a sweep says nothing about what the last sweep found.
  const untried = old.findings.filter(({ under }) => under && !triedUnder(run, step, under));
  const page = { ...seen, findings: inOrder([...seen.findings, ...untried]) };
  const { route, snapshot, screenshots } = old;
  const isAlike = textOfPages([{ ...page, route, snapshot, screenshots }]) === textOfPages([old]);
  return isAlike && (await looksTheSame(promotion, step, old)) ? { page: old } : { page, from: runDir };
}

/** Promotes what a finished run saw. `run` is a folder or an id; the default is the newest audit. */
export async function acceptBaseline(typedRun?: string, options: BaselineOptions = {}): Promise<Acceptance> {
  const cwd = resolve(options.cwd ?? '.');
  const name = await chooseName(cwd, options);
  const { run, dir: runDir, pages } = await chooseRun(cwd, typedRun);
  const places = placesOf(run);
  const isChosen = choosePlaces(options.pages, [...places.values()], 'The run');
  const chosen = pages.filter(isChosen);
  const leftOut = run.steps.flatMap(({ name: step, outcome, blocker }) => {
    const place = places.get(step);
    if (!place || !isChosen(place) || outcome === 'seen') return [];
    return {
      page: describePlace(place),
      outcome,
      reason: blocker?.note ?? 'The journey did not get this far.',
    };
  });
  if (chosen.length === 0) {
    throw new UserError('nothing-to-accept', {
      message: `The run in ${runDir} saw none of these pages, so nothing was saved.`,
      reason: leftOut[0]?.reason,
      next: run.steps.find(({ blocker }) => blocker)?.blocker?.next ?? 'Audit again, then accept that run.',
    });
  }
  for (const page of chosen) await checkPageFiles(runDir, page);

  const dir = baselineDirOf(cwd, name);
  const result: Acceptance = {
    name,
    dir,
    runDir,
    added: [],
    updated: [],
    unchanged: [],
    kept: [],
    leftOut,
    isGitIgnored: false,
  };
  await changeBaseline(cwd, name, async (replace) => {
    const oldPages = await readOldPages(cwd, name, [options.pages ?? []].flat().length === 0);
    const rest = new Map(oldPages.map((page) => [keyOf(page), page]));
    const entries: Entry[] = [];
    for (const { origin, ...page } of chosen) {
      const old = rest.get(keyOf(page));
      const entry = await entryFor({ run, runDir, dir }, page, origin, old);
      rest.delete(keyOf(page));
      entries.push(entry);
      result[!old ? 'added' : entry.from ? 'updated' : 'unchanged'].push(describePlace(page));
    }
    result.kept = [...rest.values()].map(describePlace);
    if (entries.some(({ from }) => from))
      await replace([...entries, ...Array.from(rest.values(), (page) => ({ page }))], oldPages);
  });
  return { ...result, isGitIgnored: await isGitIgnored(dir) };
}
