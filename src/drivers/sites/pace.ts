// Keeps page requests as far apart as a site asks for, by its robots.txt and by its refusals.
import { setTimeout as sleep } from 'node:timers/promises';

const RETRIES = 5;
const FIRST_WAIT_MS = 500;
/** A site that asks for a longer pause is not asked again. */
const LONGEST_WAIT_MS = 300_000;
/** After a refusal requests stay apart, or all the waiting ones would hit the limit together again. */
const FIRST_SPACING_MS = 250;
const LONGEST_SPACING_MS = 5000;
const EASING = 0.9;

/** A server's request to slow down. */
export interface Refusal {
  status: number;
  waitMs?: number;
}

/** A 503 without `Retry-After` is a fault and no such request. Header names are in lower case. */
export function refusalOf(status: number, headers: Record<string, unknown>): Refusal | undefined {
  const after = String(headers['retry-after'] ?? '').trim();
  // The server's clock, since ours may be off.
  const now = Date.parse(String(headers.date)) || Date.now();
  const asked = /^\d+(\.\d+)?$/.test(after) ? Number(after) * 1000 : Date.parse(after) - now;
  const waitMs = Number.isNaN(asked) ? undefined : Math.max(asked, 0);
  return status === 429 || (status === 503 && waitMs !== undefined) ? { status, waitMs } : undefined;
}

export interface Pace {
  setDelay(origin: string, ms: number): void;
  /** Makes a request when it is its turn, and again while it is refused. Resolves with the last result. */
  run<T extends { refusal?: Refusal }>(address: string, request: () => Promise<T>): Promise<T>;
}

interface Lane {
  delayMs: number;
  spacingMs: number;
  /** Epoch milliseconds. */
  lastAt: number;
  pausedUntil: number;
}

export function createPace(signal?: AbortSignal, say?: (text: string) => void): Pace {
  const lanes = new Map<string, Lane>();
  const laneOf = (origin: string): Lane => {
    const lane = lanes.get(origin) ?? { delayMs: 0, spacingMs: 0, lastAt: 0, pausedUntil: 0 };
    lanes.set(origin, lane);
    return lane;
  };

  async function takeTurn(lane: Lane): Promise<void> {
    for (;;) {
      signal?.throwIfAborted();
      const dueAt = Math.max(lane.pausedUntil, lane.lastAt + Math.max(lane.delayMs, lane.spacingMs));
      if (dueAt <= Date.now()) break;
      await sleep(dueAt - Date.now(), undefined, { signal }).catch(() => {});
    }
    lane.lastAt = Date.now();
  }

  return {
    setDelay(origin, ms) {
      laneOf(origin).delayMs = Math.min(ms, LONGEST_WAIT_MS);
    },
    async run(address, request) {
      const { origin } = new URL(address);
      const lane = laneOf(origin);
      for (let retry = 0; ; retry++) {
        await takeTurn(lane);
        const result = await request();
        if (!result.refusal) {
          lane.spacingMs = Math.floor(lane.spacingMs * EASING);
          return result;
        }
        const { status, waitMs = FIRST_WAIT_MS * 2 ** retry } = result.refusal;
        lane.spacingMs = Math.min(lane.spacingMs + FIRST_SPACING_MS, LONGEST_SPACING_MS);
        if (retry === RETRIES || waitMs > LONGEST_WAIT_MS) return result;
        lane.pausedUntil = Math.max(lane.pausedUntil, Date.now() + waitMs);
        say?.(`${origin} answered with HTTP status ${status}, so waiting ${Math.ceil(waitMs / 1000)} s`);
      }
    },
  };
}
