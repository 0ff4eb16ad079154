// Watches what scripts change by themselves, for no longer than a timer or a change gives reason to.
import { BRIEF_MOTION_MS, calmAnimations } from '../../motion.js';
import { canvasDigest, rest } from '../../pulse.js';
import { isTimerOwed, LONGEST_WATCHED_TIMER_MS } from '../../timers.js';

/** A page that shows no sign of change is given only its quick timers to make one. */
const QUICK_TIMER_MS = 3000;
/** Changes closer together than this are one, such as the steps of a slide. */
const ONE_CHANGE_MS = 900;
/** Motion that is driven by frames has no timer, and goes on if it was seen this recently. */
const LINGER_MS = 450;
const MAX_PARTS = 150;
const MAX_WATCHED = 200;

type Kind = 'carousel' | 'message' | 'other';
export type Sighting = 'text' | 'look' | 'vanished';

interface Track {
  kind: Kind;
  text: string;
  look: string;
  firstChangeAt?: number;
  verdict?: Sighting;
}

const tracks = new Map<Element, Track>();
let changedAt = Number.NEGATIVE_INFINITY;
let owedAt = Number.NEGATIVE_INFINITY;

const isShown = (element: Element): boolean =>
  element.checkVisibility({ opacityProperty: true, visibilityProperty: true });

/** Where the element and its parts are within its parent, so that a shift of the whole page is no change. */
function lookOf(element: Element): string {
  const origin = (element.parentElement ?? element).getBoundingClientRect();
  const parts = [element, ...element.querySelectorAll('*')].slice(0, MAX_PARTS).filter(isShown);
  const looks = parts.map((part) => {
    const { x, y, width, height } = part.getBoundingClientRect();
    const picture = part instanceof HTMLCanvasElement ? canvasDigest(part) : part.getAttribute('src');
    return [...[x - origin.x, y - origin.y, width, height].map(Math.round), picture];
  });
  return looks.join();
}

const textOf = (element: Element): string =>
  // biome-ignore lint/performance/useDomNodeTextContent: only the text that is drawn counts
  element instanceof HTMLElement && isShown(element) ? element.innerText.trim() : '';

const isGone = (message: Element): boolean =>
  textOf(message) === '' || message.getBoundingClientRect().height === 0;

export function startWatching(): void {
  for (const [canvas, digest] of rest.digests) if (canvasDigest(canvas) !== digest) rest.touched.add(canvas);
}

export function watchElement(element: Element, kind: Kind): void {
  tracks.set(element, { kind, text: textOf(element), look: lookOf(element) });
}

/** What it looked like before is unknown, so being touched is a reason to watch it and no more. */
function watchTouched(now: number): void {
  const carousels = [...tracks].filter(([, { kind }]) => kind === 'carousel').map(([element]) => element);
  for (const node of rest.touched) {
    const element =
      node instanceof ShadowRoot ? node.host : node instanceof Element ? node : node.parentElement;
    if (!element || tracks.has(element) || tracks.size >= MAX_WATCHED || !isShown(element)) continue;
    if (element.contains(document.body) || carousels.some((carousel) => carousel.contains(element))) continue;
    watchElement(element, 'other');
    changedAt = now;
  }
  rest.touched.clear();
}

function compare(element: Element, track: Track, now: number, loadedAt: number): void {
  if (track.kind === 'message' && isGone(element)) track.verdict = 'vanished';
  if (track.verdict) return;
  const [text, look] = [textOf(element), lookOf(element)];
  if (text === track.text && look === track.look) return;
  changedAt = now;
  track.firstChangeAt ??= now;
  // A carousel that has turned once by itself will turn again.
  const goesOn = now - track.firstChangeAt > ONE_CHANGE_MS && now - loadedAt > BRIEF_MOTION_MS;
  if (track.kind === 'carousel' || goesOn) track.verdict = text === track.text ? 'look' : 'text';
  Object.assign(track, { text, look });
}

/** Takes in what has changed. Returns whether there is reason to look once more. */
export function lookAgain(): boolean {
  const open = () => [...tracks.values()].filter(({ verdict }) => !verdict);
  const isExpecting = open().some(({ kind }) => kind !== 'other');
  const hasChanged = open().some(({ firstChangeAt }) => firstChangeAt !== undefined);
  const patienceMs = isExpecting || hasChanged ? LONGEST_WATCHED_TIMER_MS : QUICK_TIMER_MS;
  // Asked first, and the answer kept a while: a timer that is due may not have run yet.
  const now = performance.now();
  if (isTimerOwed(Math.max(rest.at, changedAt), patienceMs)) owedAt = now;

  if (tracks.size > 0) calmAnimations();
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  for (const [element, track] of tracks) compare(element, track, now, navigation?.loadEventEnd ?? 0);
  watchTouched(now);
  const isSettled = tracks.size > 0 && open().length === 0 && !isTimerOwed(rest.at, QUICK_TIMER_MS);
  return !isSettled && now - Math.max(changedAt, owedAt) < LINGER_MS;
}

export const watchedElements = (): [Element, Sighting][] =>
  [...tracks].flatMap(([element, { verdict }]): [Element, Sighting][] =>
    verdict ? [[element, verdict]] : [],
  );
