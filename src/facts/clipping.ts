// Which boxes cut or scroll a node. Overflow follows the containing blocks, not the parents: an absolute
// menu escapes a static ancestor that hides its overflow.
import { memoise } from '../core/collections.js';
import type { Box } from '../core/geometry.js';
import { handedDown } from './dom.js';
import { closest, type PageNode } from './page.js';
import { hasOwnBox } from './style.js';

/** `cut` content is out of reach. `scroll` content can be brought into view. */
export type Overflow = 'open' | 'cut' | 'scroll';

export interface Clip {
  /** The root of the top document stands for the window, which holds what is fixed. */
  by: PageNode;
  port: Box;
  /** All that scrolling can bring into the port. */
  content: Box;
  x: Overflow;
  y: Overflow;
}

/** Scroll sizes are rounded, so content that fits can seem a pixel too large. */
const ROUNDING_PX = 1;

function holdsFixed({ style }: PageNode): boolean {
  const isTransformed = style.transform !== 'none' || style.rotate !== 'none' || style.filter !== 'none';
  return isTransformed || /paint|layout|strict|content/.test(style.contain);
}

const isInTopLayer = ({ flags }: PageNode): boolean => flags.includes('modal') || flags.includes('popover');

/** The node's containing block, or undefined when it is fixed to the window of its frame. */
function containerOf(node: PageNode): PageNode | undefined {
  const position = hasOwnBox(node) ? node.style.position : 'static';
  if (node === node.root || (position !== 'fixed' && position !== 'absolute')) return node.parent;
  const holds = (at: PageNode) =>
    hasOwnBox(at) && (holdsFixed(at) || (position === 'absolute' && at.style.position !== 'static'));
  const holder = isInTopLayer(node) ? node.root : closest(node.parent, (at) => at === node.root || holds(at));
  return holder === node.root && position === 'fixed' ? undefined : holder;
}

/** The body's overflow is the window's, unless the root has one of its own. */
function lendsOverflowToWindow({ tag, parent, root }: PageNode): boolean {
  return (
    tag === 'body' &&
    parent === root &&
    root.style['overflow-x'] === 'visible' &&
    root.style['overflow-y'] === 'visible'
  );
}

/** How an element clips what it holds, if it does. */
const ownClipOf = memoise((node: PageNode): Clip | undefined => {
  if (!node.scroll || lendsOverflowToWindow(node)) return undefined;
  const { port, content } = node.scroll;
  const overflowOf = (value: string, excessPx: number): Overflow => {
    if (node === node.root || /auto|scroll/.test(value)) return excessPx > ROUNDING_PX ? 'scroll' : 'cut';
    return value === 'visible' && node.style.contain === 'none' ? 'open' : 'cut';
  };
  const x = overflowOf(node.style['overflow-x'], content.w - port.w);
  const y = overflowOf(node.style['overflow-y'], content.h - port.h);
  return { by: node, port, content, x, y };
});

/** The next node whose clips apply: the containing block, or the root of the frame that a node is fixed in. */
const nextOutOf = (node: PageNode): PageNode | undefined => containerOf(node) ?? (node.parent && node.root);

/** Innermost first. The page's own scrolling is not among them. */
export const clipsOf = handedDown<readonly Clip[]>(nextOutOf, (node, outer = []) => {
  const container = containerOf(node);
  if (container) {
    const own = ownClipOf(container);
    return own ? [own, ...outer] : outer;
  }
  if (!node.parent) return outer;
  const port = node.root.scroll?.port ?? node.page.viewport;
  return [{ by: node.root, port, content: port, x: 'cut', y: 'cut' }, ...outer];
});

/** Whether the node stays in place when the page scrolls, by its own position or an ancestor's. */
export const isFixed = (node: PageNode): boolean => clipsOf(node).some(({ by }) => !by.parent);

/** The scroll panes and scrolling frames that move the node, innermost first. */
export const panesOf = (node: PageNode): Clip[] =>
  clipsOf(node).filter(({ x, y }) => x === 'scroll' || y === 'scroll');
