import { areaOf, type Box, bottomOf, contains, intersect } from '../../core/geometry.js';
import { quote } from '../../core/text.js';
import { type Clip, clipsOf } from '../../facts/clipping.js';
import { fillOf } from '../../facts/colours.js';
import { textOf } from '../../facts/names.js';
import { isOpened, isOutOfFlow, overlaysOf } from '../../facts/overlays.js';
import { ancestorsOf, childElementsOf, descendantsOf, isInside, type PageNode } from '../../facts/page.js';
import { isTilted } from '../../facts/paint.js';
import { inkOf, textRunOf } from '../../facts/text.js';
import { isVisible, reachablePart, reachLimitsOf, windowOf } from '../../facts/visibility.js';
import { defineCheck, fail } from '../check.js';
import { isShutOff } from './layering.js';

const PANEL_ALPHA = 0.6;
/** With less of it gone, and its words whole, a popup has only lost some padding. */
const HIDDEN_SHARE = 0.3;
const ROUNDING_PX = 2;

/** The box that a person sees. Without a fill, a positioned list is part of the page. */
const panelOf = (popup: PageNode): PageNode | undefined =>
  [popup, ...descendantsOf(popup)].find(
    (node) => fillOf(node).a >= PANEL_ALPHA && (node === popup || textOf(node) === textOf(popup)),
  );

/** A pane that scrolls only because the popup hangs out of it, as a table's wrapper does. */
function scrollsOnlyFor(box: Box, { by, port, content, y }: Clip): boolean {
  const fits = (child: PageNode) =>
    !child.box || isOutOfFlow(child) || bottomOf(child.box) <= bottomOf(port) + ROUNDING_PX;
  const isPageSized = port.h >= by.page.viewport.h / 2;
  return (
    y === 'scroll' &&
    !isPageSized &&
    bottomOf(content) - bottomOf(box) <= ROUNDING_PX &&
    childElementsOf(by).every(fits)
  );
}

function cutOf(panel: PageNode, box: Box): { clip: Clip; hiddenShare: number } | undefined {
  const inks = [panel, ...descendantsOf(panel)].flatMap((node) => {
    const run = node.lines && clipsOf(node).length === clipsOf(panel).length ? textRunOf(node) : undefined;
    return run?.lines.map((line) => inkOf(line, run.fontSizePx)) ?? [];
  });
  for (const { clip, limit: reach } of reachLimitsOf(panel)) {
    if (!clip || clip.by === clip.by.root) continue;
    const limit = scrollsOnlyFor(box, clip) ? windowOf(clip) : reach;
    const hiddenShare = 1 - areaOf(intersect(box, limit)) / areaOf(box);
    const losesWords = inks.some((ink) => !contains(limit, ink, ROUNDING_PX));
    if (hiddenShare >= HIDDEN_SHARE || (hiddenShare > 0 && losesWords)) return { clip, hiddenShare };
  }
  return undefined;
}

/** A panel as tall as its container is a drawer that waits at the side. */
const spans = (box: Box, { port }: Clip): boolean =>
  Math.abs(box.y - port.y) <= ROUNDING_PX && Math.abs(box.h - port.h) <= ROUNDING_PX;

/** When what the popup belongs to is out of sight too, as on another slide, the popup is not at fault. */
function hasAnchorInSight(popup: PageNode, { by }: Clip): boolean {
  const anchor = ancestorsOf(popup).find(({ box }) => areaOf(box) > 0);
  if (!anchor || !isVisible(by) || !isInside(anchor, by)) return false;
  return areaOf(reachablePart(anchor)) >= areaOf(anchor.box) / 2;
}

export const clippedPopup = defineCheck({
  id: 'clipped-popup',
  title: 'A menu or tooltip is cut off by its container',
  category: 'layout',
  severity: 'high',
  why: 'A container that hides its overflow also cuts what opens from inside it, so part of that cannot be read or chosen.',
  fix: 'Show it in the top layer with `popover`, move it out of the container, or let the container overflow.',
  needs: ['page'],
  supersedes: ['clipped-text', 'truncated-label'],

  *run({ page }) {
    for (const { kind, node } of overlaysOf(page)) {
      const panel = /menu|tooltip/.test(kind) && !isTilted(node) ? panelOf(node) : undefined;
      const cut = panel?.box && areaOf(panel.box) > 0 ? cutOf(panel, panel.box) : undefined;
      if (!panel?.box || !cut || spans(panel.box, cut.clip) || isShutOff(node)) continue;
      // Out of sight altogether is how some popups are closed.
      if ((!isVisible(panel) && !isOpened(node)) || !hasAnchorInSight(node, cut.clip)) continue;
      const hiddenPercent = Math.round(cut.hiddenShare * 100);
      yield fail(panel, {
        summary: `Its container cuts off ${hiddenPercent}% of the ${kind} ${quote(panel.text ?? textOf(panel))}.`,
        measured: { hiddenPercent },
        magnitude: hiddenPercent,
        box: panel.box,
        suspects: [{ node: cut.clip.by, properties: ['overflow-y', 'overflow-x', 'contain'] }],
        rule: kind === 'tooltip' ? { severity: 'medium' } : undefined,
      });
    }
  },
});
