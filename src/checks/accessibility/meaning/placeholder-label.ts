import { quote } from '../../../core/text.js';
import { fieldsIn, fieldsOf, formAround, isLabelled } from '../../../facts/fields.js';
import { closest, type PageNode } from '../../../facts/page.js';
import { isDisabled, roleOf } from '../../../facts/roles.js';
import { defineCheck, fail } from '../../check.js';
import { locatorOfForm } from '../../groups.js';

/** The only field of a form, such as a search box, is explained by its button or icon when the placeholder has gone. */
function standsAlone(field: PageNode): boolean {
  const form =
    formAround(field) ?? closest(field.parent, (el) => roleOf(el) === 'search') ?? field.parent?.parent;
  return roleOf(field) === 'searchbox' || (form !== undefined && fieldsIn(form).length === 1);
}

export const placeholderLabel = defineCheck({
  id: 'placeholder-label',
  title: 'A placeholder is a field’s only label',
  category: 'accessibility',
  severity: 'medium',
  wcag: ['3.3.2', '4.1.2'],
  why: 'It goes as soon as something is typed, and not every screen reader takes it for the field’s name.',
  fix: 'Add a <label> that stays on show. For a lone search box, aria-label is enough.',
  needs: ['page'],
  yieldsTo: ['untied-label'],

  *run({ page }) {
    for (const field of fieldsOf(page)) {
      const placeholder = field.attrs.placeholder?.trim();
      if (!placeholder || isLabelled(field) || isDisabled(field)) continue;
      yield fail(field, {
        summary: `Nothing but the placeholder ${quote(placeholder, 40)} names the field.`,
        locator: locatorOfForm(field),
        rule: standsAlone(field) ? { severity: 'low', wcag: ['4.1.2'] } : undefined,
      });
    }
  },
});
