import type { Examiner } from '../checks/engine/examine.js';
import type { BaselinePage } from '../core/baseline.js';
import type { AuditResult } from '../core/evaluation.js';
import { outingOf, placesOf } from '../core/pairing.js';
import { lacksPages, type Run } from '../core/run.js';
import { policyOf } from '../core/settings.js';
import type { Target } from '../drivers/sites/targets.js';
import { writeConsoleLog } from '../store/evidence.js';
import { removeProgress, writeFound, writeRequest } from '../store/progress.js';
import { storeRun } from '../store/run-file.js';
import { createRunDir } from '../store/runs.js';
import { copyBaseline } from '../store/used-baseline.js';
import { markWritten } from '../store/writer.js';
import { type Job, keyOfJob, planJobs, runJobs } from './audit/jobs.js';
import { auditPage } from './audit/page.js';
import { type AuditOptions, type AuditPlan, planAudit } from './audit/plan.js';
import { reopen, storable, withResumeAdvice } from './audit/resume.js';
import { placesIn, planDigestOf } from './audit/shards.js';
import { type Stage, setStage } from './audit/stage.js';
import type { AuditContext, Audited } from './audit/state.js';
import type { Baseline } from './baseline/source.js';
import {
  asSamePage,
  checksFor,
  choosePages,
  liveCounterparts,
  recordPairs,
  refuseUnpaired,
} from './baseline/use.js';
import { withCleanup } from './cleanup.js';
import { judgeRun } from './judge/judged-run.js';
import { checkJudge } from './judge/open.js';
import { publish } from './run/publish.js';
import { newRun } from './run/start.js';
import { createInterpreter } from './walk/interpreter.js';
import { walkJourney } from './walk/walk.js';

export type { AuditOptions } from './audit/plan.js';

/** Opens each target at each viewport and walks each journey, keeps the evidence, and says what is wrong. */
export function audit(targets: string | string[], options: AuditOptions = {}): Promise<AuditResult> {
  return auditFor({}, targets, options);
}

/** `audit`, or with `changesOnly` the capture that `diff` needs, which brings its own baseline. */
export async function auditFor(
  { changesOnly, baseline: earlier }: Pick<Run, 'changesOnly'> & { baseline?: Baseline },
  targets: string | string[],
  options: AuditOptions,
): Promise<AuditResult> {
  const startMs = performance.now();
  const plan = await planAudit(targets, options);
  const { cwd, env, settings, interrupted } = plan;
  if (!changesOnly) await checkJudge(settings, env);

  return withCleanup(async (defer) => {
    const pair = (pages: Target[]) => pairWith(plan, earlier, pages);
    // A bad baseline is refused before a browser starts, where the pages are known by then.
    const early: { paired?: Paired } = {};
    const stage = await setStage(plan, options, defer, async (named) => {
      early.paired = await pair(named);
    });
    const paired = early.paired ?? (await pair(stage.targets));
    const whole = planJobs(plan.walks, stage.targets, settings);

    // Only now, so that an earlier run in `out` is not cleared for one that cannot start.
    const finished = interrupted && (await reopen(interrupted));
    const { id, dir: runDir } = interrupted
      ? { id: interrupted.run.id, dir: interrupted.dir }
      : await createRunDir({
          cwd,
          out: options.out,
          keepRuns: settings.keepRuns,
          spare: paired && [paired.baseline.dir],
        });
    defer(() => markWritten(runDir));
    if (options.resume) {
      const count = whole.filter((job) => finished?.has(keyOfJob(job))).length;
      const text = finished
        ? `Resuming ${runDir}, where ${count} are finished`
        : 'There is no run to resume, so this is a new one';
      options.onProgress?.({ kind: 'status', text, lasting: true });
    }
    const run: Run = {
      ...newRun(id, settings, stage.browser.version()),
      ...(interrupted && { startedAt: interrupted.run.startedAt }),
      changesOnly,
      timings: { start: Math.round(performance.now() - startMs) },
      notSeen: stage.notSeen.length > 0 ? stage.notSeen : undefined,
    };
    return fillRun({ plan, stage, whole, paired, run, runDir, finished }, options).catch((error) => {
      throw withResumeAdvice(error, runDir);
    });
  });
}

/** A baseline, with those of its pages that the run can use. */
interface Paired {
  baseline: Baseline;
  pages: Set<BaselinePage>;
}

async function pairWith(
  plan: AuditPlan,
  earlier: Baseline | undefined,
  targets: Target[],
): Promise<Paired | undefined> {
  const placesOfJobs = () => planJobs(plan.walks, targets, plan.settings).map(({ place }) => place);
  const baseline = earlier ? asSamePage(earlier, placesOfJobs()) : plan.baseline;
  return baseline && { baseline, pages: await choosePages(baseline, placesOfJobs()) };
}

interface Opened {
  plan: AuditPlan;
  stage: Stage;
  /** The jobs of all shards. */
  whole: Job[];
  paired?: Paired;
  run: Run;
  runDir: string;
  finished?: Awaited<ReturnType<typeof reopen>>;
}

async function perform(context: Omit<AuditContext, 'browser'>, stage: Stage, job: Job): Promise<Audited[]> {
  if ('walk' in job) {
    const browser = await stage.browsers.current();
    return walkJourney({ ...context, browser }, job.walk, stage.sites.siteOf(job.walk.journey));
  }
  const { blocker, address, linkedFrom, isListed } = job.target;
  return blocker
    ? [{ step: { ...job.step, blocker } }]
    : auditPage(
        { ...context, isFound: isListed || linkedFrom !== undefined },
        stage.browsers,
        job.step,
        address,
      );
}

function copyBaselineFor(jobs: readonly Job[], { baseline, pages }: Paired, runDir: string) {
  const outings = new Set(jobs.map(({ place }) => outingOf(place)));
  return copyBaseline(runDir, baseline, new Set([...pages].filter((page) => outings.has(outingOf(page)))));
}

async function fillRun(
  { plan, stage, whole, paired, run, runDir, finished }: Opened,
  { onProgress }: AuditOptions,
): Promise<AuditResult> {
  const { cwd, env, settings, share } = plan;
  const places = share ? placesIn(whole, share) : [...whole.keys()];
  const jobs = places.flatMap((place) => whole[place] ?? []);
  const walks = jobs.flatMap((job) => ('walk' in job ? job.walk.walk : []));
  run.walks = walks.length > 0 ? walks : undefined;
  await storeRun(runDir, run);
  await writeRequest(runDir, storable(plan.request));
  if (stage.found) await writeFound(runDir, stage.found);

  const copy = paired && (await copyBaselineFor(jobs, paired, runDir));
  const { noiseFloor } = settings;
  const examiner: Examiner = {
    checks: checksFor(run, noiseFloor),
    policy: policyOf(settings),
    date: run.startedAt,
  };
  const planned = whole.flatMap((job) => ('step' in job ? job.step : []));
  const interpreter = createInterpreter(settings, { dir: runDir, cwd, env });
  const context = {
    settings: stage.settings,
    runDir,
    examiner,
    interpreter,
    counterpartOf: copy && liveCounterparts(runDir, copy, run, planned),
  };
  const startMs = performance.now();
  const done = await runJobs(jobs, {
    context,
    run,
    finished,
    onProgress,
    perform: (job) => perform(context, stage, job),
  });
  const sentences = await interpreter?.close();

  const audited = done.flat();
  run.steps = audited.map(({ step }) => step);
  run.timings = { ...run.timings, pages: Math.round(performance.now() - startMs) };
  run.shard = share && {
    ...share,
    plan: planDigestOf(whole),
    places: places.flatMap((place, at) => done[at]?.map(() => place) ?? []),
  };
  const against = copy && { baseline: await recordPairs(runDir, copy, placesOf(run)), noiseFloor };
  await writeConsoleLog(runDir, run);
  run.finishedAt = new Date().toISOString();
  await storeRun(runDir, run);

  const reports = new Map(audited.flatMap(({ step, report }) => (report ? [[step.name, report]] : [])));
  const judged = await judgeRun(
    { run, runDir, reports, examiner, against },
    { settings, cwd, env, onProgress, used: sentences?.usage },
  );
  const result = await publish(judged, { ...plan.gate, failOnModel: settings.failOnModel, cwd });
  // When the browser or the server was lost on the way, --resume can still do the pages that it left.
  if (!lacksPages(run) || reports.size === 0) await removeProgress(runDir);
  if (against) refuseUnpaired(against.baseline, run);
  return result;
}
