import { groupBy } from '../../../core/collections.js';
import { quote } from '../../../core/text.js';
import { nearest } from '../../../facts/dom.js';
import { fieldsOf, formAround, groupAround, isLabelled, referencesOf } from '../../../facts/fields.js';
import { nameOf, textOf } from '../../../facts/names.js';
import type { PageNode } from '../../../facts/page.js';
import { isChoice, isDisabled, roleOf } from '../../../facts/roles.js';
import { defineCheck, fail } from '../../check.js';
import { headingBefore } from './reading.js';

const itemAround = nearest((el) => /^(cell|gridcell|listitem|region|tabpanel)$/.test(roleOf(el) ?? ''));

/** All that a screen reader can tell of a field and its place. Radio buttons and checkboxes go by their group. */
const identityOf = (field: PageNode): string =>
  JSON.stringify([
    nameOf(field).toLowerCase(),
    roleOf(field),
    field.attrs.placeholder,
    referencesOf(field, 'aria-describedby').map(textOf),
    [formAround, groupAround, itemAround, headingBefore].map((contextOf) => contextOf(field)?.index),
  ]);

export const repeatedLabel = defineCheck({
  id: 'repeated-label',
  title: 'Different fields of a form have the same label',
  category: 'accessibility',
  severity: 'medium',
  wcag: ['2.4.6'],
  why: 'People who hear the labels, or call fields by name, cannot tell which is which.',
  fix: 'Say in each label what sets it apart, or put each set of fields in a <fieldset> with a <legend>.',
  needs: ['page'],

  *run({ page }) {
    const fields = fieldsOf(page).filter(
      (field) =>
        formAround(field) && !isChoice(field) && isLabelled(field) && nameOf(field) && !isDisabled(field),
    );
    for (const twins of groupBy(fields, identityOf).values()) {
      const [, second] = twins;
      if (!second) continue;
      yield fail(second, {
        summary: `${twins.length} fields are called ${quote(nameOf(second), 40)}, with no legend or heading to tell them apart.`,
        measured: { fields: twins.length },
      });
    }
  },
});
