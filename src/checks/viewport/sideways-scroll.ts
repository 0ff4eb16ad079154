import { overhang } from '../../core/geometry.js';
import { clipsOf } from '../../facts/clipping.js';
import { closest, isPageRoot, isText, type PageNode } from '../../facts/page.js';
import { defineCheck, fail } from '../check.js';

/** Layout is fractional, so content that fits can overshoot slightly. */
const ROUNDING_PX = 1;
/** Less than this is a wobble; more puts content off the screen. */
const HIDES_CONTENT_PX = 24;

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
    if (area.w - viewport.width <= ROUNDING_PX) return;
    const window = { x: 0, y: 0, w: viewport.width, h: area.h };
    // Only what sticks out at the end of the line makes a page scroll; the other side is simply cut.
    const side = area.x < 0 ? 'left' : 'right';
    const overflowOf = (node: PageNode) =>
      node.box && node.box.h > 0 && clipsOf(node).every(({ x }) => x === 'open')
        ? overhang(node.box, window)[side]
        : 0;

    let hasCulprit = false;
    for (const node of page.nodes) {
      const overflowPx = Math.round(overflowOf(node));
      if (overflowPx <= ROUNDING_PX) continue;
      // One cause, one finding: blame the outermost box.
      if (closest(node.parent, (outer) => overflowOf(outer) > ROUNDING_PX)) continue;
      hasCulprit = true;
      const widthPx = Math.round(node.box?.w ?? 0);
      const what = isText(node) ? 'Its text' : isPageRoot(node) ? 'The page' : 'It';
      yield fail(node, {
        summary: `${what} is ${widthPx} px wide and ends ${overflowPx} px beyond the ${viewport.width} px window.`,
        measured: { overflowPx, widthPx },
        magnitude: overflowPx,
        rule: overflowPx < HIDES_CONTENT_PX ? { severity: 'medium' } : undefined,
        suspects: [{ node, properties: ['min-width', 'width', 'white-space'] }],
      });
    }
    if (hasCulprit) return;
    const overflowPx = Math.round(area.w - viewport.width);
    yield fail('page', {
      summary: `The page is ${overflowPx} px wider than the window.`,
      measured: { overflowPx },
    });
  },
});
