// Which WCAG criteria a fault of layout fails, after the exceptions that WCAG and its ACT rules make.
import { overhang } from '../../core/geometry.js';
import { clipsOf } from '../../facts/clipping.js';
import { nearest } from '../../facts/dom.js';
import { descendantsOf, isText, type PageNode } from '../../facts/page.js';
import { isControl, isTable, roleOf } from '../../facts/roles.js';
import { px } from '../../facts/style.js';
import { isReadable } from '../../facts/text.js';
import { isVisible } from '../../facts/visibility.js';
import { ariaHiddenAround } from '../around.js';
import type { Cut } from './cuts.js';

const SAME_HEIGHT_PX = 1;
/** What sticks out further than this at a phone's width does so at 320 px too. */
const LEAST_BEYOND_PX = 4;
const PHONE_WIDTH_PX = 430;
const REFLOW_WIDTH_PX = 320;

const twoDimensionalAround = nearest(
  (node) =>
    isTable(node) ||
    /^(pre|svg|math|canvas|iframe|video)$/.test(node.tag) ||
    /^(toolbar|application)$/.test(roleOf(node) ?? ''),
);

/** Text that a box cuts off stays cut off when the page is zoomed. A box of just one line is excused (ACT 59br37). */
export function criteriaOfCut(node: PageNode, { axis, clip }: Cut): string[] {
  const lineHeightPx = px(clip.by.style['line-height']) || (node.lines?.[0]?.h ?? 0);
  const isOneLine = axis === 'y' && Math.abs(clip.port.h - lineHeightPx) <= SAME_HEIGHT_PX;
  return isOneLine || ariaHiddenAround(node) ? [] : ['1.4.4'];
}

/** Sideways scrolling fails when it is needed to read or use something that could have wrapped. */
export function criteriaOfOverflow(culprit: PageNode): string[] {
  const { viewport, snapshot } = culprit.page;
  if (viewport.w > PHONE_WIDTH_PX || viewport.w < REFLOW_WIDTH_PX) return [];
  const side = snapshot.area.x < 0 ? 'left' : 'right';
  const isOutOfSight = (node: PageNode) =>
    node.box !== undefined &&
    overhang(node.box, { ...viewport, x: 0 })[side] >= LEAST_BEYOND_PX &&
    (isText(node) ? isReadable(node.text ?? '') : isControl(node)) &&
    isVisible(node) &&
    clipsOf(node).every(({ x }) => x === 'open');
  const lost = [culprit, ...descendantsOf(culprit)].filter(isOutOfSight);
  return lost.some((node) => !twoDimensionalAround(node)) ? ['1.4.10'] : [];
}
