// The visual diff as a check, so that its results become findings like any other.
import { type Check, defineCheck, fail, type Rule } from '../../checks/check.js';
import { memoise } from '../../core/collections.js';
import type { NoiseFloor } from '../../core/noise.js';
import { CHANGE_KINDS, type ChangeKind } from '../../diff/change.js';
import { compareSnapshots, explain } from '../../diff/explain.js';
import type { Page } from '../../facts/page.js';

const FAMILY = {
  category: 'regression',
  severity: 'medium',
  why: 'The page no longer looks as it does in the baseline.',
  fix: 'Undo the change, or run `uxray baseline accept` if it is meant.',
} as const;

const TITLES: Record<ChangeKind, string> = {
  removed: 'An element is gone',
  hidden: 'An element became hidden',
  added: 'An element is new',
  reordered: 'An element changed places',
  text: 'Text changed',
  picture: 'A picture changed',
  moved: 'An element moved',
  style: 'An element looks different',
  resized: 'An element changed size',
};

const ruleOf = (kind: ChangeKind): Rule => ({
  ...FAMILY,
  id: `regression-${kind}`,
  title: TITLES[kind],
  severity: kind === 'hidden' ? 'high' : 'medium',
});

export const REGRESSION_RULES: Rule[] = CHANGE_KINDS.map(ruleOf);

export function regressionCheck(floor: NoiseFloor): Check {
  const comparisonOf = memoise((page: Page) =>
    memoise((baseline: Page) => compareSnapshots(baseline, page, floor)),
  );
  return defineCheck({
    ...FAMILY,
    id: 'regression',
    rulePrefix: 'regression-',
    title: 'The page differs from its baseline',
    needs: ['page', 'baseline'],

    *run({ page, baseline, ask }) {
      const explanations = explain(comparisonOf(page)(baseline), (side, box) =>
        ask(side === 'before' ? 'baselinePixels' : 'pixels', { box }),
      );
      for (const { kind, node, was, summary, severity, token, properties, measured } of explanations) {
        yield fail(node, {
          rule: { ...ruleOf(kind), severity },
          locator: token,
          summary,
          measured,
          was: was && { node: was },
          suspects: properties.length > 0 ? [{ node, properties }] : [],
        });
      }
    },
  });
}
