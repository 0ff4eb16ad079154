import type { Browser } from 'playwright-core';
import type { Examiner, StepReport } from '../../checks/engine/examine.js';
import { isRunning } from '../../checks/engine/policy.js';
import type { Evidence, SavePicture } from '../../core/evidence.js';
import type { Step } from '../../core/run.js';
import { collect, type LiveStep, timed } from '../../drivers/web/collect.js';
import type { Tab, TabSettings } from '../../drivers/web/tab.js';
import { stepFiles, writeEvidence, writeRunFile } from '../../store/evidence.js';
import { type ExamineContext, examineStep } from '../run/examine-step.js';
import type { Interpreter } from '../walk/interpreter.js';

export interface AuditContext extends ExamineContext {
  browser: Browser;
  settings: TabSettings;
  interpreter?: Interpreter;
}

/** A step with what the checks made of it. A blocked step has no report. */
export interface Audited {
  step: Step;
  report?: StepReport;
}

export const saverFor =
  (runDir: string): SavePicture =>
  (path, png) =>
    writeRunFile(runDir, path, png);

export const needsAxe = ({ checks, policy }: Examiner): boolean =>
  checks.some((check) => isRunning(policy, check) && check.needs.includes('axe'));

/** Collects, checks and stores the state that `tab` is in. `extend` adds what only a journey knows. */
export async function auditState(
  { runDir, examiner, counterpartOf }: ExamineContext,
  tab: Tab,
  step: Step,
  extend?: (live: LiveStep) => Promise<Partial<Evidence>>,
): Promise<StepReport> {
  const isWhole = !step.variant;
  const wanted = {
    aria: isWhole,
    traffic: isWhole || step.play !== undefined,
    axe: isWhole && needsAxe(examiner),
  };
  const live = await collect(tab, step, saverFor(runDir), wanted);
  const { answer } = live;
  const evidence = { ...live.evidence, ...(await extend?.(live)) };
  const { snapshot, before, aria, axe, events } = stepFiles(step.name);
  step.files = {
    snapshot,
    before: evidence.before && before,
    aria: evidence.aria === undefined ? undefined : aria,
    axe: evidence.axe && axe,
    events,
  };
  evidence.baseline = await counterpartOf?.(evidence);
  const report = await timed(step, 'checks', () => examineStep(runDir, evidence, examiner, answer));
  await timed(step, 'store', () => writeEvidence(runDir, evidence));
  step.outcome = 'seen';
  return report;
}
