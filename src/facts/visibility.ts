// What a person can really see: now, in the screenshot, or after scrolling.
import { memoise } from '../core/collections.js';
import { type Box, intersect } from '../core/geometry.js';
import { type Clip, clipsOf } from './clipping.js';
import { handedDown } from './dom.js';
import type { Page, PageNode } from './page.js';
import { hasOwnBox, px } from './style.js';

const FAINTEST_OPACITY = 0.05;
/** Screen-reader-only text and tracking pixels are one pixel in size, or two with a border. */
const SMALLEST_SIDE_PX = 2;
/** Stands for "no limit" on an axis, and stays exact in arithmetic. */
const FAR_PX = 1e8;

/** Parts of an SVG that are only drawn where something refers to them. */
const TEMPLATE_TAG = /^(defs|symbol|marker|mask|pattern|clippath)$/;

const parentOf = (node: PageNode) => node.parent;

/** With the opacity of every ancestor. */
export const opacityOf = handedDown<number>(parentOf, (node, outer = 1) =>
  hasOwnBox(node) ? Number(node.style.opacity) * outer : outer,
);

function clipsItselfAway(node: PageNode): boolean {
  if (!hasOwnBox(node)) return false;
  const { clip, position, 'clip-path': path } = node.style;
  if (/^inset\((50|100)%|^inset\(.*\b100%|^circle\(0(px|%)|^polygon\((0px 0px,? ?)+\)/.test(path))
    return true;
  if (!/absolute|fixed/.test(position) || clip.includes('auto')) return false;
  const [top = 0, right = 0, bottom = 0, left = 0] = clip.slice('rect('.length).split(',').map(px);
  return Math.min(right - left, bottom - top) < SMALLEST_SIDE_PX;
}

/** Skipped content can keep its boxes although none of it is drawn. */
function isSkippedBy(parent: PageNode, node: PageNode): boolean {
  if (TEMPLATE_TAG.test(parent.tag)) return true;
  if (parent.tag === 'details') return !('open' in parent.attrs) && node.tag !== 'summary';
  if (node === node.root) return parent.style.visibility !== 'visible';
  return hasOwnBox(parent) && parent.style['content-visibility'] === 'hidden';
}

/** Clipped away or skipped, so that it takes no clicks either. */
export const isSuppressed = handedDown<boolean>(
  parentOf,
  (node, outer) =>
    outer || clipsItselfAway(node) || (node.parent !== undefined && isSkippedBy(node.parent, node)),
);

/** Whether the node is drawn at all, wherever that may be. */
export function isDrawn(node: PageNode): boolean {
  return (
    node.box !== undefined &&
    node.style.visibility === 'visible' &&
    opacityOf(node) > FAINTEST_OPACITY &&
    !isSuppressed(node)
  );
}

export const isMasked = handedDown<boolean>(
  parentOf,
  (node, outer) => outer || node.flags.includes('masked'),
);

function limitOf(horizontal: Box | undefined, vertical: Box | undefined): Box {
  return {
    x: horizontal?.x ?? -FAR_PX,
    y: vertical?.y ?? -FAR_PX,
    w: horizontal?.w ?? 2 * FAR_PX,
    h: vertical?.h ?? 2 * FAR_PX,
  };
}

/** What a clip lets through as it stands. */
export const windowOf = ({ port, x, y }: Clip): Box =>
  limitOf(x === 'open' ? undefined : port, y === 'open' ? undefined : port);

/** The part of `box` (the node's, or a line of it) that shows in the page's screenshot, covered or not. */
export function paintedPart(node: PageNode, box = node.box): Box | undefined {
  const limits = [...clipsOf(node).map(windowOf), node.page.snapshot.area];
  return limits.reduce<Box | undefined>((part, limit) => part && intersect(part, limit), box);
}

/**
 * Each clip around a node with the limit that it sets for someone who scrolls. Beyond a scroll pane, an
 * outer clip limits the pane and not what moves inside it.
 */
export const reachLimitsOf = memoise((node: PageNode): { clip: Clip | undefined; limit: Box }[] => {
  const scrolls = { x: false, y: false };
  const limits = clipsOf(node).map((clip) => {
    const [horizontal, vertical] = (['x', 'y'] as const).map((axis) => {
      if (scrolls[axis] || clip[axis] === 'open') return undefined;
      scrolls[axis] = clip[axis] === 'scroll';
      return scrolls[axis] ? clip.content : clip.port;
    });
    return { clip, limit: limitOf(horizontal, vertical) };
  });
  const { area } = node.page.snapshot;
  return [
    ...limits,
    { clip: undefined, limit: limitOf(scrolls.x ? undefined : area, scrolls.y ? undefined : area) },
  ];
});

/** The part of `box` that scrolling can bring into view. */
export function reachablePart(node: PageNode, box = node.box): Box | undefined {
  const pane = clipsOf(node).find(({ x, y }) => x === 'scroll' || y === 'scroll');
  if (pane && !isSizeable(reachablePart(pane.by, pane.port))) return undefined;
  return reachLimitsOf(node).reduce<Box | undefined>(
    (part, { limit }) => part && intersect(part, limit),
    box,
  );
}

const isSizeable = (box: Box | undefined): boolean =>
  box !== undefined && Math.min(box.w, box.h) >= SMALLEST_SIDE_PX;

/** Whether a person can see the node, scrolling if need be. It may still lie under something else. */
export const isVisible = memoise(
  (node: PageNode): boolean => isDrawn(node) && isSizeable(reachablePart(node)),
);

export const visibleElementsOf = memoise((page: Page): PageNode[] => page.elements.filter(isVisible));
