import { locatorOf } from '../../../facts/locator.js';
import { labelOf } from '../../../facts/names.js';
import { modalOf } from '../../../facts/overlays.js';
import { isInside } from '../../../facts/page.js';
import { clickableAround, isOperable } from '../../../facts/targets/controls.js';
import { isVisible } from '../../../facts/visibility.js';
import { defineCheck, fail, INAPPLICABLE, undecided } from '../../check.js';
import { usableControlsOf } from '../../flow/acts.js';

const MOST_TRIED = 4;

export const dialogEscape = defineCheck({
  id: 'dialog-escape',
  title: 'Escape does not lead out of a dialog and back to the page',
  category: 'accessibility',
  severity: 'low',
  why: 'People who use a keyboard expect Escape to close a dialog and to leave them where they were.',
  fix: 'Open a <dialog> with showModal(), or close it on Escape and focus the control that opened it.',
  needs: ['page', 'history'],
  probes: true,

  *run({ page, history, step, ask }) {
    const locators = [...history.earlier, step].flatMap(({ play }) => play?.opener ?? []).reverse();
    if (locators.length === 0) return yield INAPPLICABLE;
    const open = modalOf(page);
    const controls = page.elements.filter(
      (el) => isVisible(el) && (isOperable(el) || clickableAround(el) === el),
    );
    for (const [place, locator] of [...new Set(locators)].entries()) {
      const opener = controls.find((el) => locatorOf(el) === locator);
      const dialog = place === 0 ? open?.node : undefined;
      // A request for consent has to be answered, and a veil that says "Please wait" has to be waited for.
      if (dialog && (open?.kind === 'consent' || !usableControlsOf(page).some((el) => isInside(el, dialog))))
        return;
      const subject = opener ?? dialog;
      const result =
        subject && place < MOST_TRIED ? ask('escape', dialog ? {} : { opener: subject.index }) : null;
      if (result === null)
        yield undecided('page', 'a dialog could not be opened again at the end of the journey.');
      if (!result || !subject) continue;
      const name = opener ? `the dialog that ${labelOf(opener)} opens` : 'the dialog';
      if (!result.closes) yield fail(subject, { summary: `Escape does not close ${name}.` });
      // Where the journey closed the dialog itself, `focus-lost` has judged what became of the focus.
      else if (dialog && !result.keepsFocus) {
        yield fail(subject, {
          summary: `Escape closes ${name}, and the focus does not go back to the page.`,
          rule: { severity: 'medium', wcag: ['2.4.3'] },
        });
      }
    }
  },
});
