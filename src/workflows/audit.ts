import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import type { Examiner } from '../checks/engine/examine.js';
import { resolveSettings, type SettingsOptions } from '../config/resolve.js';
import { UserError } from '../core/errors.js';
import type { AuditResult, Progress } from '../core/evaluation.js';
import { formatSize } from '../core/geometry.js';
import { journeyOf, placesOf } from '../core/pairing.js';
import type { Run, Step } from '../core/run.js';
import { policyOf, type Settings } from '../core/settings.js';
import { openTargets, readUrlList, type Target } from '../drivers/sites/targets.js';
import { startWebServer } from '../drivers/sites/web-server.js';
import { launchBrowser } from '../drivers/web/browser.js';
import { type BrowserKeeper, borrowBrowser } from '../drivers/web/browser-keeper.js';
import { rehearse } from '../drivers/web/rehearsal.js';
import { readStorageState } from '../drivers/web/storage-state.js';
import { checkSelector } from '../facts/match.js';
import { writeConsoleLog } from '../store/evidence.js';
import { checkOutDir } from '../store/out-dir.js';
import { writeRun } from '../store/run-file.js';
import { createRunDir } from '../store/runs.js';
import { copyBaseline } from '../store/used-baseline.js';
import { auditPage } from './audit-page.js';
import type { AuditContext, Audited } from './audit-state.js';
import { type Baseline, openBaseline } from './baseline-source.js';
import {
  asSamePage,
  checksFor,
  choosePages,
  gateOf,
  liveCounterparts,
  recordPairs,
  refuseUnpaired,
} from './baseline-use.js';
import { withCleanup } from './cleanup.js';
import { checkJudge } from './judge-open.js';
import { judgeRun } from './judged-run.js';
import { checkIdsIn } from './known-rules.js';
import { blankStep, createNamer } from './plan-steps.js';
import { mapPool } from './pool.js';
import { publish } from './publish.js';
import { newRun } from './start-run.js';
import { createInterpreter } from './walk/interpreter.js';
import { type JourneyOptions, planWalks } from './walk/plan.js';
import { readSetup, signIn } from './walk/setup.js';
import { openSites } from './walk/site.js';
import { walkJourney } from './walk/walk.js';

export interface AuditOptions extends SettingsOptions, JourneyOptions {
  /** A file with one more target on each line. */
  urlsFile?: string;
  /** The run's folder. The default is a new one in `.uxray/runs`. */
  out?: string;
  onProgress?: (progress: Progress) => void;
  /** Stops the audit, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** A browser that outlives the audit, in place of one of its own. */
  browsers?: BrowserKeeper;
}

/** A page spends much of its time waiting, so more pages than cores keep the cores busy. */
const defaultConcurrency = (): number => Math.min(availableParallelism() + 1, 8);

/** Mistakes in the settings come to light before any server or browser is started. */
async function checkSettings(settings: Settings): Promise<void> {
  await checkIdsIn(settings);
  for (const selector of settings.mask) checkSelector(selector);
  if (settings.storageState) await readStorageState(settings.storageState);
}

function defaultTargetOf({ baseUrl, webServer }: Settings, urlsFile: string | undefined): string {
  const url = baseUrl ?? webServer?.url;
  if (url && !urlsFile) return url;
  throw new UserError('no-target', {
    message: urlsFile ? `${urlsFile} names no page.` : 'There is nothing to audit.',
    next: 'Name an address, an HTML file or a folder, as in "uxray audit http://localhost:3000".',
  });
}

/** A page at one viewport, or a walk. It resolves with its steps, the one that progress names first. */
type Job = () => Promise<Audited[]>;

interface PagePlan {
  step: Step;
  target: Target;
}

function planPages(targets: readonly Target[], { viewports }: Settings): PagePlan[] {
  const nameFor = createNamer();
  return targets.flatMap((target) =>
    viewports.map((viewport) => ({ step: blankStep(target, viewport, nameFor), target })),
  );
}

function pageJob(
  context: Omit<AuditContext, 'browser'>,
  browsers: BrowserKeeper,
  { step, target }: PagePlan,
): Job {
  const { blocker, address } = target;
  return async () =>
    blocker ? [{ step: { ...step, blocker } }] : auditPage(context, browsers, step, address);
}

async function runJobs(
  jobs: readonly Job[],
  { concurrency }: Settings,
  onProgress: AuditOptions['onProgress'],
): Promise<Audited[]> {
  let done = 0;
  const audited = await mapPool(jobs, concurrency ?? defaultConcurrency(), async (job) => {
    const steps = await job();
    const blocked = steps.some(({ step }) => step.outcome === 'blocked');
    const first = steps[0]?.step;
    if (first)
      onProgress?.({
        kind: 'step',
        done: ++done,
        total: jobs.length,
        url: first.url,
        viewport: formatSize(first.viewport),
        blocked,
      });
    return steps;
  });
  return audited.flat();
}

async function finish(run: Run, runDir: string, audited: readonly Audited[]) {
  await writeConsoleLog(runDir, run);
  run.finishedAt = new Date().toISOString();
  await writeRun(runDir, run);
  return new Map(audited.flatMap(({ step, report }) => (report ? [[step.name, report]] : [])));
}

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
  const { out, onProgress, env = process.env } = options;
  const cwd = resolve(options.cwd ?? '.');
  const urlsFile = options.urlsFile && resolve(cwd, options.urlsFile);
  const { settings, given } = await resolveSettings(options);
  await checkSettings(settings);
  if (!changesOnly) await checkJudge(settings, env);
  if (out) await checkOutDir(resolve(cwd, out));
  const named = settings.baseline ? await openBaseline(cwd, settings.baseline, out) : undefined;
  const gate = gateOf(settings, options, named !== undefined);
  const viewports = given.has('viewports') ? settings.viewports : settings.viewports.slice(0, 1);
  const plans = await planWalks(options, { cwd, env, viewports });
  const setup = settings.setup === undefined ? undefined : await readSetup(settings.setup, { cwd, env });
  const inputs = [...[targets].flat(), ...(urlsFile ? await readUrlList(urlsFile) : [])];
  if (inputs.length + plans.length === 0) inputs.push(defaultTargetOf(settings, urlsFile));

  return withCleanup(async (defer) => {
    const base = settings.baseUrl ?? settings.webServer?.url;
    const pages =
      inputs.length > 0
        ? await openTargets(inputs, { cwd, baseUrl: base?.match(/^https?:.*/)?.[0] })
        : undefined;
    if (pages) defer(pages.close);
    const pagePlans = planPages(pages?.targets ?? [], settings);
    const planned = pagePlans.map(({ step }) => step);
    const walked = plans.map(({ walk, viewport }) => ({
      route: '',
      viewport,
      journey: journeyOf(walk, 'any step'),
    }));
    const baseline = earlier ? asSamePage(earlier, planned) : named;
    const wanted = baseline && (await choosePages(baseline, [...planned, ...walked]));
    const journeys = [...plans.map(({ journey }) => journey), ...(setup ? [setup] : [])];
    const sites = await openSites(journeys, { base, pages: pages?.targets ?? [], cwd, env });
    defer(sites.close);
    if (settings.webServer) {
      onProgress?.({ kind: 'status', text: 'Starting the app' });
      defer((await startWebServer(settings.webServer, { cwd })).stop);
    }
    const browsers = borrowBrowser(options.browsers, () => launchBrowser(settings), options.signal);
    defer(browsers.close);
    const browser = await browsers.current();
    await rehearse(browser, settings);
    if (setup) onProgress?.({ kind: 'status', text: 'Signing in' });
    const session = setup && (await signIn(browser, settings, setup, sites.siteOf(setup).baseUrl, env));

    // Only now, so that an earlier run in `out` is not cleared for one that cannot start.
    const { id, dir: runDir } = await createRunDir({
      cwd,
      out,
      keepRuns: settings.keepRuns,
      spare: baseline && [baseline.dir],
    });
    const run = {
      ...newRun(id, settings, browser.version()),
      changesOnly,
      walks: plans.length > 0 ? plans.map(({ walk }) => walk) : undefined,
    };
    await writeRun(runDir, run);
    const copy = baseline && wanted && (await copyBaseline(runDir, baseline, wanted));
    const { noiseFloor } = settings;
    const examiner: Examiner = {
      checks: checksFor(run, noiseFloor),
      policy: policyOf(settings),
      date: run.startedAt,
    };
    const context = {
      settings: { ...settings, signIn: session },
      runDir,
      examiner,
      counterpartOf: copy && liveCounterparts(runDir, copy, run, planned),
    };

    const interpreter = createInterpreter(settings, { dir: runDir, cwd, env });
    const walkJobs = plans.map(
      (plan): Job =>
        async () =>
          walkJourney(
            { ...context, interpreter, browser: await browsers.current() },
            plan,
            sites.siteOf(plan.journey),
          ),
    );
    const audited = await runJobs(
      [...walkJobs, ...pagePlans.map((plan) => pageJob(context, browsers, plan))],
      settings,
      onProgress,
    );
    options.signal?.throwIfAborted();
    const sentences = await interpreter?.close();
    run.steps = audited.map(({ step }) => step);
    const against = copy && { baseline: await recordPairs(runDir, copy, placesOf(run)), noiseFloor };
    const measured = { run, runDir, reports: await finish(run, runDir, audited), examiner, against };
    const judged = await judgeRun(measured, { settings, cwd, env, onProgress, used: sentences?.usage });
    const result = await publish(judged, { ...gate, failOnModel: settings.failOnModel, cwd });
    if (against) refuseUnpaired(against.baseline, run);
    return result;
  });
}
