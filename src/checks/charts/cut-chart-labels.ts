import type { ChartLabel } from '../../core/charts.js';
import { type Box, inflate, intersect, overhang, unionOf } from '../../core/geometry.js';
import { plural, quote } from '../../core/text.js';
import type { PageChart } from '../../facts/charts/charts.js';
import { boundsOf } from '../../facts/charts/labels.js';
import { isInside, type PageNode } from '../../facts/page.js';
import { reachLimitsOf } from '../../facts/visibility.js';
import { defineCheck, type Failure, fail } from '../check.js';
import { eachChart, unlessPlaced } from './each-chart.js';

/** In em. A smaller cut leaves every letter recognisable. */
const LEAST_CUT_ACROSS_EM = 0.35;
const LEAST_CUT_DOWN_EM = 0.25;
const SHORTENED_NUMBER = /^[^\p{L}]*\p{Nd}[.,\s]?(…|\.\.\.)$/u;

interface Edge {
  by: PageNode;
  limit: Box;
}

/** The surface's own edge, then those of the boxes that clip it. */
function edgesOf({ surface, frame }: PageChart): Edge[] {
  const isOpen = surface.tag === 'svg' && surface.style['overflow-x'] === 'visible';
  const outer = reachLimitsOf(surface).flatMap(({ clip, limit }) => (clip ? { by: clip.by, limit } : []));
  // Where the whole chart is cut, as a slide of a carousel is, its labels are not the fault.
  const around = outer.filter(({ limit }) => (intersect(frame, limit)?.w ?? 0) > frame.w / 2);
  return isOpen ? around : [{ by: surface, limit: frame }, ...around];
}

function cutOf(label: ChartLabel, edges: readonly Edge[]) {
  const bounds = boundsOf(label);
  for (const { by, limit } of edges) {
    if (!intersect(bounds, limit)) return [];
    const { top, right, bottom, left } = overhang(bounds, limit);
    const [across, down] = [Math.max(left, right), Math.max(top, bottom)];
    // A slanted label first loses only a corner.
    const isLevel = Math.abs(Math.sin(label.angle)) < 0.1;
    const isCut =
      across >= label.fontPx * LEAST_CUT_ACROSS_EM ||
      down >= label.fontPx * (isLevel ? LEAST_CUT_DOWN_EM : 2 * LEAST_CUT_DOWN_EM);
    if (isCut) return { label, by, isAcross: across > down, hiddenPx: Math.round(Math.max(across, down)) };
  }
  return [];
}

function cutByEdge(chart: PageChart): Failure | undefined {
  const edges = edgesOf(chart);
  const cuts = chart.labels.flatMap((label) => cutOf(label, edges));
  const [worst] = cuts.toSorted((a, b) => b.hiddenPx - a.hiddenPx);
  if (!worst) return undefined;
  const { label, by, hiddenPx, isAcross } = worst;
  const around = unionOf(cuts.map((cut) => boundsOf(cut.label)));
  return fail(chart.surface, {
    summary: `The edge cuts ${plural(cuts.length, 'label')}: ${quote(label.text, 30)} loses ${hiddenPx} px.`,
    measured: { labels: cuts.length, hiddenPx },
    magnitude: hiddenPx,
    box: around && inflate(around, 2),
    suspects: isInside(by, chart.surface)
      ? []
      : [
          {
            node: by,
            properties: isAcross ? ['width', 'overflow-x'] : ['max-height', 'height', 'overflow-y'],
          },
        ],
    // A number that loses a digit reads as another number.
    rule: isAcross && /^\P{L}*\p{Nd}{2}\P{L}*$/u.test(label.text) ? { severity: 'high' } : undefined,
  });
}

function cutByEllipsis(chart: PageChart): Failure | undefined {
  const scales = chart.axes.filter(({ holds }) => holds === 'values').flatMap(({ ticks }) => ticks);
  const shortened = chart.labels.filter(({ text }) => SHORTENED_NUMBER.test(text) && scales.includes(text));
  const [first] = shortened;
  if (!first) return undefined;
  return fail(chart.surface, {
    summary: `The scale ends ${plural(shortened.length, 'number')} with an ellipsis, such as ${quote(first.text)}.`,
    measured: { labels: shortened.length },
    box: unionOf(shortened.map(boundsOf)),
  });
}

export const cutChartLabels = defineCheck({
  id: 'cut-chart-labels',
  title: 'The labels of a chart are cut off',
  category: 'charts',
  severity: 'medium',
  why: 'A name that is cut cannot be read, and a number that is cut reads as another number.',
  fix: 'Widen the margin around the plot, or shorten the labels, as in "1.2M".',
  needs: ['page'],
  supersedes: ['clipped-text'],

  run: (input) =>
    eachChart(input, (chart) => cutByEdge(chart) ?? cutByEllipsis(chart) ?? unlessPlaced(chart)),
});
