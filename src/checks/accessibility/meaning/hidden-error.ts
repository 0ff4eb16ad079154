import { uniqueBy } from '../../../core/collections.js';
import { quote } from '../../../core/text.js';
import { bordersOf } from '../../../facts/colours.js';
import {
  fieldsIn,
  fieldsOf,
  formAround,
  groupAround,
  isExposed,
  isPerceived,
  referencesOf,
} from '../../../facts/fields.js';
import { toneOfColour } from '../../../facts/messages.js';
import { labelOf, textOf } from '../../../facts/names.js';
import type { Page, PageNode } from '../../../facts/page.js';
import { readableRunsIn } from '../../../facts/passages.js';
import { isChoice, isControl, isDisabled } from '../../../facts/roles.js';
import { isColourful } from '../../../facts/weight.js';
import { ariaHiddenAround } from '../../around.js';
import { defineCheck, type Failure, fail } from '../../check.js';
import { fieldErrorsOf, isErrorText } from './field-errors.js';

const MARKED_INVALID = /(^|[-_ ])(errors?|invalid|danger)($|[-_ ])/;
/** A field's own wrapper, which holds its label and its message. */
const WRAPPER_LEVELS = 3;

const descriptionsOf = (el: PageNode) => referencesOf(el, 'aria-describedby', 'aria-errormessage');

/** On show, but kept from screen readers. */
function* unspokenErrorsOf(page: Page): Generator<Failure> {
  for (const { node, text, tiedTo } of fieldErrorsOf(page)) {
    if (!ariaHiddenAround(node) || tiedTo.length > 0 || fieldsIn(formAround(node) ?? node).length === 0)
      continue;
    yield fail(node, { summary: `${quote(text)} is on show, but aria-hidden keeps it from screen readers.` });
  }
}

/** Spoken, but not on show. An empty form may well have its messages ready. */
function* unshownErrorsOf(page: Page): Generator<Failure> {
  const describing = page.elements.filter(
    (el) => el.attrs['aria-describedby'] && isControl(el) && isPerceived(el),
  );
  const pairs = describing.flatMap((control) =>
    referencesOf(control, 'aria-describedby').map((error) => ({ control, error })),
  );
  for (const { control, error } of uniqueBy(pairs, ({ error }) => error)) {
    if (isExposed(error) || !isErrorText(error)) continue;
    const own = fieldsIn(control);
    const fields = own.length > 0 ? own : fieldsIn(formAround(control) ?? control);
    if (!fields.some((field) => !isChoice(field) && field.tag !== 'select' && field.value)) continue;
    yield fail(control, {
      summary: `Screen readers are told ${quote(textOf(error))} here, but that message is not on show.`,
    });
  }
}

function hasRedBorder(field: PageNode): boolean {
  const border = bordersOf(field).bottom;
  return border !== undefined && isColourful(border) && toneOfColour(border) === 'error';
}

/** Red is not the colour of the form itself, since other fields of the same kind go without. */
const standsOutInRed = (field: PageNode): boolean =>
  !isChoice(field) &&
  fieldsIn(formAround(field) ?? field).some(
    (other) => other.tag === field.tag && !isChoice(other) && !hasRedBorder(other),
  );

function isMarkedInvalid(field: PageNode): boolean {
  if (!hasRedBorder(field) || field.flags.includes('focused')) return false;
  return (
    field.attrs['aria-invalid'] === 'true' ||
    standsOutInRed(field) ||
    [field, field.parent, field.parent?.parent].some((el) => MARKED_INVALID.test(el?.attrs.class ?? ''))
  );
}

/** A message in words that uxray does not know still follows its field, or is tied to it. */
function hasWordsAfter(field: PageNode): boolean {
  let wrapper = field;
  for (
    let level = 0;
    level < WRAPPER_LEVELS && wrapper.parent && fieldsIn(wrapper.parent).length === 1;
    level++
  )
    wrapper = wrapper.parent;
  const next = field.parent?.children.find((node) => node.box && node.index > field.last && textOf(node));
  return (
    readableRunsIn(wrapper).some(({ node }) => node.index > field.last) ||
    (next !== undefined && next.tag !== 'label')
  );
}

/** Red, and nothing says why. */
function* wordlessErrorsOf(page: Page): Generator<Failure> {
  const explained = new Set(fieldErrorsOf(page).flatMap(({ node }) => formAround(node) ?? []));
  for (const field of fieldsOf(page)) {
    if (!isMarkedInvalid(field) || isDisabled(field) || explained.has(formAround(field) ?? field)) continue;
    if ([field, groupAround(field) ?? field].flatMap(descriptionsOf).some(textOf) || hasWordsAfter(field))
      continue;
    yield fail(groupAround(field) ?? field, {
      summary: `The border of ${labelOf(field)} is red, and no message says what is wrong.`,
      rule: {
        // A class alone may be a style, or have its message somewhere else.
        severity: field.attrs['aria-invalid'] === 'true' ? 'medium' : 'low',
        wcag: field.style['background-image'] === 'none' ? ['3.3.1', '1.4.1'] : ['3.3.1'],
      },
    });
  }
}

export const hiddenError = defineCheck({
  id: 'hidden-error',
  title: 'A field’s error is not put in words that everyone gets',
  category: 'accessibility',
  severity: 'medium',
  wcag: ['3.3.1', '1.4.1'],
  why: 'Some people cannot tell that the field is wrong, or why.',
  fix: 'Show the error as text at the field, and refer to it with aria-describedby only while it shows.',
  needs: ['page'],

  *run({ page }) {
    if (fieldsOf(page).length === 0) return;
    for (const failure of [...unspokenErrorsOf(page), ...unshownErrorsOf(page)])
      yield { ...failure, rule: { wcag: ['3.3.1'] } };
    yield* wordlessErrorsOf(page);
  },
});
