import { labelOf } from '../../facts/names.js';
import { visibleElementsOf } from '../../facts/visibility.js';
import { defineCheck, fail, INAPPLICABLE, undecided } from '../check.js';
import { describeCall, failedCallsOf, targetOf } from './acts.js';
import { hasResult, promisesResult } from './results.js';

export const noVisibleResult = defineCheck({
  id: 'no-visible-result',
  title: 'A click has no visible result',
  category: 'flow',
  severity: 'medium',
  why: 'People cannot tell whether it worked, so they click again, or give up.',
  fix: 'Make the control do what it offers and show the result, or remove it.',
  needs: ['before', 'page', 'interaction'],

  *run({ before, page, interaction, step }) {
    const target = step.action.kind === 'click' ? targetOf(before, step) : undefined;
    if (!target || step.play?.failure || !promisesResult(target)) return yield INAPPLICABLE;
    if (hasResult(before, page, interaction) || failedCallsOf(interaction).length > 0) return;
    const { calls } = interaction;
    const write = calls.find(({ method }) => method !== 'GET');
    if (calls.some(({ outcome }) => outcome !== 'answered')) {
      yield undecided(target, 'A click changed nothing while its request had no answer.');
    } else if (visibleElementsOf(page).some(({ tag }) => /^(canvas|embed|object)$/.test(tag))) {
      yield undecided(target, 'A click changed nothing in the document, but may have drawn on a canvas.');
    } else if (write) {
      yield fail(target, {
        summary: `${labelOf(target)} sent ${describeCall(write)}, but nothing on the page says that it worked.`,
      });
    } else if (calls.length === 0) {
      // With a read, the page has most likely looked for news and found none.
      yield fail(target, {
        summary: `${labelOf(target)} did nothing: no change on the page, no request and no navigation.`,
      });
    }
  },
});
