export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Box extends Point {
  w: number;
  h: number;
}

export interface Sides {
  top: number;
  right: number;
  bottom: number;
  left: number;
}

export const rightOf = (box: Box): number => box.x + box.w;
export const bottomOf = (box: Box): number => box.y + box.h;
export const areaOf = (box: Box | undefined): number => (box ? box.w * box.h : 0);
export const centreOf = (box: Box): Point => ({ x: box.x + box.w / 2, y: box.y + box.h / 2 });
export const translate = (box: Box, dx: number, dy: number): Box => ({
  ...box,
  x: box.x + dx,
  y: box.y + dy,
});

export function fromSides({ top, right, bottom, left }: Sides): Box {
  return { x: left, y: top, w: Math.max(0, right - left), h: Math.max(0, bottom - top) };
}

/** The shared part, or undefined when the boxes at most touch. */
export function intersect(a: Box, b: Box): Box | undefined {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const w = Math.min(rightOf(a), rightOf(b)) - x;
  const h = Math.min(bottomOf(a), bottomOf(b)) - y;
  return w > 0 && h > 0 ? { x, y, w, h } : undefined;
}

export function union(a: Box, b: Box): Box {
  return fromSides({
    top: Math.min(a.y, b.y),
    right: Math.max(rightOf(a), rightOf(b)),
    bottom: Math.max(bottomOf(a), bottomOf(b)),
    left: Math.min(a.x, b.x),
  });
}

export const unionOf = (boxes: readonly Box[]): Box | undefined =>
  boxes.length > 0 ? boxes.reduce(union) : undefined;

/** How far `inner` sticks out of `outer` on each side; 0 where it does not. */
export function overhang(inner: Box, outer: Box): Sides {
  return {
    top: Math.max(0, outer.y - inner.y),
    right: Math.max(0, rightOf(inner) - rightOf(outer)),
    bottom: Math.max(0, bottomOf(inner) - bottomOf(outer)),
    left: Math.max(0, outer.x - inner.x),
  };
}

export function contains(outer: Box, inner: Box, slackPx = 0): boolean {
  const { top, right, bottom, left } = overhang(inner, outer);
  return Math.max(top, right, bottom, left) <= slackPx;
}

/** The space between two boxes on each axis; negative where they overlap on it. */
export const gapsBetween = (a: Box, b: Box): Point => ({
  x: Math.max(a.x - rightOf(b), b.x - rightOf(a)),
  y: Math.max(a.y - bottomOf(b), b.y - bottomOf(a)),
});

/** The shortest way from one box to the other; 0 when they meet. */
export function gapBetween(a: Box, b: Box): number {
  const { x, y } = gapsBetween(a, b);
  return Math.hypot(Math.max(0, x), Math.max(0, y));
}

/** The share of `box`, from 0 to 1, that lies inside `other`. */
export const shareInside = (box: Box, other: Box): number =>
  areaOf(intersect(box, other)) / (areaOf(box) || 1);

/** Grown on every side; a negative amount shrinks. */
export function inflate(box: Box, px: number): Box {
  return { x: box.x - px, y: box.y - px, w: Math.max(0, box.w + 2 * px), h: Math.max(0, box.h + 2 * px) };
}

/** The smallest box of whole pixels around `box` at `scale`. */
export function toPixels(box: Box, scale = 1): Box {
  return fromSides({
    top: Math.floor(box.y * scale),
    right: Math.ceil(rightOf(box) * scale),
    bottom: Math.ceil(bottomOf(box) * scale),
    left: Math.floor(box.x * scale),
  });
}

export const formatSize = ({ width, height }: Size): string => `${width}x${height}`;
