// Holds somebody else's page still for an audit, and gives it back as it was.
import { calmAnimations, pinStyle, targetOf } from './motion.js';
import { focusedElement, nextFrame, walkTree } from './roots.js';
import { endSlide } from './slide.js';

const SCROLL_EVENTS = ['scroll', 'scrollend'];

/** In the order in which they were done. */
let undos: (() => unknown)[] = [];
const frozenLoops = new Set<Animation>();

export const frozenElements = (): Element[] => [...frozenLoops].flatMap((loop) => targetOf(loop) ?? []);

const runningAnimations = (): Animation[] =>
  walkTree()
    .roots.flatMap((root) => root.getAnimations())
    .filter(
      ({ playState, playbackRate, timeline }) =>
        playState === 'running' && playbackRate !== 0 && timeline instanceof DocumentTimeline,
    );

const endOf = ({ effect }: Animation): number => Number(effect?.getComputedTiming().endTime ?? 0);

function pin(element: Element, style: Keyframe): void {
  const animation = pinStyle(element, style);
  undos.push(() => animation.cancel());
}

/** Returns the pictures that now have to load. */
function wakeLazyImages(): HTMLImageElement[] {
  const images = walkTree().elements.filter((element) => element instanceof HTMLImageElement);
  const pending = images.filter((image) => !image.complete && image.checkVisibility());
  for (const image of pending.filter(({ loading }) => loading === 'lazy')) {
    image.loading = 'eager';
    undos.push(() => image.setAttribute('loading', 'lazy'));
  }
  return pending;
}

/** Lets fonts, pictures, brief animations and a smooth scroll come to their own end. */
async function awaitRest(patienceMs: number): Promise<void> {
  const deadline = performance.now() + patienceMs;
  const images = wakeLazyImages();
  const endsInTime = (animation: Animation) =>
    endOf(animation) - Number(animation.currentTime) < deadline - performance.now();
  let isBusy = true;
  while (isBusy && performance.now() < deadline) {
    const before = `${scrollX} ${scrollY}`;
    await nextFrame();
    await nextFrame();
    isBusy =
      before !== `${scrollX} ${scrollY}` ||
      document.fonts.status === 'loading' ||
      images.some(({ complete }) => !complete) ||
      runningAnimations().some(endsInTime);
  }
}

/** By its rate, since `pause` would take the animation out of the hands of `animation-play-state` for good. */
function freeze(animation: Animation): void {
  const { playbackRate, currentTime } = animation;
  animation.playbackRate = 0;
  if (!Number.isFinite(endOf(animation))) {
    const { delay = 0, duration, currentIteration } = animation.effect?.getComputedTiming() ?? {};
    // The start of the present round looks the same in every audit, and going there fires no event.
    if (currentIteration != null) animation.currentTime = delay + currentIteration * Number(duration) + 0.01;
    frozenLoops.add(animation);
  }
  undos.push(() => {
    if (animation.playState !== 'idle') animation.currentTime = currentTime;
    animation.playbackRate = playbackRate;
  });
}

/** Probes pause animations as they go, so they start from paused ones. */
function calmForProbes(): void {
  const running = runningAnimations();
  calmAnimations();
  undos.push(() => {
    for (const animation of running) if (animation.playState === 'paused') animation.play();
  });
}

function rememberScrolling(): void {
  const panes = walkTree().elements.filter(
    (element) => element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth,
  );
  const places = panes.map((pane) => ({ pane, left: pane.scrollLeft, top: pane.scrollTop }));
  undos.push(async () => {
    for (const { pane, left, top } of places) {
      if (pane.scrollLeft !== left || pane.scrollTop !== top)
        pane.scrollTo({ left, top, behavior: 'instant' });
    }
    // Scroll events come with the next frame.
    await nextFrame();
  });
}

/** A pane is scrolled to picture what it hides, and menus close when they hear of that. */
function muteScrolling(): void {
  const mute = (event: Event) => event.stopImmediatePropagation();
  for (const type of SCROLL_EVENTS) {
    addEventListener(type, mute, true);
    undos.push(() => removeEventListener(type, mute, true));
  }
}

function rememberFocus(): void {
  const focused = focusedElement();
  const isField = focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement;
  const field = isField && focused.selectionStart !== null ? focused : undefined;
  const [start = null, end = null] = [field?.selectionStart, field?.selectionEnd];
  undos.push(() => {
    const now = focusedElement();
    if (now !== focused && focused) (focused as HTMLElement).focus({ preventScroll: true });
    else if (now !== focused) (now as HTMLElement).blur();
    field?.setSelectionRange(start, end);
  });
}

export async function beginLoan(patienceMs: number, isProbed: boolean): Promise<void> {
  await awaitRest(patienceMs);
  if (!isProbed) muteScrolling();
  rememberScrolling();
  if (isProbed) {
    rememberFocus();
    calmForProbes();
  } else for (const animation of runningAnimations()) freeze(animation);
  for (const element of walkTree().elements) {
    if (getComputedStyle(element).contentVisibility === 'auto')
      pin(element, { contentVisibility: 'visible' });
  }
  const focused = focusedElement();
  if (focused) pin(focused, { caretColor: 'transparent' });
}

export async function endLoan(): Promise<void> {
  endSlide();
  const due = undos.reverse();
  undos = [];
  frozenLoops.clear();
  for (const undo of due) await undo();
}

/** The window as the page's own layout has it. */
export function readWindow() {
  const matches = (query: string) => matchMedia(query).matches;
  return {
    width: innerWidth,
    height: innerHeight,
    layoutWidth: document.documentElement.clientWidth,
    locale: navigator.language,
    isDark: matches('(prefers-color-scheme: dark)'),
    reducesMotion: matches('(prefers-reduced-motion: reduce)'),
  };
}
