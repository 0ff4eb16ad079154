import { resolve } from 'node:path';
import type { Examiner, StepReport } from '../../checks/engine/examine.js';
import { resolveSettings, type SettingsOptions } from '../../config/resolve.js';
import type { UsedBaseline } from '../../core/baseline.js';
import { UserError } from '../../core/errors.js';
import type { AuditResult } from '../../core/evaluation.js';
import { placesOf } from '../../core/pairing.js';
import type { Run, Step } from '../../core/run.js';
import type { Settings } from '../../core/settings.js';
import { readFinishedRun } from '../../store/run-file.js';
import { copyBaseline, readUsedBaseline } from '../../store/used-baseline.js';
import { openBaseline } from '../baseline/source.js';
import {
  checksFor,
  choosePages,
  gateOf,
  noiseFloorOf,
  recordPairs,
  refuseUnpaired,
  storedCounterparts,
} from '../baseline/use.js';
import { judgeRun } from '../judge/judged-run.js';
import { missingChecksGaps } from '../run/custom-checks.js';
import { examineStored } from '../run/examine-step.js';
import { checkIdsIn } from '../run/known-rules.js';
import { publish } from '../run/publish.js';
import { policyOver } from '../run/stored-policy.js';

function asDamaged(step: Step, { message, reason, next }: UserError): Step {
  const note = [message, reason].filter(Boolean).join(' ');
  return { ...step, outcome: 'blocked', blocker: { kind: 'damaged', note, next } };
}

/** The run's own copy stands until another baseline is asked for outright: a setting may name one that has moved on. */
async function baselineFor(
  run: Run,
  runDir: string,
  { baseline: named }: Settings,
  options: SettingsOptions,
): Promise<UsedBaseline | undefined> {
  const own = options.baseline === undefined ? await readUsedBaseline(runDir) : undefined;
  if (own || !named) return own;
  const baseline = await openBaseline(resolve(options.cwd ?? '.'), named, runDir);
  const places = placesOf(run);
  const wanted = await choosePages(baseline, [...places.values()]);
  return recordPairs(runDir, await copyBaseline(runDir, baseline, wanted), places);
}

/** Findings from the evidence of a run of ours. A step whose files are damaged counts as blocked, and costs no other. */
export async function evaluateRun(runDir: string, options: SettingsOptions = {}): Promise<AuditResult> {
  const { settings, given } = await resolveSettings(options);
  await checkIdsIn(settings);
  const stored = await readFinishedRun(runDir);
  const policy = policyOver(stored.settings, { settings, given });
  const noiseFloor = given.has('noiseFloor') ? settings.noiseFloor : noiseFloorOf(stored);
  const baseline = await baselineFor(stored, runDir, settings, options);
  if (baseline) refuseUnpaired(baseline, stored);
  const gate = gateOf(settings, options, baseline !== undefined);
  const counterpartOf = baseline && storedCounterparts(runDir, baseline);
  const checks = checksFor({ changesOnly: stored.changesOnly, settings }, noiseFloor);
  const examiner: Examiner = { checks, policy, date: stored.startedAt };
  const missing = stored.changesOnly ? [] : missingChecksGaps(stored, settings.customChecks);

  const reports = new Map<string, StepReport>();
  const damage = new Map<Step, UserError>();
  for (const step of stored.steps.filter(({ outcome }) => outcome === 'seen')) {
    try {
      const report = await examineStored({ runDir, examiner, counterpartOf }, stored, step);
      reports.set(step.name, { ...report, gaps: [...missing, ...report.gaps] });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      damage.set(step, error);
    }
  }
  const [firstDamage] = damage.values();
  // With nothing left to evaluate, the findings that the run already has are worth more than none.
  if (firstDamage && reports.size === 0) throw firstDamage;

  const steps = stored.steps.map((step) => {
    const error = damage.get(step);
    return error ? asDamaged(step, error) : step;
  });
  const cwd = resolve(options.cwd ?? '.');
  const against = baseline && { baseline, noiseFloor };
  const measured = { run: { ...stored, steps }, runDir, reports, examiner, against };
  const judged = await judgeRun(measured, { settings, cwd, env: options.env });
  return publish(judged, { ...gate, failOnModel: settings.failOnModel, cwd });
}
