// Which checks run on a page under other conditions, and which of their failures count there.
import { SWEEP_WIDTHS } from '../core/breakpoints.js';
import type { Step } from '../core/run.js';
import type { Check, Need } from './check.js';

/** Checks of geometry alone, whose result depends on how much room there is. */
const OF_ROOM = [
  'clipped-content',
  'clipped-text',
  'covered-content',
  'covered-control',
  'escapes-container',
  'fixed-bar-covers',
  'nav-not-collapsed',
  'off-screen',
  'sideways-scroll',
  'text-overlap',
  'truncated-label',
];
/** These are faults only by contrast with the same page when it has more room. */
const BY_CONTRAST = ['lone-wrap', 'box-collision'];
const SWEEP_ONLY = [...BY_CONTRAST, 'fleeting-layout'];

/** What a page tells, or fails to tell, when its requests go wrong. The rest was seen without the fault. */
const UNDER_FAULT = [
  'blank-page',
  'endless-spinner',
  'input-lost',
  'leaked-value',
  'message-not-announced',
  'mismatched-tone',
  'silent-failure',
  'slow-without-progress',
  'unexplained-error',
];
const OF_JOURNEYS: readonly Need[] = ['before', 'interaction', 'history'];

export function runsOn({ id: checkId, needs }: Check, { variant, play }: Step): boolean {
  if (!play && needs.some((need) => OF_JOURNEYS.includes(need))) return false;
  if (variant?.kind.startsWith('fault')) return UNDER_FAULT.includes(checkId);
  if (SWEEP_ONLY.includes(checkId)) return variant?.kind === 'sweep';
  return variant === undefined || OF_ROOM.includes(checkId);
}

/** What is still so in the widest window is how the page was designed. */
export const isDesigned = (checkId: string, [, widest]: readonly [number, number]): boolean =>
  BY_CONTRAST.includes(checkId) && widest === SWEEP_WIDTHS.widest;
