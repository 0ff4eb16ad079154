import type { ChartSeries } from '../../core/charts.js';
import { parseColour } from '../../core/colour.js';
import { areaOf, type Box } from '../../core/geometry.js';
import { drawnSeriesOf, type PageChart } from '../../facts/charts/charts.js';
import { isGrey } from '../../facts/charts/shapes.js';
import { type Ask, defineCheck, fail } from '../check.js';
import { eachChart } from './each-chart.js';

/** Marks merge into a mass once their ink, laid side by side, would fill this share of the plot. */
const MOST_INK_SHARE = 0.5;
/** Of the plot's height, from one point to the next. A calmer line stays a line, however many points it has. */
const LEAST_JUMP_SHARE = 0.05;
const LEAST_POINTS = 150;
/** A line with fewer corners than this is short enough for the snapshot to have shown it whole. */
const FEW_CORNERS = 6;
const THINNEST_BAR_PX = 0.6;
/** Bars of several series stand side by side, and must be wide enough to show their colour. */
const THINNEST_GROUPED_BAR_PX = 2;
const MOST_SLICES = 24;
const MOST_LINES = 15;
/** See-through marks show their density on purpose. */
const FAINTEST_SOLID_ALPHA = 0.45;

const coloursOf = ({ colours }: ChartSeries) => colours.flatMap((css) => parseColour(css) ?? []);
const pointsIn = (series: readonly ChartSeries[]): number =>
  series.reduce((sum, { points }) => sum + points, 0);

function measured(series: ChartSeries, ask: Ask): ChartSeries {
  const { node, points } = series;
  const trace = node !== undefined && points >= FEW_CORNERS ? ask('trace', { node }) : undefined;
  return trace ? { ...series, points: trace.points, trace } : series;
}

function inkOf(series: ChartSeries, plot: Box): number {
  const { kind, points, markPx = 0, trace = { lengthPx: 0, widthPx: 0 } } = series;
  const isFaint = series.isFaint || coloursOf(series).every(({ a }) => a < FAINTEST_SOLID_ALPHA);
  if (isFaint || !/line|points/.test(kind)) return 0;
  if (kind === 'line' && trace.lengthPx / points < plot.h * LEAST_JUMP_SHARE) return 0;
  const markers = (points * Math.PI * markPx ** 2) / 4;

  return Math.max(trace.lengthPx * trace.widthPx, markers) / (areaOf(plot) || Infinity);
}

function crowdingOf(chart: PageChart, series: ChartSeries[]): string | undefined {
  const ofKind = (kind: ChartSeries['kind']) => series.filter((each) => each.kind === kind);
  const slices = ofKind('slice').length;
  if (chart.kind === 'pie') return slices > MOST_SLICES ? `The pie is cut into ${slices} slices.` : undefined;

  const ink = series.reduce((sum, each) => sum + inkOf(each, chart.plot), 0);
  if (pointsIn(series) >= LEAST_POINTS && ink >= MOST_INK_SHARE) {
    return `${pointsIn(series)} points merge, with ink enough for ${Math.round(ink * 100)}% of the plot.`;
  }
  const bars = ofKind('bars');
  const barPx = Math.max(...bars.map(({ markPx = Infinity }) => markPx));
  const isGrouped = bars.length > 2;
  if (pointsIn(bars) >= LEAST_POINTS && barPx < (isGrouped ? THINNEST_GROUPED_BAR_PX : THINNEST_BAR_PX)) {
    return `${pointsIn(bars)} bars are each ${barPx.toFixed(1)} px thick.`;
  }
  // Many grey lines behind a few coloured ones are context, and not meant to be told apart.
  const lines = ofKind('line').filter((line) => !line.isFlat && !coloursOf(line).every(isGrey));
  const hasManyColours = new Set(lines.map(({ colours }) => colours.join())).size > MOST_LINES / 2;
  return lines.length > MOST_LINES && hasManyColours
    ? `${lines.length} coloured lines share one plot.`
    : undefined;
}

export const overcrowdedChart = defineCheck({
  id: 'overcrowded-chart',
  title: 'A chart is too dense to read',
  category: 'charts',
  severity: 'medium',
  why: 'Marks that merge or crowd hide the values and the trend that the chart is there to show.',
  fix: 'Aggregate or sample the data, drop the markers, or split the series over several charts.',
  needs: ['page'],

  run: (input) =>
    eachChart(input, (chart) => {
      // With no scale to read it by, dense ink is a picture, such as the waveform of a recording.
      if (
        chart.kind === 'axes' &&
        !chart.axes.some(({ holds, ticks }) => holds === 'values' && ticks.length > 0)
      )
        return undefined;
      const series = drawnSeriesOf(chart).map((each) => measured(each, input.ask));
      const summary = crowdingOf(chart, series);
      if (!summary) return undefined;
      const points = pointsIn(series);
      return fail(chart.surface, { summary, measured: { points }, magnitude: points, box: chart.plot });
    }),
});
