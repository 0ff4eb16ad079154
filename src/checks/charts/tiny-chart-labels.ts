import { unionOf } from '../../core/geometry.js';
import { boundsOf } from '../../facts/charts/labels.js';
import { defineCheck, fail } from '../check.js';
import { eachChart, unlessPlaced } from './each-chart.js';

const SMALLEST_LEGIBLE_PX = 6.5;
/** A narrower chart is a thumbnail, which nobody is meant to read. */
const LEAST_WIDTH_PX = 240;
const LEAST_LABELS = 3;

export const tinyChartLabels = defineCheck({
  id: 'tiny-chart-labels',
  title: 'The labels of a chart are too small to read',
  category: 'charts',
  severity: 'medium',
  why: 'A drawing that shrinks to fit a narrow screen shrinks its text with it.',
  fix: 'Draw the chart at the size at which it is shown, or raise the size of its labels.',
  needs: ['page'],

  run: (input) =>
    eachChart(input, (chart) => {
      const ticks = new Set(chart.axes.flatMap((axis) => axis.ticks));
      const tiny = chart.labels.filter(
        ({ text, fontPx }) => ticks.has(text) && fontPx > 0 && fontPx < SMALLEST_LEGIBLE_PX,
      );
      if (tiny.length < LEAST_LABELS || chart.frame.w < LEAST_WIDTH_PX) return unlessPlaced(chart);
      const fontSizePx = Math.round(Math.min(...tiny.map(({ fontPx }) => fontPx)) * 10) / 10;
      return fail(chart.surface, {
        summary: `${tiny.length} labels of the axes are shown at ${fontSizePx} px.`,
        measured: { labels: tiny.length, fontSizePx },
        magnitude: -fontSizePx,
        box: unionOf(tiny.map(boundsOf)),
      });
    }),
});
