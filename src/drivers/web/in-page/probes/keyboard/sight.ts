// Whether an element can be seen right now, in the window of its frame.
import type { Box } from '../../../../../core/geometry.js';
import type { Place } from '../../../../../core/probes/keyboard.js';
import { overlap, parentOf, rectOf } from '../dom.js';

/** Text for screen readers is one pixel in size, or two with a border. */
const SMALLEST_SIDE_PX = 3;
const FAINTEST_OPACITY = 0.05;
const OPAQUE_ALPHA = 0.9;
/** The middle of a span, and the pixel at each end. */
const samplesOf = (start: number, length: number): number[] => [
  start + length / 2,
  start + 0.5,
  start + length - 0.5,
];

/** The element, then its ancestors in the rendered tree. */
export function lineOf(element: Element): Element[] {
  const line = [];
  for (let at: Element | undefined = element; at; at = parentOf(at)) line.push(at);
  return line;
}

export const isSizeable = ({ w, h }: Box): boolean => Math.min(w, h) >= SMALLEST_SIDE_PX;

/** A link around floated or positioned content has no size of its own. */
export function faceOf(element: Element): Box {
  const own = rectOf(element);
  if (isSizeable(own) || getComputedStyle(element).overflow !== 'visible') return own;
  return [...element.querySelectorAll('*')].map(rectOf).find(isSizeable) ?? own;
}

/** What the element's ancestors let through. */
export function clipOf(element: Element, clip: Box = { x: 0, y: 0, w: innerWidth, h: innerHeight }): Box {
  let { position } = getComputedStyle(element);
  let left = clip;
  for (const outer of lineOf(element).slice(1)) {
    if (outer === document.body || outer === document.documentElement) break;
    const style = getComputedStyle(outer);
    const isSkipped = position === 'fixed' || (position === 'absolute' && style.position === 'static');
    if (isSkipped && style.transform === 'none') continue;
    position = style.position;
    if (style.overflow === 'visible' || /^(inline|contents)$/.test(style.display)) continue;
    const box = rectOf(outer);
    const across = style.overflowX === 'visible' ? left : box;
    const down = style.overflowY === 'visible' ? left : box;
    left = overlap(left, { x: across.x, w: across.w, y: down.y, h: down.h });
  }
  return left;
}

export function isFaded(element: Element): boolean {
  let opacity = 1;
  for (const at of lineOf(element)) {
    const style = getComputedStyle(at);
    opacity *= Number(style.opacity);
    const isCutAway = /absolute|fixed/.test(style.position) && /^rect\(([01]px,? ?){4}\)/.test(style.clip);
    if (isCutAway || /^inset\((50|100)%/.test(style.clipPath)) return true;
  }
  return opacity <= FAINTEST_OPACITY;
}

/** Red, green, blue and alpha, of a colour in the sRGB notation. */
export function channelsOf(colour: string): number[] | undefined {
  const [r, g, b, a = 1] = /rgba?\(([^)]*)\)/.exec(colour)?.[1]?.split(',').map(Number) ?? [];
  return r === undefined || g === undefined || b === undefined ? undefined : [r, g, b, a];
}

export const isOpaque = (element: Element): boolean =>
  (channelsOf(getComputedStyle(element).backgroundColor)?.[3] ?? 1) >= OPAQUE_ALPHA;

function elementAt(x: number, y: number): Element | undefined {
  let hit = document.elementFromPoint(x, y);
  for (let inner = hit; inner; inner = inner === hit ? null : inner) {
    hit = inner;
    inner = hit.shadowRoot?.elementFromPoint(x, y) ?? hit;
  }
  return hit ?? undefined;
}

/** The fixed or sticky thing that `hit` is a part of, if it hides what lies under it. */
function barOf(hit: Element, line: readonly Element[]): Element | undefined {
  const apart = lineOf(hit).filter((at) => !line.includes(at));
  const bar = apart.findLast((at) => /fixed|sticky/.test(getComputedStyle(at).position));
  const hides = bar && !isFaded(hit) && apart.slice(0, apart.indexOf(bar) + 1).some(isOpaque);
  return hides ? bar : undefined;
}

export interface Sight {
  place: Place;
  box: Box;
  /** Nothing lies over its middle. */
  isOnTop: boolean;
  cover?: Element;
}

export function sightOf(element: Element): Sight {
  const box = faceOf(element);
  if (!isSizeable(box) || isFaded(element)) return { place: 'hidden', box, isOnTop: false };
  const clip = clipOf(element);
  const part = overlap(box, clip);
  // The browser does not scroll sideways to something of which a sliver shows, and its ring may show there.
  if (!isSizeable(clip) || Math.min(part.w, part.h) < 1) return { place: 'outside', box, isOnTop: false };
  const line = lineOf(element);
  let cover: Element | undefined;
  for (const x of samplesOf(part.x, part.w)) {
    for (const y of samplesOf(part.y, part.h)) {
      const hit = elementAt(x, y);
      const bar = hit && barOf(hit, line);
      const isOnTop = !cover && hit !== undefined && (line.includes(hit) || lineOf(hit).includes(element));
      if (!bar) return { place: 'shown', box, isOnTop };
      cover ??= bar;
    }
  }
  return { place: 'covered', box, isOnTop: false, cover };
}
