// How to scroll the panes around a node so that it shows.
import { areaOf, type Box, intersect, type Point, translate } from '../core/geometry.js';
import { type Clip, clipsOf, panesOf } from './clipping.js';
import type { PageNode } from './page.js';
import { paintedPart, reachablePart, windowOf } from './visibility.js';

/** How far to scroll each pane. */
export type ScrollPlan = Map<PageNode, Point>;

/** Below this share of a box in the screenshot, scrolling gives a better picture of it. */
const WELL_SHOWN_SHARE = 0.9;

function distanceOn(axis: 'x' | 'y', pane: Clip, box: Box): number {
  const side = axis === 'x' ? 'w' : 'h';
  const { port, content } = pane;
  const before = box[axis] - port[axis];
  if (pane[axis] !== 'scroll' || (before >= 0 && before + box[side] <= port[side])) return 0;
  const wanted = box[side] > port[side] ? before : before - (port[side] - box[side]) / 2;
  // Stops at fixed strides let neighbours share one picture.
  const stride = port[side] / 3;
  const stop = box[side] > stride ? wanted : Math.round(wanted / stride) * stride;
  const least = content[axis] - port[axis];
  return Math.round(Math.min(Math.max(stop, least), least + content[side] - port[side]));
}

/** Empty when the screenshot of the page shows `box` about as well as scrolling could. */
export function scrollPlanFor(node: PageNode, box: Box): ScrollPlan {
  const plan: ScrollPlan = new Map();
  const panes = panesOf(node);
  let moving = panes[0] && reachablePart(node, box);
  if (!moving || !panes[0]) return plan;
  const mostShown = Math.min(moving.w, panes[0].port.w) * Math.min(moving.h, panes[0].port.h);
  if (areaOf(paintedPart(node, box)) >= mostShown * WELL_SHOWN_SHARE) return plan;
  for (const pane of panes) {
    const by = { x: distanceOn('x', pane, moving), y: distanceOn('y', pane, moving) };
    if (by.x !== 0 || by.y !== 0) plan.set(pane.by, by);
    moving = translate(moving, -by.x, -by.y);
  }
  return plan;
}

/** The part of `box` that shows once the plan has been carried out. */
export function paintedPartAfter(plan: ScrollPlan, node: PageNode, box = node.box): Box | undefined {
  return clipsOf(node).reduce<Box | undefined>((part, clip) => {
    const by = plan.get(clip.by) ?? { x: 0, y: 0 };
    return part && intersect(translate(part, -by.x, -by.y), windowOf(clip));
  }, box);
}
