// Watches one frame while the driver presses Tab, and puts it back afterwards.
import { calmAnimations } from '../../motion.js';
import { focusedElement, type Tree, walkTree } from '../../roots.js';
import { TIMERS_EVENT } from '../../timers.js';
import { adopt } from '../dom.js';
import { type Trim, trimOf } from './ring.js';
import type { FocusStyle } from './rules.js';
import { lineOf } from './sight.js';

export const FOCUSABLE = 'a[href],button,input,select,textarea,summary,[tabindex],[contenteditable]';
/** Further controls have no styles to compare with, so they are judged by pixels. */
const MOST_TRIMS = 600;
export const TICK_MS = 15;

/** What happened in the frame since the focus was last read. */
interface Press {
  reached: Element[];
  changed: Set<Element>;
  /** Those of `changed` that changed while the key was down, and so most likely because of it. */
  caused: Set<Element>;
  isDown?: boolean;
  isScripted: boolean;
  key?: KeyboardEvent;
  triedToLeave?: boolean;
}

export interface Watch {
  tree: Tree;
  home: Element | undefined;
  /** The scroll positions at the start, and at each stop. */
  views: Map<Element, [number, number]>[];
  trims: Map<Element, Trim>;
  /** By the tags and classes of a control and of its parent. */
  styles: Map<string, FocusStyle>;
  press: Press;
  /** Timers were pending before the last press, and before the first. */
  hadTimers: boolean;
  hadTimersAtStart: boolean;
  stop: AbortController;
}

export let watch: Watch | undefined;

export const freshPress = (): Press => ({
  reached: [],
  changed: new Set(),
  caused: new Set(),
  isScripted: false,
});
export const hasTimers = (): boolean => !dispatchEvent(new Event(TIMERS_EVENT, { cancelable: true }));
export const pause = (ms = TICK_MS): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

export const viewOf = (elements: readonly Element[]): Watch['views'][number] =>
  new Map(elements.map((element) => [element, [element.scrollLeft, element.scrollTop]]));

/** Keeps the page from leaving for another address until `signal` aborts. */
export function holdNavigation(signal: AbortSignal, onAttempt?: () => void): void {
  const holdBack = (event: Event) => {
    if (Reflect.get(Reflect.get(event, 'destination'), 'sameDocument')) return;
    event.preventDefault();
    onAttempt?.();
  };
  const navigation = Reflect.get(window, 'navigation') as EventTarget | undefined;
  navigation?.addEventListener('navigate', holdBack, { capture: true, signal });
}

function listen(current: Watch): void {
  const { signal } = current.stop;
  const options = { capture: true, signal };
  const noteFocus = (event: Event) => {
    const [target] = event.composedPath();
    if (!(target instanceof Element) || current.press.reached.includes(target)) return;
    current.press.reached.push(target);
    // Only a focus that a key has moved names the device.
    current.press.isScripted ||= !Reflect.get(event, 'sourceCapabilities');
  };
  const observer = new MutationObserver((records) => {
    const { changed, caused, isDown } = current.press;
    for (const { target } of records) {
      if (target instanceof Element) changed.add(target);
      if (target instanceof Element && isDown) caused.add(target);
    }
  });
  signal.addEventListener('abort', () => observer.disconnect());
  for (const root of current.tree.roots) {
    (root === document ? window : root).addEventListener('focus', noteFocus, options);
    observer.observe(root, { subtree: true, attributes: true, childList: true });
  }

  holdNavigation(signal, () => {
    current.press.triedToLeave ||= current.press.reached.length > 0;
  });
}

/** A smooth scroll would still be on its way when the stop is measured. */
function stopGliding({ tree, stop }: Watch, holders: readonly Element[]): void {
  if (!holders.some((element) => getComputedStyle(element).scrollBehavior === 'smooth')) return;
  stop.signal.addEventListener('abort', adopt(tree.roots, '*,:root:root{scroll-behavior:auto!important}'));
}

export function dropFocus(): void {
  const focused = focusedElement();
  if (focused instanceof HTMLElement || focused instanceof SVGElement) focused.blur();
}

export function startTabWalk(): void {
  watch?.stop.abort();
  const tree = walkTree();
  const home = focusedElement();
  const controls = tree.elements.filter((element) => element.matches(FOCUSABLE) && element.checkVisibility());
  const holders = [...new Set([document.documentElement, ...controls.slice(0, MOST_TRIMS).flatMap(lineOf)])];
  const unfocused = holders.filter((element) => !element.matches(':focus-within'));
  watch = {
    tree,
    home,
    views: [viewOf([...holders, document.scrollingElement ?? document.documentElement])],
    trims: new Map(unfocused.map((element) => [element, trimOf(element)])),
    styles: new Map(),
    press: freshPress(),
    hadTimers: hasTimers(),
    hadTimersAtStart: hasTimers(),
    stop: new AbortController(),
  };
  stopGliding(watch, holders);
  listen(watch);
}

/** Scrolls back to how it was at a stop, with nothing focused. */
export function recallView(view: number): void {
  dropFocus();
  if (watch) calmAnimations(watch.tree);
  for (const [element, [left, top]] of watch?.views[view] ?? []) {
    if (element.scrollLeft !== left || element.scrollTop !== top)
      element.scrollTo({ left, top, behavior: 'instant' });
  }
}

export function endTabWalk(): void {
  recallView(0);
  if (watch?.home instanceof HTMLElement) watch.home.focus({ preventScroll: true });
  watch?.stop.abort();
  watch = undefined;
}
