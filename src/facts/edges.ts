// Boxes whose outline can be seen, and things that are put somewhere on purpose.
import { memoise } from '../core/collections.js';
import { coloursIn, differenceOf } from '../core/colour.js';
import type { Sides } from '../core/geometry.js';
import { backdropOf, bordersOf, hasBackgroundPicture, surfaceOf } from './colours.js';
import { svgAround } from './dom.js';
import type { PageNode } from './page.js';
import { hasOwnBox, sidesOf } from './style.js';

/** In OKLab: a white card on a pale grey page. */
const FAINTEST_EDGE = 0.015;
const NUDGE_PX = 2;
const WIDEST_GUTTER_PX = 48;
const PICTURES = new Set(['img', 'svg', 'canvas', 'video', 'iframe', 'object', 'embed']);

/** Frameworks leave a transparent shadow in place, to colour it on hover. */
const castsShadow = ({ style }: PageNode): boolean => coloursIn(style['box-shadow']).some(({ a }) => a > 0);

/** Whether a background, a shadow or a border shows where the box ends on that side. */
export function hasEdge(node: PageNode, side: keyof Sides): boolean {
  if (!hasOwnBox(node)) return false;
  if (castsShadow(node) || hasBackgroundPicture(node) || bordersOf(node)[side]) return true;
  return differenceOf(surfaceOf(node), backdropOf(node)) >= FAINTEST_EDGE;
}

export const isPicture = (node: PageNode): boolean => PICTURES.has(node.tag);

/** Inside an SVG, where things are placed by coordinates and not by layout. */
export const isInDrawing = ({ parent }: PageNode): boolean =>
  parent !== undefined && svgAround(parent) !== undefined;

/** Whether an element is a thing to the eye: a picture, or a control or box with a visible outline. */
export const isSolid = memoise(
  (node: PageNode): boolean =>
    isPicture(node) ||
    (/^(input|select|textarea)$/.test(node.tag) && node.attrs.type !== 'file') ||
    (hasEdge(node, 'left') && hasEdge(node, 'right')),
);

/** Whether the author moved the node from where the flow puts it, so that it may be meant to stick out. */
export function isDisplaced(node: PageNode): boolean {
  if (!hasOwnBox(node)) return false;
  const { position, inset, transform, rotate } = node.style;
  if (position === 'absolute' || position === 'fixed' || rotate !== 'none') return true;
  if (transform !== 'none' && transform !== 'matrix(1, 0, 0, 1, 0, 0)') return true;
  return (
    position === 'relative' && Object.values(sidesOf(inset)).some((offset) => Math.abs(offset) > NUDGE_PX)
  );
}

/** How far a negative margin pulls the node out on one side. */
export function pullOf(node: PageNode, side: keyof Sides): number {
  if (!hasOwnBox(node)) return 0;
  const margins = sidesOf(node.style.margin);
  const pullPx = Math.max(0, -margins[side]);
  const [start, end] =
    node.style.direction === 'rtl' ? (['right', 'left'] as const) : (['left', 'right'] as const);
  // An `auto` margin turns negative at the end of a box that is too wide, and nobody meant that.
  const isForced = side === end && margins[start] === 0 && (isPicture(node) || pullPx > WIDEST_GUTTER_PX);
  return isForced ? 0 : pullPx;
}
