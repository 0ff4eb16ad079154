import type { History } from '../../core/evidence.js';
import type { Step } from '../../core/run.js';
import { routeOf } from '../../core/url.js';
import type { Page } from '../../facts/page.js';
import { passagesOf } from '../../facts/passages.js';
import { isField } from '../../facts/roles.js';
import { defineCheck, type Failure, fail, INAPPLICABLE } from '../check.js';
import { isActivation, usableControlsOf } from './acts.js';

const MAX_STEPS = 7;
const CRITICAL_STEPS = 10;
const ONBOARDING = /on-?boarding|wizard/i;
const COUNTER =
  /(?:^|\P{L})(?:step|schritt|étape|paso|passo|etapa|stap|шаг)\s*(\d+)\s*(?:of|von|sur|de|di|van|из|\/)\s*(\d+)/iu;

/** The 9 of "Step 2 of 9". */
function announcedSteps(page: Page): number | undefined {
  const totals = passagesOf(page).flatMap(({ text }) => COUNTER.exec(text)?.[2] ?? []);
  // A page that lists all of its steps is a set of instructions.
  return totals.length > 0 && totals.length <= 2 ? Number(totals[0]) : undefined;
}

/** The screens on which the person had something to do: all but the one that the walk ends on. */
function countScreens(steps: readonly Step[]): number {
  const screens = new Set(steps.map(({ route, play }) => `${route} ${play?.heading ?? ''}`));
  // A step tells of the screen after it, so a walk that begins with a click may have left its first one.
  const [first] = steps;
  if (first?.play && isActivation(first)) {
    const { from = first.url, heading = '', fromHeading = heading } = first.play;
    screens.add(`${routeOf(from) === routeOf(first.url) ? first.route : routeOf(from)} ${fromHeading}`);
  }
  return screens.size - 1;
}

function tooLong({ walk }: History, steps: number, summary: string): Failure {
  return fail('page', {
    locator: walk.journey.id,
    summary: `${summary} More than ${MAX_STEPS} is too many.`,
    measured: { steps },
    magnitude: steps,
    rule: steps >= CRITICAL_STEPS ? { severity: 'critical' } : undefined,
  });
}

export const longOnboarding = defineCheck({
  id: 'long-onboarding',
  title: 'Onboarding takes more than seven steps',
  category: 'flow',
  severity: 'high',
  why: 'Each further step loses people before they have seen what the product is for.',
  fix: 'Ask only for what is needed to start, and leave the rest until it matters.',
  needs: ['before', 'page', 'history'],

  *run({ before, page, history, step }) {
    const { name, tags, stepCount } = history.walk.journey;
    const isOnboarding = [name, ...tags].some((word) => ONBOARDING.test(word));
    const totalOn = (shown: Page) =>
      isOnboarding || usableControlsOf(shown).some(isField) ? announcedSteps(shown) : undefined;
    const [then, now] = [totalOn(before), totalOn(page)];
    const total = now ?? then;
    if (total !== undefined) {
      const isFirstSight = then === undefined || step.index === 0;
      if (isFirstSight && total > MAX_STEPS) yield tooLong(history, total, `The page counts ${total} steps.`);
      return;
    }
    if (!isOnboarding) return yield INAPPLICABLE;
    const isLast = step.index === stepCount - 1 || step.play?.status === 'fail';
    const screens = countScreens([...history.earlier, step]);
    if (isLast && screens > MAX_STEPS)
      yield tooLong(history, screens, `The journey passes through ${screens} screens.`);
  },
});
