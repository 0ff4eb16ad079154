// What the readers of all libraries share.
import type { Chart, ChartLabel, ChartSeries } from '../../../../core/charts.js';
import type { Point } from '../../../../core/geometry.js';

/** The shapes that a reader gives its library's objects are hopes: a wrong one throws, and is caught. */
export interface Reader<Instance> {
  /** The objects that the library's global, if there is one, offers for this canvas. */
  registered?(canvas: HTMLCanvasElement): unknown[];
  owns(candidate: Partial<Instance>, canvas: HTMLCanvasElement): boolean;
  read(instance: Instance): Chart | undefined;
}

export interface DrawnText {
  text: string;
  font: string;
  /** The origin that the text turns about, and where it is anchored from there before turning. */
  origin: Point;
  offset: Point;
  angle: number;
  align: string | undefined;
  baseline: string | undefined;
  block: number;
}

const MAX_COLOURS = 64;
const SHIFT_ALONG: Record<string, number> = { center: 0, right: -0.5, end: -0.5 };
const SHIFT_DOWN: Record<string, number> = { top: 0.5, bottom: -0.5 };

let ruler: CanvasRenderingContext2D | null | undefined;

export function labelOf({
  text,
  font,
  origin,
  offset,
  angle,
  align,
  baseline,
  block,
}: DrawnText): ChartLabel {
  // A canvas of our own, so that the chart's keeps its state.
  ruler ??= document.createElement('canvas').getContext('2d');
  if (!ruler) throw new Error('Text cannot be measured.');
  ruler.font = font;
  const length = ruler.measureText(text).width;
  const fontPx = Number(/([\d.]+)px/.exec(ruler.font)?.[1]);
  const along = offset.x + length * (SHIFT_ALONG[align ?? ''] ?? 0.5);
  const down = offset.y + fontPx * (SHIFT_DOWN[baseline ?? ''] ?? 0);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const centre = { x: origin.x + along * cos - down * sin, y: origin.y + along * sin + down * cos };
  return { text, centre, length, fontPx, angle, block };
}

export const linesOf = (text: unknown): string[] => [text ?? []].flat().map(String);

export function coloursOf(paints: readonly unknown[]): string[] {
  const named = paints.filter(Boolean).map((paint) => (typeof paint === 'string' ? paint : 'gradient'));
  return [...new Set(named)].filter((colour) => colour !== 'none').slice(0, MAX_COLOURS);
}

export function lineThrough(
  points: readonly Point[],
  widthPx: number,
): Pick<ChartSeries, 'trace' | 'isFlat'> {
  const drawn = points.filter(({ x, y }) => Number.isFinite(x + y));
  const lengthPx = drawn.reduce((sum, { x, y }, index) => {
    const previous = drawn[index - 1];
    return previous ? sum + Math.hypot(x - previous.x, y - previous.y) : sum;
  }, 0);
  return { trace: { lengthPx, widthPx }, isFlat: drawn.every(({ y }) => y === drawn[0]?.y) };
}
