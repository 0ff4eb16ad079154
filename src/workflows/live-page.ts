// Audits a page that the caller has open, in the state that it is in.
import { join, resolve } from 'node:path';
import type { Page } from 'playwright-core';
import { type Check, undecided } from '../checks/check.js';
import { resolveSettings, type SettingsOptions } from '../config/resolve.js';
import { UserError } from '../core/errors.js';
import type { AuditResult } from '../core/evaluation.js';
import type { Finding } from '../core/finding.js';
import { policyOf, type Settings, settingsSchema } from '../core/settings.js';
import { routeOf } from '../core/url.js';
import { BlockedError } from '../drivers/web/blocked.js';
import { checkLentPage, openLentTab } from '../drivers/web/lent-tab.js';
import type { Tab } from '../drivers/web/tab.js';
import { checkSelector } from '../facts/match.js';
import { writeConsoleLog } from '../store/evidence.js';
import { storeRun } from '../store/run-file.js';
import { createRunDir } from '../store/runs.js';
import { markWritten } from '../store/writer.js';
import { auditState } from './audit/state.js';
import { checksFor } from './baseline/use.js';
import { withCleanup } from './cleanup.js';
import { type ModelPicture, outlinedCrop } from './model-picture.js';
import { checkIdsIn } from './run/known-rules.js';
import { blankStep } from './run/plan-steps.js';
import { publish } from './run/publish.js';
import { newRun } from './run/start.js';

/** The other settings say how to open a page, which the caller has done, or compare whole runs. */
const APPLIED = [
  'checks',
  'customChecks',
  'failOn',
  'ignore',
  'keepRuns',
  'mask',
  'preset',
  'timeout',
] as const;

export interface PageAuditOptions
  extends Pick<SettingsOptions, (typeof APPLIED)[number] | 'cwd' | 'env' | 'config'> {
  /** Also run the checks that change the page, such as the Tab walk. Off, whatever the config says. */
  probes?: boolean;
  /** The run's folder. */
  out?: string;
}

/** Two audits of one page take turns, since each holds it still and then lets go. */
const turns = new WeakMap<Page, Promise<unknown>>();

async function settingsFor(options: PageAuditOptions): Promise<Settings> {
  const { settings: all } = await resolveSettings({ ...options, headers: false });
  const applied = Object.fromEntries(APPLIED.map((key) => [key, all[key]]));
  const settings = settingsSchema.parse({ ...applied, probes: options.probes === true });
  await checkIdsIn({ ...settings, checks: all.checks, ignore: all.ignore });
  for (const selector of settings.mask) checkSelector(selector);
  return settings;
}

/** The window is the caller's, so a check that needs it at another size cannot decide. */
const inOwnWindow = (check: Check): Check => ({
  ...check,
  *run(input) {
    let wasRefused = false;
    yield* check.run({
      ...input,
      ask(kind, params) {
        if (kind !== 'resized') return input.ask(kind, params);
        wasRefused = true;
        return undefined;
      },
    });
    if (wasRefused) yield undecided('page', 'a page that is already open is never resized.');
  },
});

/** Content that was set, or written into the address, has no address to be known by. */
const placeOf = (url: string) =>
  /^(https?|file):/.test(url) ? { url, route: routeOf(url) } : { url: 'about:blank', route: 'about:blank' };

async function examineTab(tab: Tab, { id, dir: runDir }: { id: string; dir: string }) {
  const { settings, page, secrets } = tab;
  const run = newRun(id, settings, page.context().browser()?.version());
  const step = blankStep(placeOf(secrets.redactPage(page.url())), tab.viewport, (name) => name);
  // Its address does not lead to this state, which is what a recheck must know.
  step.action = { kind: 'attach' };
  if (settings.probes) step.probed = true;
  const checks = checksFor(run, settings.noiseFloor).map(inOwnWindow);
  const examiner = { checks, policy: policyOf(settings), date: run.startedAt };
  const report = await auditState({ runDir, examiner }, tab, step);
  run.steps = [step];
  return { run, runDir, examiner, reports: new Map([[step.name, report]]) };
}

function asUserError(error: unknown): never {
  if (!(error instanceof BlockedError)) throw error;
  throw new UserError('page-blocked', {
    message: error.blocker.note,
    next: 'Audit the page once it has arrived, and keep it open meanwhile. A very tall one may need a higher `timeout`.',
  });
}

async function auditNow(page: Page, options: PageAuditOptions): Promise<AuditResult> {
  const cwd = resolve(options.cwd ?? '.');
  const settings = await settingsFor(options);
  return withCleanup(async (defer) => {
    const tab = await openLentTab(page, settings);
    const examined = await withCleanup(async (deferWithPage) => {
      deferWithPage(tab.close);
      const folder = await createRunDir({ cwd, out: options.out, keepRuns: settings.keepRuns });
      defer(() => markWritten(folder.dir));
      return examineTab(tab, folder);
    });
    const { run, runDir } = examined;
    await writeConsoleLog(runDir, run);
    run.finishedAt = new Date().toISOString();
    await storeRun(runDir, run);
    return publish(examined, { failOn: settings.failOn, cwd });
  }).catch(asUserError);
}

export async function auditLivePage(page: Page, options: PageAuditOptions = {}): Promise<AuditResult> {
  checkLentPage(page);
  const audit = () => auditNow(page, options);
  const turn = turns.get(page)?.then(audit, audit) ?? audit();
  turns.set(page, turn);
  return turn;
}

/** The finding's worst place, outlined. Undefined when it has none, as a console error does. */
export async function cropOf(runDir: string, { occurrences }: Finding): Promise<ModelPicture | undefined> {
  const { screenshot, box } = occurrences[0] ?? {};
  return screenshot && box ? outlinedCrop(join(runDir, screenshot), box) : undefined;
}
