// The caller's own page as a tab. It is not navigated, resized or closed, and `close` gives it back as it was.
import type { Page } from 'playwright-core';
import { memoise } from '../../core/collections.js';
import { UserError } from '../../core/errors.js';
import type { Size } from '../../core/geometry.js';
import { LIMITS } from '../../core/limits.js';
import type { Settings } from '../../core/settings.js';
import { withDeadline } from '../deadline.js';
import { guarded } from './blocked.js';
import type { readWindow } from './in-page/loan.js';
import { createSecrets } from './secrets.js';
import type { Tab } from './tab.js';
import { recallTraffic } from './traffic.js';
import { call, inEveryFrame, leaveWorlds, worldsOf } from './worlds.js';

/** The caller has done its own waiting, so this is only for fonts, pictures and transitions. */
const PATIENCE_MS = 2000;
const RETURN_DEADLINE_MS = 10_000;
const FETCH_DEADLINE_MS = 10_000;

/** It lives as long as the page: a session that detaches takes the page's emulated media with it. */
const sessionOf = memoise((page: Page) => page.context().newCDPSession(page));

export function checkLentPage(page: Page): void {
  if (typeof page?.mainFrame !== 'function') {
    throw new UserError('not-a-page', {
      message: 'uxray audits a Playwright page, and this is something else.',
      next: 'Pass the page itself, not a locator or a frame. The option `mask` leaves parts of it out.',
    });
  }
  const name = page.context().browser()?.browserType().name() ?? 'chromium';
  if (name !== 'chromium') {
    throw new UserError('not-chromium', {
      message: `uxray audits pages in Chromium, and this one is in ${name}.`,
      next: `Skip the audit there: test.skip(browserName !== 'chromium').`,
    });
  }
  if (page.isClosed())
    throw new UserError('page-closed', { message: 'The page is closed.', next: 'Await the audit first.' });
}

/** A phone lays a page that is not made for it out in a wider window than it has. */
function viewportOf(page: Page, { width, height, layoutWidth }: ReturnType<typeof readWindow>): Size {
  const own = page.viewportSize() ?? { width, height };
  if (layoutWidth <= own.width) return own;
  return { width: layoutWidth, height: Math.round((own.height * layoutWidth) / own.width) };
}

/** With the context's cookies, and unseen by its pages. */
async function fetchText(page: Page, url: string): Promise<string | undefined> {
  const response = await page.request.get(url, { maxRedirects: 0, timeout: FETCH_DEADLINE_MS });
  const body = await response.body().finally(() => response.dispose());
  return response.ok() && body.length <= LIMITS.inputBytes ? body.toString() : undefined;
}

/** The tab's settings say how the page really is: its viewport, colour scheme and language. */
export async function openLentTab(page: Page, settings: Settings): Promise<Tab> {
  const secrets = createSecrets();
  const address = new URL(page.url());
  secrets.add(address.password);
  let reducesMotion = false;

  async function giveBack(): Promise<void> {
    // The probe of motion ends with no preference.
    if (settings.probes && reducesMotion) await page.emulateMedia({ reducedMotion: 'reduce' });
    await inEveryFrame(tab, (world) => call(world, 'endLoan'));
    await tab.cdp.send('CSS.disable');
  }

  const tab: Tab = {
    page,
    cdp: await sessionOf(page),
    host: 'lender',
    settings,
    auditedOrigin: address.origin,
    viewport: { width: 0, height: 0 },
    secrets,
    traffic: { console: [], network: [], dropped: 0 },
    notes: [],
    happenings: [],
    fetchText: (url) => fetchText(page, url),
    async close() {
      tab.isReturned = true;
      await withDeadline(giveBack(), RETURN_DEADLINE_MS, () => {}).catch(() => {});
      leaveWorlds(tab);
    },
  };
  try {
    await guarded(tab, settings.timeout + PATIENCE_MS / 1000, async () => {
      await inEveryFrame(tab, (world) => call(world, 'beginLoan', PATIENCE_MS, settings.probes));
      const [top] = await worldsOf(tab);
      const window = await call(top, 'readWindow');
      reducesMotion = window.reducesMotion;
      tab.viewport = viewportOf(page, window);
      tab.settings = {
        ...settings,
        viewports: [tab.viewport],
        deviceScale: 1,
        colorScheme: window.isDark ? 'dark' : 'light',
        locale: window.locale,
      };
      tab.traffic = await recallTraffic(page, secrets);
    });
    return tab;
  } catch (error) {
    await tab.close();
    throw error;
  }
}
