import { quote } from '../../../core/text.js';
import { isExposed } from '../../../facts/fields.js';
import { labelOf } from '../../../facts/names.js';
import { defineCheck, fail } from '../../check.js';
import { fieldErrorsOf } from './field-errors.js';

export const untiedError = defineCheck({
  id: 'untied-error',
  title: 'An error message is not tied to its field',
  category: 'accessibility',
  severity: 'medium',
  wcag: ['1.3.1'],
  why: 'Someone who goes back to the field with a screen reader does not hear what is wrong with it.',
  fix: 'Put the message’s id in the field’s aria-describedby, and set aria-invalid="true" on the field.',
  needs: ['page'],
  yieldsTo: ['unclear-error'],

  *run({ page }) {
    for (const { node, text, tiedTo, beside } of fieldErrorsOf(page)) {
      if (!beside || tiedTo.length > 0 || !isExposed(node)) continue;
      yield fail(node, {
        summary: `${quote(text)} stands at ${labelOf(beside)}, which does not refer to it.`,
      });
    }
  },
});
