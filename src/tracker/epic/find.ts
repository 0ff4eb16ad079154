import type { Issue } from '../tracker.js';

const SUBTASKS = /<subtasks\b(?!>`)[^>]*>(.*?)<\/subtasks\s*>/gis;

/** The oldest open epic whose `<subtasks>` refer to the issue. `other/repo#5` is not this repository's #5. */
export function epicHolding(issues: readonly Issue[], claimed: number): Issue | undefined {
  const reference = new RegExp(String.raw`(?<![\w&/])#${claimed}(?!\w)`);
  return issues.find(
    ({ state, labels, body }) =>
      state === 'open' &&
      labels.some((label) => label.toLowerCase() === 'epic') &&
      Array.from(body.matchAll(SUBTASKS)).some(([, listed = '']) => reference.test(listed)),
  );
}
