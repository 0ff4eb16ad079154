/** As in "Steps 1, 4: Skipped." */
export const describeGap = (steps: readonly number[], note: string): string =>
  `${steps.length === 1 ? 'Step' : 'Steps'} ${steps.join(', ')}: ${note}`;

export const NEEDS_EYES =
  'What cannot be measured, such as a wrong picture, a misleading chart or confusing wording: no model looked at the screenshots.';

export const UNREAD_DETAIL =
  'No model read the small print, tables and annotations in the high-resolution screenshot.';
