// Brings animations to rest without changing the DOM or any geometry that the page itself would not reach.
import { focusedElement, type Tree, walkTree } from './roots.js';

/** WCAG 2.2.2 allows motion that ends within this time. */
export const BRIEF_MOTION_MS = 5000;

const held = new Set<Animation>();
/** Those that had an end, but a distant one. */
const shortened = new Set<Animation>();
let caret: Animation | undefined;

export const targetOf = ({ effect }: Animation) => (effect as KeyframeEffect | null)?.target;

/** A dot that swells from nothing. Only a square counts, since slides and words take turns in one place. */
function isShrunkAway(animation: Animation): boolean {
  const target = targetOf(animation);
  return (
    target instanceof HTMLElement &&
    target.offsetWidth > 0 &&
    target.offsetWidth === target.offsetHeight &&
    target.getBoundingClientRect().width === 0
  );
}

function midpointOf({ effect }: Animation): number {
  const { delay = 0, duration = 0 } = effect?.getComputedTiming() ?? {};
  return Math.max(0, delay) + Number(duration) / 2;
}

/**
 * Ends the animations that have an end and holds the others at their start, or halfway if nothing shows at the
 * start. Returns how many it ended.
 */
export function calmAnimations({ roots }: Tree = walkTree()): number {
  let ended = 0;
  for (const animation of roots.flatMap((root) => root.getAnimations())) {
    const runsByClock = animation.timeline instanceof DocumentTimeline && animation.playbackRate !== 0;
    if (animation.playState !== 'running' || !runsByClock) continue;
    const { endTime, activeDuration } = animation.effect?.getComputedTiming() ?? {};
    if (Number.isFinite(endTime)) {
      if (Number(activeDuration) > BRIEF_MOTION_MS) shortened.add(animation);
      animation.finish();
      ended += 1;
    } else {
      animation.pause();
      animation.currentTime = 0;
      if (isShrunkAway(animation)) animation.currentTime = midpointOf(animation);
      held.add(animation);
    }
  }
  return ended;
}

/** The animations that would have run for long, and that the page has not dropped since. */
export const longAnimations = (): Animation[] =>
  [...held, ...shortened].filter(({ playState }) => playState !== 'idle');

export function loopingElements(): Set<Element> {
  const targets = [...held].filter((animation) => animation.playState === 'paused').map(targetOf);
  return new Set(targets.filter((target) => target != null));
}

/** Sets styles through an animation, which no content security policy forbids and no observer sees. */
export function pinStyle(element: Element, style: Keyframe): Animation {
  return element.animate([style, style], { fill: 'forwards' });
}

export function hideCaret(): void {
  caret?.cancel();
  const focused = focusedElement();
  caret = focused && pinStyle(focused, { caretColor: 'transparent' });
}
