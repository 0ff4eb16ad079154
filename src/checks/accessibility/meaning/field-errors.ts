// The error messages of a page's forms, and the fields that each is about.
import { groupBy, memoise, uniqueBy } from '../../../core/collections.js';
import { type Box, gapsBetween } from '../../../core/geometry.js';
import { textColourOf } from '../../../facts/colours.js';
import { firstInside, nearest } from '../../../facts/dom.js';
import {
  fieldBeside,
  fieldsIn,
  fieldsOf,
  formAround,
  groupAround,
  labelsOf,
  referencesOf,
} from '../../../facts/fields.js';
import { targetOf } from '../../../facts/labels.js';
import { toneOfColour, toneOfWords } from '../../../facts/messages.js';
import { nameOf, textOf } from '../../../facts/names.js';
import type { Page, PageNode } from '../../../facts/page.js';
import { shownTextOf } from '../../../facts/passages.js';
import { wordRunsOf } from '../../../facts/text.js';
import { isVisible } from '../../../facts/visibility.js';
import { isColourful } from '../../../facts/weight.js';
import { countWords } from '../../../facts/words/lexicon.js';
import { DEMANDING } from '../../../facts/words/meaning.js';
import { controlAround, headingAround } from '../../around.js';

export interface FieldError {
  node: PageNode;
  text: string;
  /** The fields whose label or description holds it. */
  tiedTo: PageNode[];
  /** The field that it stands at, in the source and on the screen. */
  beside: PageNode | undefined;
}

const MAX_WORDS = 40;
const MAX_GAP_PX = 40;
const LEVELS_APART = 2;
const ERROR_NAME = /(^|[-_ ])(errors?|invalid)($|[-_ A-Z])|[a-z]Error/;
/** "Fields marked * are required" is an instruction, although it is often red. */
const MARKS_REQUIRED = /[*∗]|^\W*required\W*$/i;

const isNamedError = ({ attrs }: PageNode): boolean =>
  ERROR_NAME.test(`${attrs.id ?? ''} ${attrs.class ?? ''}`);
const namedAround = nearest(isNamedError);
const labelAround = nearest(({ tag }) => tag === 'label' || tag === 'legend');

function isRed(node: PageNode): boolean {
  const colour = textColourOf(node);
  return isColourful(colour) && toneOfColour(colour) === 'error';
}

/** By its words, together with its name or its colour. It need not be on show. */
export function isErrorText(el: PageNode): boolean {
  const isNamed = isNamedError(el);
  if (!isNamed && !isRed(el)) return false;
  const text = textOf(el);
  if (countWords(text) > MAX_WORDS || (!isNamed && MARKS_REQUIRED.test(text))) return false;
  return toneOfWords(text) === 'error' || DEMANDING.has(text);
}

export const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}']+/gu) ?? [];

/** A field's name without asides such as "(required)", and without an error that its label holds. */
export const bareNameOf = (field: PageNode, error = ''): string =>
  wordsOf(
    nameOf(field)
      .replace(error, ' ')
      .replace(/\(.*?\)/g, ' '),
  ).join(' ');

function gapBetween(one: Box | undefined, other: Box | undefined): number {
  if (!one || !other) return Number.POSITIVE_INFINITY;
  const { x, y } = gapsBetween(one, other);
  return Math.max(x, y);
}

/** A message follows its field, or stands between the field and its label. */
function fieldAt(node: PageNode): PageNode | undefined {
  const [before, after] = (['before', 'after'] as const).map((side) => fieldBeside(node, side, LEVELS_APART));
  const followsLabel = after && labelsOf(after).some(({ index }) => index < node.index);
  const field = followsLabel ? after : before;
  return field && formAround(field) === formAround(node) && gapBetween(field.box, node.box) <= MAX_GAP_PX
    ? field
    : undefined;
}

/** Each element that names or describes a field or its group, with those fields. */
const describedBy = memoise((page: Page) =>
  groupBy(
    fieldsOf(page).flatMap((field) =>
      [field, groupAround(field) ?? field]
        .flatMap((el) => referencesOf(el, 'aria-describedby', 'aria-errormessage', 'aria-labelledby'))
        .map((by) => ({ field, by })),
    ),
    ({ by }) => by,
  ),
);
const describerAround = nearest((el) => describedBy(el.page).has(el));

function fieldsTiedTo(text: PageNode): PageNode[] {
  const [describer, label] = [describerAround(text), labelAround(text)];
  const described = (describer && describedBy(text.page).get(describer)) ?? [];
  const labelled = label?.tag === 'legend' ? fieldsIn(label.parent ?? label) : label && targetOf(label);
  return described.map(({ field }) => field).concat(labelled ?? []);
}

/** Those that are on show, in a form or tied to a field. */
export const fieldErrorsOf = memoise((page: Page): FieldError[] => {
  const fields = fieldsOf(page);
  if (fields.length === 0) return [];
  const candidates = wordRunsOf(page)
    .filter(({ node }) => (formAround(node) ?? describerAround(node)) && isVisible(node))
    .filter(({ node }) => !controlAround(node) && !headingAround(node))
    .map(({ node: text, element }) => {
      const named = namedAround(element);
      // A class such as "has-error" may be on the wrapper of the whole field.
      return { text, node: named && !firstInside(fields, named) ? named : element };
    });
  return uniqueBy(candidates, ({ node }) => node)
    .filter(
      ({ node }) =>
        !firstInside(fields, node) && (isNamedError(node) || labelAround(node) !== node) && isErrorText(node),
    )
    .map(({ node, text }) => ({
      node,
      text: shownTextOf(node),
      tiedTo: fieldsTiedTo(text),
      beside: fieldAt(node),
    }));
});
