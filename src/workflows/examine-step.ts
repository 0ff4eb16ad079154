import type { Answerer } from '../checks/engine/asking.js';
import { type Examiner, examine, type StepReport } from '../checks/engine/examine.js';
import type { Evidence } from '../core/evidence.js';
import { createPixelReader } from '../store/pixels.js';

/** Runs the checks on a step whose screenshots are in `runDir`. `driver` answers while the page is open. */
export function examineStep(
  runDir: string,
  evidence: Evidence,
  examiner: Examiner,
  driver?: Answerer,
): Promise<StepReport> {
  const readPixels = createPixelReader(runDir, evidence.step.screenshots);
  return examine(evidence, examiner, async (request) =>
    request.kind === 'pixels' ? readPixels(request.params.box) : driver?.(request),
  );
}
