// What the outline of an SVG shape tells of it. A snapshot holds only the start of a long one.
import type { Point } from '../../core/geometry.js';
import type { PageNode } from '../page.js';

export interface Outline {
  /** Where each piece ends, in the shape's own units. */
  corners: Point[];
  /** How often the pen is put down. */
  strokes: number;
  /** The radius of the widest arc. */
  radius: number;
  isWhole: boolean;
}

const ARITY: Record<string, number> = { m: 2, l: 2, t: 2, h: 1, v: 1, s: 4, q: 4, c: 6, a: 7 };
const NUMBER = /-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/gi;
/** Closer than this, two corners are level. */
const LEVEL_UNITS = 0.01;

function pathOf({ tag, attrs }: PageNode): string {
  const units = (name: string) => Number.parseFloat(attrs[name] ?? '') || 0;
  if (tag === 'line') return `M${['x1', 'y1', 'x2', 'y2'].map(units).join()}`;
  return attrs.d ?? `M${attrs.points ?? ''}`;
}

export function outlineOf(shape: PageNode): Outline {
  const path = pathOf(shape);
  const outline: Outline = { corners: [], strokes: 0, radius: 0, isWhole: !path.endsWith('…') };
  let pen = { x: 0, y: 0 };
  // The last number of a cut outline may have lost digits.
  for (const [, letter = '', rest = ''] of path
    .replace(/[\d.-]*…$/, '')
    .matchAll(/([a-df-z])([^a-df-z]*)/gi)) {
    const command = letter.toLowerCase();
    const arity = ARITY[command] ?? Infinity;
    const numbers = (rest.match(NUMBER) ?? []).map(Number);
    if (command === 'm') outline.strokes++;
    for (let end = arity; end <= numbers.length; end += arity) {
      const from = letter === command ? pen : { x: 0, y: 0 };
      const last = numbers[end - 1] ?? 0;
      if (command === 'h') pen = { x: from.x + last, y: pen.y };
      else if (command === 'v') pen = { x: pen.x, y: from.y + last };
      else pen = { x: from.x + (numbers[end - 2] ?? 0), y: from.y + last };
      if (command === 'a') outline.radius = Math.max(outline.radius, numbers[end - arity] ?? 0);
      outline.corners.push(pen);
    }
  }
  return outline;
}

const stepsOf = ({ corners }: Outline): Point[] =>
  corners
    .slice(1)
    .map(({ x, y }, index) => ({ x: x - (corners[index]?.x ?? 0), y: y - (corners[index]?.y ?? 0) }));

/** Whether it is drawn with a ruler, across and down only, save for the moves between its strokes. */
export function isRuled(outline: Outline): boolean {
  const slanted = stepsOf(outline).filter(({ x, y }) => Math.min(Math.abs(x), Math.abs(y)) > LEVEL_UNITS);
  return slanted.length < outline.strokes;
}

/** Whether it only ever moves on in one direction, as a line through data does. */
export function isOneWay(outline: Outline): boolean {
  const steps = stepsOf(outline);
  return steps.every(({ x }) => x >= -LEVEL_UNITS) || steps.every(({ x }) => x <= LEVEL_UNITS);
}

/** Whether it is a rectangle, with corners as round as may be. */
export function isBoxy({ corners }: Outline): boolean {
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const reach = Math.min(right - left, bottom - top) / 2 + LEVEL_UNITS;
  const insets = corners.map(({ x, y }) => [Math.min(x - left, right - x), Math.min(y - top, bottom - y)]);
  return insets.every((inset) => Math.max(...inset) <= reach && Math.min(...inset) <= reach / 4);
}
