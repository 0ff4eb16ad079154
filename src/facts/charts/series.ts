// The marks of an SVG chart, gathered into series by their kind and colour.
import type { ChartSeries } from '../../core/charts.js';
import { groupBy, median } from '../../core/collections.js';
import { bottomOf, rightOf } from '../../core/geometry.js';
import { ancestorsOf, type PageNode } from '../page.js';
import { opacityOf } from '../visibility.js';
import { declared, type Shape } from './shapes.js';

const KINDS: Partial<Record<Shape['part'], ChartSeries['kind']>> = {
  line: 'line',
  bar: 'bars',
  point: 'points',
  slice: 'slice',
};
const LEAST_BARS = 3;
const FAINT_OPACITY = 0.45;
const FLAT_PX = 10;
const NAMING_LEVELS = 3;
const NAME_ATTRIBUTE = /^(aria-label|(data-|ct:)?(series-?)?(name|label|series))$/i;

/** The direction in which bars grow: they are equally thick, stand on one line and differ in length. */
export function growthOf(marks: readonly Shape[]): 'x' | 'y' | undefined {
  const boxes = marks.filter(({ part }) => part === 'bar').map(({ box }) => box);
  return (['y', 'x'] as const).find((direction) => {
    const [thick, long] = direction === 'y' ? (['w', 'h'] as const) : (['h', 'w'] as const);
    const bases = direction === 'y' ? [bottomOf] : [(box: Shape['box']) => box.x, rightOf];
    return bases.some((baseOf) =>
      [...groupBy(boxes, (box) => `${Math.round(box[thick] / 2)} ${Math.round(baseOf(box))}`).values()].some(
        (group) => new Set(group.map((box) => Math.round(box[long]))).size >= LEAST_BARS,
      ),
    );
  });
}

const isFaint = (mark: PageNode): boolean =>
  opacityOf(mark) * Number(declared(mark, 'fill-opacity') ?? 1) < FAINT_OPACITY;

function nameOf(mark: PageNode): string | undefined {
  for (const node of [mark, ...ancestorsOf(mark)].slice(0, NAMING_LEVELS)) {
    if (node.tag === 'svg') break;
    const title = node.children.find(({ tag }) => tag === 'title')?.children[0]?.text;
    const name = title ?? Object.entries(node.attrs).find(([key]) => NAME_ATTRIBUTE.test(key))?.[1];
    if (name) return name.replace(/:.*/s, '').trim();
  }
  return undefined;
}

export function seriesOf(marks: readonly Shape[], growth: 'x' | 'y' | undefined): ChartSeries[] {
  const lineColours = new Set(marks.flatMap(({ part, colours }) => (part === 'line' ? colours : [])));
  const isMarker = ({ part, colours }: Shape) =>
    part === 'point' && colours.some((colour) => lineColours.has(colour));
  const markerPx = median(marks.filter(isMarker).map(({ box }) => box.w));
  const groups = groupBy(
    marks.filter((mark) => !isMarker(mark)),
    ({ part, colours, node }) => (part === 'line' || part === 'slice' ? node : `${part} ${colours.join()}`),
  );
  return [...groups.values()].map((group) => {
    const [{ part, colours, node, box, corners }] = group;
    const names = new Set(group.map((mark) => nameOf(mark.node)));
    return {
      kind: KINDS[part] ?? 'other',
      isFaint: part === 'point' && isFaint(node),
      name: names.size === 1 ? [...names][0] : undefined,
      colours,
      points: part === 'line' ? corners : group.length,
      ...(part === 'line'
        ? { node: node.index, isFlat: box.h <= FLAT_PX, markPx: markerPx }
        : { markPx: median(group.map((mark) => (growth === 'x' ? mark.box.h : mark.box.w))) }),
    };
  });
}
