// The surfaces that may hold a chart, and the text that stands with each.
import { memoise } from '../../core/collections.js';
import { type Box, gapBetween, shareInside } from '../../core/geometry.js';
import { bordersOf, fillOf } from '../colours.js';
import { allInside, svgAround } from '../dom.js';
import { ancestorsOf, isInside, isText, type Page, type PageNode } from '../page.js';
import { isReadable } from '../text.js';
import { isDrawn, isMasked, visibleElementsOf } from '../visibility.js';

/** A node that is drawn, and so has a box. */
export type Boxed = PageNode & { box: Box };

/** Anything smaller is an icon or a sparkline. */
const LEAST_SURFACE = { w: 100, h: 80 };
const MOST_LEVELS_TO_CARD = 7;
/** How far from a chart its heading, legend and notes may stand. */
const REACH_PX = 200;
const CHART_WORD = /(chart|(?<![a-z])(graph|plot|histogram))s?(?![a-z])|chartjs|uplot|flot/;
const NAMING_ATTRIBUTES = ['id', 'class', 'aria-label', 'aria-roledescription', 'data-testid'];

export const isBoxed = (node: PageNode): node is Boxed => node.box !== undefined;

export const surfacesOf = memoise((page: Page): Boxed[] =>
  visibleElementsOf(page)
    .filter(({ tag, parent }) => tag === 'canvas' || (tag === 'svg' && !(parent && svgAround(parent))))
    .filter(isBoxed)
    .filter((node) => node.box.w >= LEAST_SURFACE.w && node.box.h >= LEAST_SURFACE.h && !isMasked(node)),
);

/** Whether two surfaces lie on each other, as the layers of one chart do. */
export const areLayers = (one: Boxed, other: Boxed): boolean =>
  Math.max(shareInside(one.box, other.box), shareInside(other.box, one.box)) > 0.9;

/** Whether the page's own names for an element call it a chart. */
export function isNamedChart({ tag, attrs }: PageNode): boolean {
  const names = [tag, ...NAMING_ATTRIBUTES.map((name) => attrs[name] ?? '')].join(' ');
  return CHART_WORD.test(names.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase());
}

const textsOf = memoise((page: Page): Boxed[] =>
  page.nodes.filter(isBoxed).filter((node) => isText(node) && isReadable(node.text ?? '') && isDrawn(node)),
);

export const textsIn = (holder: PageNode): Boxed[] => allInside(textsOf(holder.page), holder);

const isCard = (el: PageNode): boolean =>
  /^(figure|section|article|main|body)$/.test(el.tag) ||
  el.style['box-shadow'] !== 'none' ||
  Object.keys(bordersOf(el)).length > 2 ||
  fillOf(el).a > 0;

/** The card, figure or section that holds a surface together with some words about it. */
export const cardOf = memoise((surface: Boxed): PageNode => {
  const ancestors = ancestorsOf(surface).slice(0, MOST_LEVELS_TO_CARD);
  const hasOtherText = (el: PageNode) => textsIn(el).some(({ box }) => shareInside(box, surface.box) === 0);
  return ancestors.find((el) => isCard(el) && hasOtherText(el)) ?? ancestors.at(-1) ?? surface;
});

/** The other surfaces in the same card. */
export const neighboursOf = memoise((surface: Boxed): Boxed[] =>
  surfacesOf(surface.page).filter((other) => isInside(other, cardOf(surface)) && !areLayers(other, surface)),
);

/** The text of the card that is outside the surface's element, near it, and not inside another chart. */
export const textsAround = memoise((surface: Boxed): Boxed[] => {
  const near = neighboursOf(surface).filter(({ box }) => gapBetween(box, surface.box) <= REACH_PX);
  return textsIn(cardOf(surface)).filter(
    (text) =>
      !isInside(text, surface) &&
      gapBetween(text.box, surface.box) <= REACH_PX &&
      !near.some((other) => isInside(text, other) || shareInside(text.box, other.box) > 0),
  );
});
