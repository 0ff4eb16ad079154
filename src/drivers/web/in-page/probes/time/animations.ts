// What the animations that were brought to rest would have done.
import type { LongAnimation } from '../../../../../core/probes/time.js';
import { BRIEF_MOTION_MS, longAnimations, targetOf } from '../../motion.js';

const MAX_ANIMATIONS = 100;
const TRAVEL_STEPS = 7;
/** An animation that takes longer over a round would need a great many keyframes to flash. */
const QUICK_MS = 2000;
const LOOK_STEPS = 48;
/** Style sheets switch animations off by making them this short. */
const INSTANT_MS = 1;
const NOT_PROPERTIES = /^(offset|computedOffset|easing|composite)$/;

type Described = Omit<LongAnimation, 'node'> & { isCss: boolean };

let described: Animation[] = [];

/** Reads the element at even steps through the first rounds. No frame is drawn meanwhile. */
function sample<T>(animation: Animation, rounds: number, steps: number, read: () => T): T[] {
  const { currentTime } = animation;
  const { delay = 0, duration = 0 } = animation.effect?.getComputedTiming() ?? {};
  const samples = Array.from({ length: steps }, (_, step) => {
    animation.currentTime = Math.max(0, delay) + (Number(duration) * rounds * (step + 0.5)) / steps;
    return read();
  });
  animation.currentTime = currentTime;
  return samples;
}

function describe(animation: Animation, effect: KeyframeEffect, target: Element): Described {
  const pseudo = effect.pseudoElement ?? undefined;
  const names = effect.getKeyframes().flatMap((frame) => Object.keys(frame));
  const properties = [...new Set(names)].filter((name) => !NOT_PROPERTIES.test(name));
  const durationMs = Number(effect.getComputedTiming().duration);
  const rects = sample(animation, 1, TRAVEL_STEPS, () => target.getBoundingClientRect());
  const ranges = (['top', 'right', 'bottom', 'left'] as const).map((side) => {
    const places = rects.map((rect) => rect[side]);
    return Math.max(...places) - Math.min(...places);
  });
  const mayFlash =
    durationMs <= QUICK_MS && properties.some((name) => /^(opacity|visibility|backgroundColor)$/.test(name));
  const look = () => {
    const { backgroundColor, opacity, visibility } = getComputedStyle(target, pseudo);
    return {
      background: backgroundColor,
      opacity: visibility === 'visible' ? Math.round(+opacity * 100) / 100 : 0,
    };
  };
  return {
    pseudo,
    properties,
    durationMs,
    travelPx: Math.round(Math.max(...ranges)),
    looks: mayFlash ? sample(animation, 2, LOOK_STEPS, look) : undefined,
    isCss: animation instanceof CSSAnimation,
  };
}

export function describeAnimations(): [Element, Described][] {
  described = [];
  return longAnimations()
    .filter((animation) => !(animation instanceof CSSTransition) && targetOf(animation)?.checkVisibility())
    .slice(0, MAX_ANIMATIONS)
    .flatMap((animation): [Element, Described][] => {
      const { effect } = animation;
      if (!(effect instanceof KeyframeEffect) || !effect.target) return [];
      described.push(animation);
      return [[effect.target, describe(animation, effect, effect.target)]];
    });
}

/** For each described animation, whether the styles that are now in force still ask for it. */
export function keptAnimations(): boolean[] {
  return described.map((animation) => {
    const target = targetOf(animation);
    if (!target?.checkVisibility() || !(animation instanceof CSSAnimation)) return false;
    const style = getComputedStyle(target, (animation.effect as KeyframeEffect).pseudoElement);
    const { duration, iterations = 1 } = animation.effect?.getComputedTiming() ?? {};
    const isDropped = animation.playState === 'idle' || style.animationPlayState === 'paused';
    return !isDropped && Number(duration) > INSTANT_MS && Number(duration) * iterations > BRIEF_MOTION_MS;
  });
}
