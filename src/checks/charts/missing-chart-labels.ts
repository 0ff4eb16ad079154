import type { ChartAxis } from '../../core/charts.js';
import { drawnSeriesOf, type PageChart } from '../../facts/charts/charts.js';
import { isNamedChart, textsAround } from '../../facts/charts/surroundings.js';
import { closest } from '../../facts/page.js';
import { defineCheck, fail } from '../check.js';
import { eachChart } from './each-chart.js';

/** A smaller chart shows a trend at a glance, and needs no labels. */
const LEAST_FRAME = { w: 200, h: 150 };
/** Two slices are a gauge. */
const LEAST_SLICES = 3;

function unlabelledAxesOf(chart: PageChart): string | undefined {
  const isLabelled = ({ direction }: ChartAxis) =>
    chart.axes.some((axis) => axis.direction === direction && axis.ticks.length > 0);
  const bare = chart.axes.filter((axis) => !isLabelled(axis));
  if (bare.length === chart.axes.length) {
    return bare.some(({ hasGrid, hasLine }) => hasGrid || hasLine) ? 'either axis' : undefined;
  }
  const bars = drawnSeriesOf(chart).filter(({ kind }) => kind === 'bars');
  const isKeyed = chart.legend.length > 1 && bars.every(({ points, colours }) => points <= colours.length);
  // Dashboards often leave out the axis of values, line and all. One that is drawn promises a scale.
  const axis = bare.find(({ holds, hasLine, hasGrid, title }) =>
    holds === 'values' ? title || (hasLine && hasGrid) : !isKeyed && (bars.length > 0 || title || hasLine),
  );
  return axis && `its ${axis.direction === 'x' ? 'horizontal' : 'vertical'} axis`;
}

/** Slices in SVG may as well be a logo, so only the page's own word makes them data. */
function areSlicesUnnamed(chart: PageChart): boolean {
  const slices = drawnSeriesOf(chart);
  const around = textsAround(chart.surface).map(({ text = '' }) => text.trim().toLowerCase());
  const isNamedNearby = slices.some(
    ({ name }) => name && around.some((text) => text.includes(name.toLowerCase())),
  );
  return (
    (chart.surface.tag === 'canvas' ||
      [chart.surface, chart.surface.parent].some((el) => el && isNamedChart(el))) &&
    slices.length >= LEAST_SLICES &&
    chart.legend.length === 0 &&
    !isNamedNearby
  );
}

export const missingChartLabels = defineCheck({
  id: 'missing-chart-labels',
  title: 'A chart has no labels to read it by',
  category: 'charts',
  severity: 'medium',
  why: 'Without labels the marks show a shape, but not what they stand for or how much.',
  fix: 'Show the tick labels of the axes, label the marks themselves, or give a pie a legend.',
  needs: ['page'],

  run: (input) =>
    eachChart(input, (chart) => {
      const { surface, frame } = chart;
      const isFullSize = frame.w >= LEAST_FRAME.w && frame.h >= LEAST_FRAME.h;
      const isDecoration =
        closest(surface, ({ attrs }) => attrs['aria-hidden'] === 'true') && chart.labels.length === 0;
      const drawn = drawnSeriesOf(chart).length;
      if (!isFullSize || isDecoration || chart.isAnnotated || drawn === 0) return undefined;
      if (chart.kind === 'pie') {
        if (!areSlicesUnnamed(chart)) return undefined;
        return fail(surface, {
          summary: `The ${drawn} slices of the pie have neither labels nor a legend.`,
          measured: { slices: drawn },
        });
      }
      const where = unlabelledAxesOf(chart);
      if (!where) return undefined;
      return fail(surface, {
        summary: `The ${Math.round(frame.w)} by ${Math.round(frame.h)} px chart has no labels on ${where}.`,
        measured: { unlabelledAxes: where === 'either axis' ? 2 : 1 },
      });
    }),
});
