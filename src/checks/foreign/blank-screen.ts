import { isOneColour } from '../blank.js';
import { fail, INAPPLICABLE, undecided } from '../check.js';
import { blankPage } from '../state/blank-page.js';
import { isNavigation } from './actions.js';
import type { ForeignCheck } from './recording.js';

/** A smaller picture is a placeholder or a crop. */
const MIN_SIDE_PX = 100;

export const blankScreen: ForeignCheck = {
  ...blankPage,

  *judge({ action, target, hasFailed, picture, later, wasUsed }, { step, ask }) {
    const box = step.screenshots[0]?.area;
    // A page that did not load is reported as a failed step.
    const hasNoPage = step.url === 'about:blank' || (isNavigation(action) && (hasFailed || !target));
    if (!box || hasNoPage) return yield INAPPLICABLE;
    const pixels = ask('pixels', { box });
    if (!pixels || !isOneColour(pixels)) return;

    const hasChanged = later.picture !== undefined && later.picture.digest !== picture?.digest;
    if (Math.min(box.w, box.h) < MIN_SIDE_PX) {
      yield undecided('page', 'The screenshot is too small to be one of a page.');
    } else if (hasChanged || wasUsed) {
      yield undecided('page', 'The screenshot is blank, but may have been taken before the page was drawn.');
    } else {
      yield fail('page', { summary: 'The screenshot is of one colour, with no text, picture or control.' });
    }
  },
};
