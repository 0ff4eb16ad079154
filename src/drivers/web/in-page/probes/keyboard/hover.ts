// What only a pointer brings out.
import type { Box } from '../../../../../core/geometry.js';
import { calmAnimations } from '../../motion.js';
import { focusedElement, nextFrame, walkTree } from '../../roots.js';
import { overlap, parentOf, rectOf } from '../dom.js';
import { partsOf, rulesOf, select } from './rules.js';
import { clipOf, isFaded, isSizeable, lineOf, sightOf } from './sight.js';
import { dropFocus, FOCUSABLE, hasTimers, holdNavigation, pause } from './watch.js';

const MOST_MATCHES = 20;
const MOST_TRIED = 4;
const MOST_TEXT = 200;
/** Tooltips wait before they show. */
const DELAY_MS = 800;
const PAGE: Box = { x: 0, y: -1e7, w: 1e7, h: 2e7 };
const PSEUDO = /::?(before|after)$/;
const SHOWING = [
  'display',
  'visibility',
  'opacity',
  'content',
  'height',
  'max-height',
  'left',
  'transform',
  'clip',
];

const isShown = (element: Element): boolean =>
  element.checkVisibility({ visibilityProperty: true }) &&
  isSizeable(overlap(rectOf(element), clipOf(element, PAGE))) &&
  !isFaded(element);

const hasWords = (text: string | null): boolean => /\p{L}{2}/u.test(text ?? '');

export function hoverTriggers(): [Element, null][] {
  const triggers = new Set<Element>();
  for (const root of walkTree().roots) {
    const showing = rulesOf(root).filter(
      ({ selector, style }) =>
        selector.includes(':hover') && SHOWING.some((name) => style.getPropertyValue(name)),
    );
    for (const part of showing.flatMap(({ selector }) => partsOf(selector))) {
      // The compound that holds `:hover`, and what follows it.
      const [, start, rest] = /^(.*?(?<!\\|not\():hover[^\s>+~]*)(.*)$/.exec(part) ?? [];
      if (!start || !(rest || PSEUDO.test(part))) continue;
      const calm = (selector: string) => selector.replace(PSEUDO, '').replace(/(?<!\\):hover/g, ':where(*)');
      const sources = select(root, calm(start));
      for (const target of sources.length > 0 ? select(root, calm(part)).slice(0, MOST_MATCHES) : []) {
        const isHidden = PSEUDO.test(part)
          ? /attr\(|\p{L}{2}/u.test(contentOf(root, part, target)) && pseudoTextsOf(target).length === 0
          : hasWords(target.textContent) && !isShown(target);
        const nearby = (at: Element) =>
          sources.includes(at) ? at : sources.findLast((source) => isEarlierSibling(source, at));
        const trigger = isHidden && lineOf(target).map(nearby).find(Boolean);
        if (trigger && isShown(trigger)) triggers.add(trigger);
      }
    }
  }
  return [...triggers].map((trigger) => [trigger, null]);
}

const isEarlierSibling = (a: Element, b: Element): boolean =>
  a.parentNode === b.parentNode && (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0;

/** What the pseudo-element that `selector` ends in holds now, or else under the pointer. */
function contentOf(root: Node, selector: string, element: Element): string {
  const { content } = getComputedStyle(element, PSEUDO.exec(selector)?.[0]);
  if (content !== 'none') return content;
  return rulesOf(root).find((rule) => rule.selector.includes(selector))?.style.content ?? '';
}

const pseudoTextsOf = (element: Element): string[] =>
  ['::before', '::after'].flatMap((pseudo) => {
    const { content, display, visibility, opacity, transform } = getComputedStyle(element, pseudo);
    const isDrawn =
      display !== 'none' &&
      visibility === 'visible' &&
      Number(opacity) > 0 &&
      !transform.startsWith('matrix(0, 0, 0,');
    return isDrawn && content.startsWith('"') && hasWords(content) ? content.slice(1, -1) : [];
  });

let hovering:
  | { trigger: Element; before: Map<Element, string>; added: Set<Element>; undo(): void }
  | undefined;

/** The words that show around the trigger, and in what scripts have changed since, by the element that holds them. */
function wordsShown(trigger: Element, added: Iterable<Element>): Map<Element, string> {
  const scopes = [parentOf(trigger) ?? trigger, ...added];
  const words = new Map<Element, string>();
  for (const element of new Set(scopes.flatMap((scope) => [scope, ...select(scope, '*')]))) {
    const own = [...element.childNodes].flatMap((node) => (node instanceof Text ? node.data : []));
    const text = [...own, ...(lineOf(element).includes(trigger) ? pseudoTextsOf(element) : [])].join(' ');
    if (hasWords(text) && isShown(element)) words.set(element, text.replace(/\s+/g, ' ').trim());
  }
  return words;
}

async function newWords(isScripted: boolean): Promise<[Element, string][]> {
  const read = () => {
    calmAnimations();
    const { trigger, added, before } = hovering ?? {};
    const shown = trigger && added ? [...wordsShown(trigger, added)] : [];
    return shown
      .map(([element, text]): [Element, string] => [
        element,
        text.replace(before?.get(element) ?? '', '').trim(),
      ])
      .filter(([, text]) => text !== '');
  };
  if (isScripted) await nextFrame();
  const end = performance.now() + DELAY_MS;
  while (isScripted && read().length === 0 && hasTimers() && performance.now() < end) await pause();
  if (isScripted) await nextFrame();
  return read();
}

/** Brings the trigger into view, and gives its box. */
export function startHover(trigger: Element, isScripted: boolean): Box | undefined {
  const scrolls = lineOf(trigger).map((at) => ({ at, left: at.scrollLeft, top: at.scrollTop }));
  const home = focusedElement();
  const added = new Set<Element>();
  const observer = new MutationObserver((records) => {
    for (const { type, target, addedNodes } of records) {
      for (const node of type === 'childList' ? addedNodes : [target]) {
        const element = node instanceof Element ? node : node.parentElement;
        if (element) added.add(element);
      }
    }
  });
  if (sightOf(trigger).place !== 'shown') trigger.scrollIntoView({ block: 'center', behavior: 'instant' });
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  const hold = new AbortController();
  holdNavigation(hold.signal);
  const undo = () => {
    observer.disconnect();
    dropFocus();
    if (home instanceof HTMLElement) home.focus({ preventScroll: true });
    for (const { at, left, top } of scrolls) at.scrollTo({ left, top, behavior: 'instant' });
    hold.abort();
  };
  hovering = {
    trigger,
    added,
    undo,
    before: wordsShown(trigger, isScripted ? [document.documentElement] : []),
  };
  const { box, isOnTop } = sightOf(trigger);
  return isOnTop ? overlap(box, clipOf(trigger)) : undefined;
}

export async function readHover(
  isScripted: boolean,
): Promise<{ text: string; controls: string[]; boxes: Box[] }> {
  const words = await newWords(isScripted);
  const own = hovering?.trigger.closest(FOCUSABLE);
  const controls = new Set(words.map(([element]) => element.closest(FOCUSABLE)));
  return {
    text: words
      .map(([, text]) => text)
      .join(' ')
      .slice(0, MOST_TEXT),
    controls: [...controls].flatMap((control) =>
      !control || control === own || hovering?.before.has(control)
        ? []
        : (control.getAttribute('href') ?? ''),
    ),
    boxes: words.slice(0, MOST_MATCHES).map(([element]) => rectOf(element)),
  };
}

/** Whether the focus on a control in, around or beside the trigger brings out `text` too. */
export async function showsOnFocus(text: string, isScripted: boolean): Promise<boolean> {
  if (!hovering) return false;
  const { trigger } = hovering;
  const near = [
    ...lineOf(trigger).filter((at) => at.matches(FOCUSABLE)),
    ...select(trigger, FOCUSABLE),
    ...[trigger.closest('label')?.control ?? []].flat(),
    ...select(parentOf(trigger) ?? trigger, FOCUSABLE),
  ].filter(
    (at) => at instanceof HTMLElement && at.tabIndex >= 0 && at.checkVisibility({ visibilityProperty: true }),
  );
  for (const control of [...new Set(near)].slice(0, MOST_TRIED)) {
    if (control instanceof HTMLElement) control.focus({ preventScroll: true });
    const shown = await newWords(isScripted);
    if (shown.some(([, words]) => text.includes(words.slice(0, MOST_TEXT / 2)))) return true;
  }
  return false;
}

/** Waits until what the pointer brought out has gone again. */
export async function awaitUnhover(): Promise<void> {
  const end = performance.now() + DELAY_MS;
  while ((await newWords(false)).length > 0 && performance.now() < end) await pause();
}

export function endHover(): void {
  hovering?.undo();
  hovering = undefined;
}
