// The charts of a page, in the page's coordinates.
import type { Chart, ChartSeries } from '../../core/charts.js';
import { type Box, type Point, shareInside } from '../../core/geometry.js';
import { ancestorsOf, type Page, type PageNode } from '../page.js';
import { sidesOf } from '../style.js';
import { legendAround } from './legend.js';
import { areLayers, type Boxed, isNamedChart, surfacesOf, textsAround } from './surroundings.js';
import { svgChartOf } from './svg.js';

export interface PageChart extends Chart {
  surface: Boxed;
  /** The legend is part of the drawing, and not something found beside it. */
  hasOwnLegend: boolean;
}

/** Null when no chart object was found, and undefined while there is no answer. */
export type CanvasReader = (canvas: PageNode) => Chart | null | undefined;

const NAMING_LEVELS = 2;

function placed(chart: Chart, { box, style }: Boxed): Chart {
  const [padding, border] = [sidesOf(style.padding), sidesOf(style['border-width'])];
  const inset = (side: keyof typeof padding) => padding[side] + border[side];
  const scaleX = (box.w - inset('left') - inset('right')) / (chart.frame.w || 1);
  const scaleY = (box.h - inset('top') - inset('bottom')) / (chart.frame.h || 1);
  const move = ({ x, y }: Point) => ({
    x: box.x + inset('left') + x * scaleX,
    y: box.y + inset('top') + y * scaleY,
  });
  const moveBox = (from: Box): Box => ({ ...move(from), w: from.w * scaleX, h: from.h * scaleY });
  return {
    ...chart,
    frame: moveBox(chart.frame),
    plot: moveBox(chart.plot),
    legend: chart.legend.map((entry) => ({ ...entry, box: moveBox(entry.box) })),
    labels: chart.labels
      .filter(({ text }) => text.trim() !== '')
      .map((label) => ({
        ...label,
        centre: move(label.centre),
        length: label.length * scaleX,
        fontPx: label.fontPx * scaleY,
      })),
  };
}

/** With the legend and the notes that HTML adds to it. */
function completed(chart: Chart, surface: Boxed): PageChart {
  const isOverlaid =
    surface.tag === 'canvas' && textsAround(surface).some(({ box }) => shareInside(box, chart.plot) > 0.5);
  return {
    ...chart,
    surface,
    hasOwnLegend: chart.legend.length > 0,
    legend: chart.legend.length > 0 ? chart.legend : legendAround(surface),
    isAnnotated: chart.isAnnotated || isOverlaid,
  };
}

/** `unread` are the canvases that the page calls charts, and whose chart object was not found. */
export function chartsOf(page: Page, readCanvas: CanvasReader): { charts: PageChart[]; unread: Boxed[] } {
  const charts: PageChart[] = [];
  const unread: Boxed[] = [];
  for (const surface of surfacesOf(page)) {
    const isCanvas = surface.tag === 'canvas';
    const chart = isCanvas ? readCanvas(surface) : svgChartOf(surface);
    if (charts.some((earlier) => areLayers(earlier.surface, surface))) continue;
    if (chart) charts.push(completed(isCanvas ? placed(chart, surface) : chart, surface));
    const holders = [surface, ...ancestorsOf(surface).slice(0, NAMING_LEVELS)];
    if (chart === null && holders.some(isNamedChart)) unread.push(surface);
  }
  return { charts: charts.filter(({ kind }) => kind !== 'other'), unread };
}

export const drawnSeriesOf = ({ series }: Chart): ChartSeries[] =>
  series.filter(({ points, isHidden }) => points > 0 && !isHidden);
