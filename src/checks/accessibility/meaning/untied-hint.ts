import { quote } from '../../../core/text.js';
import {
  fieldsIn,
  fieldsOf,
  groupAround,
  isPerceived,
  labelsOf,
  referencesOf,
} from '../../../facts/fields.js';
import { labelOf, textOf } from '../../../facts/names.js';
import { areNested, closest, isPageRoot, type PageNode } from '../../../facts/page.js';
import { isReadable } from '../../../facts/text.js';
import { controlAround } from '../../around.js';
import { defineCheck, fail } from '../../check.js';
import { locatorOfForm } from '../../groups.js';
import { isErrorText } from './field-errors.js';

const HINT_CLASS = /(^|[-_ ])(hint|help(er)?-(text|block)|form-text|field-description)( |$)/;

/** The one field that shares a wrapper with a hint. */
function fieldOf(hint: PageNode): PageNode | undefined {
  const wrapper = closest(hint.parent, (el) => fieldsIn(el).length > 0);
  const isNear = wrapper && !isPageRoot(wrapper) && [hint.parent, hint.parent?.parent].includes(wrapper);
  const [field, other] = isNear ? fieldsIn(wrapper) : [];
  return other ? undefined : field;
}

/** What a screen reader says on reaching a field. */
const spokenWith = (field: PageNode): PageNode[] =>
  [field, groupAround(field) ?? field]
    .flatMap((el) => referencesOf(el, 'aria-describedby', 'aria-labelledby', 'aria-details'))
    .concat(labelsOf(field));

export const untiedHint = defineCheck({
  id: 'untied-hint',
  title: 'A hint is not tied to its field',
  category: 'accessibility',
  severity: 'low',
  wcag: ['1.3.1'],
  why: 'Someone who goes from field to field with a screen reader never hears it.',
  fix: 'Put the hint’s id in the field’s aria-describedby.',
  needs: ['page'],

  *run({ page }) {
    if (fieldsOf(page).length === 0) return;
    for (const hint of page.elements) {
      if (!HINT_CLASS.test(hint.attrs.class ?? '') || !isPerceived(hint) || controlAround(hint)) continue;
      const [field, text] = [fieldOf(hint), textOf(hint)];
      if (!field || fieldsIn(hint).length > 0 || !isReadable(text) || isErrorText(hint)) continue;
      if (field.attrs['aria-description'] || spokenWith(field).some((el) => areNested(el, hint))) continue;
      yield fail(hint, {
        summary: `${quote(text)} stands at ${labelOf(field)}, which does not refer to it.`,
        locator: locatorOfForm(field),
      });
    }
  },
});
