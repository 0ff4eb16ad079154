import { toHex } from '../../core/colour.js';
import { areaOf } from '../../core/geometry.js';
import { intentOf, isUnavailable } from '../../facts/actions.js';
import type { PageNode } from '../../facts/page.js';
import { isColourful, lookOf, weightOf } from '../../facts/weight.js';
import { defineCheck, fail, INAPPLICABLE } from '../check.js';
import {
  choicesOf,
  fillSuspect,
  isConfirmation,
  looksDangerous,
  looksPrimary,
  nameOfButton,
} from './choices.js';

/** How much larger than every other button a red one must be to dominate. */
const DOMINANT = { area: 2, height: 1.25 };
/** A longer row of like buttons is a toolbar, where none is the default. */
const MAX_CHOICES = 3;

function dominates(button: PageNode, others: PageNode[]): boolean {
  const isDwarfed = ({ box }: PageNode) =>
    areaOf(button.box) >= DOMINANT.area * areaOf(box) &&
    (button.box?.h ?? 0) >= DOMINANT.height * (box?.h ?? 0);
  return others.length > 0 && others.every(isDwarfed);
}

/** How a filled destructive button passes for the one to press, if it does. */
function faultOf(button: PageNode, group: PageNode[], all: PageNode[]): string | undefined {
  const { fill } = lookOf(button);
  const isAsked = isConfirmation(button);
  if (!looksDangerous(button)) {
    const isToolbar = group.length > MAX_CHOICES && group.every(looksPrimary);
    // Black is how a design without colours confirms anything.
    if (isToolbar || (isAsked && !isColourful(fill))) return undefined;
    return `is filled with ${toHex(fill)} like an ordinary main action, with no sign of danger`;
  }
  if (isAsked) return undefined;
  const safe = group.filter((other) => intentOf(other) === 'primary' && !isUnavailable(other));
  const [main] = safe;
  if (
    main &&
    !group.some((other) => other !== button && looksPrimary(other)) &&
    weightOf(button) > weightOf(main)
  ) {
    return `is the filled button of its group, and outweighs ${nameOfButton(main)}`;
  }
  const others = all.filter((other) => intentOf(other) !== 'destructive');
  return dominates(button, others)
    ? 'is more than twice the size of every other button on the page'
    : undefined;
}

export const destructiveAsPrimary = defineCheck({
  id: 'destructive-as-primary',
  title: 'A destructive action is styled as the one to press',
  category: 'hierarchy',
  severity: 'high',
  why: 'People press the most prominent button out of habit, and lose something that they cannot get back.',
  fix: 'Give the destructive action a quiet red style, and keep the filled style for the safe action or for a confirmation.',
  needs: ['page'],

  *run({ page }) {
    const choices = choicesOf(page);
    const all = choices.flat();
    if (!all.some((button) => intentOf(button) === 'destructive')) yield INAPPLICABLE;

    for (const group of choices) {
      for (const button of group) {
        const fault =
          intentOf(button) === 'destructive' && looksPrimary(button) && faultOf(button, group, all);
        if (!fault) continue;
        yield fail(button, {
          summary: `${nameOfButton(button)} ${fault}.`,
          measured: { fill: toHex(lookOf(button).fill) },
          suspects: [fillSuspect(button)],
          // Those who reach a confirmation have been told what the button does.
          rule: isConfirmation(button) ? { severity: 'medium' } : {},
        });
      }
    }
  },
});
