// What a change to the document amounts to for the person in front of it.
import { lineageOf } from './roots.js';

const SMALLEST_SIDE_PX = 2;
/** What a control does to itself whenever it is touched, whether or not it works. */
const TOUCH_STATE = /focus|hover|ripple|waves?\b|^data-(active|pressed)$|^tabindex$/i;
const UNSEEN_TAGS = /^(script|link|meta|title|template|noscript)$/;
const LIVE_REGION = ':is([role=alert], [role=status], [role=log], [aria-live], output):not([aria-live=off])';
const TOAST_HINT = /toast|snack|notif|flash|alert/i;
const SPINNER_HINT = /spin(?!\w*(button|box))|\bload(er|ing)|throbber|busy|progress|skeleton|shimmer/i;
const SAYS_BUSY =
  '[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:not([value]), img[src*=spin i][src*=".gif"], img[src*=loading i][src*=".gif"]';

export function elementOf(node: Node): Element | undefined {
  const holder = node instanceof Element || node instanceof ShadowRoot ? node : node.parentNode;
  return holder instanceof ShadowRoot ? holder.host : holder instanceof Element ? holder : undefined;
}

const namesOf = (element: Element | undefined): string =>
  element ? `${element.localName} ${element.getAttribute('class')}` : '';

/** Something that is fading in counts already, since we may end its animation before it is ever drawn. */
export function shows(element: Element): boolean {
  if (!element.checkVisibility({ visibilityProperty: true })) return false;
  const { width, height } = element.getBoundingClientRect();
  if (Math.min(width, height) <= SMALLEST_SIDE_PX) return false;
  const isFading = (at: Element) => at.getAnimations().some(({ playState }) => playState === 'running');
  return element.checkVisibility({ opacityProperty: true }) || lineageOf(element).some(isFading);
}

export function showsInWindow(element: Element): boolean {
  const { top, right, bottom, left } = element.getBoundingClientRect();
  return right > 0 && bottom > 0 && left < innerWidth && top < innerHeight && shows(element);
}

export const isLive = (element: Element): boolean =>
  lineageOf(element).some((at) => at.matches(LIVE_REGION)) &&
  (element.checkVisibility({ visibilityProperty: true }) || getComputedStyle(element).display === 'contents');

export const isToast = (element: Element): boolean =>
  lineageOf(element).some((at) => at !== document.body && TOAST_HINT.test(`${namesOf(at)} ${at.id}`));

const lastingClasses = (classes: string | null): string =>
  (classes ?? '')
    .split(/\s+/)
    .filter((name) => name && !TOUCH_STATE.test(name))
    .sort()
    .join(' ');

/** Whether a mutation is more than a ripple, a focus ring or a value that was set to what it was. */
export function isResponse({
  type,
  target,
  attributeName,
  oldValue,
  addedNodes,
  removedNodes,
}: MutationRecord): boolean {
  const element = elementOf(target);
  if (!element || UNSEEN_TAGS.test(element.localName)) return false;
  if (type === 'characterData') return oldValue !== target.nodeValue;
  const isRipple = (at: Element) => /ripple/i.test(namesOf(at)) && at.textContent === '';
  if (lineageOf(element).slice(0, 2).some(isRipple)) return false;
  if (attributeName === null) {
    return [...addedNodes, ...removedNodes].some((node) =>
      node instanceof Element ? !UNSEEN_TAGS.test(node.localName) && !isRipple(node) : node instanceof Text,
    );
  }
  const value = element.getAttribute(attributeName);
  if (attributeName === 'class') return lastingClasses(value) !== lastingClasses(oldValue);
  return value !== oldValue && !TOUCH_STATE.test(attributeName);
}

function spinnerOf({ effect }: Animation): Element | undefined {
  if (!(effect instanceof KeyframeEffect) || !effect.target) return undefined;
  if (effect.getComputedTiming().iterations !== Number.POSITIVE_INFINITY) return undefined;
  const turns = effect
    .getKeyframes()
    .some(({ transform, rotate }) => /\b(3(59|60)deg|1turn)/.test(`${transform} ${rotate}`));
  const isNamed = lineageOf(effect.target)
    .slice(0, 3)
    .some((at) => SPINNER_HINT.test(`${namesOf(at)} ${at.id}`));
  // A swelling dot has no size at its start.
  const shown = [effect.target, effect.target.parentElement].find((at) => at && showsInWindow(at));
  const isDrawn =
    effect.target.checkVisibility({ visibilityProperty: true }) && (shown === effect.target || !turns);
  return ((turns || isNamed) && isDrawn && shown) || undefined;
}

/** Spinners, skeletons and whatever else in the window says that it is busy. */
export function busySignsIn(roots: Iterable<Document | ShadowRoot>): Element[] {
  return [...roots].flatMap((root) => [
    ...root.getAnimations().flatMap((animation) => spinnerOf(animation) ?? []),
    ...[...root.querySelectorAll(SAYS_BUSY)].filter(showsInWindow),
  ]);
}

/** The element's own words, without those of its children. */
export const ownTextOf = (element: Element): string =>
  [...element.childNodes]
    .map((node) => (node instanceof Text ? node.data : ''))
    .join(' ')
    .replace(/\s+/g, ' ')
    .trim();
