import { hasLabel } from '../sync/labels.js';
import type { Issue } from '../tracker.js';

const SUBTASKS = /<subtasks\b(?!>`)[^>]*>(.*?)<\/subtasks\s*>/gis;

/** The oldest open epic whose `<subtasks>` refer to the issue. `other/repo#5` is not this repository's #5. */
export function epicHolding(issues: readonly Issue[], claimed: number): Issue | undefined {
  const reference = new RegExp(String.raw`(?<![\w&/])#${claimed}(?!\w)`);
  return issues.find(
    (issue) =>
      issue.state === 'open' &&
      hasLabel(issue, 'epic') &&
      Array.from(issue.body.matchAll(SUBTASKS)).some(([, listed = '']) => reference.test(listed)),
  );
}
