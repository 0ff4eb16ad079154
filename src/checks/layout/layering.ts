// Why one thing lies on another: by design, or because something outgrew its place.
import { memoise } from '../../core/collections.js';
import {
  areaOf,
  type Box,
  bottomOf,
  fromSides,
  intersect,
  overhang,
  rightOf,
  shareInside,
} from '../../core/geometry.js';
import { isFixed, panesOf } from '../../facts/clipping.js';
import { hasBackgroundPicture } from '../../facts/colours.js';
import { isPicture } from '../../facts/edges.js';
import { textOf } from '../../facts/names.js';
import { fillsWindow, isOutOfFlow, modalOf, overlaysAround } from '../../facts/overlays.js';
import { isInside, type Page, type PageNode } from '../../facts/page.js';
import { isOpaque, paintsOver } from '../../facts/paint.js';
import { hasOwnBox } from '../../facts/style.js';
import type { Suspect } from '../check.js';

const SAME_PLACE_SHARE = 0.8;
const ROUNDING_PX = 2;
/** The least gap beside a fixed thing in which a line can be read. */
const READING_GAP_PX = 24;

/** The symptom that whatever lies under the node is. */
export const coverSymptom = ({ index }: PageNode): string => `covered by ${index}`;

export const showsPicture = (node: PageNode): boolean => isPicture(node) || hasBackgroundPicture(node);

/** The node and those of its ancestors that do not hold `other`, innermost first. */
export function branchOf(node: PageNode, other: PageNode): PageNode[] {
  const branch = [];
  for (let at: PageNode | undefined = node; at && !isInside(other, at); at = at.parent) branch.push(at);
  return branch.filter(hasOwnBox);
}

/** The element that takes `node` out of the flow that `other` is in. */
export const lifterOf = (node: PageNode, other: PageNode): PageNode | undefined =>
  branchOf(node, other).find(isOutOfFlow);

export const shareOnePlace = ({ box: a }: PageNode, { box: b }: PageNode): boolean =>
  a !== undefined && b !== undefined && Math.min(shareInside(a, b), shareInside(b, a)) >= SAME_PLACE_SHARE;

/** Slides, the faces of a card and the screens of an app take turns in one place. */
export function areStacked(a: PageNode, b: PageNode): boolean {
  const [one, other] = [branchOf(a, b).at(-1), branchOf(b, a).at(-1)];
  if (!one || !other || !shareOnePlace(one, other)) return false;
  return one.tag === other.tag && (textOf(one) === '') === (textOf(other) === '');
}

/** Whether `top` is part of something that was opened over `under`, and that can be closed again. */
export const isOpenedOver = (top: PageNode, under: PageNode): boolean =>
  overlaysAround(top).some(({ kind, node }) => !/bar|floating/.test(kind) && !isInside(under, node));

/** A dialog that the page paints over is `dialog-behind-page`'s to report. */
export const isInDialogWithout = (node: PageNode, other: PageNode): boolean =>
  overlaysAround(node).some((overlay) => overlay.kind === 'dialog' && !isInside(other, overlay.node));

/** Whether the meeting of the two is no concern of the checks on the page's own layout. */
export const areOnSeparatePlanes = (top: PageNode, under: PageNode): boolean =>
  isOpenedOver(top, under) || isInDialogWithout(under, top);

const curtainsOf = memoise((page: Page) =>
  page.elements.filter((el) => el.style.position === 'fixed' && fillsWindow(el) && isOpaque(el)),
);

/** Behind a modal dialog, or behind a layer that hides the whole window. */
export function isShutOff(node: PageNode): boolean {
  const modal = modalOf(node.page)?.node;
  if (modal && !isInside(node, modal) && !isOpenedOver(node, modal)) return true;
  return curtainsOf(node.page).some((curtain) => !isInside(node, curtain) && paintsOver(curtain, node));
}

/** The holder on the way to `other` that a box of the node sticks out of, as the likely cause. */
export function overflowSuspectOf(node: PageNode, box: Box, other: PageNode): Suspect | undefined {
  for (const holder of branchOf(node, other)) {
    if (!holder.box || holder.style.display === 'inline' || areaOf(holder.box) === 0) continue;
    const { top, right, bottom, left } = overhang(box, holder.box);
    if (left + right > ROUNDING_PX)
      return { node: holder, properties: ['white-space', 'width', 'max-width'] };
    if (top + bottom > ROUNDING_PX) return { node: holder, properties: ['height', 'max-height'] };
  }
  return undefined;
}

/** What moved `node` from its place beside `other`. */
export function shiftSuspectsOf(node: PageNode, other: PageNode): Suspect[] {
  return branchOf(node, other).flatMap((at) => {
    if (isOutOfFlow(at)) return [{ node: at, properties: ['position', 'top', 'left', 'z-index'] }];
    if (at.style.margin.includes('-'))
      return [{ node: at, properties: ['margin-top', 'margin-left', 'margin-bottom', 'margin-right'] }];
    return at.style.transform === 'none' ? [] : [{ node: at, properties: ['transform'] }];
  });
}

/** The part of a box of the node that no scrolling brings out from under a box that is fixed to the window. */
export function partStuckUnder(fixed: Box, node: PageNode, box: Box): Box | undefined {
  const { viewport, snapshot } = node.page;
  const scrollers = [
    ...panesOf(node),
    ...(isFixed(node) ? [] : [{ port: viewport, content: snapshot.area }]),
  ];
  const upPx = scrollers.reduce((sum, { port, content }) => sum + bottomOf(content) - bottomOf(port), 0);
  const downPx = scrollers.reduce((sum, { port, content }) => sum + port.y - content.y, 0);
  const window = scrollers.at(-1)?.port ?? viewport;
  const hasGapAbove = fixed.y - window.y >= READING_GAP_PX;
  const hasGapBelow = bottomOf(window) - bottomOf(fixed) >= READING_GAP_PX;
  const stuck = fromSides({
    top: hasGapAbove ? fixed.y + upPx : window.y - downPx,
    right: rightOf(fixed),
    bottom: hasGapBelow ? bottomOf(fixed) - downPx : bottomOf(window) + upPx,
    left: fixed.x,
  });
  return intersect(box, stuck);
}
