// A snapshot as a tree that can be walked. Every other fact starts here.
import { memoise } from '../core/collections.js';
import type { Box } from '../core/geometry.js';
import type { NodeFlag, Snapshot, SnapshotNode } from '../core/snapshot.js';
import { INITIAL_STYLE, type Style } from '../core/styles.js';

/** An element, a pseudo-element or a piece of text. */
export interface PageNode
  extends Pick<
    SnapshotNode,
    'tag' | 'text' | 'source' | 'box' | 'lines' | 'scroll' | 'value' | 'image' | 'slotted'
  > {
  page: Page;
  /** The place in `page.nodes`, and in the snapshot. */
  index: number;
  /** The index of the last descendant, or the node's own. */
  last: number;
  /** In the rendered tree, which passes through slots, shadow roots and frames. */
  parent: PageNode | undefined;
  children: PageNode[];
  /** The root element of the document that holds the node. */
  root: PageNode;
  attrs: Readonly<Record<string, string>>;
  /** Text, and an element that is not rendered, have what their parent has. */
  style: Style;
  layer: number;
  flags: readonly NodeFlag[];
}

export interface Page {
  snapshot: Snapshot;
  /** What the window showed, in page coordinates. */
  viewport: Box;
  nodes: PageNode[];
  /** The real elements among `nodes`, rendered or not. */
  elements: PageNode[];
}

const NO_ATTRS = {};
const NO_FLAGS: readonly NodeFlag[] = [];

export const isText = (node: PageNode): boolean => node.tag === '#text';
export const isPseudo = (node: PageNode): boolean => node.tag.startsWith('::');
export const isElement = (node: PageNode): boolean => !isText(node) && !isPseudo(node);

export const pageOf = memoise((snapshot: Snapshot): Page => {
  const { scroll, viewport } = snapshot;
  const styles = snapshot.styles.map((style): Style => ({ ...INITIAL_STYLE, ...style }));
  const page: Page = {
    snapshot,
    viewport: { ...scroll, w: viewport.width, h: viewport.height },
    nodes: [],
    elements: [],
  };

  for (const [index, stored] of snapshot.nodes.entries()) {
    const parent = page.nodes[stored.parent];
    const node = {
      page,
      index,
      last: index,
      parent,
      children: [],
      tag: stored.tag,
      attrs: stored.attrs ?? NO_ATTRS,
      text: stored.text,
      source: stored.source,
      box: stored.box,
      lines: stored.lines,
      scroll: stored.scroll,
      value: stored.value,
      image: stored.image,
      slotted: stored.slotted,
      style: styles[stored.style ?? -1] ?? parent?.style ?? INITIAL_STYLE,
      layer: stored.layer ?? parent?.layer ?? 0,
      flags: stored.flags ?? NO_FLAGS,
    } as Omit<PageNode, 'root'> as PageNode;
    node.root = !parent || isFrame(parent) ? node : parent.root;
    parent?.children.push(node);
    page.nodes.push(node);
  }
  for (const node of page.nodes.toReversed()) {
    if (node.parent && node.last > node.parent.last) node.parent.last = node.last;
  }
  page.elements = page.nodes.filter(isElement);
  return page;
});

export const isFrame = (node: PageNode): boolean => ['iframe', 'frame', 'object', 'embed'].includes(node.tag);

/** The `html` or `body` of the top document, which stand for the page as a whole. */
export const isPageRoot = (node: PageNode): boolean =>
  !node.parent || (node.tag === 'body' && !node.parent.parent);

/** Whether `node` is `ancestor` or lies inside it. */
export const isInside = (node: PageNode, ancestor: PageNode): boolean =>
  node.index >= ancestor.index && node.index <= ancestor.last;

/** Whether one of the two holds the other. */
export const areNested = (a: PageNode, b: PageNode): boolean => isInside(a, b) || isInside(b, a);

/** Nearest first. */
export function ancestorsOf(node: PageNode): PageNode[] {
  const ancestors = [];
  for (let at = node.parent; at; at = at.parent) ancestors.push(at);
  return ancestors;
}

export const descendantsOf = (node: PageNode): PageNode[] =>
  node.page.nodes.slice(node.index + 1, node.last + 1);

export const childElementsOf = memoise((node: PageNode): PageNode[] => node.children.filter(isElement));

/** The node itself or its nearest ancestor that passes `test`. */
export function closest(node: PageNode | undefined, test: (node: PageNode) => boolean): PageNode | undefined {
  let at = node;
  while (at && !test(at)) at = at.parent;
  return at;
}

/** The element that a piece of text or a pseudo-element belongs to; an element itself. */
export const elementOf = (node: PageNode): PageNode =>
  closest(node, (at) => isElement(at) && at.tag !== 'slot') ?? node;

export const classesOf = (node: PageNode): string[] => node.attrs.class?.split(/\s+/).filter(Boolean) ?? [];
