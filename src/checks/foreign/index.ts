// Checks for another tool's run, which has no layout to measure. uxray's own audits never run them.
import { blankScreen } from './blank-screen.js';
import { headingOrder } from './heading-order.js';
import { leakedText } from './leaked-text.js';
import { loggedErrors, loggedWarnings } from './logged.js';
import { unnamedControl, unnamedImage } from './names.js';
import type { ForeignCheck } from './recording.js';
import { failedStep, unchangedScreen } from './steps.js';

export const FOREIGN_CHECKS: ForeignCheck[] = [
  failedStep,
  unchangedScreen,
  blankScreen,
  leakedText,
  unnamedControl,
  unnamedImage,
  headingOrder,
  loggedErrors,
  loggedWarnings,
];
