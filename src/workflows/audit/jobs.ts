// The units of an audit's work: a page at one viewport, or a walk. Shards divide them, and a resumed run
// passes over those that are finished.
import { availableParallelism } from 'node:os';
import type { Place } from '../../core/baseline.js';
import { UserError } from '../../core/errors.js';
import type { Progress } from '../../core/evaluation.js';
import { formatSize } from '../../core/geometry.js';
import { journeyOf } from '../../core/pairing.js';
import type { Run, Step } from '../../core/run.js';
import type { Settings } from '../../core/settings.js';
import type { Target } from '../../drivers/sites/targets.js';
import { redactPatterns } from '../../drivers/web/secrets.js';
import { type Done, writeDone } from '../../store/progress.js';
import { mapPool } from '../pool.js';
import { examineStored } from '../run/examine-step.js';
import { blankStep, createNamer } from '../run/plan-steps.js';
import type { WalkPlan } from '../walk/plan.js';
import type { AuditContext, Audited } from './state.js';

export type Job = {
  /** Unique in the run, and the stem of its files. */
  name: string;
  place: Place;
} & ({ step: Step; target: Target } | { walk: WalkPlan });

/** The same on any host. */
export const keyOfJob = ({ name, place }: Job): string =>
  `${name} ${place.route} ${formatSize(place.viewport)}`;

/** Walks come first, since they take longest. */
export function planJobs(
  walks: readonly WalkPlan[],
  targets: readonly Target[],
  { viewports }: Settings,
): Job[] {
  const nameFor = createNamer();
  return [
    ...walks.map((walk) => ({
      name: `${walk.walk.id}.walk`,
      place: { route: '', viewport: walk.viewport, journey: journeyOf(walk.walk, 'any step') },
      walk,
    })),
    ...targets.flatMap((target) =>
      viewports.map((viewport) => {
        const step = blankStep(target, viewport, nameFor);
        return { name: step.name, place: { route: step.route, viewport }, step, target };
      }),
    ),
  ];
}

/** A page spends much of its time waiting, so more pages than cores keep the cores busy. */
export const concurrencyOf = ({ concurrency }: Settings): number =>
  concurrency ?? Math.min(availableParallelism() + 1, 8);

export interface Crew {
  context: Omit<AuditContext, 'browser'>;
  run: Run;
  /** Resolves with the job's steps, the one that progress names first. */
  perform(job: Job): Promise<Audited[]>;
  /** What an interrupted run had finished, by `keyOfJob`. */
  finished?: ReadonlyMap<string, Done>;
  onProgress?: (progress: Progress) => void;
}

const isBlocked = (audited: readonly Audited[]): boolean =>
  audited.some(({ step }) => step.outcome === 'blocked');

/** Undefined when the job's files did not survive, and it has to be done again. */
async function recall(
  { context, run }: Crew,
  job: Job,
  { steps, walk }: Done,
): Promise<Audited[] | undefined> {
  const audited: Audited[] = [];
  try {
    for (const step of steps) {
      const report =
        step.outcome === 'seen' ? await examineStored(context, { ...run, steps }, step) : undefined;
      audited.push({ step, report });
    }
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
  if ('walk' in job) Object.assign(job.walk.walk, walk);
  return audited;
}

/** Whoever mends a page that does not open needs to know where its address came from. */
function tellSource({ linkedFrom, isListed }: Target, step: Step | undefined): void {
  if (!step?.blocker || !(linkedFrom || isListed)) return;
  const source = linkedFrom ? `It is linked from ${redactPatterns(linkedFrom)}.` : 'The sitemap lists it.';
  step.blocker = { ...step.blocker, note: `${step.blocker.note} ${source}` };
}

async function performAndRecord({ context, perform }: Crew, job: Job): Promise<Audited[]> {
  const audited = await perform(job);
  // A cancelled page looks as if it had crashed, or lacks a part of its evidence.
  context.settings.signal?.throwIfAborted();
  if ('target' in job) tellSource(job.target, audited[0]?.step);
  const done = {
    key: keyOfJob(job),
    steps: audited.map(({ step }) => step),
    walk: 'walk' in job ? job.walk.walk : undefined,
  };
  // What blocked a page may be over by the time that the run goes on.
  if (!isBlocked(audited)) await writeDone(context.runDir, job.name, done);
  return audited;
}

/** Resolves with the steps of each job, in the order of `jobs`. */
export function runJobs(jobs: readonly Job[], crew: Crew): Promise<Audited[][]> {
  let done = 0;
  return mapPool(jobs, concurrencyOf(crew.context.settings), async (job) => {
    const earlier = crew.finished?.get(keyOfJob(job));
    const recalled = earlier && (await recall(crew, job, earlier));
    const audited = recalled ?? (await performAndRecord(crew, job));
    const first = audited[0]?.step;
    done += 1;
    if (first && !recalled) {
      const [url, viewport] = [first.url, formatSize(first.viewport)];
      crew.onProgress?.({
        kind: 'step',
        done,
        total: jobs.length,
        url,
        viewport,
        blocked: isBlocked(audited),
      });
    }
    return audited;
  });
}
