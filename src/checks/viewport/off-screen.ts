import { groupBy, memoise } from '../../core/collections.js';
import { type Box, intersect, overhang, rightOf } from '../../core/geometry.js';
import { quote } from '../../core/text.js';
import { clipsOf, isFixed } from '../../facts/clipping.js';
import { isDisplaced, isInDrawing, isPicture, isSolid, pullOf } from '../../facts/edges.js';
import { labelOf, textOf } from '../../facts/names.js';
import {
  ancestorsOf,
  childElementsOf,
  isInside,
  isPageRoot,
  isText,
  type Page,
  type PageNode,
} from '../../facts/page.js';
import { isControl, roleOf } from '../../facts/roles.js';
import { inkBoxOf, wordRunsOf } from '../../facts/text.js';
import { isDrawn, reachLimitsOf, visibleElementsOf } from '../../facts/visibility.js';
import { defineCheck, fail } from '../check.js';
import { MOVED_BY_SCRIPT } from '../layout/words.js';

const LEAST_LOST_PX = 4;
/** A picture or a box can spare a little more than a word can. */
const LEAST_LOST_OF_FIGURE_PX = 8;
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

const mainOf = memoise((page: Page) => page.elements.find((el) => roleOf(el) === 'main'));

function holdsMain(el: PageNode): boolean {
  const main = mainOf(el.page);
  return main !== undefined && isInside(main, el);
}

/** Whether only the page as a whole cuts the node. A design that lets things bleed out clips its own section. */
const isCutByPageAlone = (node: PageNode): boolean =>
  clipsOf(node).every(({ by, x }) => x === 'open' || by === by.root || isPageRoot(by) || holdsMain(by));

/** Whether the flow alone put the node where it is. */
const isInFlow = (node: PageNode): boolean =>
  ![node, ...ancestorsOf(node)].some(
    (at) => (isDisplaced(at) && at.box?.x !== 0) || pullOf(at, 'right') > pullOf(at, 'left'),
  );

/** A picture, or a box with something in it, that starts in the window and has lost its far edge. */
function isCutFigure(node: PageNode): boolean {
  const { box, page, attrs } = node;
  if (!box || box.x < 0 || rightOf(box) - page.viewport.w < LEAST_LOST_OF_FIGURE_PX || isInDrawing(node))
    return false;
  const isFigure = isPicture(node)
    ? attrs.alt !== '' && node.tag !== 'svg'
    : box.x > 0 && isSolid(node) && textOf(node) !== '';
  return isFigure && isCutByPageAlone(node) && isInFlow(node);
}

/** The row of like cards that `card` has left the window in, when the row has no clip or shift of its own to be a carousel. */
function unstackedRowOf(card: PageNode): PageNode | undefined {
  const { box, parent, page } = card;
  if (!box || !parent || isText(card) || box.w >= page.viewport.w || box.x <= 0) return undefined;
  const isAlike = (other: PageNode) =>
    other !== card &&
    other.box?.y === box.y &&
    Math.abs(other.box.w - box.w) < 2 &&
    rightOf(other.box) <= page.viewport.w;
  return childElementsOf(parent).some(isAlike) &&
    isCutByPageAlone(card) &&
    isInFlow(card) &&
    !MOVED_BY_SCRIPT.test(`${parent.attrs.class} ${card.attrs.class}`)
    ? parent
    : undefined;
}

function contentOf(page: Page): [PageNode, Box | undefined][] {
  const controls = page.elements.filter(
    (node) => isControl(node) && isDrawn(node) && Math.min(node.box?.w ?? 0, node.box?.h ?? 0) > 8,
  );
  return [
    ...wordRunsOf(page)
      .filter(({ node }) => !isInDrawing(node))
      .map((run): [PageNode, Box] => [run.node, inkBoxOf(run)]),
    ...[...controls, ...visibleElementsOf(page).filter(isCutFigure)].map(
      (node): [PageNode, Box | undefined] => [node, node.box],
    ),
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
function isMoved(lost: PageNode): boolean {
  const moves = ({ style, flags, attrs }: PageNode) =>
    flags.includes('looping') ||
    attrs['aria-hidden'] === 'true' ||
    'inert' in attrs ||
    /carousel|slide/i.test(attrs['aria-roledescription'] ?? '') ||
    style['text-overflow'] === 'ellipsis' ||
    style['text-indent'].startsWith('-');
  return ancestorsOf(lost).some(moves) || moves(lost);
}

/** One of a row of like boxes, of which another waits wholly out of sight. */
function isSlide(culprit: PageNode, limit: Box): boolean {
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
  const outermost = ancestorsOf(lost).findLast(sticksOut) ?? lost;
  const row = side === 'right' ? unstackedRowOf(outermost) : undefined;
  const culprit = row ?? outermost;
  const size = side === 'bottom' ? 'h' : 'w';
  const whole = isText(culprit) ? box : (culprit.box ?? box);
  const shownPx = intersect(whole, limit)?.[size] ?? 0;
  if (
    shownPx < Math.min(whole[size] * LEAST_SHOWN_SHARE, SHOWN_ENOUGH_PX) ||
    isMoved(lost) ||
    (!row && isSlide(culprit, limit))
  )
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
