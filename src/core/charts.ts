// A chart as a reader sees it, whichever library drew it and on whatever surface.
import { z } from 'zod';
import { boxSchema, pointSchema } from './shapes.js';

const MAX_TEXT_LENGTH = 2000;
const MAX_ITEMS = 2000;

const text = z.string().max(MAX_TEXT_LENGTH);
const listOf = <T extends z.ZodType>(item: T) => z.array(item).max(MAX_ITEMS);
/** As CSS. One that does not parse, such as a gradient's, stands for a colour that is not known. */
const colours = listOf(text);

/** One line of text: a rectangle of `length` by `fontPx`, turned clockwise by `angle` radians. */
const labelSchema = z.object({
  text,
  centre: pointSchema,
  length: z.number(),
  fontPx: z.number(),
  angle: z.number(),
  /** The same for the lines and pieces of one text, which may touch each other. */
  block: z.int(),
});
export type ChartLabel = z.infer<typeof labelSchema>;

const axisSchema = z.object({
  direction: z.enum(['x', 'y']),
  /** Whether it measures the marks, or says which is which. */
  holds: z.enum(['values', 'categories']),
  /** The tick labels that are drawn. */
  ticks: listOf(text),
  title: text.optional(),
  hasLine: z.boolean(),
  hasGrid: z.boolean(),
});
export type ChartAxis = z.infer<typeof axisSchema>;

const seriesSchema = z.object({
  /** Each slice of a pie is a series. */
  kind: z.enum(['line', 'bars', 'points', 'slice', 'other']),
  name: text.optional(),
  colours,
  /** How many values it draws. In SVG, a long line has at least this many. */
  points: z.int(),
  /** Switched off, as by a click on the legend. */
  isHidden: z.boolean().optional(),
  /** See-through by other means than its colours. */
  isFaint: z.boolean().optional(),
  /** A line at one level, such as a target. */
  isFlat: z.boolean().optional(),
  /** The length and the width of a line. */
  trace: z.object({ lengthPx: z.number(), widthPx: z.number() }).optional(),
  /** The thickness of a bar, or the diameter of a marker. */
  markPx: z.number().optional(),
  /** The path of a line in SVG, for a `trace` request. */
  node: z.int().optional(),
});
export type ChartSeries = z.infer<typeof seriesSchema>;

const legendEntrySchema = z.object({ text, colours, box: boxSchema, isOff: z.boolean().optional() });
export type LegendEntry = z.infer<typeof legendEntrySchema>;

export const chartSchema = z.object({
  library: text,
  /** Gauges, maps and the like are `other`. */
  kind: z.enum(['axes', 'pie', 'other']),
  /** The whole surface, in the coordinates of all that follows. */
  frame: boxSchema,
  plot: boxSchema,
  axes: listOf(axisSchema),
  series: listOf(seriesSchema),
  legend: listOf(legendEntrySchema),
  titles: listOf(text),
  /** All text whose place is known. */
  labels: listOf(labelSchema),
  /** The library does not say where it put its tick labels. */
  hasUnplacedTicks: z.boolean().optional(),
  /** There is text on or beside the marks, such as their values, or a message in their place. */
  isAnnotated: z.boolean(),
});
export type Chart = z.infer<typeof chartSchema>;

export interface ChartExchanges {
  /** What the live chart object behind a canvas says that it drew. */
  chart: { params: { node: number }; answer: Chart };
  /** The measures of an SVG line whose outline is too long for the snapshot to hold. */
  trace: { params: { node: number }; answer: { points: number; lengthPx: number; widthPx: number } };
}
