// Finds words where a person can read them, however the markup splits them.
import { memoise } from '../../core/collections.js';
import { matchAll } from '../match.js';
import { nameOf } from '../names.js';
import { closest, elementOf, isInside, isPseudo, type Page, type PageNode } from '../page.js';
import { isCovered } from '../paint.js';
import { isChoice, isControl, isField, roleOf } from '../roles.js';
import { textRunOf } from '../text.js';
import { isVisible, visibleElementsOf } from '../visibility.js';
import { hasRole } from './controls.js';
import { cssOf, likenessTo, patternOf, plainText, SEAM } from './words.js';

function edgeOf(node: PageNode): string {
  if (node.tag === '#text') return '';
  const isBlock = node.box && !isPseudo(node) && !/^(inline|contents|ruby)$/.test(node.style.display);
  return isBlock || node.tag === 'br' ? ' ' : SEAM;
}

function ownTextOf(node: PageNode): string {
  if (node.text?.trim() === '') return ' ';
  return node.text && node.tag !== '::marker' && textRunOf(node) && isVisible(node)
    ? plainText(node.text)
    : '';
}

/** All the visible text of a page as one string, and where each node starts and ends in it. */
const readingOf = memoise((page: Page) => {
  const [starts, ends]: [number[], number[]] = [[], []];
  let text = '';
  for (const node of page.nodes) {
    starts.push(text.length);
    text += edgeOf(node) + ownTextOf(node);
    for (let at: PageNode | undefined = node; at?.last === node.index; at = at.parent) {
      text += edgeOf(at);
      ends[at.index] = text.length;
    }
  }
  return { text, starts, ends };
});

/** What can be read of a node and all that it holds. */
export function readableTextOf({ page, index }: PageNode): string {
  const { text, starts, ends } = readingOf(page);
  return text.slice(starts[index], ends[index]);
}

/** What can be read after one node and before a later one. */
export function textBetween(first: PageNode, second: PageNode): string {
  const { text, starts, ends } = readingOf(first.page);
  return text.slice(ends[first.index], starts[second.index]);
}

/** For each place where the words can be read, the smallest node that holds them all. */
export function holdersOf(page: Page, words: string): PageNode[] {
  const { text, starts, ends } = readingOf(page);
  let first = 0;
  const holders = [...text.matchAll(patternOf(words))].flatMap((match) => {
    while ((starts[first + 1] ?? text.length) <= match.index) first += 1;
    return closest(page.nodes[first], (at) => (ends[at.index] ?? 0) >= match.index + match[0].length) ?? [];
  });
  return [...new Set(holders)];
}

export interface Expectation {
  target: string;
  role?: string;
  /** Fields that hold what the journey itself typed, which proves nothing unless a role asks for the field. */
  typedInto?: readonly PageNode[];
}

/** Where the page shows the target: as text, as a field's value, or as the whole name of a control or picture. */
export function findShown(page: Page, { target, role, typedInto = [] }: Expectation): PageNode | undefined {
  const css = cssOf(target);
  const likeness = likenessTo(target);
  const says = (el: PageNode) => {
    if (isField(el) && !isChoice(el) && likeness(el.value)) return true;
    const isNamed = role !== undefined || isControl(el) || roleOf(el) === 'img';
    const named = isNamed && likeness(nameOf(el), el.value ? undefined : el.attrs.placeholder);
    return named === 'exact' || named === 'loose';
  };
  const isEcho = (node: PageNode) =>
    role === undefined &&
    typedInto.some((field) => isInside(node, field) && !(node === field && likeness(nameOf(field))));
  const found =
    css === undefined
      ? [...holdersOf(page, target), ...visibleElementsOf(page).filter(says)].filter((node) => !isEcho(node))
      : matchAll(page, css).filter(isVisible);
  const shown = found.find((node) => (!role || closest(node, (at) => hasRole(at, role))) && !isCovered(node));
  return shown && elementOf(shown);
}
