// The DOM as authors and selectors see it, recovered from the rendered tree that a snapshot holds.
import { groupBy, memoise } from '../core/collections.js';
import { childElementsOf, type Page, type PageNode } from './page.js';

/** A memoised fact that builds on the same fact of a node further up. Loops, since trees outgrow the stack. */
export function handedDown<V>(
  above: (node: PageNode) => PageNode | undefined,
  compute: (node: PageNode, inherited: V | undefined) => V,
): (node: PageNode) => V {
  const cache = new WeakMap<PageNode, V>();
  return (node) => {
    const pending = [];
    let at: PageNode | undefined = node;
    for (; at && !cache.has(at); at = above(at)) pending.push(at);
    let value = at && cache.get(at);
    for (const next of pending.reverse()) {
      value = compute(next, value);
      cache.set(next, value);
    }
    return value as V;
  };
}

/** A memoised `closest`, which stays in the node's document. */
export const nearest = (test: (node: PageNode) => boolean): ((node: PageNode) => PageNode | undefined) =>
  handedDown<PageNode | undefined>(
    (node) => (node === node.root ? undefined : node.parent),
    (node, found) => (test(node) ? node : found),
  );

/** How many of `nodes`, which are in page order, come before `index`. */
export function countBefore(nodes: readonly PageNode[], index: number): number {
  let [low, high] = [0, nodes.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((nodes[middle]?.index ?? index) < index) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** How many of `nodes`, which are in page order, are `holder` or lie inside it. */
export const countInside = (nodes: readonly PageNode[], holder: PageNode): number =>
  countBefore(nodes, holder.last + 1) - countBefore(nodes, holder.index);

/** Those of `nodes`, which are in page order, that are `holder` or lie inside it. */
export const allInside = <T extends PageNode>(nodes: readonly T[], holder: PageNode): T[] =>
  nodes.slice(countBefore(nodes, holder.index), countBefore(nodes, holder.last + 1));

/** The first of `nodes`, which are in page order, that is `holder` or lies inside it. */
export function firstInside(nodes: readonly PageNode[], holder: PageNode): PageNode | undefined {
  const node = nodes[countBefore(nodes, holder.index)];
  return node && node.index <= holder.last ? node : undefined;
}

const unsealedAround = nearest((node) => !node.flags.includes('sealed'));

/** The real parent of an element that a slot shows. A snapshot names it only for open shadow roots. */
function slottingHostOf({ page, slotted, parent, flags }: PageNode): PageNode | undefined {
  if (slotted) return page.nodes[slotted.host];
  const leavesClosedRoot =
    parent?.tag === 'slot' && parent.flags.includes('sealed') && !flags.includes('sealed');
  return leavesClosedRoot ? unsealedAround(parent) : undefined;
}

/** The parent element, or the host for the top of a shadow tree. The root of a document has none. */
export function domParentOf(node: PageNode): PageNode | undefined {
  return slottingHostOf(node) ?? (node === node.root ? undefined : node.parent);
}

export const isShadowTop = (node: PageNode): boolean =>
  !node.slotted && domParentOf(node)?.flags.includes('shadow-host') === true;

/** Stands for the tree in which the node's ids count: the host of its shadow root, or its document's root. */
const treeOf = handedDown<PageNode>(domParentOf, (node, inherited) =>
  isShadowTop(node) ? (node.parent ?? node) : (inherited ?? node),
);

const idsByTree = memoise((page: Page) =>
  groupBy(
    page.elements.filter((el) => el.attrs.id),
    (el) => `${treeOf(el).index} ${el.attrs.id}`,
  ),
);

/** The element that `from` means by `id`. */
export const elementById = (from: PageNode, id: string): PageNode | undefined =>
  idsByTree(from.page).get(`${treeOf(from).index} ${id}`)?.[0];

const slottedByHost = memoise((page: Page) => groupBy(page.elements.filter(slottingHostOf), domParentOf));

/** Slots may show a host's children in any order. Only the order within each tag is known. */
const lightChildrenOf = memoise((host: PageNode): PageNode[] => {
  const shown = slottedByHost(host.page).get(host) ?? [];
  const lastFirst = shown.toReversed().sort((a, b) => (b.slotted?.nth ?? 0) - (a.slotted?.nth ?? 0));
  const byTag = groupBy(lastFirst, (el) => el.tag);
  return shown.map((el) => byTag.get(el.tag)?.pop() ?? el);
});

const ownChildrenOf = memoise((el: PageNode) =>
  childElementsOf(el).filter((child) => !slottingHostOf(child) && child.root === el.root),
);

/** Child elements. Those of a host are the top of its shadow tree, then its own. */
export const domChildrenOf = (el: PageNode): PageNode[] => [
  ...ownChildrenOf(el).filter((child) => !child.flags.includes('sealed')),
  ...lightChildrenOf(el),
];

/** The element and its siblings in the same tree. */
export function domSiblingsOf(el: PageNode): PageNode[] {
  const parent = domParentOf(el);
  if (!parent) return [el];
  return slottingHostOf(el) ? lightChildrenOf(parent) : ownChildrenOf(parent);
}

const byTag = memoise((siblings: PageNode[]) => groupBy(siblings, (el) => el.tag));

/** The element's `:nth-of-type` place. */
export const nthOfType = (el: PageNode): number =>
  el.slotted?.nth ?? countBefore(byTag(domSiblingsOf(el)).get(el.tag) ?? [], el.index) + 1;

export const svgAround = nearest(({ tag }) => tag === 'svg');
