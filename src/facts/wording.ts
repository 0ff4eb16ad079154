// An element's words as authored: hidden ones count and styles do not, so every viewport reads the same.
import { memoise } from '../core/collections.js';
import { collapseSpace } from '../core/text.js';
import { countBefore, nearest } from './dom.js';
import { computeName, OPAQUE_TAGS, standInFor } from './names.js';
import { isElement, isText, type Page, type PageNode } from './page.js';
import { isHeading } from './roles.js';

/** Enough to tell two paragraphs apart, and a bound on the work for each element. */
const MAX_READ_LENGTH = 200;

/** Clocks and masked parts change by nature. */
const silencerOf = nearest(
  (el) => OPAQUE_TAGS.has(el.tag) || el.tag === 'time' || el.flags.includes('masked'),
);

export function wordsOf(node: PageNode): string {
  const words = isText(node) ? (node.source ?? node.text) : isElement(node) && standInFor(node);
  return words ? collapseSpace(words.slice(0, 10 * MAX_READ_LENGTH).replace(/\p{Private_Use}/gu, '')) : '';
}

/** The pieces of text of a page, and the elements that stand for one, such as an image with `alt`. */
export const runsOf = memoise((page: Page): PageNode[] =>
  page.nodes.filter((node) => node.tag !== 'svg' && wordsOf(node) && !silencerOf(node)),
);

export const authoredTextNodesOf = memoise((page: Page): PageNode[] => runsOf(page).filter(isText));
export const headingsOf = memoise((page: Page): PageNode[] => page.elements.filter(isHeading));

/** The first pieces of text inside an element. */
export function piecesIn(el: PageNode, limit: number): { node: PageNode; words: string }[] {
  const runs = runsOf(el.page);
  const start = countBefore(runs, el.index + 1);
  const end = Math.min(start + limit, countBefore(runs, el.last + 1));
  return runs.slice(start, end).map((node) => ({ node, words: wordsOf(node) }));
}

/** Pieces are always set apart, since white space between tags comes and goes with minifiers. */
export const authoredTextOf = memoise((el: PageNode): string => {
  const runs = runsOf(el.page);
  let text = '';
  let readUpTo = el.index;
  for (let place = countBefore(runs, el.index + 1); text.length < MAX_READ_LENGTH; place++) {
    const run = runs[place];
    if (!run || run.index > el.last) break;
    if (run.index <= readUpTo || run.root !== el.root) continue;
    text += ` ${wordsOf(run)}`;
    readUpTo = run.last;
  }
  return text.replace(/ (?=[.,:;!?)]+( |$))/g, '').trim();
});

export const authoredNameOf = memoise((el: PageNode): string => computeName(el, authoredTextOf));

export const hasOwnText = memoise((el: PageNode): boolean =>
  el.children.some((child) => isText(child) && child.text?.trim()),
);
