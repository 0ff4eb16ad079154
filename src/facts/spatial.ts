// What lies where, without comparing everything with everything.
import Flatbush from 'flatbush';
import { memoise } from '../core/collections.js';
import { type Box, bottomOf, intersect, rightOf } from '../core/geometry.js';
import { clipsOf, isFixed, panesOf } from './clipping.js';
import { nearest } from './dom.js';
import { isInside, type Page, type PageNode } from './page.js';
import { hasOwnBox } from './style.js';
import { isVisible, reachablePart, windowOf } from './visibility.js';

/** A search for the items whose boxes share some area with a box. They come in the order of `items`. */
export function spatialIndex<T>(items: readonly T[], boxOf: (item: T) => Box | undefined): (box: Box) => T[] {
  const entries = items.flatMap((item) => {
    const box = boxOf(item);
    return box ? [{ item, box }] : [];
  });
  if (entries.length === 0) return () => [];
  const tree = new Flatbush(entries.length);
  for (const { box } of entries) tree.add(box.x, box.y, rightOf(box), bottomOf(box));
  tree.finish();
  return (box) =>
    tree
      .search(box.x, box.y, rightOf(box), bottomOf(box))
      .sort((a, b) => a - b)
      .flatMap((place) => {
        const entry = entries[place];
        return entry && intersect(entry.box, box) ? [entry.item] : [];
      });
}

const searchOf = memoise((page: Page) => spatialIndex(page.nodes.filter(isVisible), (node) => node.box));

/** The visible elements, pseudo-elements and text whose boxes reach into `box`, in page order. */
export const nodesIn = (page: Page, box: Box): PageNode[] => searchOf(page)(box);

/** What the clips that `other` does not share leave of a box of `node`. */
function partBeside(node: PageNode, box: Box | undefined, other: PageNode): Box | undefined {
  const shared = clipsOf(other);
  const own = clipsOf(node).filter((clip) => !shared.includes(clip));
  const part = own.reduce((rest, clip) => rest && intersect(rest, windowOf(clip)), box);
  return part && reachablePart(node, part);
}

/** Where boxes of two nodes really meet, after clipping. That may be far down a pane that holds them both. */
export function meetingOf(a: PageNode, b: PageNode, boxOfA = a.box, boxOfB = b.box): Box | undefined {
  const common = boxOfA && boxOfB && intersect(boxOfA, boxOfB);
  return common && partBeside(b, partBeside(a, common, b), a);
}

/** The page itself can be scrolled up and down. */
const pageScrolls = (page: Page): boolean => page.snapshot.area.h > page.viewport.h + 1;

const stickyAround = nearest((node) => hasOwnBox(node) && node.style.position === 'sticky');

const scrollLayerOf = memoise((node: PageNode): PageNode | Page | 'window' => {
  const [pane] = panesOf(node);
  const sticky = stickyAround(node);
  if (sticky && (!pane || isInside(sticky, pane.by))) return sticky;
  return pane?.by ?? (isFixed(node) && pageScrolls(node.page) ? 'window' : node.page);
});

/** Whether the two keep their distance however the page and its panes are scrolled. */
export const moveTogether = (a: PageNode, b: PageNode): boolean => scrollLayerOf(a) === scrollLayerOf(b);
