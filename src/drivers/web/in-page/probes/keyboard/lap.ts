// Reads the focus between presses. Chromium draws a frame after each key that it has time to, so the driver
// sends several at once. Ordinary stops are measured as they pass; at any other, the remaining keys are dropped.
import { calmAnimations } from '../../motion.js';
import { focusedElement, nextFrame } from '../../roots.js';
import { lineOf, sightOf } from './sight.js';
import { measureStop, type Readings } from './stop.js';
import { freshPress, hasTimers, pause, TICK_MS, type Watch, watch } from './watch.js';

/** How long a script may take to slide a hidden control into view. */
const SLIDE_MS = 2000;

/** The elements at which a run of keys ends: those with handlers for the focus, and those that were passed. */
let halts = new Set<Element>();
let kinds = new Set<string>();
let passed: Readings = [];
let isHalted = false;

function take(current: Watch, readings: Readings): Readings {
  for (const [element, reading] of readings) {
    if (element && reading.as === 'focused') halts.add(element);
    if (reading.as === 'focused' && reading.doubt) kinds.add(reading.doubt.kind);
  }
  current.press = freshPress();
  current.hadTimers = hasTimers();
  return readings;
}

/** Measures the present stop, unless the driver has to see it. */
function pass(current: Watch): boolean {
  const { isScripted, triedToLeave, changed } = current.press;
  const element = focusedElement();
  if (!element || halts.has(element) || isScripted || triedToLeave) return false;
  calmAnimations(current.tree);
  const sight = sightOf(element);
  if (sight.place === 'covered' || (sight.place !== 'shown' && changed.size > 0)) return false;
  const readings = measureStop(current, { element, sight });
  const isNew = readings.some(([, at]) => at.as === 'focused' && at.doubt && !kinds.has(at.doubt.kind));
  if (!isNew) passed.push(...take(current, readings));
  return !isNew;
}

function onKey(event: KeyboardEvent): void {
  if (!watch) return;
  if (event.type === 'keydown' && event.key === 'Tab' && watch.press.key?.key === 'Tab')
    isHalted ||= !pass(watch);
  if (isHalted) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else
    Object.assign(watch.press, event.type === 'keydown' ? { key: event, isDown: true } : { isDown: false });
}

export function startLap(...wary: Element[]): void {
  [halts, kinds, passed, isHalted] = [new Set(wary), new Set(), [], false];
  const options = { capture: true, signal: watch?.stop.signal };
  for (const type of ['keydown', 'keyup'] as const) addEventListener(type, onKey, options);
}

/** Waits for the timers that the press has set. Those of a page that always has some cannot be told apart. */
async function outlastTimers(current: Watch, patienceMs: number): Promise<void> {
  await pause(current.hadTimers ? 2 * TICK_MS : 0);
  const end = performance.now() + patienceMs;
  while (!current.hadTimers && hasTimers() && performance.now() < end) await pause();
  // A timer that is due counts as fired, although it may still be in the queue. One of no delay would overtake it.
  await pause(1);
}

async function outlastSlide(current: Watch, element: Element): Promise<void> {
  const isMoving = () => lineOf(element).some((at) => current.press.changed.has(at));
  for (const end = performance.now() + SLIDE_MS; isMoving() && performance.now() < end; ) {
    current.press.changed.clear();
    await nextFrame().then(nextFrame);
    calmAnimations(current.tree);
  }
}

/** The stops that were passed since the last call, and then the present one. */
export async function readFocus(patienceMs: number): Promise<Readings> {
  const current = watch;
  if (!current) return [];
  if (patienceMs > 0) await outlastTimers(current, patienceMs);
  calmAnimations(current.tree);
  const element = focusedElement();
  if (element && current.press.changed.size > 0 && sightOf(element).place !== 'shown')
    await outlastSlide(current, element);
  isHalted = false;
  const present = measureStop(current, element && { element, sight: sightOf(element) });
  return [...passed.splice(0), ...take(current, present)];
}

/** Whether a script moves the focus once the keys have stopped. */
export async function isFocusPulledBack(patienceMs: number): Promise<boolean> {
  if (!watch) return false;
  watch.hadTimers = watch.hadTimersAtStart;
  await outlastTimers(watch, patienceMs);
  watch.hadTimers = hasTimers();
  return watch.press.isScripted;
}

/** Lets a framework draw what the focus has changed, and ends the transitions that come of it. */
export async function restForPicture(): Promise<void> {
  await nextFrame();
  if (watch) calmAnimations(watch.tree);
}
