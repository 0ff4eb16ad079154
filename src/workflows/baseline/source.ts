// Finds and reads what a person named as a baseline: an accepted one, or a run.
import { realpath } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import type { BaselinePage, KnownFinding } from '../../core/baseline.js';
import { groupBy, uniqueBy } from '../../core/collections.js';
import { UserError } from '../../core/errors.js';
import type { Finding } from '../../core/finding.js';
import { blindSpotsOf, conditionsOf, placesOf, stepFinder } from '../../core/pairing.js';
import type { Run, Step } from '../../core/run.js';
import { compareText } from '../../core/text.js';
import { isBeyondAa } from '../../core/wcag.js';
import { kindOfPath } from '../../io/read.js';
import { checkPageFiles } from '../../store/baseline-pages.js';
import {
  BASELINE_FILE,
  baselineDirOf,
  baselineNames,
  isBaselineName,
  readBaselinePages,
  standingDirOf,
} from '../../store/baselines.js';
import { FINDINGS_FILE, readFindings } from '../../store/findings.js';
import { RUN_FILE, readFinishedRun } from '../../store/run-file.js';
import { findRun, isOurRun } from '../../store/runs.js';

export const DEFAULT_NAME = 'main';

export interface Located {
  kind: 'accepted' | 'run';
  dir: string;
  /** An accepted baseline's name, or a run's id once it is read. */
  name: string;
}

export interface Baseline extends Located {
  /** Those of a run have the step that they come from. */
  pages: (BaselinePage & { origin?: Step })[];
  run?: Run;
}

export interface RunPages extends Baseline {
  pages: (BaselinePage & { origin: Step })[];
  run: Run;
}

const acceptCommand = (name: string): string =>
  `uxray baseline accept${name === DEFAULT_NAME || !isBaselineName(name) ? '' : ` --name ${name}`}`;

/** A name comes before a folder that is called the same, which `./` reaches. */
export async function locateBaseline(cwd: string, typed: string): Promise<Located | undefined> {
  const accepted = isBaselineName(typed) && (await standingDirOf(baselineDirOf(cwd, typed)));
  if (accepted) return { kind: 'accepted', dir: accepted, name: typed };
  const path = resolve(cwd, typed);
  const isIndex = [BASELINE_FILE, RUN_FILE, FINDINGS_FILE].includes(basename(path));
  const dir = isIndex ? dirname(path) : path;
  const name = basename(dir);
  if (await isOurRun(dir)) return { kind: 'run', dir, name };
  if (await kindOfPath(join(dir, BASELINE_FILE))) return { kind: 'accepted', dir, name };
  const standing = dir === baselineDirOf(cwd, name) && (await standingDirOf(dir));
  if (standing) return { kind: 'accepted', dir: standing, name };
  const run = await findRun(cwd, typed);
  return run && { kind: 'run', dir: run.dir, name: typed };
}

export async function missingBaseline(cwd: string, typed: string): Promise<UserError> {
  const names = await baselineNames(cwd);
  const isThere = await kindOfPath(resolve(cwd, typed));
  return new UserError('baseline-not-found', {
    message: isThere ? `${typed} holds no baseline and no run.` : `There is no baseline or run "${typed}".`,
    reason: names.length > 0 ? `The accepted baselines are: ${names.join(', ')}.` : undefined,
    next: `Make one: run "uxray audit <url> --baseline off", then "${acceptCommand(typed)}".`,
  });
}

function mendOf({ kind, name }: Located): string {
  return kind === 'accepted'
    ? `Restore it from git, or run "uxray audit <url> --baseline off" and then "${acceptCommand(name)}".`
    : 'Capture it again with "uxray audit <url> --baseline off --out <dir>", or name another run.';
}

function asDamage(located: Located, error: unknown): unknown {
  if (!(error instanceof UserError)) return error;
  const isNewer = error.code === 'newer-run';
  const detail =
    error.code === 'damaged-run' || isNewer ? [error.reason ?? error.message] : [error.message, error.reason];
  return new UserError(isNewer ? 'newer-baseline' : 'damaged-baseline', {
    message: `The baseline in ${located.dir} ${isNewer ? 'was written by a newer uxray' : 'is damaged'}.`,
    reason: detail.filter(Boolean).join(' '),
    next: isNewer ? 'Update uxray.' : mendOf(located),
    cause: error,
  });
}

/** By the name of the step, with those of its variants. A change is news once, so it is never known. */
function knownByStep(run: Run, findings: readonly Finding[]): Map<string | undefined, KnownFinding[]> {
  const stepOf = stepFinder(run);
  const sightings = findings
    .filter(({ category }) => category !== 'regression')
    .flatMap(({ fingerprint, checkId, check, severity, locator, occurrences, category, wcag }) =>
      uniqueBy(occurrences.map(stepOf), (step) => step).map((step) => ({
        name: step?.variant?.of ?? step?.name,
        known: {
          fingerprint,
          checkId,
          check,
          severity,
          locator,
          ...(isBeyondAa({ category, wcag }) && { beyondAa: true as const }),
          under: step?.variant?.kind,
        },
      })),
    );
  return new Map(
    Array.from(
      groupBy(sightings, ({ name }) => name),
      ([name, own]) => [name, inOrder(own.map(({ known }) => known))],
    ),
  );
}

/** Once each, in an order that does not depend on the run. */
export function inOrder(findings: readonly KnownFinding[]): KnownFinding[] {
  const keyOf = ({ checkId, fingerprint, under }: KnownFinding) => `${checkId} ${fingerprint} ${under ?? ''}`;
  return uniqueBy(findings, keyOf).sort((a, b) => compareText(keyOf(a), keyOf(b)));
}

/** The pages that a finished run saw. */
export async function readRunPages(dir: string): Promise<RunPages> {
  const run = await readFinishedRun(dir);
  const known = knownByStep(run, await readFindings(dir));
  const places = placesOf(run);
  const conditions = conditionsOf(run);
  const pages = run.steps.flatMap((origin) => {
    const { name, outcome, files, screenshots } = origin;
    const place = places.get(name);
    if (!place || outcome !== 'seen' || !files.snapshot || screenshots.length === 0) return [];
    return {
      ...place,
      conditions,
      snapshot: files.snapshot,
      screenshots,
      blindSpots: blindSpotsOf(origin) || undefined,
      findings: known.get(name) ?? [],
      origin,
    };
  });
  return { kind: 'run', dir, name: run.id, run, pages };
}

/** Never empty. The pages' files are not yet looked at: see `checkPages`. */
export async function readBaseline(located: Located): Promise<Baseline> {
  const read = async (): Promise<Baseline> =>
    located.kind === 'run'
      ? readRunPages(located.dir)
      : { ...located, pages: await readBaselinePages(located.dir) };
  const baseline = await read().catch((error) => {
    throw asDamage(located, error);
  });
  if (baseline.pages.length > 0) return baseline;
  throw new UserError('empty-baseline', {
    message: `The baseline in ${located.dir} has no page to compare with.`,
    reason: baseline.run?.steps.find(({ blocker }) => blocker)?.blocker?.note,
    next: mendOf(located),
  });
}

export async function checkPages(baseline: Located, pages: Iterable<BaselinePage>): Promise<void> {
  for (const page of pages) {
    await checkPageFiles(baseline.dir, page).catch((error) => {
      throw asDamage(baseline, error);
    });
  }
}

/** Its findings would pass for all that there are. */
export function refuseDiff({ run, dir }: Baseline): void {
  if (!run?.changesOnly) return;
  throw new UserError('diff-run', {
    message: `The run in ${dir} was made by "uxray diff", which looks for changes only.`,
    next: 'Name a run of "uxray audit".',
  });
}

/** Writing a run there would destroy what is being read. */
export async function refuseOverwriting({ dir }: Located, out: string): Promise<void> {
  const [source, target] = await Promise.all([dir, out].map((path) => realpath(path).catch(() => path)));
  if (source !== target) return;
  throw new UserError('out-is-baseline', {
    message: `${out} cannot both be compared with and take the result.`,
    next: 'Compare two different runs, and give --out a folder of its own.',
  });
}

export async function openBaseline(cwd: string, typed: string, out?: string): Promise<Baseline> {
  const located = await locateBaseline(cwd, typed);
  if (!located) throw await missingBaseline(cwd, typed);
  if (out) await refuseOverwriting(located, resolve(cwd, out));
  const baseline = await readBaseline(located);
  refuseDiff(baseline);
  return baseline;
}
