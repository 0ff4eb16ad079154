// Starts all that pages and journeys need around them: their sites, the app, the browser and the sign-in.

import type { Browser } from 'playwright-core';
import { baseOf } from '../../core/settings.js';
import { createPace, type Pace } from '../../drivers/sites/pace.js';
import type { Target } from '../../drivers/sites/targets.js';
import { startWebServer } from '../../drivers/sites/web-server.js';
import { launchBrowser } from '../../drivers/web/browser.js';
import { type BrowserKeeper, borrowBrowser } from '../../drivers/web/browser-keeper.js';
import { rehearse } from '../../drivers/web/rehearsal.js';
import type { Defer } from '../cleanup.js';
import { signIn } from '../walk/setup.js';
import { openSites } from '../walk/site.js';
import type { PacedSettings } from './page.js';
import type { AuditOptions, AuditPlan } from './plan.js';

export interface OpenStage {
  sites: Awaited<ReturnType<typeof openSites>>;
  browsers: BrowserKeeper;
  browser: Browser;
  settings: PacedSettings & { pace: Pace };
}

/** A journey that names no site starts where `pages` are. */
export async function openStage(
  { cwd, env, settings, walks, setup }: Pick<AuditPlan, 'cwd' | 'env' | 'settings' | 'walks' | 'setup'>,
  pages: Target[],
  { browsers: lent, signal, onProgress }: Pick<AuditOptions, 'browsers' | 'signal' | 'onProgress'>,
  defer: Defer,
): Promise<OpenStage> {
  const say = (text: string) => onProgress?.({ kind: 'status', text });
  const base = baseOf(settings);
  const journeys = [...walks.map(({ journey }) => journey), ...(setup ? [setup] : [])];
  const sites = await openSites(journeys, { base, pages, cwd, env });
  defer(sites.close);
  if (settings.webServer) {
    say('Starting the app');
    defer((await startWebServer(settings.webServer, { cwd })).stop);
  }
  const browsers = borrowBrowser(lent, () => launchBrowser(settings), signal);
  defer(browsers.close);
  const browser = await browsers.current();
  await rehearse(browser, settings);
  if (setup) say('Signing in');
  const session = setup && (await signIn(browser, settings, setup, sites.siteOf(setup).baseUrl, env));
  const paced = { ...settings, signIn: session, signal, pace: createPace(signal, say) };
  return { sites, browsers, browser, settings: paced };
}
