import { groupBy } from '../../core/collections.js';
import { type Box, intersect, overhang, rightOf } from '../../core/geometry.js';
import { quote } from '../../core/text.js';
import { isFixed } from '../../facts/clipping.js';
import { isInDrawing } from '../../facts/edges.js';
import { labelOf } from '../../facts/names.js';
import { ancestorsOf, childElementsOf, isText, type Page, type PageNode } from '../../facts/page.js';
import { isControl } from '../../facts/roles.js';
import { inkBoxOf, wordRunsOf } from '../../facts/text.js';
import { isDrawn, reachLimitsOf } from '../../facts/visibility.js';
import { defineCheck, fail } from '../check.js';

const LEAST_LOST_PX = 4;
/** A thing that shows less of itself is parked there, like a drawer with its handle out. */
const LEAST_SHOWN_SHARE = 0.3;
const SHOWN_ENOUGH_PX = 200;
/** Of a control that has lost this share, too little is left to find or to press. */
const UNUSABLE_SHARE = 0.6;

type Side = 'left' | 'right' | 'bottom';

interface Loss {
  culprit: PageNode;
  lost: PageNode;
  side: Side;
  lostPx: number;
  isUnusable: boolean;
}

function contentOf(page: Page): [PageNode, Box | undefined][] {
  const controls = page.elements.filter(
    (node) => isControl(node) && isDrawn(node) && Math.min(node.box?.w ?? 0, node.box?.h ?? 0) > 8,
  );
  return [
    ...wordRunsOf(page)
      .filter(({ node }) => !isInDrawing(node))
      .map((run): [PageNode, Box] => [run.node, inkBoxOf(run)]),
    ...controls.map((node): [PageNode, Box | undefined] => [node, node.box]),
  ];
}

/** The side on which the window, or a clip that ends where it does, takes some of `box` out of reach. */
function cutByWindow(node: PageNode, box: Box): { side: Side; limit: Box } | undefined {
  const { viewport } = node.page;
  let part: Box | undefined = box;
  for (const { limit } of reachLimitsOf(node)) {
    if (!part) return undefined;
    const beyond = overhang(part, limit);
    const spansWindow = limit.x <= 1 && rightOf(limit) >= viewport.w - 1;
    if (spansWindow && beyond.right >= LEAST_LOST_PX) return { side: 'right', limit };
    if (spansWindow && beyond.left >= LEAST_LOST_PX) return { side: 'left', limit };
    if (beyond.bottom >= LEAST_LOST_PX && limit.y === viewport.y && limit.h === viewport.h && isFixed(node))
      return { side: 'bottom', limit };
    part = intersect(part, limit);
  }
  return undefined;
}

/** Slides, tickers and drawers lie beyond the edge until something moves them in. */
function isParked(culprit: PageNode, lost: PageNode, limit: Box): boolean {
  const moves = ({ style, flags, attrs }: PageNode) =>
    flags.includes('looping') ||
    attrs['aria-hidden'] === 'true' ||
    'inert' in attrs ||
    /carousel|slide/i.test(attrs['aria-roledescription'] ?? '') ||
    style['text-overflow'] === 'ellipsis' ||
    style['text-indent'].startsWith('-');
  if (ancestorsOf(lost).some(moves) || moves(lost)) return true;
  return [culprit, culprit.parent].some((track) => {
    const slides = track
      ? childElementsOf(track).flatMap(({ box }) => (box && box.h > 60 && box.w > 100 ? [box] : []))
      : [];
    const waiting = slides.find((box) => !intersect(box, limit));
    return (
      waiting &&
      slides.some(
        (box) => box !== waiting && Math.abs(box.w - waiting.w) < 2 && Math.abs(box.y - waiting.y) < box.h,
      )
    );
  });
}

function lossOf(lost: PageNode, box: Box | undefined): Loss | undefined {
  const cut = box && cutByWindow(lost, box);
  if (!cut) return undefined;
  const { side, limit } = cut;
  const sticksOut = (node: PageNode) =>
    node.box !== undefined && node !== node.root && overhang(node.box, limit)[side] > 1;
  const culprit = ancestorsOf(lost).findLast(sticksOut) ?? lost;
  const size = side === 'bottom' ? 'h' : 'w';
  const whole = isText(culprit) ? box : (culprit.box ?? box);
  const shownPx = intersect(whole, limit)?.[size] ?? 0;
  if (shownPx < Math.min(whole[size] * LEAST_SHOWN_SHARE, SHOWN_ENOUGH_PX) || isParked(culprit, lost, limit))
    return undefined;
  const lostPx = Math.round(overhang(box, limit)[side]);
  return { culprit, lost, side, lostPx, isUnusable: isControl(lost) && lostPx >= box[size] * UNUSABLE_SHARE };
}

export const offScreen = defineCheck({
  id: 'off-screen',
  title: 'Content runs off the screen and cannot be scrolled to',
  category: 'viewport',
  severity: 'high',
  why: 'What lies beyond the edge can be neither read nor used.',
  fix: 'Limit it with `max-width: 100%` or `max-height: 100%`, and let its content wrap or scroll.',
  needs: ['page'],
  supersedes: ['clipped-text', 'clipped-content', 'truncated-label'],
  yieldsTo: ['nav-not-collapsed'],

  *run({ page }) {
    const losses = contentOf(page).flatMap(([node, box]) => lossOf(node, box) ?? []);
    for (const [culprit, group] of groupBy(losses, (loss) => loss.culprit)) {
      const unusable = group.find(({ isUnusable }) => isUnusable);
      const { lost, side, lostPx } =
        unusable ?? group.reduce((most, next) => (next.lostPx > most.lostPx ? next : most));
      const losesButton = group.some(
        (loss) => loss.isUnusable && (loss.lost.tag === 'button' || loss.lost.attrs.type === 'submit'),
      );
      yield fail(culprit, {
        summary: `${isText(lost) ? quote(lost.text ?? '') : labelOf(lost)} ends ${lostPx} px beyond the ${side} edge of the window.`,
        measured: { lostPx, side },
        magnitude: lostPx,
        rule: { severity: losesButton ? 'critical' : unusable ? 'high' : 'medium' },
        suspects: [
          {
            node: isText(culprit) ? (culprit.parent ?? culprit) : culprit,
            properties: side === 'bottom' ? ['min-height', 'height'] : ['min-width', 'width', 'white-space'],
          },
        ],
      });
    }
  },
});
