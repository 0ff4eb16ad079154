import { groupBy, memoise } from '../../core/collections.js';
import { areaOf, type Box, contains, unionOf } from '../../core/geometry.js';
import { plural } from '../../core/text.js';
import { isFixed } from '../../facts/clipping.js';
import { fillOf } from '../../facts/colours.js';
import { nearest, svgAround } from '../../facts/dom.js';
import { isInDrawing } from '../../facts/edges.js';
import { labelOf, textOf } from '../../facts/names.js';
import {
  fillsWindow,
  isOutOfFlow,
  modalOf,
  overlayOf,
  overlaysAround,
  overlaysOf,
} from '../../facts/overlays.js';
import {
  closest,
  descendantsOf,
  elementOf,
  isInside,
  isPageRoot,
  type Page,
  type PageNode,
} from '../../facts/page.js';
import { fillsItsBox, isOpaque, isTilted, paintsOver } from '../../facts/paint.js';
import { inputTypeOf, isChoice, isControl, isDisabled, isField } from '../../facts/roles.js';
import { meetingOf, moveTogether, nodesIn, spatialIndex } from '../../facts/spatial.js';
import { hasOwnBox } from '../../facts/style.js';
import { isDrawn, isSuppressed, reachablePart, visibleElementsOf } from '../../facts/visibility.js';
import { ariaHiddenAround, inertAround } from '../around.js';
import { defineCheck, fail, undecided } from '../check.js';
import {
  areOnSeparatePlanes,
  areStacked,
  coverSymptom,
  isShutOff,
  lifterOf,
  partStuckUnder,
  shareOnePlace,
  shiftSuspectsOf,
  showsPicture,
} from './layering.js';
import { loopAround } from './lettering.js';

/** With less of it covered, a person still hits the control. They steer clear of a cover that they can see. */
const COVERED_SHARE = { seen: 0.4, unseen: 0.6 };
/** A smaller control only holds the focus for a widget that is drawn some other way. */
const SMALLEST_CONTROL_PX = 8;
/** How far the drawing of a custom control may reach beyond the real one. */
const SKIN_PX = { choice: 40, other: 6 };

interface Blockage {
  control: PageNode;
  by: PageNode;
  box: Box;
  share: number;
}

const actorAround = nearest((el) => isControl(el) || el.tag === 'label');
const isSeen = (node: PageNode): boolean => isDrawn(node) && (isOpaque(node) || showsPicture(node));

const takesClicks = (node: PageNode): boolean =>
  hasOwnBox(node) &&
  node.style.visibility === 'visible' &&
  node.style['pointer-events'] !== 'none' &&
  !isSuppressed(node) &&
  !inertAround(node);

const isUsable = (el: PageNode): boolean =>
  isControl(el) &&
  takesClicks(el) &&
  !isDisabled(el) &&
  !ariaHiddenAround(el) &&
  !isTilted(el) &&
  !svgAround(el);

const obstacleSearchOf = memoise((page: Page) => {
  const isObstacle = (node: PageNode) =>
    (takesClicks(node) || isOpaque(node)) &&
    fillsItsBox(node) &&
    !isPageRoot(node) &&
    !isInDrawing(node) &&
    !loopAround(node);
  return spatialIndex(page.nodes.filter(isObstacle), (node) => (isFixed(node) ? columnOf(node) : node.box));
});

/** All that a fixed box passes over as the page scrolls. */
const columnOf = ({ box, page }: PageNode): Box | undefined =>
  box && { ...box, y: page.snapshot.area.y, h: page.snapshot.area.h };

/** A backdrop with something on it, or the layer that closes an open menu when it is clicked. */
const servesOverlay = memoise((layer: PageNode): boolean => {
  const { page, box } = layer;
  if (!box || !fillsWindow(layer)) return false;
  const isAbove = (node: PageNode) => node !== layer && paintsOver(node, layer);
  if (overlaysOf(page).some(({ kind, node }) => /menu|dialog|drawer|consent/.test(kind) && isAbove(node)))
    return true;
  return (
    fillOf(layer).a > 0 &&
    nodesIn(page, box).some((node) => isAbove(node) && (isInside(node, layer) || lifterOf(node, layer)))
  );
});

/** A layer over a whole panel that says it is busy or locked, or that offers its own controls on hover. */
function isVeil(node: PageNode): boolean {
  const holder = elementOf(node.parent ?? node);
  if (node.style.position !== 'absolute' || !shareOnePlace(node, holder)) return false;
  const isTinted = fillOf(node).a > 0 && !isOpaque(node) && node.style['background-image'] === 'none';
  const isInteractive = node.flags.includes('clickable') || holder.flags.includes('clickable');
  return (
    isTinted ||
    isInteractive ||
    textOf(node) !== '' ||
    descendantsOf(node).some((el) => isControl(el) || loopAround(el))
  );
}

function isSkinOf(control: PageNode, { box }: PageNode, seen: boolean): boolean {
  if (!box || !control.box || (seen && !isField(control) && inputTypeOf(control) !== 'file')) return false;
  const slackPx = isChoice(control) || inputTypeOf(control) === 'range' ? SKIN_PX.choice : SKIN_PX.other;
  return contains(control.box, box, slackPx);
}

function isDeliberate(by: PageNode, control: PageNode): boolean {
  const seen = isSeen(by);
  const lifter = lifterOf(by, control);
  const actor = actorAround(by);
  const isStretchedLink = actor !== undefined && (!seen || actor.tag === 'label');
  // A swipe action, or a menu that the page slides away from.
  const isTuckedAway = seen && lifterOf(control, by) !== undefined && textOf(by) !== '' && !actor;
  const isLoneBackdrop = overlayOf(by)?.kind === 'backdrop' && !modalOf(by.page);
  return (
    isStretchedLink ||
    isTuckedAway ||
    isSkinOf(control, by, seen) ||
    areStacked(by, control) ||
    (areOnSeparatePlanes(by, control) && !isLoneBackdrop && isDrawn(by)) ||
    overlaysAround(by).some(({ kind, node }) => kind === 'bar' && !isInside(control, node)) ||
    closest(by, (at) => isOutOfFlow(at) && !isInside(control, at) && (isVeil(at) || servesOverlay(at))) !==
      undefined ||
    // A picture that is a link lies under its caption or its tint.
    (lifter !== undefined &&
      textOf(control) === '' &&
      descendantsOf(control).some(({ tag }) => tag === 'img'))
  );
}

function hiddenPartOf(control: PageNode, box: Box, by: PageNode): Box | undefined {
  if (moveTogether(control, by)) return meetingOf(control, by, box);
  const fixed = by.style.position === 'fixed' && isFixed(by) && reachablePart(by);
  return fixed && !overlayOf(control) ? partStuckUnder(fixed, control, box) : undefined;
}

/** The box to aim at: of a link that wraps, its first line. */
function targetOf(control: PageNode): Box | undefined {
  const line = fillsItsBox(control)
    ? undefined
    : descendantsOf(control).find(({ lines }) => lines)?.lines?.[0];
  const box = reachablePart(control, line ?? control.box);
  return box && Math.min(box.w, box.h) >= SMALLEST_CONTROL_PX ? box : undefined;
}

function blockageOf(control: PageNode): Blockage[] {
  const target = targetOf(control);
  if (!target) return [];
  const blockages = obstacleSearchOf(control.page)(target).flatMap((by) => {
    const box = !isInside(by, control) && paintsOver(by, control) && hiddenPartOf(control, target, by);
    const share = box ? areaOf(box) / areaOf(target) : 0;
    const isEnough = share >= COVERED_SHARE[isOpaque(by) ? 'seen' : 'unseen'];
    return box && isEnough && !isDeliberate(by, control) ? [{ control, by, box, share }] : [];
  });
  const worst = blockages.find(({ by }) => isSeen(by)) ?? blockages[0];
  return worst && !isShutOff(control) ? [worst] : [];
}

function summaryOf({ control, by, share }: Blockage, others: number): string {
  const isPlain = fillOf(by).a > 0 || (isDrawn(by) && by.image !== undefined);
  const cover = isPlain ? 'Another element covers' : 'An invisible layer takes the clicks on';
  const rest = others > 0 ? `, and ${plural(others, 'more control')}` : '';
  return `${cover} ${Math.round(share * 100)}% of the ${labelOf(control)}${rest}.`;
}

export const coveredControl = defineCheck({
  id: 'covered-control',
  title: 'A control lies under something else',
  category: 'layout',
  severity: 'high',
  why: 'Clicks and taps land on the element above, so the control cannot be used.',
  fix: 'Move the covering element, raise the control with `z-index`, or give a decorative layer `pointer-events: none`.',
  needs: ['page'],

  *run({ page }) {
    const controls = visibleElementsOf(page).filter(isUsable);
    const blocker =
      modalOf(page) ?? overlaysOf(page).find(({ kind, node }) => kind === 'consent' && reachablePart(node));
    if (blocker && controls.some((control) => !isInside(control, blocker.node))) {
      const name = blocker.kind === 'consent' ? 'a consent banner' : 'a dialog';
      yield undecided(
        blocker.node,
        `${name} lies over the page. Close it with --dismiss to check what it covers.`,
      );
    }
    for (const [by, blockages] of groupBy(controls.flatMap(blockageOf), (blockage) => blockage.by)) {
      const [first] = blockages;
      const isWholePage = fillsWindow(by) && isFixed(by);
      yield fail(blockages.length > 1 ? by : first.control, {
        summary: summaryOf(first, blockages.length - 1),
        measured: { coveredPercent: Math.round(first.share * 100), controls: blockages.length },
        magnitude: blockages.length * first.share,
        box: isWholePage ? by.box : unionOf(blockages.map(({ control, box }) => control.box ?? box)),
        suspects: [
          ...shiftSuspectsOf(by, first.control),
          ...shiftSuspectsOf(first.control, by),
          { node: first.control, properties: ['z-index'] },
        ],
        explains: [coverSymptom(by)],
        rule: isWholePage ? { severity: 'critical' } : undefined,
      });
    }
  },
});
