// What the checks on type share: the text that people read, and where its style comes from.
import { memoise, uniqueBy } from '../core/collections.js';
import { familiesIn } from '../core/fonts.js';
import type { StyleName } from '../core/styles.js';
import { nearest, svgAround } from './dom.js';
import { classesOf, elementOf, isText, type Page, type PageNode } from './page.js';
import { roleOf, wordSet } from './roles.js';
import { isReadable, type TextRun, textRunsOf } from './text.js';
import { isVisible } from './visibility.js';

const CODE_TAGS = wordSet('code kbd math pre samp tt var xmp');
const CODE_CLASS = /(^|[-_])(code|codeblock|highlight|katex|mathjax|literal|editor|terminal)($|[-_])|^code/i;
const ICON_FAMILY = /icon|symbol|awesome|glyph|ding|icomoon|fontello/i;

export const isCode = (node: PageNode): boolean => codeAround(node) !== undefined;
const codeAround = nearest(
  (el) =>
    CODE_TAGS.has(el.tag) ||
    roleOf(el) === 'code' ||
    roleOf(el) === 'math' ||
    classesOf(el).some((name) => CODE_CLASS.test(name)),
);

export const familiesOf = ({ style }: PageNode): string[] => familiesIn(style['font-family']);

/** Some icon fonts spell their pictures with ordinary words. */
export const isIconFamily = (family = ''): boolean => ICON_FAMILY.test(family);

export const visibleRunsOf = memoise((page: Page): TextRun[] =>
  textRunsOf(page).filter(({ node }) => isVisible(node)),
);

/** Words and numbers on show. Icons, generated content and the text of drawings are left out. */
export const letteredRunsOf = memoise((page: Page): TextRun[] =>
  visibleRunsOf(page).filter(
    ({ node, text }) =>
      isText(node) && isReadable(text) && !svgAround(node) && !isIconFamily(familiesOf(node)[0]),
  ),
);

/** Each element that has words of its own, with its first run of them. */
export const letteredElementsOf = memoise(
  (page: Page): Map<PageNode, TextRun> =>
    new Map(uniqueBy(letteredRunsOf(page), ({ element }) => element).map((run) => [run.element, run])),
);

/** The outermost element from which the node inherits its value of a property: where an author set it. */
export function originOf(node: PageNode, property: StyleName): PageNode {
  let origin = node;
  while (origin !== origin.root && origin.parent?.style[property] === node.style[property]) {
    origin = origin.parent;
  }
  return elementOf(origin);
}
