// What tells apart elements that would otherwise have one locator.
import { groupBy } from '../core/collections.js';
import { digestOf } from '../core/fingerprint.js';
import { actionOf, classPart, contentPart, hrefPart, keyPart, quoted, saying } from './descriptor.js';
import { nearest } from './dom.js';
import { lastingText, semanticClassesOf } from './lasting.js';
import { isInside, type PageNode } from './page.js';
import { headingBefore, leadingTextOf, textBeside } from './prose.js';
import { isWrapper, repeatItemOf, sizeOf } from './repeats.js';
import { isControl, isLandmark, roleOf } from './roles.js';

/** The words to add to a locator, or nothing. */
export type Qualifier = (el: PageNode) => string;

const DIGEST_DIGITS = 4;

const landmarkAround = nearest(isLandmark);
const partAround = nearest((el) => !['div', 'span'].includes(el.tag) || semanticClassesOf(el).length > 0);
const keyedAround = nearest((el) => keyPart(el) !== '');

const prefixed = (word: string, part: string): string => part && ` ${word} ${part.trim()}`;

const under: Qualifier = (el) =>
  prefixed('under', saying(headingBefore(el, (el.parent && landmarkAround(el.parent)) ?? el.root)));

/** Neighbouring text labels a small thing. Beside a container it is chance. */
const near: Qualifier = (el) => {
  const text = isControl(el) || (sizeOf(el) <= 1 && !isWrapper(el)) ? textBeside(el) : '';
  return lastingText(text) === lastingText(leadingTextOf(el)) ? '' : prefixed('near', saying(text));
};

const insideKeyed: Qualifier = ({ parent }) => {
  const holder = parent && keyedAround(parent);
  return holder ? prefixed('in', keyPart(holder)) : '';
};

const insidePart: Qualifier = (el) => {
  const part = el.parent && partAround(el.parent);
  const item = repeatItemOf(el);
  if (!part || part.tag === 'body' || (item && !isInside(part, item))) return '';
  return prefixed(
    'in',
    (roleOf(part) ?? part.tag) + (semanticClassesOf(part)[0] ? `.${semanticClassesOf(part)[0]}` : ''),
  );
};

/** With its digits, and with a digest where two texts differ only after the cut. */
const exactText: Qualifier = (el) => {
  const text = leadingTextOf(el);
  if (!text) return '';
  const isCut = quoted(text).endsWith('…"');
  return prefixed('reading', isCut ? digestOf(text, DIGEST_DIGITS) : quoted(text));
};

const withClass: Qualifier = (el) => prefixed('with', classPart(el));

/** An element's own traits come first: no neighbour can change them. */
export const QUALIFIERS: Qualifier[] = [
  (el) => prefixed('with', keyPart(el)),
  (el) => (isLandmark(el) || !keyPart(el) ? '' : prefixed('with', contentPart(el))),
  (el) => prefixed('with', hrefPart(el)),
  under,
  withClass,
  near,
  insideKeyed,
  insidePart,
  exactText,
];

/** For the items of a repeat as a whole, given the first. */
export const QUALIFIERS_OF_REPEATS: Qualifier[] = [insideKeyed, under, insidePart];

/** Inside an item, text is data and would set each item apart, except on a button or a field. */
export const QUALIFIERS_IN_REPEATS: Qualifier[] = [
  (el) => (isControl(el) && roleOf(el) !== 'link' ? prefixed('reading', saying(actionOf(el))) : ''),
  withClass,
  insidePart,
];

/**
 * An ending for each rival, no two alike. The first gets none, and each qualifier is added only where it
 * sets a rival apart from the first of those that it still resembles. So later rivals never change earlier ones.
 */
export function endingsFor<T extends { el: PageNode }>(rivals: T[], qualifiers: Qualifier[]): Map<T, string> {
  const endings = new Map<T, string>();
  const settle = (group: T[], ending: string, [qualify, ...rest]: Qualifier[]) => {
    const [first] = group;
    if (first && qualify && group.length > 1) {
      const plain = qualify(first.el);
      const byWords = groupBy(group, ({ el }) => (qualify(el) === plain ? '' : qualify(el)));
      for (const [words, alike] of byWords) settle(alike, ending + words, rest);
    } else for (const rival of group) endings.set(rival, ending);
  };
  settle(rivals, '', qualifiers);

  for (const [ending, alike] of groupBy(rivals, (rival) => endings.get(rival))) {
    for (const [place, rival] of alike.entries())
      if (place > 0) endings.set(rival, `${ending} (${place + 1})`);
  }
  return endings;
}
