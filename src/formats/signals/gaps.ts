/** As in "Steps 1, 4: Skipped." */
export const describeGap = (steps: readonly number[], note: string): string =>
  `${steps.length === 1 ? 'Step' : 'Steps'} ${steps.join(', ')}: ${note}`;

export const UNREAD_DETAIL =
  'No model read the small print, tables and annotations in the high-resolution screenshot.';
