// Reads a chart out of an SVG drawing by its geometry alone, so that it does not matter what drew it.
import type { Chart, ChartLabel } from '../../core/charts.js';
import { memoise } from '../../core/collections.js';
import { differenceOf, parseColour } from '../../core/colour.js';
import { contains, gapBetween, inflate, intersect, unionOf } from '../../core/geometry.js';
import { backdropOf } from '../colours.js';
import { nearest } from '../dom.js';
import { isInside } from '../page.js';
import { axesOf, isAxis, isGrid, rulesOf } from './axes.js';
import { boundsOf, labelIn } from './labels.js';
import { legendAround, legendInside } from './legend.js';
import { growthOf, seriesOf } from './series.js';
import { paintOf, type Shape, shapesIn } from './shapes.js';
import { type Boxed, textsAround, textsIn } from './surroundings.js';
import { type TickRun, tickRunsOf } from './ticks.js';

/** Tick labels that are written in HTML stand this close to the drawing. */
const HTML_TICK_REACH_PX = 24;
const LEAST_ROW_TICKS = 3;
/** In OKLab. */
const UNSEEN_DIFFERENCE = 0.02;
const LEAST_VOID_PX = 120;
/** An illustration that shows a chart has many shapes that are no part of one. */
const MOST_STRAY_SHARE = 0.25;

const textAround = nearest(({ tag }) => tag === 'text');
/** The box of text on a curve, or inside a clipping path, does not tell where its letters show. */
const obscurerOf = nearest(({ tag, style }) => tag === 'textpath' || style['clip-path'].startsWith('url('));

function labelOf(text: Boxed): ChartLabel {
  return labelIn(text, text.box, text.text ?? '', (textAround(text) ?? text.parent ?? text).index);
}

/** Letters in the colour of the page show only where they stand on a mark. */
function showsOn(text: Boxed, shapes: readonly Shape[]): boolean {
  const isSeen = (paint: string) => {
    const colour = parseColour(paint);
    return !colour || differenceOf(colour, backdropOf(text)) > UNSEEN_DIFFERENCE;
  };
  const paints = paintOf(text, 'fill');
  return (
    paints.some(isSeen) ||
    (paints.length > 0 && shapes.some(({ part, box }) => part !== 'rule' && intersect(box, text.box)))
  );
}

function isPie(marks: readonly Shape[]): boolean {
  const slices = marks.filter(({ part }) => part === 'slice');
  const filled = marks.filter(({ part }) => part === 'area' || part === 'bar');
  return slices.length >= 2 && filled.length < slices.length / 2;
}

export const svgChartOf = memoise((svg: Boxed): Chart | undefined => {
  const frame = svg.box;
  const all = shapesIn(svg, frame);
  const own = textsIn(svg).filter((text) => !textAround(text) || showsOn(text, all));
  const keys = legendInside(svg, own, all);
  const swatches = new Set(keys.flatMap((key) => key.swatches.map(({ node }) => node)));
  const names = new Set([...keys, ...legendAround(svg)].map(({ name }) => name));
  const shapes = all.filter(({ node, box }) => !swatches.has(node) && gapBetween(box, frame) === 0);
  const marks = shapes.filter(({ part }) => part !== 'rule' && part !== 'backdrop');

  const near = textsAround(svg).filter(({ box }) => gapBetween(box, frame) <= HTML_TICK_REACH_PX);
  const texts = new Map([...own, ...near].map((text) => [labelOf(text), text]));
  const unkeyed = [...texts].filter(([, text]) => !names.has(text)).map(([label]) => label);
  const isOwn = (label: ChartLabel) => isInside(texts.get(label) ?? svg, svg);
  const runs = tickRunsOf(unkeyed, frame).filter(
    ({ labels }) =>
      labels.length >= LEAST_ROW_TICKS || labels.every((label) => isOwn(label) || /\d/.test(label.text)),
  );

  const rules = rulesOf(shapes, frame);
  const drawn = unionOf([...rules.x, ...rules.y, ...marks].map(({ box }) => box));
  const plot = (drawn && intersect(drawn, frame)) ?? frame;
  const ticked = runs.filter((run) => isAxis(run, plot));
  const growth = growthOf(marks);
  const hasGrid = isGrid(rules.x) || isGrid(rules.y);
  const hasData = growth !== undefined || marks.some(({ part, corners }) => part === 'line' && corners > 3);
  const isTidy =
    marks.filter(({ part }) => part === 'other' || part === 'slice').length <=
    marks.length * MOST_STRAY_SHARE;
  const hasScale = ticked.some(({ isScale }) => isScale);
  const isRuled = rules.x.length + rules.y.length > 0;
  const hasAxes = hasScale
    ? isRuled || hasData || ticked.length > 1
    : hasData && isTidy && (hasGrid || ticked.length > 0 || (growth !== undefined && isRuled));
  // With no data, a library has no scale to draw, and is left with a row of categories under a void.
  const isBareRow = (run: TickRun) =>
    run.labels.length >= LEAST_ROW_TICKS &&
    unkeyed
      .filter(isOwn)
      .every((label) => run.labels.includes(label) && label.centre.y - frame.y >= LEAST_VOID_PX);
  const isVoid = marks.length === 0 && isRuled && own.length > 0 && ticked.some(isBareRow);
  const kind = isPie(marks) ? 'pie' : hasAxes || isVoid ? 'axes' : undefined;
  if (!kind) return undefined;

  const loose = unkeyed.filter(
    (label) => kind === 'pie' || !ticked.some(({ labels }) => labels.includes(label)),
  );
  const isOnPlot = (label: ChartLabel) =>
    contains(isOwn(label) ? inflate(plot, label.fontPx) : plot, { ...label.centre, w: 0, h: 0 });
  const titles = loose.filter((label) => !isOnPlot(label) && intersect(boundsOf(label), frame));

  return {
    library: 'SVG',
    kind,
    frame,
    plot,
    axes: kind === 'axes' ? axesOf({ plot, rules, ticked, titles, growth }) : [],
    series: seriesOf(marks, growth),
    legend: keys,
    titles: titles.map(({ text }) => text),
    labels: [...texts]
      .filter(([, text]) => isInside(text, svg) && !obscurerOf(text) && (text.lines?.length ?? 1) === 1)
      .map(([label]) => label),
    isAnnotated: loose.some(isOnPlot) || (kind === 'pie' && loose.filter(isOwn).length > 1),
  };
});
