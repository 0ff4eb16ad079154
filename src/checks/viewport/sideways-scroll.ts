import { groupBy } from '../../core/collections.js';
import { overhang } from '../../core/geometry.js';
import { clipsOf } from '../../facts/clipping.js';
import {
  closest,
  descendantsOf,
  elementOf,
  isPageRoot,
  isText,
  type Page,
  type PageNode,
} from '../../facts/page.js';
import { px } from '../../facts/style.js';
import { defineCheck, fail } from '../check.js';
import { criteriaOfOverflow } from '../layout/criteria.js';

/** Layout is fractional, so content that fits can overshoot slightly. */
const ROUNDING_PX = 1;
/** Less than this is a wobble; more puts content off the screen. */
const HIDES_CONTENT_PX = 24;
/** The paddings that can lie between a box and the content that forces it wide. */
const PADDINGS_PX = 100;
const RIGID_TAGS = new Set(['table', 'pre', 'img', 'video', 'canvas', 'iframe', 'svg', 'select']);

function overflowOf(node: PageNode): number {
  const { area, viewport } = node.page.snapshot;
  if (!node.box || node.box.h === 0 || clipsOf(node).some(({ x }) => x !== 'open')) return 0;
  // Spaces that hang at the end of a wrapped line are in its box, but take no room.
  if (isText(node) && node.style['white-space'] === 'pre-wrap' && / {2}/.test(node.text ?? '')) return 0;
  // Only what sticks out at the end of the line makes a page scroll; the other side is simply cut.
  return overhang(node.box, { x: 0, y: 0, w: viewport.width, h: area.h })[area.x < 0 ? 'left' : 'right'];
}

const overflows = (node: PageNode): boolean => overflowOf(node) > ROUNDING_PX;

/** A flex item, grid item or float grows to fit what it holds, so the blame lies further in. */
function rigidCoreOf(outer: PageNode): PageNode {
  const isRigid = (node: PageNode) =>
    RIGID_TAGS.has(node.tag) ||
    (px(node.style['min-width']) >= (node.box?.w ?? 0) - PADDINGS_PX / 2 &&
      /^[1-9].*px$/.test(node.style['min-width']));
  const grows =
    /flex|grid/.test(outer.parent?.style.display ?? '') ||
    outer.style.float !== 'none' ||
    outer.style.display === 'inline-block';
  if (!grows || isRigid(outer)) return outer;
  return (
    descendantsOf(outer).find(
      (node) =>
        !isText(node) &&
        isRigid(node) &&
        overflows(node) &&
        overflowOf(outer) - overflowOf(node) <= PADDINGS_PX,
    ) ?? outer
  );
}

/** One cause, one finding: the outermost box that overflows, or the row that holds several side by side. */
function culpritsOf(page: Page): { culprit: PageNode; widest: PageNode }[] {
  const outermost = page.nodes.filter((node) => overflows(node) && !closest(node.parent, overflows));
  const byRow = groupBy(outermost, (node) => (isText(node) ? elementOf(node) : node.parent));
  return [...byRow].flatMap(([parent, group]) => {
    const widest = group.reduce((most, node) => (overflowOf(node) > overflowOf(most) ? node : most));
    const isRow =
      group.length > 1 && group.some(({ box }) => box?.x !== widest.box?.x) && parent && !isPageRoot(parent);
    return isRow
      ? [{ culprit: parent, widest }]
      : group.map(rigidCoreOf).map((culprit) => ({ culprit, widest: culprit }));
  });
}

export const sidewaysScroll = defineCheck({
  id: 'sideways-scroll',
  title: 'Content makes the page scroll sideways',
  category: 'viewport',
  severity: 'high',
  why: 'People do not expect to scroll sideways, and miss what lies beyond the edge.',
  fix: 'Replace the fixed width with max-width, let the content wrap, or give it a scroller of its own.',
  needs: ['page'],

  *run({ page }) {
    const { area, viewport } = page.snapshot;
    const pageOverflowPx = Math.round(area.w - viewport.width);
    if (pageOverflowPx <= ROUNDING_PX) return;
    const culprits = culpritsOf(page);
    if (culprits.length === 0) {
      yield fail('page', {
        summary: `The page is ${pageOverflowPx} px wider than the window.`,
        measured: { overflowPx: pageOverflowPx },
      });
    }
    for (const { culprit, widest } of culprits) {
      const overflowPx = Math.round(overflowOf(widest));
      const widthPx = Math.round(widest.box?.w ?? 0);
      const what =
        culprit !== widest
          ? 'Its content'
          : `${isText(widest) ? 'Its text' : 'It'} is ${widthPx} px wide and`;
      yield fail(culprit, {
        summary: `${what} ends ${overflowPx} px beyond the ${viewport.width} px window.`,
        measured: { overflowPx },
        magnitude: overflowPx,
        rule: {
          severity: overflowPx < HIDES_CONTENT_PX ? 'medium' : 'high',
          wcag: criteriaOfOverflow(culprit),
        },
        suspects: [...new Set([elementOf(culprit), elementOf(widest)])].map((node) => ({
          node,
          properties: ['min-width', 'width', 'white-space', 'margin-right', 'margin-left'],
        })),
      });
    }
  },
});
