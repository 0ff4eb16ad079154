import { groupBy } from '../../../core/collections.js';
import { quote } from '../../../core/text.js';
import { bordersOf } from '../../../facts/colours.js';
import { nearest } from '../../../facts/dom.js';
import {
  fieldsIn,
  fieldsOf,
  formAround,
  groupAround,
  isExposed,
  isLabelled,
  labelsOf,
  referencesOf,
} from '../../../facts/fields.js';
import { targetOf } from '../../../facts/labels.js';
import { nameOf } from '../../../facts/names.js';
import { childElementsOf, closest, isInside, type PageNode } from '../../../facts/page.js';
import { runsBetween } from '../../../facts/passages.js';
import { isChoice, roleOf } from '../../../facts/roles.js';
import { labelAround } from '../../../facts/targets/controls.js';
import { isVisible } from '../../../facts/visibility.js';
import { countWords } from '../../../facts/words/lexicon.js';
import { cellAround, controlAround, headingAround } from '../../around.js';
import { defineCheck, fail, type Result } from '../../check.js';

/** Longer labels, such as "Send it by post", may do without their question. */
const MAX_ANSWER_WORDS = 2;

/** How far back in the source a question may stand. */
const MAX_PROMPT_NODES = 15;

const namedGroupAround = nearest((el) => groupAround(el) === el && nameOf(el) !== '');

/** Radio buttons, or checkboxes, that answer one question and that nothing names as a set. */
function unnamedSetsOf(fields: PageNode[]): [PageNode, ...PageNode[]][] {
  const loose = fields.filter(
    (field) =>
      isChoice(field) &&
      isLabelled(field) &&
      !namedGroupAround(field) &&
      // The headers of a table, or a description, say what the choice is about.
      !cellAround(field) &&
      referencesOf(field, 'aria-describedby', 'aria-labelledby').length <
        (field.attrs['aria-labelledby'] ? 2 : 1),
  );
  const questionOf = (field: PageNode) => {
    const group = groupAround(field);
    return group ? `${group.index}` : field.attrs.name && `${formAround(field)?.index} ${field.attrs.name}`;
  };
  return [...groupBy(loose, questionOf)]
    .filter(([question, set]) => question && set.length > 1)
    .map(([, set]) => set);
}

/** Whether text that is neither a heading nor another field's label comes just before a set and its first label. */
function followsPrompt(first: PageNode): boolean {
  const start = Math.min(first.index, ...labelsOf(first).map(({ index }) => index));
  const prompt = runsBetween(first.page, start - MAX_PROMPT_NODES, start).at(-1)?.node;
  const label = prompt && labelAround(prompt);
  return (
    prompt !== undefined && !headingAround(prompt) && !controlAround(prompt) && !(label && targetOf(label))
  );
}

function reportSet(set: [PageNode, ...PageNode[]]): Result {
  const [first] = set;
  const group = groupAround(first);
  const holder = group ?? closest(first, (el) => isInside(set.at(-1) ?? first, el));
  const kind = roleOf(first) === 'radio' ? 'radio buttons' : 'checkboxes';
  const needsQuestion =
    set.every((field) => countWords(nameOf(field)) <= MAX_ANSWER_WORDS) &&
    (group !== undefined || followsPrompt(first));
  return fail(group ?? (holder && fieldsIn(holder).length === set.length ? holder : first), {
    summary: `${set.length} ${kind}, from ${quote(nameOf(first), 40)} on, are ${group ? 'in a group that has no name' : 'not in a group'}.`,
    measured: { fields: set.length },
    rule: needsQuestion ? undefined : { severity: 'low' },
  });
}

/** A fieldset without a frame or a legend is only a wrapper, as for disabling its fields together. */
function faultOf(fieldset: PageNode): string | undefined {
  const legend = childElementsOf(fieldset).find(({ tag }) => tag === 'legend');
  if (legend) return 'The fieldset’s legend is empty.';
  const isFramed = Object.keys(bordersOf(fieldset)).length === 4;
  return isFramed && fieldsIn(fieldset).length !== 1
    ? 'The fieldset is drawn as a group and has no legend.'
    : undefined;
}

export const unnamedGroup = defineCheck({
  id: 'unnamed-group',
  title: 'A group of fields has no legend',
  category: 'accessibility',
  severity: 'medium',
  wcag: ['1.3.1'],
  why: 'A screen reader says each answer, such as "Yes", without the question that it answers.',
  fix: 'Put the fields in a <fieldset> whose <legend> is the question, or in a role="group" with aria-labelledby.',
  needs: ['page'],

  *run({ page }) {
    const sets = unnamedSetsOf(fieldsOf(page));
    yield* sets.map(reportSet);

    const reported = new Set(sets.map(([first]) => groupAround(first)));
    for (const el of page.elements) {
      if (el.tag !== 'fieldset' || roleOf(el) !== 'group' || reported.has(el)) continue;
      const summary = isExposed(el) && isVisible(el) && !nameOf(el) && faultOf(el);
      if (summary) yield fail(el, { summary, rule: { severity: 'low' } });
    }
  },
});
