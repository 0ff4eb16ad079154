// Waits until all that an action set going has ended, and no longer.
import { setTimeout as sleep } from 'node:timers/promises';
import { memoise } from '../../../core/collections.js';
import { saysWorking } from '../../../facts/words/progress.js';
import type { Reading } from '../in-page/observe.js';
import { settle } from '../settle.js';
import { startVigil, waitUntilStill } from '../stillness.js';
import type { Tab } from '../tab.js';
import { call, ifFrameAnswers, type World, worldsOf } from '../worlds.js';
import { orGone } from './actor.js';
import type { RequestWatch } from './observe-requests.js';

const POLL_MS = 30;
/** For a request or a spinner. People give up at about this point. */
const PATIENCE_MS = 10_000;
/** Of the time-out. */
const PATIENCE_SHARE = 0.6;
/** Longer timers take a toast away again, and are not waited for once the page has responded. */
const SHORT_TIMER_MS = 1000;
/** For a page that has shown nothing yet. */
const LONG_TIMER_MS = 5000;
/** Short timers that keep setting one another are an animation. */
const TIMER_HORIZON_MS = 2200;
/** For the body of an answer, which may be a stream that never ends. */
const BODY_PATIENCE_MS = 3000;

export interface Watch {
  tab: Tab;
  requests: RequestWatch;
  /** Where a recording runs, the top frame first. */
  worlds: [World, ...World[]];
  /** The last of each world. */
  readings: Map<World, Reading>;
  hasNewDocument: boolean;
  /** The longest that our own process was held up, which may have delayed an answer by as much. */
  stalledMs: number;
}

export const patienceOf = ({ settings }: Tab): number =>
  Math.min(PATIENCE_MS, settings.timeout * 1000 * PATIENCE_SHARE);

/** An animation that never rests is found out once for each document, and not at every step. */
const restlessOf = memoise((_tab: Tab): { neverRests?: boolean } => ({}));

async function holdStill(tab: Tab, budgetMs: number): Promise<void> {
  const known = restlessOf(tab);
  // Timers are waited for here, where the action's are told from the others.
  const vigil = { ...startVigil(budgetMs), ...known, loadedAt: 0 };
  await waitUntilStill(tab, vigil);
  known.neverRests = vigil.neverRests;
}

async function arrive(watch: Watch): Promise<void> {
  const { tab } = watch;
  watch.hasNewDocument = true;
  restlessOf(tab).neverRests = false;
  await holdStill(tab, patienceOf(tab));
  // Settling ends at the top, but a link to a section, or the way back, leads further down.
  const { cssVisualViewport } = await tab.cdp.send('Page.getLayoutMetrics');
  await settle(tab);
  const [top] = await worldsOf(tab);
  if (cssVisualViewport.pageY > 0) await call(top, 'scrollPageTo', cssVisualViewport.pageY);
  await call(top, 'startRecordingArrival');
  watch.worlds = [top];
}

/** False when the document has been replaced. */
async function read({ worlds: [top, ...frames], readings }: Watch): Promise<boolean> {
  for (const world of [...frames, top]) {
    const pending = call(world, 'readRecording');
    const reading = await (world === top ? orGone(pending) : ifFrameAnswers(pending));
    if (reading) readings.set(world, reading);
    else if (world === top) return false;
  }
  return true;
}

export const currentReadings = ({ worlds, readings }: Watch): Reading[] =>
  worlds.flatMap((world) => readings.get(world) ?? []);

export const begunIn = ({ requests, readings }: Watch) =>
  requests.begun([...readings.values()].flatMap(({ polledUrls }) => polledUrls));

export const showsProgress = ({ isBusy, texts }: Reading): boolean =>
  isBusy || texts.some(({ text, isShowing }) => isShowing && saysWorking(text));

function awaitsRequest(watch: Watch): boolean {
  return begunIn(watch).some(
    ({ outcome, answeredAt = Date.now() }) =>
      outcome === 'open' && Date.now() - answeredAt < BODY_PATIENCE_MS,
  );
}

function awaitsTimer(readings: Reading[], idleMs: number): boolean {
  const hasResponded = readings.some(
    ({ respondedAt, effects }) => respondedAt !== undefined || effects.length > 0,
  );
  if (idleMs > (hasResponded ? TIMER_HORIZON_MS : LONG_TIMER_MS)) return false;
  const longestMs = hasResponded ? SHORT_TIMER_MS : LONG_TIMER_MS;
  return readings.some(({ pendingMs }) => pendingMs.some((delayMs) => delayMs <= longestMs));
}

/** Resolves with how long the document that is there now was watched, in milliseconds. */
export async function waitForRest(watch: Watch): Promise<number> {
  const { tab } = watch;
  const patienceMs = patienceOf(tab);
  let since = Date.now();
  let workedAt = since;
  let isStill = false;
  for (;;) {
    if (!(await read(watch))) {
      // A page that sends the visitor on is followed on the next round.
      await orGone(arrive(watch));
      [since, workedAt, isStill] = [Date.now(), Date.now(), true];
      continue;
    }
    const now = Date.now();
    const readings = currentReadings(watch);
    const isWorking = awaitsRequest(watch) || readings.some(showsProgress);
    if (isWorking) workedAt = now;
    if (now - since < patienceMs && (isWorking || awaitsTimer(readings, now - workedAt))) {
      isStill = false;
      await sleep(POLL_MS);
    } else if (isStill) return now - since;
    else {
      // This ends animations, which may set more going, so the page is read once more.
      await holdStill(tab, patienceMs);
      isStill = true;
    }
  }
}
