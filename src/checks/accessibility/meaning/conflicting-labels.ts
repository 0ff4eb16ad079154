import { uniqueBy } from '../../../core/collections.js';
import { quote } from '../../../core/text.js';
import { countBefore } from '../../../facts/dom.js';
import { fieldsOf, isPerceived, labelsOf } from '../../../facts/fields.js';
import { textOf } from '../../../facts/names.js';
import { isInside } from '../../../facts/page.js';
import { isChoice } from '../../../facts/roles.js';
import { isReadable } from '../../../facts/text.js';
import { defineCheck, fail } from '../../check.js';
import { isErrorText } from './field-errors.js';

export const conflictingLabels = defineCheck({
  id: 'conflicting-labels',
  title: 'Two different labels are tied to one field',
  category: 'accessibility',
  severity: 'medium',
  wcag: ['1.3.1'],
  why: 'Some screen readers say both and others only one. Often the second was meant for a group or for another field.',
  fix: 'Keep one <label> for each field. Name a group with <legend>, and tie hints with aria-describedby.',
  needs: ['page'],

  *run({ page }) {
    const fields = fieldsOf(page);
    for (const [place, field] of fields.entries()) {
      if (labelsOf(field).length < 2 || field.attrs['aria-label'] || field.attrs['aria-labelledby']) continue;
      const shown = labelsOf(field).filter(
        (label) => isPerceived(label) && isReadable(textOf(label)) && !isErrorText(label),
      );
      const labels = uniqueBy(shown, (label) => textOf(label).toLowerCase());
      const [first, second] = labels;
      if (!first || !second || isInside(second, first)) continue;
      // A unit after a text box, or the state after a switch, adds to the label before it.
      const fieldsBefore = labels.map((label) => countBefore(fields, label.index));
      const isAstray = fieldsBefore.some((count) => count < place || count > place + 1);
      const areBothBefore = second.index < field.index && !isChoice(field);
      if (!isAstray && !areBothBefore) continue;
      yield fail(field, {
        summary: `Both ${quote(textOf(first), 40)} and ${quote(textOf(second), 40)} are its label.`,
        rule: isAstray ? undefined : { severity: 'low' },
      });
    }
  },
});
