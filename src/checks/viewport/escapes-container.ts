import { groupBy } from '../../core/collections.js';
import { type Box, overhang } from '../../core/geometry.js';
import { hasEdge, isDisplaced, isInDrawing, isPicture, isSolid, pullOf } from '../../facts/edges.js';
import { labelOf } from '../../facts/names.js';
import { isText, type Page, type PageNode } from '../../facts/page.js';
import { hasOwnBox } from '../../facts/style.js';
import { inkBoxOf, wordRunsOf } from '../../facts/text.js';
import { reachablePart, visibleElementsOf } from '../../facts/visibility.js';
import { defineCheck, fail } from '../check.js';

/** Less than this passes for a border or a rounding error. */
const LEAST_ESCAPE_PX = 5;
const SMALLEST_CONTAINER_PX = 16;
const SIDES = ['right', 'left', 'bottom'] as const;

interface Escape {
  /** The outermost node that sticks out, which may only hold the thing that shows it. */
  culprit: PageNode;
  shown: PageNode;
  container: PageNode;
  side: (typeof SIDES)[number];
  escapePx: number;
  box: Box;
}

/** Text and solid things, each with the box that the eye takes it to have. */
function thingsOf(page: Page): [PageNode, Box | undefined][] {
  const solids = visibleElementsOf(page).filter(
    (node) => isSolid(node) && (node.style.display !== 'inline' || isPicture(node)),
  );
  return [
    ...wordRunsOf(page).map((run): [PageNode, Box] => [run.node, inkBoxOf(run)]),
    ...solids.map((node): [PageNode, Box | undefined] => [node, node.box]),
  ];
}

const canContain = (node: PageNode): node is PageNode & { box: Box } =>
  hasOwnBox(node) &&
  Math.min(node.box?.w ?? 0, node.box?.h ?? 0) >= SMALLEST_CONTAINER_PX &&
  !/^(inline|table-row.*|table-.*-group)$/.test(node.style.display);

function escapeOf(shown: PageNode, ownBox: Box | undefined): Escape | undefined {
  const box = ownBox && reachablePart(shown, ownBox);
  if (!box || isInDrawing(shown)) return undefined;
  let culprit = shown;
  const pulled = { right: 0, left: 0, bottom: 0 };
  for (let inner = shown; inner.parent && !isDisplaced(inner); inner = inner.parent) {
    const container = inner.parent;
    if (container.scroll || container === container.root || container.tag === 'body') break;
    for (const side of SIDES) pulled[side] += pullOf(inner, side);
    if (!canContain(container)) continue;
    const beyond = overhang(box, container.box);
    const side = SIDES.find((candidate) => beyond[candidate] - pulled[candidate] >= LEAST_ESCAPE_PX);
    if (!side) {
      // It is inside a thing of its own, and that thing is judged by itself.
      if (isSolid(container)) break;
      culprit = container;
    } else if (hasEdge(container, side) && (side !== 'bottom' || hasEdge(container, 'left'))) {
      return { culprit, shown, container, side, escapePx: Math.round(beyond[side]), box };
    }
  }
  return undefined;
}

export const escapesContainer = defineCheck({
  id: 'escapes-container',
  title: 'Content sticks out of its container',
  category: 'viewport',
  severity: 'medium',
  why: 'It crosses the edge of the card or bar that should hold it, and runs into whatever is beside it.',
  fix: 'Give the content `max-width: 100%` or let it wrap, or let the container grow with `min-height` or `min-width`.',
  needs: ['page'],
  yieldsTo: ['sideways-scroll', 'off-screen', 'nav-not-collapsed', 'text-overlap', 'covered-control'],

  *run({ page }) {
    const escapes = thingsOf(page).flatMap(([node, box]) => escapeOf(node, box) ?? []);
    for (const group of groupBy(escapes, ({ container }) => container).values()) {
      const { culprit, shown, container, side, escapePx, box } = group.reduce((most, next) =>
        next.escapePx > most.escapePx ? next : most,
      );
      const isAcross = side !== 'bottom';
      // Several things out of one box, or anything out of its bottom, say that the box is too small.
      const blamesContainer = !isAcross || new Set(group.map((item) => item.culprit)).size > 2;
      const what = isText(shown) ? 'Text' : labelOf(shown);
      yield fail(blamesContainer ? container : culprit, {
        summary: `${what} sticks out ${escapePx} px beyond the ${side} edge of ${labelOf(container)}.`,
        measured: { escapePx, side },
        magnitude: escapePx,
        box,
        suspects: isAcross
          ? [
              {
                node: isText(culprit) ? (culprit.parent ?? culprit) : culprit,
                properties: ['min-width', 'width', 'white-space'],
              },
              { node: container, properties: ['max-width', 'width'] },
            ]
          : [{ node: container, properties: ['max-height', 'height'] }],
      });
    }
  },
});
