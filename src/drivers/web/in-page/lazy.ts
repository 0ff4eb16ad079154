// Wakes content that waits to be scrolled to.
import { calmAnimations, pinStyle } from './motion.js';
import { nextFrame, walkTree } from './roots.js';

/** Reveal-on-scroll libraries throttle their handlers by about a tenth of a second. */
const REVEAL_DELAY_MS = 130;
const MAX_PANES = 12;
const MAX_STOPS = 150;

const revealed = new Map<Element, Keyframe>();

const isTransparent = (element: Element): boolean => getComputedStyle(element).opacity === '0';

function isOnScreen(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return top < innerHeight && bottom > 0;
}

function isScrollPane(element: Element): boolean {
  if (element === document.scrollingElement || element.scrollHeight <= element.clientHeight + 1) return false;
  return element.clientHeight > 0 && /auto|scroll/.test(getComputedStyle(element).overflowY);
}

/** Transparent things in the flow below the fold, which a script may fade in once they are in view. */
function awaitsReveal(element: Element): boolean {
  if (element.getBoundingClientRect().top < innerHeight || !isTransparent(element)) return false;
  return !/absolute|fixed/.test(getComputedStyle(element).position);
}

async function noteReveals(waiting: Set<Element>): Promise<void> {
  const inView = [...waiting].filter(isOnScreen);
  if (inView.length === 0) return;
  await new Promise((resolve) => setTimeout(resolve, REVEAL_DELAY_MS));
  calmAnimations();
  for (const element of inView.filter((candidate) => !isTransparent(candidate))) {
    const { opacity, transform, visibility } = getComputedStyle(element);
    revealed.set(element, { opacity, transform, visibility });
    waiting.delete(element);
  }
}

/** Scrolls the page and its panes to their ends and back. Returns false when time ran out first. */
export async function scrollThrough(budgetMs: number): Promise<boolean> {
  const { elements } = walkTree();
  const waiting = new Set(elements.filter(awaitsReveal));
  const panes = elements.filter(isScrollPane).sort((a, b) => b.clientHeight - a.clientHeight);
  const deadline = performance.now() + budgetMs;

  for (const pane of [document.scrollingElement, ...panes.slice(0, MAX_PANES)]) {
    if (!pane) continue;
    const isPage = pane === document.scrollingElement;
    const home = isPage ? 0 : pane.scrollTop;
    // The end is fixed now, or an endless feed would never let go.
    const end = pane.scrollHeight - pane.clientHeight;
    const stride = Math.max(pane.clientHeight * 0.9, end / MAX_STOPS, 1);
    for (let top = 0; top < end && performance.now() < deadline; ) {
      top += stride;
      pane.scrollTo({ top, behavior: 'instant' });
      await nextFrame();
      await noteReveals(waiting);
    }
    pane.scrollTo({ top: home, behavior: 'instant' });
  }
  return performance.now() < deadline;
}

/** Equal in two readings when the page has the same parts on show, and so nothing new to scroll to. */
export function readOutline(): string {
  const shown = walkTree().elements.flatMap((element, index) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) ? index : [],
  );
  return `${document.scrollingElement?.scrollHeight} ${shown}`;
}

const awaitsSource = (element: Element): boolean =>
  element instanceof HTMLImageElement && /^(data:|$)/.test(element.currentSrc) && element.checkVisibility();

/** Whether anything looks as if it still waited to be scrolled to. */
export const hasSleepers = (): boolean =>
  walkTree().elements.some((element) => awaitsReveal(element) || awaitsSource(element));

/** Loads what scrolling did not reach, such as the later slides of a carousel, and draws what is skipped. */
export function wakeLazyContent(): void {
  for (const element of walkTree().elements) {
    const isMedia = element instanceof HTMLImageElement || element instanceof HTMLIFrameElement;
    if (isMedia && element.loading === 'lazy' && element.checkVisibility()) {
      if (!(element instanceof HTMLImageElement && element.complete)) element.loading = 'eager';
    } else if (getComputedStyle(element).contentVisibility === 'auto') {
      pinStyle(element, { contentVisibility: 'visible' });
    }
  }
}

/** Some pages hide revealed content again once it is scrolled away. A reader always sees it shown. */
export function keepRevealed(): void {
  for (const [element, style] of revealed) if (isTransparent(element)) pinStyle(element, style);
  revealed.clear();
}

export function scrollElementBy(element: Element, left: number, top: number): void {
  const pane = element === document.documentElement ? window : element;
  pane.scrollBy({ left, top, behavior: 'instant' });
}

export function scrollPageTo(top: number): void {
  scrollTo({ top, behavior: 'instant' });
}
