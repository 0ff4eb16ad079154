// Remembers short texts that appear in the window, since a toast may be gone before anyone looks for it.
import { walkTree } from './roots.js';

const SAMPLE_MS = 60;
/** How long a changed element has to fade or slide in. */
const ENTRANCE_MS = 1000;
const LONGEST_TEXT = 1000;
const MAX_GLIMPSES = 300;
const SMALLEST_SIDE_PX = 2;

const glimpses = new Set<string>();
/** When each last changed. */
const changed = new Map<Element, number>();
let observer: MutationObserver | undefined;
let isSampling = false;

function isInSight(element: Element, isEntering: boolean): boolean {
  if (!element.checkVisibility({ opacityProperty: !isEntering, visibilityProperty: true })) return false;
  const { width, height, top, right, bottom, left } = element.getBoundingClientRect();
  const isInWindow = right > 0 && bottom > 0 && left < innerWidth && top < innerHeight;
  return Math.min(width, height) > SMALLEST_SIDE_PX && isInWindow;
}

function textInSight(element: Element): string {
  // We end animations early, so one that fades a toast in and out again would never be seen to show it.
  const isEntering = element.getAnimations().some(({ effect, playState }) => {
    const frames = playState === 'running' && effect instanceof KeyframeEffect ? effect.getKeyframes() : [];
    return frames.some(({ opacity }) => Number(opacity) > 0);
  });
  if (!isInSight(element, isEntering)) return '';
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const parts = [];
  for (let text = walker.nextNode(); text; text = walker.nextNode()) {
    const holder = text.parentElement;
    if (holder && !holder.isContentEditable && isInSight(holder, isEntering)) parts.push(text.textContent);
  }
  return parts.join(' ').trim();
}

function sample(): void {
  for (const [element, at] of changed) {
    const { length } = element.textContent ?? '';
    const isWorthReading = length > 0 && length <= LONGEST_TEXT && glimpses.size < MAX_GLIMPSES;
    const text = isWorthReading ? textInSight(element) : '';
    if (text) glimpses.add(text);
    if (text || !isWorthReading || performance.now() - at > ENTRANCE_MS) changed.delete(element);
  }
  isSampling = changed.size > 0;
  if (isSampling) setTimeout(sample, SAMPLE_MS);
}

function noteChanges(records: MutationRecord[]): void {
  for (const { type, target, addedNodes } of records) {
    for (const node of type === 'childList' ? addedNodes : [target]) {
      const element = node instanceof Element ? node : node.parentElement;
      if (element && changed.size < MAX_GLIMPSES) changed.set(element, performance.now());
    }
  }
  if (!isSampling) setTimeout(sample);
  isSampling = true;
}

/** Forgets what was seen so far, and watches from now on. */
export function watchGlimpses(): void {
  glimpses.clear();
  changed.clear();
  observer ??= new MutationObserver(noteChanges);
  for (const root of walkTree().roots) {
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  }
}

export const readGlimpses = (): string[] => [...glimpses];
