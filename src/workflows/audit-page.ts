// One page at one viewport, from opening it to its stored evidence.
import type { Browser } from 'playwright-core';
import type { Examiner, StepReport } from '../checks/engine/examine.js';
import { isRunning } from '../checks/engine/policy.js';
import { UserError } from '../core/errors.js';
import type { Step } from '../core/run.js';
import type { Settings } from '../core/settings.js';
import { BlockedError, browserMessageOf } from '../drivers/web/blocked.js';
import { collect, timed } from '../drivers/web/collect.js';
import { openTab, type Tab } from '../drivers/web/tab.js';
import { visit } from '../drivers/web/visit.js';
import { stepFiles, writeEvidence, writeRunFile } from '../store/evidence.js';
import { examineStep } from './examine-step.js';

export interface AuditContext {
  browser: Browser;
  settings: Settings;
  runDir: string;
  examiner: Examiner;
}

/** Collects, checks and stores the state that `tab` is in. */
export async function auditState(
  { runDir, examiner }: AuditContext,
  tab: Tab,
  step: Step,
): Promise<StepReport> {
  const running = examiner.checks.filter((check) => isRunning(examiner.policy, check));
  const wanted = { aria: true, axe: running.some(({ needs }) => needs.includes('axe')) };
  const { evidence, answer } = await collect(
    tab,
    step,
    (path, png) => writeRunFile(runDir, path, png),
    wanted,
  );
  const { snapshot, aria, axe, events } = stepFiles(step.name);
  step.files = {
    snapshot,
    aria: evidence.aria === undefined ? undefined : aria,
    axe: evidence.axe && axe,
    events,
  };
  const report = await timed(step, 'checks', () => examineStep(runDir, evidence, examiner, answer));
  await timed(step, 'store', () => writeEvidence(runDir, evidence));
  step.outcome = 'seen';
  return report;
}

/** Fills in `step`. Resolves with undefined when the page is blocked; only the user's own errors are thrown. */
export async function auditPage(
  context: AuditContext,
  step: Step,
  address: string,
): Promise<StepReport | undefined> {
  const { browser, settings } = context;
  let tab: Tab | undefined;
  try {
    tab = await timed(step, 'open', () =>
      openTab(browser, { url: address, viewport: step.viewport, settings }),
    );
    await visit(tab, step, address);
    return await auditState(context, tab, step);
  } catch (error) {
    if (error instanceof UserError) throw error;
    step.files = {};
    step.blocker =
      error instanceof BlockedError
        ? error.blocker
        : {
            kind: 'capture_failed',
            note: `The page could not be audited: ${browserMessageOf(error)}`,
            next: 'Run again.',
          };
    return undefined;
  } finally {
    await tab?.close();
  }
}
