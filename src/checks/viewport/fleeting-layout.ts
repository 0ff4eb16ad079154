import { type Box, bottomOf, centreOf } from '../../core/geometry.js';
import { childElementsOf, closest, descendantsOf, isPageRoot, type PageNode } from '../../facts/page.js';
import { isControl } from '../../facts/roles.js';
import { isVisible } from '../../facts/visibility.js';
import { defineCheck, fail } from '../check.js';

/** Nobody designs a layout for fewer widths than this. */
const FLEETING_PX = 5;
const RESIZED_SHARE = 0.2;
const LEAST_RESIZE_PX = 40;

type BoxOf = (node: PageNode) => Box | undefined;
/** The layout just narrower, in the fleeting range, and just wider. */
type Layouts = [BoxOf, BoxOf, BoxOf];

function rangeAround(width: number, starts: readonly number[]): [number, number] | undefined {
  const [from, next] = [starts.findLast((start) => start <= width), starts.find((start) => start > width)];
  return from !== undefined && next !== undefined && next - from <= FLEETING_PX
    ? [from, next - 1]
    : undefined;
}

const isSideBySide = (a: Box | undefined, b: Box | undefined): boolean | undefined =>
  a && b && centreOf(a).y < bottomOf(b) && centreOf(b).y < bottomOf(a) && Math.abs(a.x - b.x) > 1;

/** How an element is, in the range, what it is on neither side of it. */
function oddityOf(node: PageNode, layouts: Layouts): string | undefined {
  const [narrower, here, wider] = layouts.map((boxOf) => boxOf(node));
  if (narrower && wider && !here) return 'is missing';
  if (here && !narrower && !wider) return 'shows';
  if (!narrower || !here || !wider) return undefined;
  const isResized = (other: Box) =>
    Math.abs(here.w - other.w) > Math.max(LEAST_RESIZE_PX, other.w * RESIZED_SHARE);
  if (isResized(narrower) && isResized(wider)) return 'has another width';
  const previous =
    node.parent &&
    childElementsOf(node.parent).findLast((other) => other.index < node.index && isVisible(other));
  const [before, now, after] = layouts.map((boxOf) => previous && isSideBySide(boxOf(previous), boxOf(node)));
  if (now === undefined || before !== after || before === now || before === undefined) return undefined;
  return now ? 'stands beside its neighbour' : 'drops below its neighbour';
}

/** A narrow and a wide version of one thing, such as a menu button and its links, that both show or both do not. */
function handoverFault(
  elements: readonly PageNode[],
  [narrower, here, wider]: Layouts,
): { node: PageNode; what: string } | undefined {
  const holdsControl = (node: PageNode) => [node, ...descendantsOf(node)].some(isControl);
  const only = (shown: BoxOf, hidden: BoxOf) =>
    elements.filter((node) => shown(node) && !hidden(node) && holdsControl(node));
  const wide = only(wider, narrower);
  for (const node of only(narrower, wider)) {
    const bar = node.parent?.parent && !isPageRoot(node.parent.parent) ? node.parent.parent : node.parent;
    const twins = wide.filter((other) => closest(other, (at) => at === bar));
    if (twins.length === 0 || twins.some((twin) => Boolean(here(twin)) !== Boolean(here(node)))) continue;
    const what = here(node)
      ? 'shows both its narrow and its wide version'
      : 'shows neither its narrow nor its wide version';
    const holder = closest(node, (at) =>
      twins.some((twin) => twin.index > at.index && twin.index <= at.last),
    );
    if (holder) return { node: holder, what };
  }
  return undefined;
}

export const fleetingLayout = defineCheck({
  id: 'fleeting-layout',
  title: 'A layout exists for only a few pixels of width',
  category: 'viewport',
  severity: 'medium',
  why: 'Two media queries overlap or leave a gap, and devices of just that width get a mix of both. Only --sweep looks for this.',
  fix: 'Make the queries meet exactly, as in `(width < 768px)` and `(width >= 768px)`.',
  needs: ['page'],

  *run({ page, ask }) {
    const range = rangeAround(page.viewport.w, ask('breakpoints', {}) ?? []);
    if (!range) return;
    const [narrower, wider] = [
      ask('layoutAt', { width: range[0] - 1 }),
      ask('layoutAt', { width: range[1] + 1 }),
    ];
    if (!narrower || !wider) return;
    const layouts: Layouts = [
      ({ index }) => narrower[index] ?? undefined,
      (node) => (isVisible(node) ? node.box : undefined),
      ({ index }) => wider[index] ?? undefined,
    ];

    // What a script draws anew at each width, such as a chart's labels, cannot be compared.
    const lasting = page.elements.filter(({ index }) => index in narrower && index in wider);
    // All that is odd here comes of the same two queries, so the first element stands for the rest.
    const odd = lasting.find((node) => oddityOf(node, layouts));
    const fault = odd ? { node: odd, what: oddityOf(odd, layouts) } : handoverFault(lasting, layouts);
    if (!fault) return;
    const at = range[0] === range[1] ? `${range[0]} px` : `${range[0]} to ${range[1]} px`;
    yield fail(fault.node, {
      summary: `It ${fault.what} only at ${at}.`,
      measured: { rangePx: range[1] - range[0] + 1 },
      suspects: [{ node: fault.node, properties: ['display', 'width', 'float'] }],
    });
  },
});
