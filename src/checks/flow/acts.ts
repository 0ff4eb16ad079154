// What a step did, in the terms that the checks of a flow share.
import type { ApiCall, Interaction } from '../../core/interaction.js';
import type { Step } from '../../core/run.js';
import { bareUrl } from '../../core/url.js';
import type { Page, PageNode } from '../../facts/page.js';
import { isDisabled, roleOf } from '../../facts/roles.js';
import { clickableAround, controlAround, controlsOf, faceOf } from '../../facts/targets/controls.js';
import type { Subject } from '../check.js';

/** What the throttled connection of a persona may add to one request. */
const SLOW_NETWORK_MS = 1500;

/** The other steps only look at the page. */
export const isAct = ({ action }: Step): boolean =>
  !/^(expect|expect-url|wait|screen|dialog)$/.test(action.kind);

/** A click, or a key that does the same. */
export const isActivation = ({ action, play }: Step): boolean =>
  action.kind === 'click' ||
  (action.kind === 'press' && /\b(enter|return|space)\b/i.test(`${action.target} ${play?.text}`));

/** The control that the step acted on, as it was before. */
export function targetOf(before: Page, { play }: Step): PageNode | undefined {
  const node = before.nodes[play?.node ?? -1];
  return node && (controlAround(node) ?? clickableAround(node) ?? node);
}

/** A tab, or the control of a section that folds. */
export const isDisclosure = (target: PageNode): boolean =>
  'aria-expanded' in target.attrs || target.tag === 'summary' || roleOf(target) === 'tab';

/** What a finding about the action is attached to. */
export const actedOn = (before: Page, step: Step, { focused }: Interaction): Subject =>
  targetOf(before, step) ??
  (step.action.kind === 'press' ? before.nodes[focused?.before ?? -1] : undefined) ??
  'page';

/** A wait, less what uxray's own slow network may have added to it. */
export const ownWaitMs = (waitMs: number, network: 'fast' | 'slow' | undefined): number =>
  waitMs - (network === 'slow' ? SLOW_NETWORK_MS : 0);

/** These answer a question, such as who is signed in or whether a name is free. */
const isPlainNo = ({ method, status = 0 }: ApiCall): boolean =>
  /^(GET|HEAD)$/.test(method) && [401, 403, 404].includes(status);

const hasFailed = ({ outcome, status = 0 }: ApiCall): boolean => outcome === 'failed' || status >= 400;

/** The calls that failed, and that no further try made good. */
export function failedCallsOf({ calls }: Interaction): ApiCall[] {
  const isMadeGood = (call: ApiCall, place: number) =>
    calls
      .slice(place + 1)
      .some(
        (later) =>
          later.method === call.method &&
          bareUrl(later.url) === bareUrl(call.url) &&
          later.outcome === 'answered' &&
          !hasFailed(later),
      );
  return calls.filter((call, place) => hasFailed(call) && !isPlainNo(call) && !isMadeGood(call, place));
}

export const describeCall = ({ method, url }: ApiCall): string =>
  `${method} ${URL.parse(url)?.pathname ?? bareUrl(url)}`;

/** The controls that a person can see and use. */
export const usableControlsOf = (page: Page): PageNode[] =>
  controlsOf(page).filter((el) => faceOf(el) && !isDisabled(el));

export const inSeconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;
