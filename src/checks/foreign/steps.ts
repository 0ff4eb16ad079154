import { collapseSpace, quote, truncate } from '../../core/text.js';
import { ariaContentOf, isAriaField } from '../../facts/aria-names.js';
import { fail, INAPPLICABLE, undecided } from '../check.js';
import { noVisibleResult } from '../flow/no-visible-result.js';
import { stepFailed } from '../flow/step-failed.js';
import { isPress } from './actions.js';
import type { ForeignCheck, Look, Recording } from './recording.js';

const MAX_ERROR_LENGTH = 300;
/** What these bring about happens outside the page, where a screenshot cannot see it. */
const LEAVES_THE_PAGE = /\b(download|export|print|upload|choose file|browse|new (tab|window)|mailto)\b/i;
const NAMES_A_FIELD = /\b(field|input|text ?(box|area)|search ?(box|bar))\s*$/i;

/** Some tools give the whole sentence as the target. */
const deedOf = ({ action, target }: Recording): string =>
  collapseSpace(target.toLowerCase().startsWith(`${action.toLowerCase()} `) ? target : `${action} ${target}`);
const subjectOf = (recording: Recording) => ({ locator: deedOf(recording).toLowerCase() || 'step' });

export const failedStep: ForeignCheck = {
  ...stepFailed,

  *judge(recording) {
    if (!recording.hasFailed) return;
    const [headline] = recording.error?.trim().split('\n', 1) ?? [];
    const reason = headline
      ? `: ${truncate(headline, MAX_ERROR_LENGTH).replace(/\.$/, '')}`
      : ', with no reason given';
    yield fail(subjectOf(recording), {
      summary: `The step ${quote(deedOf(recording), 100)} failed${reason}.`,
    });
  },
};

/** Undefined when the two looks have no description in common. */
function readsTheSame(a: Look, b: Look): boolean | undefined {
  if (a.tree && b.tree) return a.tree.url === b.tree.url && ariaContentOf(a.tree) === ariaContentOf(b.tree);
  return a.summary && b.summary ? a.summary === b.summary : undefined;
}

const looksTheSame = (a: Look, b: Look): boolean | undefined =>
  a.picture && b.picture && a.picture.digest === b.picture.digest;

/** A click into a field, or on the tab that is open, has nothing to show. */
function expectsNothing({ action, target, tree }: Recording): boolean {
  const focused = tree?.nodes.find(({ states }) => 'active' in states);
  const isFocusedTarget = focused?.name && target.toLowerCase().includes(focused.name.toLowerCase());
  if (isFocusedTarget && (isAriaField(focused) || 'selected' in focused.states)) return true;
  return !/^\s*submit/i.test(action) && NAMES_A_FIELD.test(target);
}

export const unchangedScreen: ForeignCheck = {
  ...noVisibleResult,

  *judge(recording) {
    const { action, hasFailed, picture, before, later } = recording;
    if (hasFailed || !isPress(action) || expectsNothing(recording)) return yield INAPPLICABLE;
    const [samePixels, sameText] = [looksTheSame(before, recording), readsTheSame(before, recording)];
    // A snapshot may date from before its action, and a result may come after its screenshot.
    const cameLate = looksTheSame(recording, later) === false || readsTheSame(recording, later) === false;
    if (samePixels === false || sameText === false || cameLate) return;

    if (!samePixels || !sameText || before.picture?.path === picture?.path) {
      yield undecided(
        'page',
        'It needs a screenshot and a snapshot from before the action and from after it.',
      );
    } else if (LEAVES_THE_PAGE.test(deedOf(recording))) {
      yield undecided('page', 'The result may be a download, a system dialog or another tab.');
    } else {
      const text = recording.tree && before.tree ? 'ARIA snapshot' : 'page summary';
      yield fail(subjectOf(recording), {
        summary: `After ${quote(deedOf(recording), 100)}, every pixel and the ${text} are as before.`,
      });
    }
  },
};
