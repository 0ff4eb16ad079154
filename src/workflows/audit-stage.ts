// Starts all that an audit needs around its pages: servers, the app, the browser and the sign-in.
import type { Browser } from 'playwright-core';
import type { Gap } from '../core/run.js';
import { openTargets, type Target } from '../drivers/sites/targets.js';
import { startWebServer } from '../drivers/sites/web-server.js';
import { launchBrowser } from '../drivers/web/browser.js';
import { type BrowserKeeper, borrowBrowser } from '../drivers/web/browser-keeper.js';
import { rehearse } from '../drivers/web/rehearsal.js';
import type { TabSettings } from '../drivers/web/tab.js';
import type { AuditOptions, AuditPlan } from './audit-plan.js';
import type { Defer } from './cleanup.js';
import { signIn } from './walk/setup.js';
import { openSites } from './walk/site.js';

export interface Stage {
  targets: Target[];
  /** The pages that were found and left out. */
  notSeen: Gap[];
  sites: Awaited<ReturnType<typeof openSites>>;
  browsers: BrowserKeeper;
  browser: Browser;
  settings: TabSettings;
}

export async function setStage(plan: AuditPlan, options: AuditOptions, defer: Defer): Promise<Stage> {
  const { cwd, env, settings, inputs, walks, setup } = plan;
  const { onProgress, signal } = options;
  const base = settings.baseUrl ?? settings.webServer?.url;
  const pages =
    inputs.length > 0
      ? await openTargets(inputs, { cwd, baseUrl: base?.match(/^https?:.*/)?.[0] })
      : undefined;
  if (pages) defer(pages.close);
  const targets = pages?.targets ?? [];
  const journeys = [...walks.map(({ journey }) => journey), ...(setup ? [setup] : [])];
  const sites = await openSites(journeys, { base, pages: targets, cwd, env });
  defer(sites.close);
  if (settings.webServer) {
    onProgress?.({ kind: 'status', text: 'Starting the app' });
    defer((await startWebServer(settings.webServer, { cwd })).stop);
  }
  const browsers = borrowBrowser(options.browsers, () => launchBrowser(settings), signal);
  defer(browsers.close);
  const browser = await browsers.current();
  await rehearse(browser, settings);
  if (setup) onProgress?.({ kind: 'status', text: 'Signing in' });
  const session = setup && (await signIn(browser, settings, setup, sites.siteOf(setup).baseUrl, env));
  return {
    targets,
    notSeen: [],
    sites,
    browsers,
    browser,
    settings: { ...settings, signIn: session, signal },
  };
}
