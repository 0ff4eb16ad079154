// The axes of an SVG chart, from its rules and its runs of labels.
import type { ChartAxis, ChartLabel } from '../../core/charts.js';
import { type Box, bottomOf, centreOf, inflate, rightOf } from '../../core/geometry.js';
import type { Shape } from './shapes.js';
import type { TickRun } from './ticks.js';

type Direction = ChartAxis['direction'];

interface Scaffold {
  plot: Box;
  rules: Record<Direction, Shape[]>;
  ticked: readonly TickRun[];
  titles: readonly ChartLabel[];
  /** Where the bars point, if there are any. */
  growth: Direction | undefined;
}

const LEAST_GRID_LINES = 3;
/** Of the drawing's width or height. Shorter rules are ticks. */
const LEAST_RULE_SHARE = 0.4;
const ON_EDGE_PX = 12;

/** The long rules that run across (`x`) and down (`y`). */
export function rulesOf(shapes: readonly Shape[], frame: Box): Scaffold['rules'] {
  const longIn = (side: 'w' | 'h') =>
    shapes.filter(({ part, box }) => part === 'rule' && box[side] >= frame[side] * LEAST_RULE_SHARE);
  return { x: longIn('w'), y: longIn('h') };
}

/** One shape may hold a whole grid. */
const linesIn = ({ box, corners }: Shape): number => (Math.min(box.w, box.h) > ON_EDGE_PX ? corners / 2 : 1);

export const isGrid = (rules: readonly Shape[]): boolean =>
  rules.reduce((sum, rule) => sum + linesIn(rule), 0) >= LEAST_GRID_LINES;

/** Whether a run of labels stands outside the plot, or is a scale wherever it stands. */
export function isAxis({ direction, labels, isScale }: TickRun, plot: Box): boolean {
  const inner = inflate(plot, -ON_EDGE_PX);
  const isBeside = ({ centre: { x, y } }: ChartLabel) =>
    direction === 'x' ? y > bottomOf(inner) || y < inner.y : x < inner.x || x > rightOf(inner);
  return labels.every(isBeside) || (isScale && direction === 'y');
}

/** The outermost line of a grid is no axis, unless its colour sets it apart. */
function hasLine(direction: Direction, { plot, rules }: Scaffold): boolean {
  const edgeOf = direction === 'x' ? bottomOf : ({ x }: Box) => x;
  const isAtEdge = ({ box }: Shape) => Math.abs(edgeOf(box) - edgeOf(plot)) <= ON_EDGE_PX;
  const inner = new Set(rules[direction].filter((rule) => !isAtEdge(rule)).flatMap(({ colours }) => colours));
  return rules[direction].some(
    (rule) => isAtEdge(rule) && linesIn(rule) === 1 && !inner.has(rule.colours.join()),
  );
}

function titleOf(direction: Direction, { plot, titles }: Scaffold): string | undefined {
  return titles.find(({ angle, centre }) => {
    const isOnEnd = Math.abs(Math.sin(angle)) > 0.99;
    const isUnderMiddle = centre.y > bottomOf(plot) && Math.abs(centre.x - centreOf(plot).x) < plot.w / 6;
    return direction === 'y' ? isOnEnd : !isOnEnd && isUnderMiddle;
  })?.text;
}

/** One for each run of labels, and one with no ticks for a direction that has none. */
export function axesOf(scaffold: Scaffold): ChartAxis[] {
  const { rules, ticked, growth = 'y' } = scaffold;
  return (['x', 'y'] as const).flatMap((direction) => {
    const runs = ticked.filter((run) => run.direction === direction).map(({ labels }) => labels);
    return (runs.length > 0 ? runs : [[]]).map((labels) => ({
      direction,
      holds: direction === growth ? 'values' : 'categories',
      ticks: labels.map(({ text }) => text),
      title: titleOf(direction, scaffold),
      hasLine: hasLine(direction, scaffold),
      hasGrid: isGrid(rules[direction === 'x' ? 'y' : 'x']),
    }));
  });
}
