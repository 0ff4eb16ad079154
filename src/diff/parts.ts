// A page as the diff sees it: the things that it is made of, and which of them draw something.
import { memoise } from '../core/collections.js';
import { coloursIn } from '../core/colour.js';
import type { Style } from '../core/styles.js';
import { firstInside } from '../facts/dom.js';
import { isText, type Page, type PageNode } from '../facts/page.js';
import { inputTypeOf, wordSet } from '../facts/roles.js';
import { hasOwnBox, px } from '../facts/style.js';
import { isDrawn, isVisible } from '../facts/visibility.js';

const NEVER_SHOWN = wordSet('head script style template noscript link meta datalist source track br wbr');
const PICTURES = wordSet('img svg canvas video');
const WIDGETS = wordSet('input select textarea progress meter audio');
const WORDLESS_INPUTS = wordSet('checkbox radio range color image hidden');

export const isPicture = (node: PageNode): boolean => PICTURES.has(node.tag);
/** Drawn by the browser, so that a snapshot does not show its insides. */
export const isWidget = (node: PageNode): boolean => WIDGETS.has(node.tag);
const isWhole = (node: PageNode): boolean =>
  isPicture(node) || isWidget(node) || node.flags.includes('masked');

/** Child elements and pseudo-elements. A drawing, a widget and a masked region are one thing each. */
export const partsOf = memoise((node: PageNode): PageNode[] =>
  isWhole(node) ? [] : node.children.filter((child) => !isText(child) && !NEVER_SHOWN.has(child.tag)),
);

/** All of a page's parts, in page order. */
export const allPartsOf = memoise((page: Page): PageNode[] => {
  const parts = [];
  const pending = page.nodes.slice(0, 1);
  for (let node = pending.pop(); node; node = pending.pop()) {
    parts.push(node);
    for (const part of partsOf(node).toReversed()) pending.push(part);
  }
  return parts;
});

/** The words in a field: its value, or else its placeholder. */
function fieldTextOf(node: PageNode): string {
  if (!isWidget(node) || WORDLESS_INPUTS.has(inputTypeOf(node) ?? '')) return '';
  return node.value || node.attrs.placeholder || '';
}

/** The nodes that hold a part's own words: its text nodes, or itself for generated content and fields. */
export const ownRunsOf = memoise((node: PageNode): PageNode[] => {
  if (node.text || fieldTextOf(node)) return [node];
  return isWhole(node) ? [] : node.children.filter(isText);
});

export const wordsIn = (run: PageNode): string => run.text ?? fieldTextOf(run);
export const isWritten = (run: PageNode): boolean => wordsIn(run).trim() !== '' && isVisible(run);

const hasInk = (value: string): boolean => coloursIn(value).some(({ a }) => a > 0);
export const hasBorder = (style: Style): boolean =>
  style['border-width'] !== '0px' && hasInk(style['border-color']);
export const hasShadow = memoise((style: Style): boolean => hasInk(style['box-shadow']));
export const hasOutline = (style: Style): boolean =>
  style['outline-style'] !== 'none' && px(style['outline-width']) > 0 && hasInk(style['outline-color']);

const isDecorated = memoise(
  (style: Style): boolean =>
    hasInk(style['background-color']) ||
    style['background-image'] !== 'none' ||
    style['backdrop-filter'] !== 'none' ||
    hasBorder(style) ||
    hasShadow(style) ||
    hasOutline(style),
);

/** Visible, or a rule: too thin for `isVisible`, but long enough to be seen. */
export function isInSight(node: PageNode): boolean {
  if (!hasOwnBox(node) || !node.box) return false;
  const { w, h } = node.box;
  const isRule = Math.min(w, h) > 0 && Math.min(w, h) < 2 && Math.max(w, h) > 2;
  return isRule ? isDrawn(node) && node.parent !== undefined && isVisible(node.parent) : isVisible(node);
}

/** Whether the part's box can be seen, words apart. */
export const drawsBox = (node: PageNode): boolean =>
  (isWhole(node) || isDecorated(node.style)) && isInSight(node);

export const draws = memoise((node: PageNode): boolean => drawsBox(node) || ownRunsOf(node).some(isWritten));

export const drawingPartsOf = memoise((page: Page): PageNode[] => allPartsOf(page).filter(draws));

/** Whether anything of the part, or in it, can be seen. */
export const isShown = (node: PageNode): boolean =>
  firstInside(drawingPartsOf(node.page), node) !== undefined;

/** A list marker, or a number that CSS counts: it follows the items around it. */
export const isCounter = ({ tag, text = '' }: PageNode): boolean =>
  tag === '::marker' || (tag.startsWith('::') && /^[\s(]*\d[\d\s.):]*$/.test(text));

/** A pseudo-element's animation is flagged on its element. */
export const isLooping = (node: PageNode): boolean =>
  node.flags.includes('looping') ||
  (node.tag.startsWith('::') && node.parent?.flags.includes('looping') === true);
