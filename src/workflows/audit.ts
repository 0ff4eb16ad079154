import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import type { Examiner } from '../checks/engine/examine.js';
import { CHECKS } from '../checks/index.js';
import { checkIdsIn } from '../checks/rules.js';
import { resolveSettings, type SettingsOptions } from '../config/resolve.js';
import { UserError } from '../core/errors.js';
import type { AuditResult, Progress } from '../core/evaluation.js';
import { formatSize } from '../core/geometry.js';
import type { Settings } from '../core/settings.js';
import { openTargets, readUrlList } from '../drivers/sites/targets.js';
import { startWebServer } from '../drivers/sites/web-server.js';
import { launchBrowser } from '../drivers/web/browser.js';
import { keepBrowser } from '../drivers/web/browser-keeper.js';
import { rehearse } from '../drivers/web/rehearsal.js';
import { readStorageState } from '../drivers/web/storage-state.js';
import { checkSelector } from '../facts/match.js';
import { writeConsoleLog } from '../store/evidence.js';
import { checkOutDir } from '../store/out-dir.js';
import { writeRun } from '../store/run-file.js';
import { createRunDir } from '../store/runs.js';
import { auditPage } from './audit-page.js';
import type { Audited } from './audit-state.js';
import { withCleanup } from './cleanup.js';
import { blankStep, createNamer } from './plan-steps.js';
import { mapPool } from './pool.js';
import { publish } from './publish.js';
import { newRun } from './start-run.js';

export interface AuditOptions extends SettingsOptions {
  /** A file with one more target on each line. */
  urlsFile?: string;
  /** The run's folder. The default is a new one in `.uxray/runs`. */
  out?: string;
  onProgress?: (progress: Progress) => void;
}

/** A page spends much of its time waiting, so more pages than cores keep the cores busy. */
const defaultConcurrency = (): number => Math.min(availableParallelism() + 1, 8);

/** Mistakes in the settings come to light before any server or browser is started. */
async function checkSettings(settings: Settings): Promise<void> {
  await checkIdsIn(settings);
  for (const selector of settings.mask) checkSelector(selector);
  if (settings.storageState) await readStorageState(settings.storageState);
}

async function inputsOf(
  targets: string[],
  urlsFile: string | undefined,
  { webServer }: Settings,
): Promise<string[]> {
  const inputs = [...targets, ...(urlsFile ? await readUrlList(urlsFile) : [])];
  if (inputs.length > 0) return inputs;
  if (webServer && !urlsFile) return [webServer.url];
  throw new UserError('no-target', {
    message: urlsFile ? `${urlsFile} names no page.` : 'There is nothing to audit.',
    next: 'Name an address, an HTML file or a folder, as in "uxray audit http://localhost:3000".',
  });
}

/** Opens each target at each viewport, keeps the evidence in a run, and says what is wrong. */
export async function audit(targets: string | string[], options: AuditOptions = {}): Promise<AuditResult> {
  const { out, urlsFile, onProgress } = options;
  const cwd = resolve(options.cwd ?? '.');
  const { settings } = await resolveSettings(options);
  await checkSettings(settings);
  if (out) await checkOutDir(resolve(cwd, out));
  const inputs = await inputsOf([targets].flat(), urlsFile && resolve(cwd, urlsFile), settings);

  return withCleanup(async (defer) => {
    const pages = await openTargets(inputs, { cwd, baseUrl: settings.webServer?.url });
    defer(pages.close);
    if (settings.webServer) {
      onProgress?.({ kind: 'status', text: 'Starting the app' });
      defer((await startWebServer(settings.webServer, { cwd })).stop);
    }
    const browsers = keepBrowser(() => launchBrowser(settings));
    defer(browsers.close);
    const browser = await browsers.current();
    await rehearse(browser, settings);
    // Only now, so that an earlier run in `out` is not cleared for one that cannot start.
    const { id, dir: runDir } = await createRunDir({ cwd, out, keepRuns: settings.keepRuns });

    const run = newRun(id, settings, browser.version());
    await writeRun(runDir, run);
    const examiner: Examiner = {
      checks: CHECKS,
      policy: { checks: settings.checks, ignore: settings.ignore },
      date: run.startedAt,
    };
    const nameFor = createNamer();
    const jobs = pages.targets.flatMap((target) =>
      settings.viewports.map((viewport) => ({ target, step: blankStep(target, viewport, nameFor) })),
    );

    const context = { settings, runDir, examiner };
    let done = 0;
    const audited = await mapPool(
      jobs,
      settings.concurrency ?? defaultConcurrency(),
      async ({ target, step }) => {
        step.blocker = target.blocker;
        const steps: Audited[] = target.blocker
          ? [{ step }]
          : await auditPage(context, browsers, step, target.address);
        const place = {
          url: step.url,
          viewport: formatSize(step.viewport),
          blocked: steps[0]?.step.outcome === 'blocked',
        };
        onProgress?.({ kind: 'step', done: ++done, total: jobs.length, ...place });
        return steps;
      },
    );

    run.steps = audited.flat().map(({ step }) => step);
    const reports = new Map(
      audited.flat().flatMap(({ step, report }) => (report ? [[step.name, report]] : [])),
    );
    await writeConsoleLog(runDir, run);
    run.finishedAt = new Date().toISOString();
    await writeRun(runDir, run);
    return publish({ run, runDir, reports, examiner }, { failOn: settings.failOn, cwd });
  });
}
