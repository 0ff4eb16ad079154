// Measures the stop that a press of Tab has led to.
import type { Box } from '../../../../../core/geometry.js';
import type { Place } from '../../../../../core/probes/keyboard.js';
import { calmAnimations } from '../../motion.js';
import { focusedElement, nextFrame } from '../../roots.js';
import { ringOf, showsCaret, trimOf } from './ring.js';
import { outlineRemoverOf } from './rules.js';
import { isSizeable, lineOf, rectOf, sightOf } from './sight.js';
import { freshPress, hasTimers, pause, TICK_MS, viewOf, type Watch, watch } from './watch.js';

const MOST_CHANGED = 12;
/** How long a script may take to slide a hidden control into view. */
const SLIDE_MS = 2000;

/** What a picture has to settle. */
export interface Doubt {
  /** Equal for controls that look alike with the focus. */
  kind: string;
  hasRing: boolean;
  rule?: string;
  /** Where else the indicator may be. */
  related: Box[];
}

/** Scroll positions that `recallView` can go back to. */
interface View {
  view: number;
  /** Equal for equal positions. */
  scrolled: string;
}

export type FocusReading =
  | ({ as: 'focused'; place: Place; box: Box; corner: [number, number]; doubt?: Doubt } & View)
  | { as: 'cover' | 'dropped' }
  | { as: 'press'; isScripted: boolean; isHeld: boolean; triedToLeave: boolean };

function doubtOf(current: Watch, element: Element, sight: ReturnType<typeof sightOf>): Doubt | undefined {
  const isInSight = sight.place === 'shown';
  if (
    sight.place === 'covered' ||
    (isInSight && (showsCaret(element) || element.matches('audio,video,iframe')))
  )
    return undefined;
  const trim = trimOf(element);
  const ring = ringOf(element, sight.box, trim, current.trims.get(element));
  if (ring === 'clear' && sight.isOnTop) return undefined;

  const line = lineOf(element);
  const isRestyled = (at: Element) =>
    current.trims.has(at) && JSON.stringify(current.trims.get(at)) !== JSON.stringify(trimOf(at));
  const labels = element instanceof HTMLInputElement ? [...(element.labels ?? [])] : [];
  const others = [...line.slice(1).filter(isRestyled), ...[...current.press.changed].slice(0, MOST_CHANGED)];
  const standIns = isInSight || element.matches('input,select,textarea') ? [element.nextElementSibling] : [];
  const related = [...labels, ...standIns, ...others]
    .flatMap((at) => (at ? rectOf(at) : []))
    .filter(isSizeable);
  const names = line.slice(0, 2).map((at) => `${at.localName}.${at.getAttribute('class')}`);
  const kind = JSON.stringify([
    names,
    element.getAttribute('type'),
    trim,
    sight.place,
    ring,
    others.length > 0,
  ]);
  const rules = current.removers;
  if (!rules.has(kind)) rules.set(kind, ring === 'none' && isInSight ? outlineRemoverOf(element) : undefined);
  return { kind, hasRing: ring !== 'none', rule: rules.get(kind), related };
}

function rememberView({ views, tree }: Watch, element: Element): View {
  const view = viewOf([...lineOf(element), document.scrollingElement ?? document.documentElement]);
  const scrolled = [...view].flatMap(([at, [x, y]]) =>
    x || y ? `${tree.elements.indexOf(at)} ${x} ${y}` : [],
  );
  return { view: views.push(view) - 1, scrolled: scrolled.join() };
}

/** Waits for the timers that the press has set. Those of a page that always has some cannot be told apart. */
async function outlastTimers(current: Watch, patienceMs: number): Promise<void> {
  await pause(current.hadTimers ? 2 * TICK_MS : 0);
  const end = performance.now() + patienceMs;
  while (!current.hadTimers && hasTimers() && performance.now() < end) await pause();
  // A timer that is due counts as fired, although it may still be in the queue.
  await pause(0);
}

/** Where the focus is after a key, and what the key set off. */
export async function readFocus(patienceMs: number): Promise<[Element | null, FocusReading][]> {
  const current = watch;
  if (!current) return [];
  if (patienceMs > 0) await outlastTimers(current, patienceMs);
  calmAnimations(current.tree);
  const element = focusedElement();
  let sight = element && sightOf(element);
  if (element && sight?.place !== 'shown' && current.press.changed.size > 0) {
    const isMoved = () => lineOf(element).some((at) => current.press.changed.has(at));
    for (const end = performance.now() + SLIDE_MS; isMoved() && performance.now() < end; ) {
      current.press.changed.clear();
      await nextFrame().then(nextFrame);
      calmAnimations(current.tree);
    }
    sight = sightOf(element);
  }
  const { reached, isScripted, key, triedToLeave = false } = current.press;
  const isHeld = reached.length > 0 || key?.defaultPrevented === true;
  const readings: [Element | null, FocusReading][] = [
    [null, { as: 'press', isScripted, isHeld, triedToLeave }],
  ];
  if (element && sight) {
    const { paddingLeft, paddingTop } = getComputedStyle(element);
    const { place, box, cover } = sight;
    const corner: [number, number] = [
      box.x + element.clientLeft + Number.parseFloat(paddingLeft),
      box.y + element.clientTop + Number.parseFloat(paddingTop),
    ];
    const doubt = doubtOf(current, element, sight);
    readings.push([element, { as: 'focused', place, box, corner, doubt, ...rememberView(current, element) }]);
    if (cover) readings.push([cover, { as: 'cover' }]);
  } else if (reached[0]) readings.push([reached[0], { as: 'dropped' }]);
  current.press = freshPress();
  current.hadTimers = hasTimers();
  return readings;
}

/** Whether a script moves the focus once the keys have stopped. */
export async function isFocusPulledBack(patienceMs: number): Promise<boolean> {
  if (!watch) return false;
  watch.hadTimers = false;
  await outlastTimers(watch, patienceMs);
  return watch.press.isScripted;
}

/** Lets a framework draw what the focus has changed, and ends the transitions that come of it. */
export async function restForPicture(): Promise<void> {
  await nextFrame();
  if (watch) calmAnimations(watch.tree);
}
