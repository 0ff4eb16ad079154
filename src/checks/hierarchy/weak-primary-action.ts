import { areaOf, unionOf } from '../../core/geometry.js';
import { intentOf, isAside, isUnavailable } from '../../facts/actions.js';
import type { PageNode } from '../../facts/page.js';
import { lookOf, weightOf } from '../../facts/weight.js';
import { defineCheck, fail, INAPPLICABLE } from '../check.js';
import { choicesOf, fillSuspect, isConfirmation, isSolid, looksPrimary, nameOfButton } from './choices.js';

const MIN_WEIGHT_RATIO = 1.4;
/** Between two filled buttons, how much larger the lesser one must be to take over. Labels differ in length. */
const DWARFING = { area: 2, height: 1.3 };

const isLesser = (button: PageNode): boolean => intentOf(button) === 'dismissive' || isAside(button);

function outshines(rival: PageNode, main: PageNode): boolean {
  const dwarfs =
    areaOf(rival.box) >= DWARFING.area * areaOf(main.box) &&
    (rival.box?.h ?? 0) >= DWARFING.height * (main.box?.h ?? 0);
  if (looksPrimary(main)) return dwarfs && looksPrimary(rival);
  const isLouder = looksPrimary(rival) || (isSolid(rival) && lookOf(main).emphasis === 'plain');
  return isLouder && weightOf(rival) >= MIN_WEIGHT_RATIO * weightOf(main);
}

export const weakPrimaryAction = defineCheck({
  id: 'weak-primary-action',
  title: 'The main action is weaker than its neighbour',
  category: 'hierarchy',
  severity: 'medium',
  why: 'People press the strongest button, so they cancel or wander off when they meant to go on.',
  fix: 'Give the main action the filled style, and make its neighbour outlined or plain.',
  needs: ['page'],

  *run({ page }) {
    const choices = choicesOf(page).filter((group) => group.length > 1);
    if (choices.length === 0) yield INAPPLICABLE;

    for (const group of choices) {
      const byWeight = group.toSorted((a, b) => weightOf(b) - weightOf(a));
      const [rival] = byWeight;
      const main = byWeight.find((button) => intentOf(button) === 'primary');
      if (!rival || !main || !isLesser(rival) || isUnavailable(main) || !outshines(rival, main)) continue;
      // Another loud button may be the real main action.
      const hasOtherLead = group.some(
        (button) => button !== main && !isLesser(button) && looksPrimary(button),
      );
      if (hasOtherLead || isConfirmation(main)) continue;
      const weightRatio = Number((weightOf(rival) / weightOf(main)).toFixed(1));
      yield fail(main, {
        summary: `${nameOfButton(rival)} has ${weightRatio} times the visual weight of ${nameOfButton(main)}, the main action.`,
        measured: { weightRatio, style: lookOf(main).emphasis },
        magnitude: weightRatio,
        box: unionOf([main, rival].flatMap(({ box }) => box ?? [])),
        suspects: [fillSuspect(main), fillSuspect(rival)],
      });
    }
  },
});
