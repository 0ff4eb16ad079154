import { onTestFinished } from 'vitest';
import { settingsSchema } from '../../src/core/settings.js';
import { launchBrowser } from '../../src/drivers/web/browser.js';
import { navigate } from '../../src/drivers/web/navigate.js';
import { settle } from '../../src/drivers/web/settle.js';
import { takeSnapshot } from '../../src/drivers/web/snapshot.js';
import { openTab } from '../../src/drivers/web/tab.js';
import { pageOf } from '../../src/facts/page.js';
import { serve } from './site.js';

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 375, height: 667 };

export function testSettings(overrides = {}) {
  return settingsSchema.parse({ localOnly: true, browser: process.env.UXRAY_BROWSER, ...overrides });
}

const shared = {};

/** One browser for all the tests of a worker. It ends with the worker. */
export function sharedBrowser() {
  shared.browser ??= launchBrowser(testSettings());
  return shared.browser;
}

/** For the `browsers` option of a workflow. */
export const browsers = { current: sharedBrowser, close: async () => {} };

/** Opens a document, or `/` of some routes, and takes its snapshot. The tab stays open until the test ends. */
export async function capturePage(htmlOrRoutes, { viewport = DESKTOP, settings = {} } = {}) {
  const site = await serve(typeof htmlOrRoutes === 'string' ? { '/': htmlOrRoutes } : htmlOrRoutes);
  const tab = await openTab(await sharedBrowser(), {
    url: site.url(),
    viewport,
    settings: testSettings(settings),
  });
  onTestFinished(tab.close);
  await navigate(tab, site.url());
  await settle(tab);
  const live = await takeSnapshot(tab);
  return { page: pageOf(live.snapshot), tab, live, site };
}
