// One step of a locator: what an element is, said without reference to its neighbours.
import { memoise } from '../core/collections.js';
import { truncate } from '../core/text.js';
import { columnHeaderOf, firstHeaderOf } from './columns.js';
import { nearest } from './dom.js';
import { fileOf, iconOf } from './icons.js';
import { lastingHref, lastingIdOf, lastingKey, lastingText, semanticClassesOf, testIdOf } from './lasting.js';
import { isElement, isFrame, isInside, type PageNode } from './page.js';
import { leadingTextOf } from './prose.js';
import { componentClassOf, type Repeat, repeatItemOf, repeatOf, sizeOf } from './repeats.js';
import {
  inputTypeOf,
  isCell,
  isChoice,
  isControl,
  isField,
  isLandmark,
  isTable,
  roleOf,
  wordSet,
} from './roles.js';
import { authoredNameOf, authoredTextOf, piecesIn } from './wording.js';

const MAX_WORDS_LENGTH = 40;
const MAX_CLASSES = 2;
/** How much of an item is searched for the data that its controls' names repeat. */
const MAX_ECHO_PIECES = 20;
/** A link of more words than this is a title, even when it starts with a verb. */
const MAX_ACTION_LINK_WORDS = 3;
const NAMED_TAGS = wordSet('button fieldset form iframe input output select textarea');
const ACTIONS =
  wordSet(`accept add approve archive buy cancel clear close collapse copy decline decrease delete details
  disable dismiss download duplicate edit enable expand export follow hide increase learn like manage more move next
  open pause play previous print read reject remove rename reply reset restore retry save select send share show start
  stop submit undo update upload view`);

export const quoted = (text: string): string =>
  `"${truncate(text.replaceAll('"', "'").replaceAll('›', '>'), MAX_WORDS_LENGTH)}"`;

/** ` "Save"`, or nothing for no words. */
export const saying = (text: string): string => (text ? ` ${quoted(lastingText(text))}` : '');

const keyed = (key: string, value: string | undefined): string =>
  value ? `[${key}=${truncate(value.replace(/[\s›]+/g, ' '), MAX_WORDS_LENGTH)}]` : '';

const cellAround = nearest(isCell);

const kindOf = (el: PageNode): string => roleOf(el) ?? el.tag;
const testIdPart = (el: PageNode): string => keyed('testid', lastingKey(testIdOf(el)?.value ?? ''));
const idPart = (el: PageNode): string => (lastingIdOf(el) ? `#${lastingIdOf(el)}` : '');
const iconPart = (el: PageNode): string => keyed('icon', iconOf(el));
const filePart = (el: PageNode): string => keyed('file', fileOf(el));
const typePart = (el: PageNode): string =>
  inputTypeOf(el) === 'text' || isChoice(el) ? '' : keyed('type', inputTypeOf(el));
export const hrefPart = (el: PageNode): string => keyed('href', lastingHref(el.attrs.href ?? ''));

function formNamePart(el: PageNode): string {
  const name = NAMED_TAGS.has(el.tag) ? lastingKey(el.attrs.name ?? '') : '';
  return /\p{L}/u.test(name) ? keyed('name', name) : '';
}

/** Radio buttons, checkboxes and submit buttons share a name, and differ by value. */
function choicePart(el: PageNode): string {
  const sharesName = el.tag === 'button' || ['checkbox', 'radio', 'submit'].includes(inputTypeOf(el) ?? '');
  return sharesName ? keyed('value', lastingKey(el.attrs.value ?? '')) : '';
}

/** Sorted, and without `btn` beside `btn-close`. */
export function classPart(el: PageNode): string {
  const names = [...new Set(semanticClassesOf(el))];
  const specific = names.filter((name) => !names.some((other) => other.startsWith(`${name}-`)));
  return specific
    .sort()
    .slice(0, MAX_CLASSES)
    .map((name) => `.${name}`)
    .join('');
}

const firstClassPart = (el: PageNode): string =>
  semanticClassesOf(el)
    .slice(0, 1)
    .map((name) => `.${name}`)
    .join('');

/** The attributes by which an author names an element. */
export const keyPart = (el: PageNode): string =>
  testIdPart(el) || (formNamePart(el) && formNamePart(el) + choicePart(el)) || idPart(el);

/** What a visitor knows an element by. */
export function contentPart(el: PageNode): string {
  const isKnownByPicture = isControl(el) || sizeOf(el) <= 1;
  return saying(leadingTextOf(el)) || (isKnownByPicture ? iconPart(el) || filePart(el) : '') || hrefPart(el);
}

/** A control's name without the item's data: "Delete" of "Delete Alice", in the row that says "Alice". */
export const actionOf = memoise((el: PageNode): string => {
  const item = repeatItemOf(el);
  const name = authoredNameOf(el);
  const echoes = item ? piecesIn(item, MAX_ECHO_PIECES).filter(({ node }) => !isInside(node, el)) : [];
  const rest = echoes
    .map(({ words }) => words)
    .sort((a, b) => b.length - a.length)
    .reduce((text, words) => text.replace(` ${words} `, ' '), ` ${name} `);
  return lastingText(rest.trim() || name);
});

/** What an element might have in common with its counterparts in the other items. */
const traitsOf = (el: PageNode): string[] =>
  [testIdPart(el), iconPart(el), isControl(el) ? saying(actionOf(el)) + filePart(el) : ''].filter(Boolean);

const traitCountsOf = memoise(({ items }: Repeat): Map<string, number> => {
  const counts = new Map<string, number>();
  for (const item of items) {
    const traits = new Set(membersOf(item).flatMap(traitsOf));
    for (const trait of traits) counts.set(trait, (counts.get(trait) ?? 0) + 1);
  }
  return counts;
});

/** The elements whose innermost item is `item`. */
function membersOf(item: PageNode): PageNode[] {
  const members = [];
  for (let index = item.index; index <= item.last; index++) {
    const node = item.page.nodes[index];
    if (node && node !== item && repeatOf(node)) index = node.last;
    else if (node && isElement(node)) members.push(node);
  }
  return members;
}

/** Keeps what most items have. */
const ifConstant = (trait: string, repeat: Repeat): string =>
  trait && (traitCountsOf(repeat).get(trait) ?? 0) > repeat.items.length / 2 ? trait : '';

function actionPart(el: PageNode, repeat: Repeat): string {
  const action = actionOf(el);
  const words = action.split(' ');
  const [verb = ''] = words;
  const isLink = roleOf(el) === 'link';
  // A known verb needs no other items to prove that it is not data, so one row gives what fifty do.
  if (ACTIONS.has(verb.toLowerCase()) && (!isLink || words.length <= MAX_ACTION_LINK_WORDS))
    return saying(verb);
  if (isLink && (repeat.items.length === 1 || action.includes('#'))) return '';
  if (!action && iconOf(el)) return '';
  return ifConstant(saying(action) + filePart(el), repeat);
}

function controlPartInRepeat(el: PageNode, repeat: Repeat): string {
  const cell = cellAround(el);
  // Where no column header says that they are the same, fields are different questions.
  const isQuestion = isField(el) && !isChoice(el) && !(cell && columnHeaderOf(cell));
  const question = isQuestion ? idPart(el) || saying(actionOf(el)) : '';
  // The icons of a menu go with its words, and vary as they do.
  const icon = roleOf(el) === 'link' && authoredTextOf(el) ? ifConstant(iconPart(el), repeat) : iconPart(el);
  return formNamePart(el) || question || actionPart(el, repeat) || icon || classPart(el) + typePart(el);
}

function partInRepeat(el: PageNode, repeat: Repeat): string {
  const header = isCell(el) ? columnHeaderOf(el) : undefined;
  if (header) return saying(authoredTextOf(header)) || firstClassPart(el);
  const testId = ifConstant(testIdPart(el), repeat);
  if (testId || isControl(el)) return testId || controlPartInRepeat(el, repeat);
  return (authoredTextOf(el) ? '' : ifConstant(iconPart(el), repeat)) || firstClassPart(el);
}

function partOutsideRepeats(el: PageNode): string {
  if (el === el.root || el.tag === 'body' || el.tag === 'head') return '';
  // These hold so much that their first words would change too often.
  if (isLandmark(el)) return saying(authoredNameOf(el));
  // The name of a sortable header tells the present order.
  if (roleOf(el) === 'columnheader' && authoredTextOf(el)) return keyPart(el) || saying(authoredTextOf(el));
  if (isFrame(el)) return keyPart(el) || saying(authoredNameOf(el)) || filePart(el);
  if (isTable(el)) {
    const header = firstHeaderOf(el);
    return (
      keyPart(el) ||
      saying(authoredNameOf(el)) ||
      keyed('column', header && lastingText(authoredTextOf(header)))
    );
  }
  return keyPart(el) || contentPart(el) || classPart(el) + typePart(el);
}

/** `button "Save"`, `textbox[name=email]`, `link[icon=github]`. Inside a repeat, without the item's data. */
export const descriptorOf = memoise((el: PageNode): string => {
  const item = repeatItemOf(el);
  const repeat = item && repeatOf(item);
  return kindOf(el) + (repeat ? partInRepeat(el, repeat) : partOutsideRepeats(el));
});

/** A component's tag says what it is. Its content belongs to the steps that follow. */
export const hostDescriptorOf = (el: PageNode): string => el.tag + (repeatItemOf(el) ? '' : keyPart(el));

/** `row`, `listitem.nav-item`, `item.card`: the step that all items of a repeat share. */
export function repeatDescriptorOf({ kind, items }: Repeat): string {
  if (kind === 'row') return kind;
  const name = componentClassOf(items[0]);
  return name && items.every((item) => componentClassOf(item) === name) ? `${kind}.${name}` : kind;
}
