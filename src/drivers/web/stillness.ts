// Decides when a page has stopped changing. Each reason to wait has a limit of its own, so a page that
// never rests costs seconds, not the whole time-out.
import { setTimeout as sleep } from 'node:timers/promises';
import { groupBy } from '../../core/collections.js';
import type { NetworkEvent } from '../../core/events.js';
import { bareUrl } from '../../core/url.js';
import type { Tab } from './tab.js';
import { call, inEveryFrame, isRace } from './worlds.js';

const POLL_MS = 50;
/** How long nothing may change. */
const QUIET_MS = 100;
const FETCH_PATIENCE_MS = 3000;
/** For what the picture is made of: styles, scripts, fonts, images and frames. */
const ASSET_PATIENCE_MS = 8000;
/** For a picture that keeps moving with nothing left to load. */
const MOTION_PATIENCE_MS = 3000;
/** How long after the load event the page's own timers are waited for. */
const TIMER_HORIZON_MS = 2200;
/** An address fetched more often than this is being polled. */
const POLLED_AFTER_REQUESTS = 3;
const ASSETS = new Set(['document', 'stylesheet', 'script', 'font', 'image']);
const FETCHES = new Set(['fetch', 'xhr']);

/** Carries the patience already spent from one wait to the next on the same page. */
export interface Vigil {
  /** Epoch milliseconds at which to go on with the page as it is. */
  deadline: number;
  startedAt: number;
  loadedAt?: number;
  neverRests?: boolean;
  /** A canvas was changing when the last wait ended. */
  isDrawing?: boolean;
}

export const startVigil = (budgetMs: number): Vigil => ({
  deadline: Date.now() + budgetMs,
  startedAt: Date.now(),
});

/** Requests that the picture may depend on: all assets, and the fetches that are not polls. */
function relevantRequests(network: readonly NetworkEvent[]): NetworkEvent[] {
  const fetches = groupBy(
    network.filter(({ type }) => FETCHES.has(type)),
    ({ url, method }) => `${method} ${bareUrl(url)}`,
  );
  // A poll waits for its last answer or a timer; a page that loads its parts from one address does not.
  const unpolled = [...fetches.values()].flatMap((group) =>
    group.filter(({ ts }, index) => index < POLLED_AFTER_REQUESTS || ts - group[0].ts < FETCH_PATIENCE_MS),
  );
  return [...network.filter(({ type }) => ASSETS.has(type)), ...unpolled];
}

function isAwaited({ outcome, type, ts }: NetworkEvent): boolean {
  return outcome === 'open' && Date.now() - ts < (ASSETS.has(type) ? ASSET_PATIENCE_MS : FETCH_PATIENCE_MS);
}

async function readFrames(tab: Tab) {
  try {
    // Frames that are off screen or sandboxed draw no frames to wait for.
    return await inEveryFrame(tab, (world) =>
      call(world, world.parentFrameId ? 'readPulse' : 'readPulseAfterFrame'),
    );
  } catch (error) {
    if (isRace(error) && !tab.page.isClosed()) return undefined;
    throw error;
  }
}

/** Remembers when a reading last differed from the one before. */
function watchChanges(): (reading: string, now: number) => number {
  let last: { reading: string; since: number } | undefined;
  return (reading, now) => {
    if (last?.reading !== reading) last = { reading, since: now };
    return last.since;
  };
}

/**
 * Resolves once the picture has been still for a moment, or patience has run out. With `mayBeDrawing`, it does
 * not wait for canvases, and notes in the vigil whether they were still at work.
 */
export async function waitUntilStill(tab: Tab, vigil: Vigil, { mayBeDrawing = false } = {}): Promise<void> {
  const [documentChange, canvasChange] = [watchChanges(), watchChanges()];
  let busyAt = Date.now();
  do {
    const pulses = await readFrames(tab);
    const now = Date.now();
    const requests = relevantRequests(tab.traffic.network);
    const loaded = pulses?.[0].loaded ?? false;
    vigil.loadedAt = loaded ? (vigil.loadedAt ?? now) : undefined;
    if (!pulses) vigil.startedAt = now;

    const isLoading = !loaded && now - vigil.startedAt < ASSET_PATIENCE_MS;
    const awaitsTimer =
      pulses?.some((pulse) => pulse.timerPending) && now - (vigil.loadedAt ?? 0) < TIMER_HORIZON_MS;
    const reading = [requests.length, ...(pulses ?? []).map((pulse) => pulse.signature)].join(' ');
    if (isLoading || awaitsTimer || requests.some(isAwaited)) busyAt = now;
    const isQuiet = now - Math.max(busyAt, documentChange(reading, now)) >= QUIET_MS;
    vigil.isDrawing = now - canvasChange(pulses?.map(({ drawn }) => drawn).join(' ') ?? '', now) < QUIET_MS;

    if (isQuiet && (mayBeDrawing || !vigil.isDrawing)) return;
    if (now - busyAt >= (vigil.neverRests ? 2 * QUIET_MS : MOTION_PATIENCE_MS)) break;
    await sleep(POLL_MS);
  } while (Date.now() < vigil.deadline);
  vigil.neverRests = true;
}
