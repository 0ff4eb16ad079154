import { isInside } from '../../facts/page.js';
import { spinnersOf } from '../../facts/spinners.js';
import { defineCheck, fail, INAPPLICABLE, undecided } from '../check.js';
import { failedCallsOf, inSeconds, isAct } from './acts.js';

/** On a page that has just opened, more spinners than this are specimens. */
const MAX_SPINNERS_ON_ARRIVAL = 2;

export const endlessSpinner = defineCheck({
  id: 'endless-spinner',
  title: 'A spinner never ends',
  category: 'flow',
  severity: 'high',
  why: 'People wait for nothing, and cannot tell whether it is safe to try again.',
  fix: 'End the loading state when the work ends, whether it succeeds or fails, and give the work a time-out.',
  needs: ['page', 'interaction'],
  supersedes: ['lingering-spinner'],

  *run({ page, interaction, step }) {
    const { progress, calls, navigation } = interaction;
    if (!isAct(step) || !progress) return yield INAPPLICABLE;
    const sign = page.nodes[progress.node ?? -1];
    if (progress.unendedMs === undefined || !sign) return;
    const spinners = spinnersOf(page);
    if (navigation && spinners.length > MAX_SPINNERS_ON_ARRIVAL && failedCallsOf(interaction).length === 0)
      return;
    const subject = spinners.find((spinner) => isInside(sign, spinner)) ?? sign;
    yield calls.some(({ outcome }) => outcome === 'open' || outcome === 'cancelled')
      ? undecided(subject, 'The page still showed progress while a request had no answer.')
      : fail(subject, {
          summary: `The page still shows that it is busy after ${inSeconds(Math.round(progress.unendedMs / 1000) * 1000)}, and no request is open.`,
        });
  },
});
