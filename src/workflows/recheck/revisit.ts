// Opens the planned pages and walks with every check on. It keeps the evidence and findings, and makes
// none of an audit's reports, scores or traces.

import { conclude } from '../../checks/engine/conclude.js';
import type { Examiner, StepReport } from '../../checks/engine/examine.js';
import type { Environment } from '../../core/environment.js';
import type { Evaluation } from '../../core/evaluation.js';
import { formatSize, type Size } from '../../core/geometry.js';
import type { Run, Step } from '../../core/run.js';
import { policyOf, type Settings } from '../../core/settings.js';
import { writeConsoleLog } from '../../store/evidence.js';
import { writeRun } from '../../store/run-file.js';
import { markWritten } from '../../store/writer.js';
import { concurrencyOf } from '../audit/jobs.js';
import { openStage } from '../audit/open-stage.js';
import { auditPage } from '../audit/page.js';
import type { Audited } from '../audit/state.js';
import type { AuditOptions } from '../audit.js';
import { checksFor } from '../baseline/use.js';
import { withCleanup } from '../cleanup.js';
import { mapPool } from '../pool.js';
import { blankStep } from '../run/plan-steps.js';
import { storeEvaluation } from '../run/publish.js';
import { newRun } from '../run/start.js';
import { readSetup } from '../walk/setup.js';
import { walkJourney } from '../walk/walk.js';
import { createRecheckDir } from './folder.js';
import { type Plan, servePages } from './plan.js';

export type Host = Pick<AuditOptions, 'browsers' | 'signal' | 'onProgress'> & {
  cwd: string;
  env: Environment;
};

export interface Revisited extends Evaluation {
  run: Run;
  runDir: string;
  examiner: Examiner;
  /** By step name. */
  reports: ReadonlyMap<string, StepReport>;
}

async function store(run: Run, runDir: string, audited: Audited[], examiner: Examiner): Promise<Revisited> {
  run.steps = audited.map(({ step }) => step);
  run.finishedAt = new Date().toISOString();
  const reports = new Map(audited.flatMap(({ step, report }) => (report ? [[step.name, report]] : [])));
  const evaluation = conclude(run, reports, examiner);
  await writeConsoleLog(runDir, run);
  await storeEvaluation({ run, runDir, examiner }, evaluation);
  await writeRun(runDir, run);
  return { ...evaluation, run, runDir, examiner, reports };
}

/** All that the page was audited at: a probe leaves to another viewport what is better seen from there. */
const viewportsOf = ({ steps }: Run, was: Step): Size[] => [
  was.viewport,
  ...steps
    .filter(({ name, url, play, variant }) => url === was.url && name !== was.name && !play && !variant)
    .map(({ viewport }) => viewport),
];

export function revisit(
  audit: Run,
  { pages, walks }: Plan,
  settings: Settings,
  host: Host,
  causes: Examiner['causes'],
): Promise<Revisited> {
  const { cwd, env, signal, onProgress } = host;
  return withCleanup(async (defer) => {
    const setup = settings.setup === undefined ? undefined : await readSetup(settings.setup, { cwd, env });
    // A journey that names no site starts where the audit's pages are.
    const home =
      setup || walks.length > 0
        ? audit.steps.find(({ play, name }) => !play && !name.includes('.'))
        : undefined;
    const known = [...pages.map(({ was }) => was), ...(home ? [home] : [])];
    const addressOf = await servePages(known, defer);
    const targets = known.map((step) => ({ url: step.url, route: step.route, address: addressOf(step) }));
    const stage = await openStage({ cwd, env, settings, walks, setup }, targets, host, defer);
    const { sites, browsers, browser } = stage;

    const { id, dir: runDir } = await createRecheckDir(cwd, settings.keepRuns);
    defer(() => markWritten(runDir));
    const run: Run = newRun(id, settings, browser.version());
    if (walks.length > 0) run.walks = walks.map(({ walk }) => walk);
    const checks = checksFor(run, settings.noiseFloor);
    const examiner = { checks, policy: policyOf(settings), date: run.startedAt, causes };
    const context = { settings: stage.settings, runDir, examiner };

    const jobs = [
      ...walks.map(
        (plan) => async () =>
          walkJourney({ ...context, browser: await browsers.current() }, plan, sites.siteOf(plan.journey)),
      ),
      ...pages.map(({ was, sweep, stress }) => () => {
        const own = { ...context.settings, viewports: viewportsOf(audit, was), sweep, stress };
        const blank = blankStep(was, was.viewport, () => was.name);
        return auditPage({ ...context, settings: own }, browsers, blank, addressOf(was));
      }),
    ];
    let done = 0;
    const audited = await mapPool(jobs, concurrencyOf(settings), async (job) => {
      const steps = await job();
      // A cancelled page looks as if it had crashed.
      signal?.throwIfAborted();
      const blocked = steps.some(({ step }) => step.outcome === 'blocked');
      for (const { step } of steps.slice(0, 1)) {
        const place = { url: step.url, viewport: formatSize(step.viewport) };
        onProgress?.({ kind: 'step', done: ++done, total: jobs.length, ...place, blocked });
      }
      return steps;
    });
    return store(run, runDir, audited.flat(), examiner);
  });
}
