// uPlot. Its title and legend are HTML, which the snapshot holds.
import type { ChartAxis, ChartLabel, ChartSeries } from '../../../../core/charts.js';
import { coloursOf, labelOf, lineThrough, type Reader } from './reader.js';

interface Axis {
  show: boolean;
  /** Top, right, bottom, left. */
  side: 0 | 1 | 2 | 3;
  scale: string;
  label?: unknown;
  /** Set when the labels stand inside the plot. */
  align?: number;
  gap: number;
  font: [css: string, devicePx: number, px: number];
  grid: { show: boolean };
  border?: { show: boolean };
  ticks: { show: boolean; size: number };
  _pos: number;
  _rotate?: number;
  _splits?: number[];
  _values?: unknown[] | null;
}

interface Series {
  show: boolean;
  label?: unknown;
  scale: string;
  width: number;
  _stroke?: unknown;
  _fill?: unknown;
  _paths?: { stroke?: unknown } | null;
}

interface UPlot {
  ctx: { canvas: HTMLCanvasElement };
  mode?: number;
  width: number;
  height: number;
  /** In the canvas's own pixels, as is what `valToPos` returns. */
  bbox: { left: number; top: number; width: number; height: number };
  axes: Axis[];
  series: Series[];
  data: ArrayLike<number | null | undefined>[];
  hooks: { draw?: unknown[] };
  valToPos(value: number, scale: string, onCanvas: true): number;
}

const BOTTOM = 2;
const LEFT = 3;

const ratioOf = ({ ctx, width }: UPlot): number => ctx.canvas.width / width;
const placeOf = (plot: UPlot, value: number, scale: string) =>
  plot.valToPos(value, scale, true) / ratioOf(plot);
const ticksOf = ({ show, _values }: Axis): string[] =>
  show ? (_values ?? []).map((value) => String(value ?? '')) : [];

function labelsOf(plot: UPlot, axis: Axis): Omit<ChartLabel, 'block'>[] {
  const { side, ticks, font } = axis;
  const isAcross = side % 2 === 0;
  const outwards = side === 0 || side === LEFT ? -1 : 1;
  const edge = axis._pos + outwards * (axis.gap + (ticks.show ? ticks.size : 0));
  const angle = side === BOTTOM ? (-(axis._rotate ?? 0) * Math.PI) / 180 : 0;
  const level = isAcross ? 'center' : side === LEFT ? 'right' : 'left';
  return (axis.align ? [] : ticksOf(axis)).flatMap((tick, index) => {
    const at = placeOf(plot, axis._splits?.[index] ?? 0, axis.scale);
    // Only the first line: the second, such as a year, appears on few ticks.
    const [text = ''] = tick.split('\n');
    if (!text || !Number.isFinite(at)) return [];
    return labelOf({
      text,
      font: font[0].replace(/[\d.]+px/, `${font[2]}px`),
      origin: isAcross ? { x: at, y: edge } : { x: edge, y: at },
      offset: { x: 0, y: 0 },
      angle,
      align: angle === 0 ? level : angle > 0 ? 'left' : 'right',
      baseline: angle !== 0 || !isAcross ? 'middle' : side === BOTTOM ? 'top' : 'bottom',
      block: 0,
    });
  });
}

const axisOf = (axis: Axis): ChartAxis => ({
  direction: axis.side % 2 === 0 ? 'x' : 'y',
  holds: axis.scale === 'x' ? 'categories' : 'values',
  ticks: ticksOf(axis).filter(Boolean),
  title: typeof axis.label === 'string' ? axis.label : undefined,
  hasLine: axis.show && Boolean(axis.border?.show),
  hasGrid: axis.show && axis.grid.show,
});

function seriesOf(plot: UPlot, series: Series, index: number): ChartSeries {
  const places = Array.from(plot.data[index] ?? []).flatMap((value, at) =>
    typeof value === 'number'
      ? { x: placeOf(plot, plot.data[0]?.[at] ?? 0, 'x'), y: placeOf(plot, value, series.scale) }
      : [],
  );
  return {
    kind: 'line',
    name: typeof series.label === 'string' ? series.label : undefined,
    colours: coloursOf([series._stroke, series._fill]),
    points: places.length,
    isHidden: !series.show,
    ...lineThrough(places, series._paths?.stroke ? series.width : 0),
  };
}

export const uPlot: Reader<UPlot> = {
  owns: (plot, canvas) => 'valToPos' in plot && plot.ctx?.canvas === canvas,

  read(plot) {
    const { left, top, width, height } = plot.bbox;
    const ratio = ratioOf(plot);
    // The second mode holds its data in a shape of the page's choosing.
    if (plot.mode === 2) return undefined;
    return {
      library: 'uPlot',
      kind: 'axes',
      frame: { x: 0, y: 0, w: plot.width, h: plot.height },
      plot: { x: left / ratio, y: top / ratio, w: width / ratio, h: height / ratio },
      axes: plot.axes.map(axisOf),
      series: plot.series.flatMap((series, index) => (index > 0 ? seriesOf(plot, series, index) : [])),
      legend: [],
      titles: [],
      labels: plot.axes.flatMap((axis) => labelsOf(plot, axis)).map((label, block) => ({ ...label, block })),
      isAnnotated: Boolean(plot.hooks.draw?.length),
    };
  },
};
