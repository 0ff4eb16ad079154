import type { ChartLabel } from '../../core/charts.js';
import { unionOf } from '../../core/geometry.js';
import { quote } from '../../core/text.js';
import { boundsOf, overlapOf } from '../../facts/charts/labels.js';
import { spatialIndex } from '../../facts/spatial.js';
import { defineCheck, fail } from '../check.js';
import { eachChart, unlessPlaced } from './each-chart.js';

/** In em. A smaller overlap takes only the side bearings of two letters. */
const LEAST_OVERLAP_EM = 0.15;
/** Text drawn twice this close is its own halo or shadow. */
const HALO_PX = 2.5;

const isHalo = (one: ChartLabel, other: ChartLabel): boolean =>
  one.text === other.text &&
  Math.hypot(one.centre.x - other.centre.x, one.centre.y - other.centre.y) <= HALO_PX;

function collisionsAmong(labels: readonly ChartLabel[]) {
  const near = spatialIndex(labels, boundsOf);
  return labels.flatMap((one) =>
    near(boundsOf(one))
      .filter((other) => other.block > one.block && !isHalo(one, other))
      .map((other) => ({ one, other, overlapPx: overlapOf(one, other) }))
      .filter(({ other, overlapPx }) => overlapPx >= Math.max(one.fontPx, other.fontPx) * LEAST_OVERLAP_EM),
  );
}

export const collidingChartLabels = defineCheck({
  id: 'colliding-chart-labels',
  title: 'The labels of a chart print over each other',
  category: 'charts',
  severity: 'medium',
  why: 'Labels that overlap cannot be read, or told apart.',
  fix: 'Show fewer labels, shorten or slant them, or lay the bars on their side.',
  needs: ['page'],
  supersedes: ['text-overlap'],

  run: (input) =>
    eachChart(input, (chart) => {
      const collisions = collisionsAmong(chart.labels);
      const [worst] = collisions.toSorted((a, b) => b.overlapPx - a.overlapPx);
      if (!worst) return unlessPlaced(chart);
      const labels = [...new Set(collisions.flatMap(({ one, other }) => [one, other]))];
      return fail(chart.surface, {
        summary: `${labels.length} labels overlap, such as ${quote(worst.one.text, 30)} and ${quote(worst.other.text, 30)}.`,
        measured: { labels: labels.length, overlapPx: Math.round(worst.overlapPx) },
        magnitude: labels.length,
        box: unionOf(labels.map(boundsOf)),
      });
    }),
});
