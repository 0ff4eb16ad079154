import { areaOf, bottomOf, intersect, shareInside } from '../../core/geometry.js';
import { isFixed } from '../../facts/clipping.js';
import { isInDrawing, isPicture, isSolid, pullOf } from '../../facts/edges.js';
import { labelOf } from '../../facts/names.js';
import { overlayOf, overlaysOf } from '../../facts/overlays.js';
import { ancestorsOf, areNested, isInside, type Page, type PageNode } from '../../facts/page.js';
import { isTilted, paintsOver } from '../../facts/paint.js';
import { isControl } from '../../facts/roles.js';
import { meetingOf, moveTogether, spatialIndex } from '../../facts/spatial.js';
import { hasOwnBox } from '../../facts/style.js';
import { inkBoxOf, wordRunsOf } from '../../facts/text.js';
import { isVisible, visibleElementsOf } from '../../facts/visibility.js';
import { defineCheck, type Failure, fail } from '../check.js';

/** Joined buttons and fields share a border of a pixel or two. */
const LEAST_OVERLAP_PX = 4;
const SMALLEST_SIDE_PX = 16;
/** A thing that lies mostly on another was put there, like a button in a field or a caption on a photo. */
const PLACED_ON_SHARE = 0.7;

function isObject(node: PageNode): boolean {
  const isSized = Math.min(node.box?.w ?? 0, node.box?.h ?? 0) >= SMALLEST_SIDE_PX;
  const isInline = node.style.display === 'inline' && !isPicture(node);
  return isSized && !isInline && isSolid(node) && !isTilted(node) && !isInDrawing(node);
}

/** A row pulls out by its gutter on both sides, which the padding of its columns gives back. */
const isGridRow = (node: PageNode): boolean =>
  pullOf(node, 'left') > 0 && pullOf(node, 'left') === pullOf(node, 'right');

/** Pulled or shifted onto its neighbour by the author, between itself and what holds them both. */
function isLaidOver(node: PageNode, other: PageNode): boolean {
  const own = [node, ...ancestorsOf(node)].filter((at) => hasOwnBox(at) && !isInside(other, at));
  return own.some((at) => {
    const { style } = at;
    const isPulled = (['top', 'right', 'bottom', 'left'] as const).some(
      (side) => pullOf(at, side) > 0 && !isGridRow(at),
    );
    // Only a control can be told from a decoration that is pinned to a corner.
    return (
      isPulled ||
      style.transform !== 'none' ||
      (style.position === 'absolute' && !(isControl(node) && isControl(other)))
    );
  });
}

/** A fixed header that has grown past the room that the page leaves for it, onto what comes first. */
function* grownHeaders(page: Page, objects: readonly PageNode[]): Iterable<Failure> {
  const headers = overlaysOf(page).filter(
    ({ kind, node }) => kind === 'bar' && isFixed(node) && node.box?.y === 0,
  );
  for (const { node: header } of headers) {
    const { box: bar } = header;
    const things = [
      ...objects.map((node) => ({ node, box: node.box })),
      ...wordRunsOf(page).map((run) => ({ node: run.node, box: inkBoxOf(run) })),
    ];
    // What starts at the very top, such as a hero picture, was meant to run under the bar.
    const under = things.find(
      ({ node, box }) =>
        bar &&
        box &&
        box.y > LEAST_OVERLAP_PX &&
        (intersect(bar, box)?.h ?? 0) >= LEAST_OVERLAP_PX &&
        isVisible(node) &&
        !overlayOf(node) &&
        paintsOver(header, node),
    );
    if (!bar || !under?.box) continue;
    const overlapPx = Math.round(bottomOf(bar) - under.box.y);
    yield fail(header, {
      summary: `It is ${Math.round(bar.h)} px high here, and lies ${overlapPx} px over ${labelOf(under.node)}.`,
      measured: { overlapPx },
      magnitude: overlapPx,
      suspects: [{ node: header, properties: ['position'] }],
    });
  }
}

export const boxCollision = defineCheck({
  id: 'box-collision',
  title: 'Two boxes collide as the window narrows',
  category: 'viewport',
  severity: 'medium',
  why: 'They stand apart in a wider window, and here one lies on the other. Only --sweep looks for this.',
  fix: 'Let them wrap or shrink at these widths, or move the breakpoint at which they stack.',
  needs: ['page'],
  yieldsTo: [
    'text-overlap',
    'covered-control',
    'covered-content',
    'fixed-bar-covers',
    'escapes-container',
    'nav-not-collapsed',
  ],

  *run({ page }) {
    const objects = visibleElementsOf(page).filter(isObject);
    const objectsIn = spatialIndex(objects, ({ box }) => box);
    yield* grownHeaders(page, objects);
    const reported: PageNode[] = [];
    for (const node of objects) {
      if (!node.box || reported.some((outer) => isInside(node, outer))) continue;
      for (const other of objectsIn(node.box)) {
        if (!other.box || areNested(node, other) || !paintsOver(node, other)) continue;
        if (!moveTogether(node, other) || overlayOf(node) !== overlayOf(other)) continue;
        const shared = meetingOf(node, other);
        const overlapPx = Math.round(Math.min(shared?.w ?? 0, shared?.h ?? 0));
        const [small, large] =
          areaOf(node.box) < areaOf(other.box) ? [node.box, other.box] : [other.box, node.box];
        if (overlapPx < LEAST_OVERLAP_PX || shareInside(small, large) > PLACED_ON_SHARE) continue;
        if (isLaidOver(node, other) || isLaidOver(other, node)) continue;
        reported.push(node);
        yield fail(node, {
          summary: `It lies ${overlapPx} px over ${labelOf(other)}.`,
          measured: { overlapPx },
          magnitude: overlapPx,
          suspects: [other, node].map((suspect) => ({ node: suspect, properties: ['min-width', 'width'] })),
        });
        break;
      }
    }
  },
});
