// What every action works with, and how it looks at the page.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator } from 'playwright-core';
import { memoise } from '../../../core/collections.js';
import type { Conditions } from '../../../core/persona.js';
import type { Effort, StepFailure } from '../../../core/walk.js';
import { type PageNode, pageOf } from '../../../facts/page.js';
import { selectorOf } from '../../../facts/selector.js';
import { addressKey, handleOf, type LiveSnapshot, takeSnapshot } from '../snapshot.js';
import type { Tab } from '../tab.js';
import { call, inEveryFrame, isRace } from '../worlds.js';
import { StepError } from './step-error.js';

/** How long a target may take to show up on a page that is not loading anything. */
export const TARGET_PATIENCE_MS = 4000;
/** Of the time-out: the longest wait, so that the failure that says more comes first. */
const LONGEST_WAIT_SHARE = 0.8;
const LOOK_AGAIN_MS = 150;

/** The person who carries out one action. */
export interface Actor {
  tab: Tab;
  input: Conditions['input'];
  /** So far. */
  effort: Effort;
}

/** An action that is ready to be done. */
export interface Readied {
  live: LiveSnapshot;
  node?: PageNode;
  act(): Promise<unknown>;
}

/** A failure that may pass if one waits. */
export class NotYet extends StepError {}

export const unusable = (reason: string, next: string): StepFailure => ({
  kind: 'target-unusable',
  reason,
  next,
});

export const orGone = <T>(work: Promise<T>): Promise<T | undefined> =>
  work.catch((error) => {
    if (isRace(error)) return undefined;
    throw error;
  });

const isLoading = ({ traffic }: Tab): boolean =>
  traffic.network.some(
    ({ outcome, type }) => outcome === 'open' && /^(document|script|fetch|xhr)$/.test(type),
  );

/** Tries until `attempt` stops throwing `NotYet`: for `patienceMs`, and for longer while the page is loading. */
export async function keepTrying<T>(tab: Tab, patienceMs: number, attempt: () => Promise<T>): Promise<T> {
  const deadline = Date.now() + tab.settings.timeout * 1000 * LONGEST_WAIT_SHARE;
  let busyAt = Date.now();
  for (;;) {
    const startedAt = Date.now();
    try {
      return await attempt();
    } catch (error) {
      if (error instanceof StepError ? !(error instanceof NotYet) : !isRace(error)) throw error;
      if (isLoading(tab)) busyAt = Date.now();
      if (startedAt >= Math.min(deadline, busyAt + patienceMs)) throw error;
    }
    await sleep(LOOK_AGAIN_MS);
  }
}

/** A snapshot without transitions half-way, such as those that the pointer or the focus has just started. */
export function look(tab: Tab): Promise<LiveSnapshot> {
  return keepTrying(tab, TARGET_PATIENCE_MS, async () => {
    await inEveryFrame(tab, (world) => call(world, 'calmAnimations'));
    return takeSnapshot(tab);
  });
}

const indexesOf = memoise(
  (live: LiveSnapshot) => new Map(live.addresses.map((address, at) => [addressKey(address), at])),
);

/** The node of a snapshot that has an `addressKey`. */
export const nodeAt = (live: LiveSnapshot, key: string): PageNode | undefined =>
  pageOf(live.snapshot).nodes[indexesOf(live).get(key) ?? -1];

export const keyOf = (live: LiveSnapshot, node: PageNode): string => addressKey(live.addresses[node.index]);

export function elementBehind(live: LiveSnapshot, node: PageNode): NonNullable<ReturnType<typeof handleOf>> {
  const handle = handleOf(live, node.index);
  if (!handle) throw new Error('No frame holds the element any more.');
  return handle;
}

export function locatorFor({ page }: Tab, node: PageNode): Locator {
  const { selector, frames } = selectorOf(node);
  const scope = frames.reduce<Pick<Locator, 'locator' | 'frameLocator'>>(
    (outer, frame) => outer.frameLocator(frame),
    page,
  );
  return scope.locator(selector);
}
