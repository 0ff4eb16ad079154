import { join } from 'node:path';
import type { Answerer } from '../../checks/engine/asking.js';
import { type Examiner, examine, type StepReport } from '../../checks/engine/examine.js';
import { withSharedParts } from '../../checks/engine/sharing.js';
import { policyFor } from '../../checks/stories.js';
import { UserError } from '../../core/errors.js';
import type { Evidence } from '../../core/evidence.js';
import type { Run, Step } from '../../core/run.js';
import { historyOf } from '../../core/walk-folder.js';
import { readBytes } from '../../io/read.js';
import { readEvidence } from '../../store/evidence.js';
import { createPixelReader } from '../../store/pixels.js';
import type { FindCounterpart } from '../baseline/use.js';

const PNG_END = 'IEND';
/** Its checksum, and what some tools add after it. */
const TRAILER_BYTES = 1024;

/** Runs the checks on a step whose screenshots are in `runDir`. `driver` answers while the page is open. */
export async function examineStep(
  runDir: string,
  evidence: Evidence,
  examiner: Examiner,
  driver?: Answerer,
  baselineDir = runDir,
): Promise<StepReport> {
  const readPixels = createPixelReader(runDir, evidence.step.screenshots);
  const readBaselinePixels = createPixelReader(baselineDir, evidence.baseline?.screenshots ?? []);
  const policy = policyFor(evidence.step, examiner.policy);
  const report = await examine(evidence, { ...examiner, policy }, async (request) => {
    if (request.kind === 'pixels') return readPixels(request.params.box);
    return request.kind === 'baselinePixels' ? readBaselinePixels(request.params.box) : driver?.(request);
  });
  return withSharedParts(report, examiner);
}

/** A finding must name a file that exists, so a step that lost a screenshot is damaged too. */
async function readWholeStep(runDir: string, step: Step): Promise<Evidence> {
  for (const { path } of step.screenshots) {
    const png = await readBytes(join(runDir, path), Number.POSITIVE_INFINITY).catch(() => undefined);
    if (png?.includes(PNG_END, -PNG_END.length - TRAILER_BYTES)) continue;
    throw new UserError('damaged-run', {
      message: `${path} is ${png ? 'cut short in' : 'missing from'} ${runDir}.`,
      next: 'Audit the page again.',
    });
  }
  return readEvidence(runDir, step);
}

export interface ExamineContext {
  runDir: string;
  examiner: Examiner;
  /** Present when the run has a baseline. */
  counterpartOf?: FindCounterpart;
}

/** Runs the checks on a step from its files alone. Throws a `UserError` when they are damaged. */
export async function examineStored(
  { runDir, examiner, counterpartOf }: ExamineContext,
  run: Pick<Run, 'walks' | 'steps'>,
  step: Step,
): Promise<StepReport> {
  const evidence: Evidence = { ...(await readWholeStep(runDir, step)), history: historyOf(run, step) };
  evidence.baseline = await counterpartOf?.(evidence);
  return examineStep(runDir, evidence, examiner);
}
