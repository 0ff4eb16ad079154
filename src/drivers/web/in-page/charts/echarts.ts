// ECharts 5 and 6. Its model tells of the series; the list of shapes that it painted tells of the text.
import type { ChartAxis, ChartLabel, ChartSeries, LegendEntry } from '../../../../core/charts.js';
import { coloursOf, labelOf, lineThrough, type Reader } from './reader.js';

interface Paints {
  fill?: unknown;
  stroke?: unknown;
}

interface Shape {
  id: number;
  type: string;
  anid?: string;
  invisible?: boolean;
  parent?: Shape;
  transform?: number[];
  style: Paints & {
    text?: string;
    font?: string;
    textAlign?: string;
    opacity?: number;
    x?: number;
    y?: number;
  };
  __hostTarget?: Shape;
  __clipPaths?: unknown[];
  __ecComponentInfo?: { mainType: string; index: number };
}

interface Component {
  mainType: string;
  subType: string;
  componentIndex: number;
  name: string;
  get(path: string | string[]): unknown;
  axis?: { type: string };
  coordinateSystem?: { getRect?(): { x: number; y: number; width: number; height: number } };
  isSelected?(name: string): boolean;
}

interface Data {
  count(): number;
  hasValue(index: number): boolean;
  getName(index: number): string;
  getVisual(key: 'style'): Paints | undefined;
  getItemVisual(index: number, key: 'style'): Paints | undefined;
  getLayout(key: 'points'): ArrayLike<number> | undefined;
  getItemLayout(index: number): { width?: number; height?: number } | undefined;
}

type Series = Component & { getData(): Data };

interface Model {
  getSeries(): Series[];
  isSeriesFiltered(series: Series): boolean;
  findComponents(query: { mainType: string }): Component[];
}

interface ECharts {
  getDom(): Element;
  getWidth(): number;
  getHeight(): number;
  getModel(): Model;
  getZr(): { storage: { getDisplayList(): Shape[] } };
}

/** A line of text, with the component that drew it. */
type Span = { shape: Shape; label: ChartLabel; owner: Shape['__ecComponentInfo'] };

const KINDS: Record<string, ChartSeries['kind']> = { line: 'line', bar: 'bars', scatter: 'points' };

function ownerOf(shape: Shape | undefined): Span['owner'] {
  return shape && (shape.__ecComponentInfo ?? ownerOf(shape.parent ?? shape.__hostTarget));
}

function spanOf(shape: Shape): Span {
  const [a = 1, b = 0, , , x = 0, y = 0] = shape.transform ?? [];
  const { text = '', font = '', textAlign } = shape.style;
  const label = labelOf({
    text,
    font,
    origin: { x, y },
    offset: { x: shape.style.x ?? 0, y: shape.style.y ?? 0 },
    angle: Math.atan2(b, a),
    align: textAlign,
    baseline: 'middle',
    block: shape.parent?.id ?? shape.id,
  });
  return { shape, label, owner: ownerOf(shape) };
}

function axisOf(axis: Component, spans: readonly Span[]): ChartAxis {
  const own = spans.filter(
    ({ owner }) => owner?.mainType === axis.mainType && owner.index === axis.componentIndex,
  );
  const shows = (part: string) => Boolean(axis.get('show')) && axis.get([part, 'show']) === true;
  return {
    direction: axis.mainType === 'xAxis' ? 'x' : 'y',
    holds: /value|log/.test(axis.axis?.type ?? '') ? 'values' : 'categories',
    ticks: own.filter(({ shape }) => shape.parent?.anid !== 'name').map(({ label }) => label.text),
    title: own.find(({ shape }) => shape.parent?.anid === 'name')?.label.text,
    hasLine: shows('axisLine'),
    hasGrid: shows('splitLine'),
  };
}

function seriesOf(series: Series, model: Model): ChartSeries[] {
  const data = series.getData();
  const drawn = Array.from({ length: data.count() }, (_, index) => index).filter((at) => data.hasValue(at));
  const fillAt = (index: number) => data.getItemVisual(index, 'style')?.fill;
  if (series.subType === 'pie') {
    return drawn.map((at) => ({
      kind: 'slice',
      name: data.getName(at),
      colours: coloursOf([fillAt(at)]),
      points: 1,
    }));
  }
  const kind = KINDS[series.subType] ?? 'other';
  const flat = data.getLayout('points') ?? [];
  const places = drawn.map((at) => ({ x: Number(flat[2 * at]), y: Number(flat[2 * at + 1]) }));
  const { width = 0, height = 0 } = data.getItemLayout(drawn[0] ?? 0) ?? {};
  const markPx = kind === 'bars' ? Math.min(Math.abs(width), Math.abs(height)) : series.get('symbolSize');
  const one: ChartSeries = {
    kind,
    // A series without a name gets one that holds a NUL.
    name: series.name.includes('\0') ? undefined : series.name,
    colours: coloursOf([
      data.getVisual('style')?.fill,
      series.get(['lineStyle', 'color']),
      ...drawn.map(fillAt),
    ]),
    points: drawn.length,
    isHidden: model.isSeriesFiltered(series),
    // A line drops its markers when they crowd.
    markPx: kind === 'line' ? undefined : Number(markPx) || undefined,
    ...(kind === 'line' && lineThrough(places, Number(series.get(['lineStyle', 'width'])) || 0)),
  };
  return [one];
}

function legendOf(spans: readonly Span[], shapes: readonly Shape[], model: Model): LegendEntry[] {
  const legends = model.findComponents({ mainType: 'legend' });
  const icons = shapes.filter((shape) => shape.type !== 'tspan' && ownerOf(shape)?.mainType === 'legend');
  return spans.flatMap(({ shape, label: { text, centre, length, fontPx }, owner }) => {
    const item = shape.parent?.parent;
    if (owner?.mainType !== 'legend' || !item || !('__legendDataIndex' in item)) return [];
    const own = icons.filter(({ parent }) => parent === item || parent?.parent === item);
    return {
      text,
      colours: coloursOf(own.flatMap(({ type, style }) => [type !== 'line' && style.fill, style.stroke])),
      box: { x: centre.x - length / 2, y: centre.y - fontPx / 2, w: length, h: fontPx },
      isOff: legends[owner.index]?.isSelected?.(text) === false,
    };
  });
}

export const echarts: Reader<ECharts> = {
  registered(canvas) {
    const library = (globalThis as { echarts?: { getInstanceByDom(holder: unknown): unknown } }).echarts;
    return [library?.getInstanceByDom(canvas.closest('[_echarts_instance_]'))];
  },
  owns: (chart, canvas) => 'getZr' in chart && chart.getDom?.() === canvas.closest('[_echarts_instance_]'),

  read(chart) {
    const model = chart.getModel();
    const shapes = chart
      .getZr()
      .storage.getDisplayList()
      .filter(({ invisible, style }) => !invisible && style.opacity !== 0);
    // Version 4 lays text out while painting, and keeps nothing of it.
    if (shapes.some(({ type }) => type === 'text')) return undefined;
    const spans = shapes.filter(({ type, style }) => type === 'tspan' && style.text?.trim()).map(spanOf);
    const from = (type: RegExp) => spans.filter(({ owner }) => type.test(owner?.mainType ?? ''));
    const axes = ['xAxis', 'yAxis'].flatMap((mainType) => model.findComponents({ mainType }));
    const series = model.getSeries();
    const isPie = series.length > 0 && series.every(({ subType }) => subType === 'pie');
    const frame = { x: 0, y: 0, w: chart.getWidth(), h: chart.getHeight() };
    const grid = model.findComponents({ mainType: 'grid' })[0]?.coordinateSystem?.getRect?.();
    return {
      library: 'ECharts',
      kind: isPie ? 'pie' : axes.length > 0 ? 'axes' : 'other',
      frame,
      plot: grid && !isPie ? { x: grid.x, y: grid.y, w: grid.width, h: grid.height } : frame,
      axes: axes.map((axis) => axisOf(axis, spans)),
      series: series.flatMap((each) => seriesOf(each, model)),
      legend: legendOf(spans, shapes, model),
      titles: from(/^title$/).map(({ label }) => label.text),
      labels: spans.filter(({ shape }) => !shape.__clipPaths?.length).map(({ label }) => label),
      isAnnotated: from(/^(series|graphic|mark.*|)$/).length > 0,
    };
  },
};
