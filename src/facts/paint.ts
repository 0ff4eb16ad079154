// Who paints over whom (CSS 2, appendix E), and what hides the things beneath it.
import { memoise } from '../core/collections.js';
import { parseColour } from '../core/colour.js';
import { areaOf, type Box } from '../core/geometry.js';
import { fillOf } from './colours.js';
import { handedDown, nearest } from './dom.js';
import { isPicture } from './edges.js';
import { ancestorsOf, closest, isInside, isPageRoot, isText, type Page, type PageNode } from './page.js';
import { meetingOf, moveTogether, spatialIndex } from './spatial.js';
import { fontSizeOf, hasOwnBox } from './style.js';
import { isVisible, opacityOf } from './visibility.js';

/** Through a fill of this alpha, nothing can be read. */
const OPAQUE_ALPHA = 0.9;
/** The sine of about one degree. */
const LEAST_TILT = 0.02;
const HIDDEN_SHARE = 0.9;

/** The order in which the parts of one layer are painted. */
const PHASE = { block: 0, float: 1, inline: 2 };

function startsStack({ style }: PageNode): boolean {
  const effects = [style.transform, style.rotate, style.filter, style['clip-path'], style['mask-image']];
  return style['z-index'] !== 'auto' || style.opacity !== '1' || effects.some((value) => value !== 'none');
}

/** A box that only clips has a layer number of its own, but is painted with the flow around it. */
function ownsLayer(node: PageNode): boolean {
  if (node === node.root) return true;
  if (!hasOwnBox(node) || node.layer === node.parent?.layer) return false;
  return !node.scroll || node.style.position !== 'static' || startsStack(node);
}

const layerOwnerAround = nearest(ownsLayer);
const layerOwnerOf = (node: PageNode): PageNode => layerOwnerAround(node) ?? node.root;

/** The node and its ancestors inside `holder`, outermost first. */
const pathFrom = (holder: PageNode, node: PageNode): PageNode[] =>
  [node, ...ancestorsOf(node)].filter((at) => at.index > holder.index).reverse();

/** A negative `z-index` comes after its stack in the numbering, yet lies under the stack's content. */
function sinksBelow(node: PageNode, content: PageNode): boolean {
  const owner = layerOwnerOf(content);
  if (content === owner || isPageRoot(content) || !isInside(node, owner)) return false;
  const stack = pathFrom(owner, node).find((at) => ownsLayer(at) && startsStack(at));
  return Number(stack?.style['z-index']) < 0;
}

/** Floats, inline blocks and the items of flex boxes and grids are each painted whole. */
function phaseOf(node: PageNode, holder: PageNode): number {
  for (const at of pathFrom(holder, node).filter(hasOwnBox)) {
    const isItem = /flex|grid/.test(closest(at.parent, hasOwnBox)?.style.display ?? '');
    if (isItem || at.style.display.startsWith('inline') || isPicture(at)) return PHASE.inline;
    if (at.style.float !== 'none') return PHASE.float;
  }
  return isText(node) ? PHASE.inline : PHASE.block;
}

/** The node, or the frame element that stands for it in the nearest document that also holds `other`. */
function inDocumentOf(other: PageNode, node: PageNode): PageNode {
  const frame = node.root.parent;
  return frame && !isInside(other, node.root) ? inDocumentOf(other, frame) : node;
}

/** Whether `a` is painted after `b`, wherever they lie. An element stands for its background or picture. */
export function paintsOver(a: PageNode, b: PageNode): boolean {
  const [one, other] = [inDocumentOf(b, a), inDocumentOf(a, b)];
  if (one === other) return a.index > b.index;
  const [layer, otherLayer] = [layerOwnerOf(one).layer, layerOwnerOf(other).layer];
  if (layer !== otherLayer) return layer > otherLayer ? !sinksBelow(one, other) : sinksBelow(other, one);
  const holder = closest(one, (at) => isInside(other, at)) ?? one.root;
  if (holder === one || holder === other) return holder === other;
  return (phaseOf(one, holder) - phaseOf(other, holder) || one.index - other.index) > 0;
}

function tiltsItself({ style }: PageNode): boolean {
  if (style.rotate !== 'none' && Number.parseFloat(style.rotate) % 180 !== 0) return true;
  const [, b = 0, c = 0] = /^matrix\((.*)\)/.exec(style.transform)?.[1]?.split(',').map(Number) ?? [];
  return Math.max(Math.abs(b), Math.abs(c)) > LEAST_TILT || style.transform.startsWith('matrix3d');
}

/** Rotated or skewed, so that its box is only a bound on where it is painted. */
export const isTilted = handedDown<boolean>(
  (node) => node.parent,
  (node, outer) => outer || (hasOwnBox(node) && tiltsItself(node)),
);

const shapedAround = nearest(
  (node) => hasOwnBox(node) && (node.style['clip-path'] !== 'none' || node.style['mask-image'] !== 'none'),
);

/** Whether the node's box is its shape: it is not tilted, masked or wrapped over several lines. */
export function fillsItsBox(node: PageNode): boolean {
  const isInline = node.style.display === 'inline' && !isPicture(node);
  const isWrapped = isInline && (node.box?.h ?? 0) > 2 * fontSizeOf(node);
  return hasOwnBox(node) && !isWrapped && !isTilted(node) && !shapedAround(node);
}

function alphaOf(node: PageNode): number {
  const { tag, image, style } = node;
  // Other formats may be transparent anywhere.
  const isPhoto = image?.state === 'loaded' && /\.jpe?g\b|^data:image\/jpeg/i.test(image.url);
  if ((isPhoto || tag === 'video') && /fill|cover/.test(style['object-fit'])) return opacityOf(node);
  // A gradient with a size of its own is an underline or a pattern.
  if (/^(auto|cover)/.test(style['background-size'])) return fillOf(node).a;
  return (parseColour(style['background-color'])?.a ?? 0) * opacityOf(node);
}

/** Whether the node surely hides what lies under its box. A picture that may be transparent does not. */
export const isOpaque = memoise(
  (node: PageNode): boolean =>
    hasOwnBox(node) &&
    !isPageRoot(node) &&
    isVisible(node) &&
    alphaOf(node) >= OPAQUE_ALPHA &&
    fillsItsBox(node),
);

export interface Cover {
  by: PageNode;
  /** The part that it hides. */
  box: Box;
}

const opaqueSearchOf = memoise((page: Page) => spatialIndex(page.nodes.filter(isOpaque), (node) => node.box));

/**
 * The opaque things painted over a box of the node, the largest part first. Its own content is not among
 * them. Some may scroll away: see `moveTogether`.
 */
export function coversOf(node: PageNode, box = node.box): Cover[] {
  if (!box) return [];
  return opaqueSearchOf(node.page)(box)
    .flatMap((by) => {
      const hidden = !isInside(by, node) && paintsOver(by, node) && meetingOf(node, by, box);
      return hidden ? [{ by, box: hidden }] : [];
    })
    .sort((a, b) => areaOf(b.box) - areaOf(a.box));
}

/** Whether one opaque thing hides the box, or nearly all of it, at every scroll position. */
export const isCovered = (node: PageNode, box = node.box): boolean =>
  coversOf(node, box).some(
    (cover) => areaOf(cover.box) >= areaOf(box) * HIDDEN_SHARE && moveTogether(node, cover.by),
  );
