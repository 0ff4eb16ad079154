import { plural } from '../../core/text.js';
import { intentOf } from '../../facts/actions.js';
import { formAround } from '../../facts/fields.js';
import { labelOf, nameOf } from '../../facts/names.js';
import type { Page, PageNode } from '../../facts/page.js';
import { holdsPassword, takesText } from '../../facts/targets/controls.js';
import { visibleElementsOf } from '../../facts/visibility.js';
import { defineCheck, fail, INAPPLICABLE } from '../check.js';
import { locatorOfForm } from '../groups.js';
import { failedCallsOf, isActivation, targetOf } from './acts.js';
import { isError, newMessagesOf, newRunsOf, tellsOfTrouble } from './news.js';

/** It is good practice to ask for these afresh. */
const ONE_TIME = /\b(cvc|cvv|csc|cc-number|card.?number|captcha|otp|pin|code|token)\b/i;

const keyOf = (field: PageNode): string => field.attrs.name ?? (nameOf(field) || field.attrs.id || '');

const isWorthKeeping = (field: PageNode): boolean =>
  Boolean(field.value?.trim()) &&
  !holdsPassword(field) &&
  !ONE_TIME.test(`${keyOf(field)} ${nameOf(field)} ${field.attrs.autocomplete}`);

const fieldsOf = (page: Page): PageNode[] => visibleElementsOf(page).filter(takesText);

export const inputLost = defineCheck({
  id: 'input-lost',
  title: 'A form forgets what was typed when it fails',
  category: 'flow',
  severity: 'high',
  why: 'People have to type it all again for one mistake, which may not even be theirs.',
  fix: 'Keep the values in the fields when the form is refused, and clear them only after it succeeds.',
  needs: ['before', 'page', 'interaction'],

  *run({ before, page, interaction, step }) {
    const target = targetOf(before, step);
    if (!isActivation(step) || target?.attrs.href || (target && intentOf(target) === 'dismissive'))
      return yield INAPPLICABLE;
    const errors = newMessagesOf(before, page).filter(isError);
    const hasFailedToSend = failedCallsOf(interaction).some(({ method }) => method !== 'GET');
    if (errors.length === 0 && !hasFailedToSend) return yield INAPPLICABLE;

    // A message that could not be sent may have moved from its field into the conversation.
    const shown = newRunsOf(before, page).flatMap(({ text }) => (tellsOfTrouble(text) ? [] : text.trim()));
    const fields = fieldsOf(page);
    const lost = fieldsOf(before)
      .filter((field) => isWorthKeeping(field) && !shown.includes(field.value?.trim() ?? ''))
      .flatMap((field) => {
        const same = fields.filter((other) => keyOf(other) === keyOf(field));
        return same.every(({ value }) => !value) ? same.slice(0, 1) : [];
      });
    const [first] = lost;
    if (!first) return;
    const others = lost.length > 1 ? ` and ${plural(lost.length - 1, 'other field')}` : '';
    yield fail(first, {
      summary: `The error emptied ${labelOf(first)}${others}.`,
      groupLocator: formAround(first) && locatorOfForm(first),
      measured: { fields: lost.length },
      magnitude: lost.length,
    });
  },
});
