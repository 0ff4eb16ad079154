// Visible text as people read it: all the pieces of one block together.
import { groupBy, memoise } from '../core/collections.js';
import { collapseSpace } from '../core/text.js';
import { countBefore, nearest } from './dom.js';
import { isElement, type Page, type PageNode } from './page.js';
import { wordSet } from './roles.js';
import { isReadable, type TextRun, textRunsOf } from './text.js';
import { isMasked, isVisible } from './visibility.js';

export interface Passage {
  block: PageNode;
  runs: [TextRun, ...TextRun[]];
  /** As authored, before any `text-transform`. */
  text: string;
}

/** These draw the name of an icon as its picture. */
const ICON_FONT = /^[^,]*(icon|symbols)/i;
const CODE_FONT = /^[^,]*(mono|courier|consolas|menlo)|monospace$/i;
const CODE_TAGS = wordSet('code kbd pre samp tt var');

const blockAround = nearest(
  (node) => isElement(node) && node.box !== undefined && node.style.display !== 'inline',
);
const codeAround = nearest((node) => CODE_TAGS.has(node.tag) || node.attrs.role === 'code');

const shownRunsOf = memoise((page: Page) => {
  const runs = textRunsOf(page).filter(
    ({ node }) => node.tag !== '::marker' && !ICON_FONT.test(node.style['font-family']) && isVisible(node),
  );
  return { runs, nodes: runs.map(({ node }) => node) };
});

/** The visible text whose place in the page is from `first` to `last`. */
export function runsBetween(page: Page, first: number, last: number): TextRun[] {
  const { runs, nodes } = shownRunsOf(page);
  return runs.slice(countBefore(nodes, first), countBefore(nodes, last + 1));
}

export const runsIn = (el: PageNode): TextRun[] => runsBetween(el.page, el.index, el.last);

/** The runs inside an element that hold a letter or a digit. */
export const readableRunsIn = (el: PageNode): TextRun[] => runsIn(el).filter(({ text }) => isReadable(text));

/** Pieces from different elements are set apart, as their margins would. */
export function joinRuns(runs: readonly TextRun[]): string {
  const pieces = runs.map(
    ({ node, element, text }, place) =>
      (runs[place - 1]?.element === element ? '' : ' ') + (node.source ?? text),
  );
  return collapseSpace(pieces.join('').replace(/\p{Private_Use}/gu, ''));
}

/** What the eye reads in an element: no icon names, and nothing meant only for screen readers. */
export const shownTextOf = memoise((el: PageNode): string => joinRuns(runsIn(el)));

/** The text of each block inside an element. */
export const linesOf = (el: PageNode): string[] =>
  Array.from(groupBy(runsIn(el), ({ node }) => blockAround(node)).values(), joinRuns);

export const passagesOf = memoise((page: Page): Passage[] => {
  const runs = shownRunsOf(page).runs.filter(({ node }) => !isMasked(node));
  const byBlock = groupBy(runs, ({ node }) => blockAround(node) ?? node.root);
  return Array.from(byBlock, ([block, runs]) => ({ block, runs, text: joinRuns(runs) }));
});

/** Marked up as code, or set in a fixed-width face on a page that is not. */
export const isCode = (node: PageNode): boolean =>
  codeAround(node) !== undefined ||
  (CODE_FONT.test(node.style['font-family']) && !hasCodeFontThroughout(node.root));

const hasCodeFontThroughout = memoise((root: PageNode): boolean => {
  const body = root.children.find((child) => child.tag === 'body');
  return CODE_FONT.test(body?.style['font-family'] ?? '');
});
