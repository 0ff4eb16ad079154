// Watches a person sign in, and keeps what the site stores.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, BrowserContext, Page } from 'playwright-core';
import { messageOf, UserError } from '../../core/errors.js';
import type { Settings } from '../../core/settings.js';
import { bareUrl } from '../../core/url.js';
import { ifInTime } from '../deadline.js';
import { sendHeaders } from './routing.js';
import type { StorageState } from './storage-state.js';

/** Session storage ends with its tab, and all the rest with the browser, so it is copied as the person goes. */
const COPY_EVERY_MS = 250;
/** A tab that shows a dialog, or is stuck, does not answer. */
const ANSWER_WITHIN_MS = 2000;
const FINAL_READ_WITHIN_MS = 30_000;

type Origin = StorageState['origins'][number];

export async function openWindow(
  browser: Browser,
  page: { url: string; address: string },
  settings: Settings,
): Promise<BrowserContext> {
  const { locale, colorScheme, ignoreHttpsErrors: ignoreHTTPSErrors } = settings;
  const context = await browser.newContext({ viewport: null, locale, colorScheme, ignoreHTTPSErrors });
  // Without a listener, Playwright would dismiss each dialog before the person saw it.
  context.on('dialog', () => {});
  const tab = await context.newPage();
  await sendHeaders(await context.newCDPSession(tab), new URL(page.address).origin, settings.headers);
  await tab.goto(page.address, { waitUntil: 'commit', timeout: settings.timeout * 1000 }).catch((error) => {
    throw new UserError('navigation-failed', {
      message: `Cannot open ${bareUrl(page.url)}.`,
      reason: messageOf(error).replace(/^page\.goto: | at \S+$/g, ''),
      next: /ERR_CERT|ERR_SSL/.test(messageOf(error))
        ? 'If you trust the site, pass --ignore-https-errors.'
        : 'Check the address, and that the app is running.',
    });
  });
  return context;
}

/** Runs in the page. */
function webStorage() {
  const [local = [], session = []] = [localStorage, sessionStorage].map((storage) =>
    Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? '').map((name) => ({
      name,
      value: storage.getItem(name) ?? '',
    })),
  );
  return { origin: location.origin, localStorage: local, sessionStorage: session };
}

/** Each origin's storage. Tabs have a session storage each, and the tab that was opened first wins. */
async function openOrigins(pages: Page[]): Promise<Origin[]> {
  const frames = pages.flatMap((page) => page.frames()).reverse();
  const read = await Promise.all(
    frames.map((frame) => ifInTime(frame.evaluate(webStorage), ANSWER_WITHIN_MS)),
  );
  return read.flatMap((storage) => (storage?.origin.startsWith('http') ? [storage] : []));
}

export interface SignIn {
  state: StorageState;
  /** False when the browser quit first. The state is then the last copy, which lacks IndexedDB. */
  complete: boolean;
}

/** Ends when `done` settles, the last tab closes or the browser quits. */
export async function watchSignIn(context: BrowserContext, done?: Promise<unknown>): Promise<SignIn> {
  let cookies: StorageState['cookies'] = [];
  const origins = new Map<string, Origin>();
  async function copy(): Promise<void> {
    for (const storage of await openOrigins(context.pages())) origins.set(storage.origin, storage);
    cookies =
      (await ifInTime(context.cookies(), ANSWER_WITHIN_MS))?.map((cookie) => ({ ...cookie })) ?? cookies;
  }

  let isDone = false;
  const finish = () => {
    isDone = true;
  };
  done?.then(finish, finish);
  while (!isDone && context.pages().length > 0) {
    await copy();
    await sleep(COPY_EVERY_MS);
  }
  await copy();

  // This fails when the browser has quit, and the last copy then stands.
  const final = await ifInTime(context.storageState({ indexedDB: true }), FINAL_READ_WITHIN_MS);
  if (final) {
    cookies = final.cookies;
    for (const [origin, copied] of origins) origins.set(origin, { ...copied, localStorage: [] });
    for (const stored of final.origins)
      origins.set(stored.origin, { ...origins.get(stored.origin), ...stored });
  }
  const holdsAnything = ({ localStorage, sessionStorage, indexedDB }: Origin) =>
    [localStorage, sessionStorage, indexedDB].some((items) => items?.length);
  return {
    state: { cookies, origins: [...origins.values()].filter(holdsAnything) },
    complete: Boolean(final),
  };
}
