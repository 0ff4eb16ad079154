// CSS selectors over a snapshot. As in Playwright, they pierce open shadow roots.
import { compile, type Options } from 'css-select';
import { memoise } from '../core/collections.js';
import { messageOf, UserError } from '../core/errors.js';
import { domChildrenOf, domParentOf, domSiblingsOf, isShadowTop } from './dom.js';
import { textOf } from './names.js';
import { isElement, isInside, isText, type Page, type PageNode } from './page.js';

/** Tells the children of a host from the top of its shadow tree, which `>` alone does not. */
export const HAS_PARENT_ELEMENT = ':light(* > *)';

/** css-select asks in lower case, while SVG keeps names such as `viewBox`. */
function attributeOf({ attrs }: PageNode, name: string): string | undefined {
  const key = Object.hasOwn(attrs, name)
    ? name
    : Object.keys(attrs).find((key) => key.toLowerCase() === name);
  return key === undefined ? undefined : attrs[key];
}

const previousOf = memoise(
  (siblings: PageNode[]) => new Map(siblings.map((el, place) => [el, siblings[place - 1]])),
);

const OPTIONS: Options<PageNode, PageNode> = {
  relativeSelector: false,
  adapter: {
    isTag: (node): node is PageNode => isElement(node),
    getName: (el) => el.tag,
    getAttributeValue: attributeOf,
    hasAttrib: (el, name) => attributeOf(el, name) !== undefined,
    getParent: (el) => domParentOf(el) ?? null,
    getChildren: (el) => [...domChildrenOf(el), ...el.children.filter(isText)],
    getSiblings: domSiblingsOf,
    prevElementSibling: (el) => previousOf(domSiblingsOf(el)).get(el) ?? null,
    getText: textOf,
    removeSubsets: (nodes) =>
      [...new Set(nodes)].filter((node) => !nodes.some((other) => other !== node && isInside(node, other))),
  },
  pseudos: {
    checked: (el) => el.flags.includes('checked'),
    focus: (el) => el.flags.includes('focused'),
    modal: (el) => el.flags.includes('modal'),
    'popover-open': (el) => el.flags.includes('popover'),
    'has-parent-element': (el) => domParentOf(el) !== undefined && !isShadowTop(el),
  },
};

function compileSelector(css: string): (el: PageNode) => boolean {
  try {
    // css-select would complete these with `*`; browsers refuse them.
    if (/^\s*$|(?<!\\)[>+~]\s*$/.test(css)) throw new Error('It is incomplete.');
    return compile(css.replaceAll(HAS_PARENT_ELEMENT, ':has-parent-element'), OPTIONS);
  } catch (error) {
    throw new UserError('bad-selector', {
      message: `${JSON.stringify(css)} is not a CSS selector that uxray can match.`,
      reason: messageOf(error),
      next: 'Write plain CSS that selects elements, such as "#cart .price".',
      cause: error,
    });
  }
}

/** Throws a `UserError` unless `matchAll` can use the selector. */
export function checkSelector(css: string): void {
  if (/^\s*[\w-]+=/.test(css)) {
    throw new UserError('invalid-selector', {
      message: `${JSON.stringify(css)} is one of Playwright's selectors, and only CSS works here.`,
      next: 'Write plain CSS that selects elements, such as "#cart .price".',
    });
  }
  compileSelector(css);
}

/** The matching elements of every frame, rendered or not, in page order. No combinator crosses a frame. */
export function matchAll(page: Page, css: string): PageNode[] {
  const matches = compileSelector(css);
  return page.elements.filter((el) => !el.flags.includes('sealed') && matches(el));
}
