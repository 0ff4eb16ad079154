// Tells whether a key or a click gets any response. Only the end of a journey acts like this.
import { calmAnimations } from '../../motion.js';
import { focusedElement, nextFrame, walkTree } from '../../roots.js';
import { rectOf } from '../dom.js';
import { isFaded, isSizeable } from './sight.js';
import { hasTimers, pause } from './watch.js';

const RESPONSE_MS = 400;
const CLOSING_MS = 1500;

let trial: { hasResponse: boolean; key?: Event; element: Element; stop: AbortController } | undefined;

const isThere = (element: Element): boolean =>
  element.isConnected && element.checkVisibility({ visibilityProperty: true }) && isSizeable(rectOf(element));

/** False when the element cannot take the focus. */
export async function startKeyTrial(element: Element): Promise<boolean> {
  if (!(element instanceof HTMLElement) || !isThere(element)) return false;
  element.focus();
  await nextFrame();
  trial?.stop.abort();
  const current: typeof trial = { hasResponse: false, element, stop: new AbortController() };
  trial = current;
  const options = { capture: true, signal: current.stop.signal };
  const respond = () => Object.assign(current, { hasResponse: true });
  const observer = new MutationObserver(respond);
  for (const root of walkTree().roots)
    observer.observe(root, { subtree: true, attributes: true, childList: true, characterData: true });
  current.stop.signal.addEventListener('abort', () => observer.disconnect());
  addEventListener('keydown', (key) => Object.assign(current, { key }), options);
  addEventListener('click', () => current.key && respond(), options);
  const holdBack = (event: Event) => respond() && event.preventDefault();
  (Reflect.get(window, 'navigation') as EventTarget | undefined)?.addEventListener(
    'navigate',
    holdBack,
    options,
  );
  return focusedElement() === element;
}

export function clickOnTrial(): void {
  if (trial?.element instanceof HTMLElement) trial.element.click();
}

/** A key that the page has claimed counts as answered. */
export async function hasTrialResponse(): Promise<boolean> {
  const responded = () =>
    !trial || trial.hasResponse || trial.key?.defaultPrevented === true || focusedElement() !== trial.element;
  await nextFrame();
  for (const end = performance.now() + RESPONSE_MS; !responded() && hasTimers() && performance.now() < end; )
    await pause();
  return responded();
}

/** Waits for the animations and timers with which a dialog opens or closes. */
export async function awaitDialog(): Promise<void> {
  const end = performance.now() + CLOSING_MS;
  do await nextFrame();
  while ((calmAnimations() > 0 || hasTimers()) && performance.now() < end);
  await nextFrame();
}

export async function hasDialogClosed(dialog: Element): Promise<boolean> {
  const isGone = () => !isThere(dialog) || isFaded(dialog);
  for (const end = performance.now() + RESPONSE_MS; !isGone() && performance.now() < end; )
    await awaitDialog();
  await awaitDialog();
  return isGone();
}

export function isFocusKept(): boolean {
  const focused = focusedElement();
  return focused?.checkVisibility({ visibilityProperty: true }) === true;
}
