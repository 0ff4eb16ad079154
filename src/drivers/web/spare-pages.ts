// A new context starts a process, which compiles the app's scripts and axe from cold: a third of what a page
// costs. So a tab is wiped and used again, wherever the next page could not tell it from a new one.

import type { Browser, Page } from 'playwright-core';
import { memoise } from '../../core/collections.js';
import { withDeadline } from '../deadline.js';
import { openBlank } from './routing.js';
import { openTab, type Tab, type TabOptions, type TabSettings } from './tab.js';

/** Playwright and the process keep a little of every page. */
const MAX_USES = 25;
const MAX_SPARES = 8;
const WIPE_DEADLINE_MS = 5000;
/** Those that a tab listens to. Playwright has listeners of its own on others. */
const EVENTS = [
  'console',
  'dialog',
  'framenavigated',
  'pageerror',
  'popup',
  'request',
  'requestfailed',
  'requestfinished',
  'response',
];

interface Spare {
  page: Page;
  /** What its context was made with. */
  make: string;
  uses: number;
  /** False when it had to be closed. Whoever gave it back did not wait for this. */
  isWiped: Promise<boolean>;
}

const sparesOf = memoise((_browser: Browser): Spare[] => []);

function makeOf({ deviceScale, colorScheme, locale, ignoreHttpsErrors, mocks }: TabSettings): string {
  return JSON.stringify([deviceScale, colorScheme, locale, ignoreHttpsErrors, mocks]);
}

/** False when the page may have left something that `wipe` does not reach. */
function canBeWiped({ page, auditedOrigin }: Tab, visited: ReadonlySet<string>): boolean {
  const context = page.context();
  const hasCompany = context.serviceWorkers().length > 0 || context.pages().length > 1;
  return !hasCompany && [...visited].every((origin) => origin === auditedOrigin);
}

async function wipe({ page, cdp, auditedOrigin: origin }: Tab): Promise<boolean> {
  // Pages write as they are left, and session storage is reached only from its own origin. Routing also empties
  // the process's cache of files.
  await openBlank(page, origin);
  await Promise.all([
    cdp.send('Runtime.evaluate', { expression: "sessionStorage.clear(); name = ''" }),
    cdp.send('Storage.clearDataForOrigin', { origin, storageTypes: 'all' }),
    cdp.send('Network.clearBrowserCookies'),
    cdp.send('Network.clearBrowserCache'),
    cdp.send('Page.resetNavigationHistory'),
    // A Tab walk leaves the focus in the browser's toolbar, from where it would come back to a later page.
    cdp.send('Page.bringToFront'),
  ]);
  await Promise.all([page.unrouteAll(), cdp.detach()]);
  for (const event of EVENTS) page.removeAllListeners(event);
  return true;
}

export interface SpareTab extends Tab {
  /** It has shown other pages before. */
  isUsed: boolean;
  /** In place of `close`, for a tab whose page was seen to its end. `undo` runs once the page is left. */
  giveBack(undo?: () => Promise<void>): Promise<void>;
}

/** A tab as good as new, for a page that is only looked at. */
export async function borrowTab(
  browser: Browser,
  options: Pick<TabOptions, 'url' | 'viewport' | 'settings'>,
  { mustBeNew = false } = {},
): Promise<SpareTab> {
  const { settings, url } = options;
  // A sign-in would have to be put back, and the browser remembers a password that an address gave.
  const isPlain = !settings.signIn && !settings.storageState && !settings.connect && !new URL(url).username;
  const [spares, make] = [sparesOf(browser), makeOf(settings)];
  const place = isPlain && !mustBeNew ? spares.findLastIndex((spare) => spare.make === make) : -1;
  const [spare] = place < 0 ? [] : spares.splice(place, 1);
  // A spare's process may have died while it waited.
  const again =
    spare && (await spare.isWiped)
      ? await openTab(browser, { ...options, page: spare.page }).catch(() => undefined)
      : undefined;
  const tab = again ?? (await openTab(browser, options));
  const uses = again && spare ? spare.uses + 1 : 1;

  const visited = new Set<string>();
  tab.page.on('request', (request) => {
    if (request.isNavigationRequest()) visited.add(new URL(request.url()).origin);
  });
  tab.page.on('popup', () => visited.add('a pop-up'));

  async function clean(undo?: () => Promise<void>): Promise<boolean> {
    const isWiped = await withDeadline(wipe(tab), WIPE_DEADLINE_MS, () => false).catch(() => false);
    await (isWiped ? undo?.() : tab.close());
    settings.signal?.removeEventListener('abort', tab.close);
    return isWiped;
  }

  async function giveBack(undo?: () => Promise<void>): Promise<void> {
    if (!isPlain || uses >= MAX_USES || !canBeWiped(tab, visited)) return tab.close();
    spares.push({ page: tab.page, make, uses, isWiped: clean(undo) });
    if (spares.length > MAX_SPARES)
      await spares
        .shift()
        ?.page.context()
        .close()
        .catch(() => {});
  }
  return Object.assign(tab, { giveBack, isUsed: again !== undefined });
}
