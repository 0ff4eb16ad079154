// Tick labels are found by how they line up: in a row along the bottom, or in a column down a side.
import type { ChartAxis, ChartLabel } from '../../core/charts.js';
import { type Box, bottomOf, centreOf, rightOf } from '../../core/geometry.js';
import { boundsOf, isAmount } from './labels.js';

export interface TickRun {
  direction: ChartAxis['direction'];
  labels: ChartLabel[];
  /** Whether the labels are amounts at even steps. */
  isScale: boolean;
}

const ALIGNED_PX = 2.5;
/** Of the drawing's width or height. */
const LEAST_SPAN_SHARE = 0.3;
const LEAST_SCALE_TICKS = 3;
const EDGES: Record<TickRun['direction'], ((box: Box) => number)[]> = {
  y: [rightOf, ({ x }) => x, (box) => centreOf(box).x],
  x: [({ y }) => y, bottomOf, (box) => centreOf(box).y],
};

function isScale(labels: readonly ChartLabel[], direction: TickRun['direction']): boolean {
  if (labels.length < LEAST_SCALE_TICKS || !labels.every(({ text }) => isAmount(text))) return false;
  // Even steps tell a scale from the values at the ends of bars, without reading any locale's numbers.
  const places = labels.map(({ centre }) => centre[direction]);
  const steps = places.slice(1).map((place, index) => place - (places[index] ?? 0));
  const [first = 0] = steps.toSorted((a, b) => b - a);
  return steps.filter((step) => first - step <= first / 4).length >= steps.length - 1;
}

function runsAlong(direction: TickRun['direction'], labels: readonly ChartLabel[], frame: Box): TickRun[] {
  const leastSpanPx = (direction === 'x' ? frame.w : frame.h) * LEAST_SPAN_SHARE;
  return EDGES[direction].flatMap((edgeOf) => {
    const sorted = labels
      .map((label) => ({ label, at: edgeOf(boundsOf(label)) }))
      .sort((a, b) => a.at - b.at);
    const lines: ChartLabel[][] = [];
    for (const [index, { label, at }] of sorted.entries()) {
      if (at - (sorted[index - 1]?.at ?? -Infinity) > ALIGNED_PX) lines.push([]);
      lines.at(-1)?.push(label);
    }
    return lines
      .map((line) => line.sort((a, b) => a.centre[direction] - b.centre[direction]))
      .filter(
        (line) => (line.at(-1)?.centre[direction] ?? 0) - (line[0]?.centre[direction] ?? 0) >= leastSpanPx,
      )
      .map((line) => ({ direction, labels: line, isScale: isScale(line, direction) }));
  });
}

/** Scales first, then the longest. A label belongs to one run only. */
export function tickRunsOf(labels: readonly ChartLabel[], frame: Box): TickRun[] {
  const taken = new Set<ChartLabel>();
  const candidates = [...runsAlong('y', labels, frame), ...runsAlong('x', labels, frame)].sort(
    (a, b) => Number(b.isScale) - Number(a.isScale) || b.labels.length - a.labels.length,
  );
  return candidates.flatMap((run) => {
    const free = run.labels.filter((label) => !taken.has(label));
    if (free.length < Math.max(2, run.labels.length - 1)) return [];
    for (const label of free) taken.add(label);
    return { ...run, labels: free };
  });
}
