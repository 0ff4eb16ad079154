import type { Check } from '../check.js';
import { deadEnd } from './dead-end.js';
import { endlessSpinner } from './endless-spinner.js';
import { focusLost } from './focus-lost.js';
import { focusNotInDialog } from './focus-not-in-dialog.js';
import { inputLost } from './input-lost.js';
import { keyboardUnreachable } from './keyboard-unreachable.js';
import { layoutJump } from './layout-jump.js';
import { longOnboarding } from './long-onboarding.js';
import { messageNotAnnounced } from './message-not-announced.js';
import { noVisibleResult } from './no-visible-result.js';
import { silentFailure } from './silent-failure.js';
import { slowWithoutProgress } from './slow-without-progress.js';
import { stepFailed } from './step-failed.js';
import { unexplainedError } from './unexplained-error.js';
import { unlabelledIcon } from './unlabelled-icon.js';

export const FLOW_CHECKS: Check[] = [
  stepFailed,
  keyboardUnreachable,
  noVisibleResult,
  silentFailure,
  slowWithoutProgress,
  endlessSpinner,
  inputLost,
  messageNotAnnounced,
  focusLost,
  focusNotInDialog,
  layoutJump,
  deadEnd,
  longOnboarding,
  unexplainedError,
  unlabelledIcon,
];
