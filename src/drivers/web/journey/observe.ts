// Records what an action does, and waits until the page is at rest again.
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { memoise, uniqueBy } from '../../../core/collections.js';
import type { Interaction } from '../../../core/interaction.js';
import type { PageNode } from '../../../facts/page.js';
import { withDeadline } from '../../deadline.js';
import { guarded } from '../blocked.js';
import type { Landmark } from '../in-page/observe.js';
import { settleSeconds } from '../settle.js';
import { addressKey, handleOf, type LiveSnapshot } from '../snapshot.js';
import { inPageScript, type Tab } from '../tab.js';
import { call, callForElements, ifFrameAnswers } from '../worlds.js';
import { orGone } from './actor.js';
import { watchRequests } from './observe-requests.js';
import { patienceOf, type Watch, waitForRest } from './observe-rest.js';
import { summarise } from './observe-summary.js';
import { StepError } from './step-error.js';

const NANOSECONDS_PER_MS = 1e6;
/** How often a page has to show that it is alive during an act. */
const HEARTBEAT_MS = 2000;

interface Aimed {
  live: LiveSnapshot;
  node?: PageNode;
}

/** Best done before a document loads, so that the timers which it sets as it starts are known. */
export const watchCauses = memoise(async (tab: Tab): Promise<void> => {
  const script = await inPageScript('observe');
  await tab.page.addInitScript(script);
  await orGone(tab.cdp.send('Runtime.evaluate', { expression: script }));
});

/** In the top frame, and in the target's. */
async function startRecordings(tab: Tab, { live, node }: Aimed): Promise<Watch['worlds']> {
  await watchCauses(tab);
  const [top] = live.worlds;
  const handle = node && handleOf(live, node.index);
  const isAimed = handle && (await orGone(call(handle.world, 'startRecordingAt', handle).then(() => true)));
  if (!isAimed || handle.world !== top) await orGone(call(top, 'startRecording'));
  return isAimed && handle.world !== top ? [top, handle.world] : [top];
}

async function stopRecordings({ worlds }: Watch): Promise<Map<Landmark, string>> {
  const named = await Promise.all(
    worlds.map(async (world) => {
      const pairs = (await ifFrameAnswers(callForElements(world, 'stopRecording'))) ?? [];
      return pairs.flatMap(([backendNodeId, landmark]) =>
        backendNodeId === undefined
          ? []
          : { landmark, key: addressKey({ frameId: world.frameId, backendNodeId }) },
      );
    }),
  );
  // What a frame says is more exact than the frame's own element.
  const innermost = uniqueBy(named.toReversed().flat(), ({ landmark }) => landmark);
  return new Map(innermost.map(({ landmark, key }) => [landmark, key]));
}

/** A `StepError` is the step's own result, so it is kept from `guarded`, which would make a blocker of it. */
async function actWithin(tab: Tab, act: () => Promise<void>): Promise<void> {
  const done = act().then(
    () => ({ failure: undefined }),
    (error) => (error instanceof StepError ? { failure: error } : Promise.reject(error)),
  );
  // An act may take longer than the time-out, as a `wait` can. What it may not do is leave the page hanging.
  for (;;) {
    const result = await guarded(tab, tab.settings.timeout + HEARTBEAT_MS / 1000, async () => {
      const ended = await withDeadline(done, HEARTBEAT_MS, () => undefined);
      return (
        ended ??
        Promise.race([
          done,
          orGone(tab.cdp.send('Runtime.evaluate', { expression: '0' })).then(() => undefined),
        ])
      );
    });
    if (result?.failure) throw result.failure;
    if (result) return;
  }
}

/**
 * Records while `act` runs and until the page is at rest. Call the result with the next snapshot.
 * Throws what `act` throws, or a `BlockedError` when the page hangs or crashes.
 */
export async function observe(
  tab: Tab,
  aimed: Aimed,
  act: () => Promise<void>,
): Promise<(after: LiveSnapshot) => Promise<Interaction>> {
  const worlds = await guarded(tab, tab.settings.timeout, () => startRecordings(tab, aimed));
  const watch: Watch = {
    tab,
    worlds,
    requests: watchRequests(tab),
    readings: new Map(),
    hasNewDocument: false,
    stalledMs: 0,
  };
  const earlier = tab.happenings.length;
  const stalls = monitorEventLoopDelay();
  stalls.enable();
  try {
    await actWithin(tab, act);
    return await guarded(tab, settleSeconds(tab) + (2 * patienceOf(tab)) / 1000, async () => {
      const watchedMs = await waitForRest(watch);
      const landmarks = await stopRecordings(watch);
      watch.stalledMs = stalls.max / NANOSECONDS_PER_MS;
      const observed = {
        watch,
        before: aimed.live,
        target: aimed.node,
        landmarks,
        happenings: tab.happenings.slice(earlier),
        watchedMs,
      };
      return async (after: LiveSnapshot) => summarise(observed, after);
    });
  } finally {
    stalls.disable();
    watch.requests.stop();
  }
}
