import { labelOf } from '../../facts/names.js';
import { modalOf, overlaysAround } from '../../facts/overlays.js';
import { isInside } from '../../facts/page.js';
import { focusedOf } from '../../facts/targets/controls.js';
import { defineCheck, fail, INAPPLICABLE } from '../check.js';
import { isActivation, usableControlsOf } from './acts.js';

export const focusNotInDialog = defineCheck({
  id: 'focus-not-in-dialog',
  title: 'A dialog opens without taking the focus',
  category: 'accessibility',
  severity: 'high',
  wcag: ['2.4.3'],
  why: 'The keyboard stays on the page behind it, and a screen reader does not say that it has opened.',
  fix: 'Open a <dialog> with showModal(), or move the focus into the dialog as it opens.',
  needs: ['before', 'page', 'interaction'],

  *run({ before, page, interaction, step }) {
    const dialog = modalOf(page)?.node;
    if (!isActivation(step) || interaction.navigation === 'document' || !dialog || modalOf(before))
      return yield INAPPLICABLE;
    // A veil that only says "Please wait" has nothing to focus.
    if (!usableControlsOf(page).some((control) => isInside(control, dialog))) return yield INAPPLICABLE;
    const focused = focusedOf(page);
    const hasMoved = focused && focused.index !== interaction.focused?.after;
    // Libraries focus a wrapper of the dialog, or a list that it has opened elsewhere in the markup.
    const isNear = hasMoved && (isInside(dialog, focused) || overlaysAround(focused).length > 0);
    if (isNear || (focused && isInside(focused, dialog))) return;
    yield fail(dialog, {
      summary: `The dialog opened, and the focus ${focused ? `stayed on ${labelOf(focused)}` : 'stayed'} behind it.`,
    });
  },
});
