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
  baselineDir = runDir,
): Promise<StepReport> {
  const readPixels = createPixelReader(runDir, evidence.step.screenshots);
  const readBaselinePixels = createPixelReader(baselineDir, evidence.baseline?.screenshots ?? []);
  return examine(evidence, examiner, async (request) => {
    if (request.kind === 'pixels') return readPixels(request.params.box);
    return request.kind === 'baselinePixels' ? readBaselinePixels(request.params.box) : driver?.(request);
  });
}
