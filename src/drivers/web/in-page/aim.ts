// Where a pointer can land on an element.
import type { Point } from '../../../core/geometry.js';
import { elementAt } from './roots.js';

/** As shares of a box, the middle first. */
const SPOTS = [0.5, 0.25, 0.75, 0.06, 0.94].flatMap((x) => [0.5, 0.2, 0.8].map((y) => ({ x, y })));
const MAX_LINES = 3;

const isInWindow = ({ x, y }: Point): boolean => x >= 0 && y >= 0 && x < innerWidth && y < innerHeight;

/** What lies on top at each of those points that are in the window. */
export function elementsAt(points: Point[], root: Node = document): [Element | null, Point][] {
  return points.filter(isInWindow).map((point) => [elementAt(root, point), point]);
}

/** Points on the element, each with what a click there would hit. */
export function probeElement(element: Element): [Element | null, Point][] {
  const lines = [...element.getClientRects()].filter(({ width, height }) => width * height > 0);
  const points = lines
    .slice(0, MAX_LINES)
    .flatMap(({ x, y, width, height }) =>
      SPOTS.map((spot) => ({ x: x + width * spot.x, y: y + height * spot.y })),
    );
  return elementsAt(points, element.getRootNode());
}

export function cornerOf(element: Element): Point {
  const { x, y } = element.getBoundingClientRect();
  return { x, y };
}

export function bringIntoView(element: Element, block: ScrollLogicalPosition): void {
  element.scrollIntoView({ block, inline: 'nearest', behavior: 'instant' });
}

/** Makes a link that would open a new tab open in this one. Returns whether it was such a link. */
export function keepInTab(link: Element): boolean {
  const target = link.getAttribute('target') ?? document.querySelector('base')?.target ?? '';
  const namesFrame = window !== top || document.getElementsByName(target).length > 0;
  const opensTab = /^_(blank|new)$/i.test(target) || (/^[^_]/.test(target) && !namesFrame);
  if (opensTab) link.setAttribute('target', '_top');
  return opensTab;
}
