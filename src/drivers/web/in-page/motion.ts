// Brings animations to rest without changing the DOM or any geometry that the page itself would not reach.
import { focusedElement, type Tree, walkTree } from './roots.js';

const held = new Set<Animation>();
let caret: Animation | undefined;

/** Ends the animations that have an end and holds the others at their start. Returns how many it ended. */
export function calmAnimations({ roots }: Tree = walkTree()): number {
  let ended = 0;
  for (const animation of roots.flatMap((root) => root.getAnimations())) {
    const runsByClock = animation.timeline instanceof DocumentTimeline && animation.playbackRate !== 0;
    if (animation.playState !== 'running' || !runsByClock) continue;
    if (Number.isFinite(animation.effect?.getComputedTiming().endTime)) {
      animation.finish();
      ended += 1;
    } else {
      animation.pause();
      animation.currentTime = 0;
      held.add(animation);
    }
  }
  return ended;
}

export function loopingElements(): Set<Element> {
  const targets = [...held]
    .filter((animation) => animation.playState === 'paused')
    .map((animation) => (animation.effect as KeyframeEffect | null)?.target);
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
