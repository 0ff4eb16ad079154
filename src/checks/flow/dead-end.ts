import { quote } from '../../core/text.js';
import { isFrame, type Page } from '../../facts/page.js';
import { clickableAround } from '../../facts/targets/controls.js';
import { wordRunsOf } from '../../facts/text.js';
import { visibleElementsOf } from '../../facts/visibility.js';
import { defineCheck, fail, INAPPLICABLE } from '../check.js';
import { isActivation, usableControlsOf } from './acts.js';

/** Such a page is meant to be the last. */
const SENDS_AWAY = /\bclose (this|the|your) (tab|window|page|browser)|check your (inbox|e-?mail)|redirect/i;

const offersWayOn = (page: Page): boolean =>
  usableControlsOf(page).length > 0 ||
  visibleElementsOf(page).some(
    (el) => clickableAround(el) === el || isFrame(el) || /^(canvas|video)$/.test(el.tag),
  ) ||
  page.elements.some(({ attrs }) => attrs['http-equiv']?.toLowerCase() === 'refresh');

export const deadEnd = defineCheck({
  id: 'dead-end',
  title: 'An action leads to a screen with no way on',
  category: 'flow',
  severity: 'medium',
  why: 'People are left with the browser’s Back button, which may send the form again or lose their work.',
  fix: 'Add a link or a button to the next step, or back to where people came from.',
  needs: ['before', 'page', 'interaction'],

  *run({ before, page, interaction, step }) {
    if (!isActivation(step) || !offersWayOn(before)) return yield INAPPLICABLE;
    const runs = wordRunsOf(page);
    const [first] = runs;
    // A blank page, an endless spinner and a page that the browser made are other faults.
    if (!first || interaction.progress?.unendedMs !== undefined || !page.snapshot.url.startsWith('http'))
      return;
    // What only disables or removes its own control has not led anywhere.
    const isNewScreen = interaction.navigation !== undefined || first.text !== wordRunsOf(before)[0]?.text;
    if (!isNewScreen || offersWayOn(page) || runs.some(({ text }) => SENDS_AWAY.test(text))) return;
    yield fail('page', {
      summary: `The screen ${quote(step.play?.heading ?? first.text)} has no link, button or field.`,
    });
  },
});
