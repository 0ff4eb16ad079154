// Rows of small things, such as menus, footer links and icons, that no longer fit on one line.
import { memoise } from '../core/collections.js';
import { type Box, bottomOf, centreOf } from '../core/geometry.js';
import { hasBackgroundPicture } from './colours.js';
import { isPicture } from './edges.js';
import { textOf } from './names.js';
import { childElementsOf, descendantsOf, isText, type Page, type PageNode } from './page.js';
import { isControl } from './roles.js';
import { isVisible } from './visibility.js';

export interface WrappedRow {
  container: PageNode;
  /** The items of each line, top to bottom. */
  lines: PageNode[][];
}

const LEAST_ITEMS = 3;
/** Taller items are cards, and a grid of cards is meant to reflow. */
const TALLEST_ITEM_PX = 100;
const TALLEST_LOGO_PX = 128;
const LONGEST_LABEL = 40;
/** "Follow us:" or a copyright line may share the container; a sentence around the items makes them prose. */
const MOST_LETTERS_BETWEEN = 3;

type Placed = PageNode & { box: Box };

/** An inline list item around a floated link has no box of its own, so the link stands for it. */
function itemsOf(child: PageNode): Placed[] {
  const [only, other] = childElementsOf(child);
  if (!isVisible(child)) return only && !other ? itemsOf(only) : [];
  const isSeparator = /^[^\p{L}\p{N}]$/u.test(textOf(child)) && child.tag !== 'a' && !only;
  return isSeparator || /absolute|fixed/.test(child.style.position) ? [] : [child as Placed];
}

function isProse(container: PageNode, items: readonly PageNode[]): boolean {
  const [first = 0, last = 0] = [items[0]?.index, items.at(-1)?.index];
  const between = container.children.filter(({ index }) => index > first && index < last);
  const lettersIn = (nodes: PageNode[]) =>
    nodes
      .filter(isText)
      .map(({ text }) => text)
      .join('')
      .match(/\p{L}/gu)?.length ?? 0;
  return (
    between.some(({ tag }) => tag === 'br') ||
    lettersIn(between) > MOST_LETTERS_BETWEEN ||
    lettersIn(container.children) > LONGEST_LABEL
  );
}

function isMenuLike(item: Placed): boolean {
  if (item.box.h > TALLEST_LOGO_PX) return false;
  const parts = [item, ...descendantsOf(item)].filter(isVisible);
  const label = parts.filter(isText).map(textOf).join('');
  if (label !== '' && item.box.h > TALLEST_ITEM_PX) return false;
  return (
    label.length <= LONGEST_LABEL &&
    (item.tag === 'li' ||
      parts.some((part) => isControl(part) || isPicture(part) || hasBackgroundPicture(part)))
  );
}

function linesOf(items: readonly Placed[]): Placed[][] {
  const lines: Placed[][] = [];
  for (const item of items) {
    const line = lines.at(-1);
    const isBelow = (other: Placed) =>
      item.box.y >= centreOf(other.box).y && centreOf(item.box).y >= bottomOf(other.box) - 1;
    // A link that is itself broken over two lines still starts on the first.
    if (line && !line.some(isBelow)) line.push(item);
    else lines.push([item]);
  }
  return lines;
}

/** A grid or a table has rows by design. */
function canWrap(container: PageNode, items: readonly PageNode[]): boolean {
  const { display } = container.style;
  if (display.includes('flex')) return container.style['flex-wrap'] !== 'nowrap';
  return (
    !/grid|table/.test(display) &&
    items.every(({ style }) => style.float !== 'none' || style.display.startsWith('inline'))
  );
}

export const wrappedRowsOf = memoise((page: Page): WrappedRow[] => {
  // A list of floats has no height, so a container need not be visible for its items to be.
  return page.elements
    .filter((element) => element.box && childElementsOf(element).length >= LEAST_ITEMS)
    .flatMap((container) => {
      const items = childElementsOf(container).flatMap(itemsOf);
      if (items.length < LEAST_ITEMS || !canWrap(container, items)) return [];
      const lines = linesOf(items);
      if (lines.length < 2 || isProse(container, items)) return [];
      // One odd item, such as a caption, does not make a menu something else.
      return items.filter((item) => !isMenuLike(item)).length <= Math.floor(items.length / 4)
        ? [{ container, lines }]
        : [];
    });
});
