import type { Check } from '../check.js';
import { blankPage } from './blank-page.js';
import { disabledLooksEnabled } from './disabled-looks-enabled.js';
import { emptyMessage } from './empty-message.js';
import { leakedValue } from './leaked-value.js';
import { lingeringSpinner } from './lingering-spinner.js';
import { mismatchedTone } from './mismatched-tone.js';
import { unexplainedEmpty } from './unexplained-empty.js';

export const STATE_CHECKS: Check[] = [
  blankPage,
  disabledLooksEnabled,
  emptyMessage,
  leakedValue,
  lingeringSpinner,
  mismatchedTone,
  unexplainedEmpty,
];
