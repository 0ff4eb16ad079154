import { uniqueBy } from '../../../core/collections.js';
import { type Box, bottomOf, centreOf, rightOf } from '../../../core/geometry.js';
import { labelOf } from '../../../facts/names.js';
import { ancestorsOf, closest, descendantsOf, isInside, type PageNode } from '../../../facts/page.js';
import { moveTogether } from '../../../facts/spatial.js';
import { isVisible } from '../../../facts/visibility.js';
import { defineCheck, fail, INAPPLICABLE } from '../../check.js';
import { stopsOf, unlessWhole, walkOf } from './stops.js';

/** Two stops that have changed places, such as OK and Cancel, confuse nobody. */
const LEAST_STOPS = 3;
const SLACK_PX = 2;

type Placed = PageNode & { box: Box };

const isPlaced = (el: PageNode): el is Placed => isVisible(el);
const isRanked = (el: PageNode): boolean => Number(el.attrs.tabindex) > 0;
const holderOf = (a: PageNode, b: PageNode) => closest(a.parent, (outer) => isInside(b, outer));

/** The element and its ancestors below `holder`, innermost first. */
const pathTo = (el: PageNode, holder: PageNode): PageNode[] =>
  [el, ...ancestorsOf(el)].filter((at) => at.index > holder.index);

/** What is laid over the page, such as the close button of a card, has no place in the order of reading. */
const isLifted = (path: readonly PageNode[]): boolean =>
  path.some(({ box, style }) => box && /absolute|fixed|sticky/.test(style.position));

/** The box of a link that wraps says nothing of where the link starts. */
const wraps = (el: PageNode): boolean =>
  el.style.display === 'inline' && descendantsOf(el).some(({ lines = [] }) => lines.length > 1);

function areInRow(a: Placed, b: Placed): boolean {
  const nearness = Math.min(a.box.h, b.box.h) / 2;
  return Math.abs(centreOf(a.box).y - centreOf(b.box).y) < nearness && !wraps(a) && !wraps(b);
}

/** How the step from `stops[at - 1]` to `stops[at]` goes against the order of reading, if it does. */
function jumpAt(stops: readonly Placed[], at: number): { way: string; holder: PageNode } | undefined {
  const [from, to] = [stops[at - 1], stops[at]];
  const holder = from && to && holderOf(from, to);
  if (!holder || !moveTogether(from, to) || holder.style['writing-mode'] !== 'horizontal-tb')
    return undefined;
  const [left, entered] = [pathTo(from, holder), pathTo(to, holder)];
  if (isLifted(left) || isLifted(entered)) return undefined;
  const peers = stops.filter((stop) => isInside(stop, holder));
  if (areInRow(from, to)) {
    const [first, second] = holder.style.direction === 'rtl' ? [from, to] : [to, from];
    const isBack = rightOf(first.box) <= second.box.x + SLACK_PX;
    const isRow = peers.filter((stop) => areInRow(stop, to)).length >= LEAST_STOPS;
    return isBack && isRow ? { way: 'back along the row', holder } : undefined;
  }
  // The top of the next column is above too, but not over the last one.
  const blockOf = (path: PageNode[], own: Box) => path.findLast(({ box }) => box && box.h > 0)?.box ?? own;
  const isByRank = isRanked(from) || isRanked(to);
  const [lower, upper] = isByRank ? [from.box, to.box] : [blockOf(left, from.box), blockOf(entered, to.box)];
  const isOver = upper.x < rightOf(lower) - SLACK_PX && rightOf(upper) > lower.x + SLACK_PX;
  const isUp = bottomOf(upper) <= lower.y + SLACK_PX && bottomOf(to.box) <= from.box.y;
  return isUp && isOver && peers.length >= LEAST_STOPS ? { way: 'up the page', holder } : undefined;
}

export const focusOrder = defineCheck({
  id: 'focus-order',
  title: 'Tab goes against the order in which controls are shown',
  category: 'accessibility',
  severity: 'medium',
  wcag: ['2.4.3'],
  why: 'The focus jumps about, so people who use a keyboard or a magnifier lose it or skip controls.',
  fix: 'Put the elements in the markup in the order in which they are shown, and use no tabindex above 0.',
  needs: ['page'],
  probes: true,

  *run({ page, ask }) {
    const walk = walkOf(page, ask);
    if (!walk) return yield INAPPLICABLE;
    const stops = stopsOf(page, walk)
      .map(({ el }) => el)
      .filter(isPlaced);
    const jumps = stops.flatMap((to, at) => {
      const [from, jump] = [stops[at - 1], jumpAt(stops, at)];
      return from && jump ? { ...jump, from, to } : [];
    });
    for (const { from, to, way, holder } of uniqueBy(jumps, ({ holder }) => holder)) {
      const ranked = [from, to].find(isRanked);
      const moved = [from, to].flatMap((el) => pathTo(el, holder).slice(-1));
      yield fail(ranked ?? to, {
        summary: `From ${labelOf(from)}, Tab jumps ${way} to ${labelOf(to)}.`,
        suspects: ranked
          ? []
          : [
              ...moved
                .filter(({ style }) => style.order !== '0' || style.float === 'right')
                .map((node) => ({ node, properties: [node.style.order === '0' ? 'float' : 'order'] })),
              ...(/reverse/.test(holder.style['flex-direction'])
                ? [{ node: holder, properties: ['flex-direction'] }]
                : []),
            ],
      });
    }
    yield* unlessWhole(walk);
  },
});
