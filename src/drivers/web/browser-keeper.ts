// A browser can die in a long run, or the line to it drop. The pages still to come get a new one.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser } from 'playwright-core';
import { remoteOf } from './connect.js';

/** Before each further try to reach a remote browser, which may be restarting. */
const RECONNECT_PAUSES_MS = [1000, 3000, 10_000];

export interface BrowserKeeper {
  /** The running browser, or a new one if it has died. */
  current(): Promise<Browser>;
  close(): Promise<void>;
}

function replace(lost: Browser, launch: () => Promise<Browser>): Promise<Browser> {
  const pauses = remoteOf(lost) ? RECONNECT_PAUSES_MS : [];
  return pauses.reduce((attempt, pauseMs) => attempt.catch(() => sleep(pauseMs).then(launch)), launch());
}

export function keepBrowser(launch: () => Promise<Browser>): BrowserKeeper {
  let latest: Promise<Browser> | undefined;
  const ifAlive = (browser: Browser) => (browser.isConnected() ? browser : replace(browser, launch));
  return {
    current() {
      // Chained, so that pages which lose their browser at the same moment share the next one.
      latest = latest ? latest.then(ifAlive) : launch();
      return latest;
    },
    close: async () => (await latest)?.close(),
  };
}

/** The browser of one job: `lent`, which stays open, or one of its own. After `signal` it gives no more. */
export function borrowBrowser(
  lent: BrowserKeeper | undefined,
  launch: () => Promise<Browser>,
  signal?: AbortSignal,
): BrowserKeeper {
  const keeper = lent ?? keepBrowser(launch);
  return {
    async current() {
      signal?.throwIfAborted();
      return keeper.current();
    },
    close: async () => (lent ? undefined : keeper.close()),
  };
}
