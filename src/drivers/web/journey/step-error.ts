import type { Effort, StepFailure } from '../../../core/walk.js';

/** A step could not be carried out. The rest of its walk is skipped. */
export class StepError extends Error {
  override readonly name = 'StepError';
  readonly failure: StepFailure;
  /** What the person had spent by then. */
  readonly effort: Effort | undefined;

  constructor(failure: StepFailure, effort?: Effort) {
    super(failure.reason);
    this.failure = failure;
    this.effort = effort;
  }
}
