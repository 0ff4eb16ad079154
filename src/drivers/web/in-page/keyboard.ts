// Where the focus is, and the scrolling that keys would do.
import { focusedElement, lineageOf } from './roots.js';

/** The share of a window that PageDown moves, and the step of an arrow key, as in Chromium. */
const PAGE_SHARE = 0.875;
const LINE_PX = 40;

let lastKey: KeyboardEvent | undefined;
const noteKey = (event: KeyboardEvent) => {
  lastKey = event;
};

/** The focused element, then the item that it points to, if any. `inside` opens the closed shadow root around it. */
export function focusStops(...inside: Element[]): [Element, null][] {
  const root = inside[0]?.getRootNode();
  const focused = (root instanceof ShadowRoot && root.activeElement) || focusedElement();
  const stops = [focused, focused?.ariaActiveDescendantElement];
  return stops.flatMap((element): [Element, null][] => (element ? [[element, null]] : []));
}

export const isTicked = (element: Element): boolean => element.matches(':checked, [aria-checked="true"]');

export function focusElement(element: Element): boolean {
  if (element instanceof HTMLElement || element instanceof SVGElement) element.focus();
  return element.matches(':focus-within');
}

function scrolls(element: Element): boolean {
  return (
    element.scrollHeight > element.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(element).overflowY)
  );
}

function paneAround(element: Element | null | undefined): Element | undefined {
  const isPage = (at: Element) => at === document.body || at === document.documentElement;
  return element ? lineageOf(element).find((at) => !isPage(at) && scrolls(at)) : undefined;
}

function pageScrolls(): boolean {
  const page = document.scrollingElement ?? document.documentElement;
  const isLocked = [page, document.body].some(
    (element) => element && getComputedStyle(element).overflowY === 'hidden',
  );
  return !isLocked && page.scrollHeight > innerHeight + 1;
}

export type Direction = 'top' | 'bottom' | 'up' | 'down';

function move(pane: Element, to: Direction, stepPx = pane.clientHeight * PAGE_SHARE): void {
  const distance = to === 'top' || to === 'bottom' ? pane.scrollHeight : stepPx;
  pane.scrollBy({ top: to === 'top' || to === 'up' ? -distance : distance, behavior: 'instant' });
}

/** Scrolls the page or, in an app that fills the window, the pane in its middle. */
export function scrollMain(to: Direction): void {
  let middle = document.elementFromPoint(innerWidth / 2, innerHeight / 2);
  middle = middle?.shadowRoot?.elementFromPoint(innerWidth / 2, innerHeight / 2) ?? middle;
  const isShutOff = middle?.closest(':modal, [aria-modal="true"]');
  const pane = (pageScrolls() && !isShutOff ? undefined : paneAround(middle)) ?? document.scrollingElement;
  if (pane) move(pane, to);
}

export function watchKeys(): void {
  lastKey = undefined;
  addEventListener('keydown', noteKey, true);
}

const DIRECTIONS: Record<string, Direction | undefined> = {
  Home: 'top',
  End: 'bottom',
  PageUp: 'up',
  PageDown: 'down',
  ArrowUp: 'up',
  ArrowDown: 'down',
  ' ': 'down',
};

/** The browser is started in a way that keeps keys from scrolling the page. This does it for the last one. */
export function scrollForKey(): void {
  const { key = '', shiftKey, altKey, defaultPrevented } = lastKey ?? {};
  const to = key === ' ' && shiftKey ? 'up' : DIRECTIONS[key];
  const focused = focusedElement();
  const takesKey =
    focused?.matches(
      'input:not([type=checkbox], [type=submit], [type=button]), textarea, select, :read-write',
    ) ||
    (key === ' ' && focused?.matches('button, input, summary, audio, video'));
  const page = document.scrollingElement;
  if (!to || !page || altKey || defaultPrevented || takesKey || paneAround(focused) || !pageScrolls()) return;
  move(page, to, key.startsWith('Arrow') ? LINE_PX : undefined);
}
