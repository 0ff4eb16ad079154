import type { Browser } from 'playwright-core';
import type { Examiner, StepReport } from '../checks/engine/examine.js';
import { isRunning } from '../checks/engine/policy.js';
import type { Step } from '../core/run.js';
import type { Settings } from '../core/settings.js';
import { collect, timed } from '../drivers/web/collect.js';
import type { Tab } from '../drivers/web/tab.js';
import { stepFiles, writeEvidence, writeRunFile } from '../store/evidence.js';
import { examineStep } from './examine-step.js';

export interface AuditContext {
  browser: Browser;
  settings: Settings;
  runDir: string;
  examiner: Examiner;
}

/** A step with what the checks made of it. A blocked step has no report. */
export interface Audited {
  step: Step;
  report?: StepReport;
}

/** Collects, checks and stores the state that `tab` is in. */
export async function auditState(
  { runDir, examiner }: AuditContext,
  tab: Tab,
  step: Step,
): Promise<StepReport> {
  const running = examiner.checks.filter((check) => isRunning(examiner.policy, check));
  const isWhole = !step.variant;
  const wanted = {
    aria: isWhole,
    traffic: isWhole,
    axe: isWhole && running.some(({ needs }) => needs.includes('axe')),
  };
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
