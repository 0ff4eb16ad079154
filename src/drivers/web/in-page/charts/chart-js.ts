// Chart.js 2, 3 and 4.
import type { ChartAxis, ChartLabel, ChartSeries, LegendEntry } from '../../../../core/charts.js';
import type { ChartJs, Dataset, Looks, Mark, Meta, Scale, TickItem, Title } from './chart-js-objects.js';
import { coloursOf, labelOf, linesOf, lineThrough, type Reader } from './reader.js';

const KINDS: Record<string, ChartSeries['kind']> = {
  line: 'line',
  bar: 'bars',
  horizontalBar: 'bars',
  scatter: 'points',
  bubble: 'points',
};
const PIE = /^(pie|doughnut)$/;

const lookOf = <K extends keyof Looks>(mark: Mark | undefined, key: K): Looks[K] | undefined =>
  mark?._model?.[key] ?? mark?.options?.[key] ?? mark?.[key];

const paintsOf = (mark: Mark | undefined): unknown[] => [
  lookOf(mark, 'backgroundColor'),
  lookOf(mark, 'borderWidth') !== 0 && lookOf(mark, 'borderColor'),
];

const textOf = (title: Title | undefined): string | undefined =>
  title?.display ? linesOf(title.text ?? title.labelString).join(' ') : undefined;

const typeOf = (scale: Scale): string => scale.type ?? scale.options.type ?? 'radial';
const isShown = (scale: Scale): boolean => scale._isVisible?.() ?? Boolean(scale.options.display);
const showsTicks = (scale: Scale): boolean => isShown(scale) && scale.options.ticks.display !== false;

function isValue(value: unknown): boolean {
  if (value === null || value === undefined) return false;
  if (typeof value !== 'object') return !Number.isNaN(Number(value));
  const { x, y } = value as { x?: unknown; y?: unknown };
  return [x, y].every((part) => part !== null && !Number.isNaN(part));
}

function tickLabelsOf(item: TickItem, block: number): ChartLabel[] {
  const { rotation = 0, textAlign, textBaseline, translation } = item.options ?? item;
  const [x, y] = translation ?? [item.x ?? 0, item.y ?? 0];
  return linesOf(item.label).map((text, line) =>
    labelOf({
      text,
      font: item.font.string,
      origin: { x, y },
      offset: { x: 0, y: item.textOffset + line * item.font.lineHeight },
      angle: rotation,
      align: textAlign,
      baseline: textBaseline,
      block,
    }),
  );
}

function axisOf(scale: Scale): ChartAxis {
  const { grid, gridLines = grid, border, title, scaleLabel } = scale.options;
  const ticks = scale._labelItems?.map(({ label }) => label) ?? scale.ticks;
  return {
    direction: scale.isHorizontal() ? 'x' : 'y',
    holds: /linear|logarithmic/.test(typeOf(scale)) ? 'values' : 'categories',
    ticks: showsTicks(scale) ? ticks.map((tick) => linesOf(tick).join(' ').trim()).filter(Boolean) : [],
    title: isShown(scale) ? textOf(scaleLabel ?? title) : undefined,
    hasLine: isShown(scale) && Boolean(border?.display ?? gridLines?.drawBorder),
    hasGrid: isShown(scale) && Boolean(gridLines?.display && gridLines.drawOnChartArea),
  };
}

function slicesOf(chart: ChartJs, meta: Meta): ChartSeries[] {
  return meta.data.map((arc, index) => ({
    kind: 'slice',
    name: linesOf(chart.data.labels?.[index]).join(' ') || undefined,
    colours: coloursOf([lookOf(arc, 'backgroundColor')]),
    points: (lookOf(arc, 'circumference') ?? 0) > 0 ? 1 : 0,
    isHidden: Boolean(arc.hidden) || chart.getDataVisibility?.(index) === false,
  }));
}

function seriesOf(chart: ChartJs, dataset: Dataset, index: number): ChartSeries[] {
  const meta = chart.getDatasetMeta(index);
  if (PIE.test(meta.type)) return slicesOf(chart, meta);
  const kind = meta.type === 'line' && dataset.showLine === false ? 'points' : (KINDS[meta.type] ?? 'other');
  const [first] = meta.data;
  const places = meta.data.map((mark) => mark._model ?? mark);
  const isLying = meta.type === 'horizontalBar' || lookOf(first, 'horizontal');
  const markPx =
    kind === 'bars' ? lookOf(first, isLying ? 'height' : 'width') : 2 * (lookOf(first, 'radius') ?? 0);
  const series: ChartSeries = {
    kind,
    name: linesOf(dataset.label).join(' ') || undefined,
    colours: coloursOf([meta.dataset, ...meta.data].flatMap(paintsOf)),
    points: (meta._parsed ?? dataset.data ?? []).filter(isValue).length,
    isHidden: !chart.isDatasetVisible(index),
    markPx: markPx || undefined,
    ...(kind === 'line' && lineThrough(places, lookOf(meta.dataset, 'borderWidth') ?? 0)),
  };
  return [series];
}

function legendOf({ legend }: ChartJs): LegendEntry[] {
  if (!legend?.options.display) return [];
  return (legend.legendItems ?? []).map(({ text, fillStyle, strokeStyle, hidden }, index) => {
    const { left = 0, top = 0, width = 0, height = 0 } = legend.legendHitBoxes?.[index] ?? {};
    return {
      text: linesOf(text).join(' '),
      colours: coloursOf([fillStyle, strokeStyle]),
      box: { x: left, y: top, w: width, h: height },
      isOff: Boolean(hidden),
    };
  });
}

/** Plugins and callbacks draw straight onto the canvas, most often the values of the marks. */
function mayDrawText(chart: ChartJs): boolean {
  const { plugins = [], options } = chart.config;
  const names = [...Object.keys(chart), ...Object.keys(chart.options.plugins ?? {})];
  const callback = String(options?.animation?.onComplete);
  return plugins.length > 0 || callback.includes('fillText') || names.some((name) => /label/i.test(name));
}

export const chartJs: Reader<ChartJs> = {
  registered: () => Object.values((globalThis as { Chart?: { instances?: object } }).Chart?.instances ?? {}),
  owns: (chart, canvas) => 'getDatasetMeta' in chart && (chart.chart ?? chart).canvas === canvas,

  read(chart) {
    const { width, height } = chart.chart ?? chart;
    const { left = 0, top = 0, right = width, bottom = height } = chart.chartArea ?? {};
    const scales = Object.values(chart.scales ?? {}).filter((scale) => !/radial/i.test(typeOf(scale)));
    const ticked = scales.filter(showsTicks);
    const { title, plugins } = chart.options;
    return {
      library: 'Chart.js',
      kind: PIE.test(chart.config.type) ? 'pie' : chart.config.type in KINDS ? 'axes' : 'other',
      frame: { x: 0, y: 0, w: width, h: height },
      plot: { x: left, y: top, w: right - left, h: bottom - top },
      axes: scales.map(axisOf),
      series: chart.data.datasets.flatMap((dataset, index) => seriesOf(chart, dataset, index)),
      legend: legendOf(chart),
      titles: [title, plugins?.title, plugins?.subtitle].flatMap((each) => textOf(each) ?? []),
      labels: ticked.flatMap((scale) => scale._labelItems ?? []).flatMap(tickLabelsOf),
      hasUnplacedTicks: ticked.some((scale) => scale._labelItems === undefined),
      isAnnotated: mayDrawText(chart),
    };
  },
};
