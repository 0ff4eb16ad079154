// Starts all that an audit needs around its pages: servers, the app, the browser and the sign-in.
// Then finds the pages.
import type { Browser } from 'playwright-core';
import type { Gap } from '../core/run.js';
import { isLoopback } from '../core/url.js';
import { createPace } from '../drivers/sites/pace.js';
import { openTargets, type Target } from '../drivers/sites/targets.js';
import { startWebServer } from '../drivers/sites/web-server.js';
import { launchBrowser } from '../drivers/web/browser.js';
import { type BrowserKeeper, borrowBrowser } from '../drivers/web/browser-keeper.js';
import { rehearse } from '../drivers/web/rehearsal.js';
import type { PacedSettings } from './audit-page.js';
import type { AuditOptions, AuditPlan } from './audit-plan.js';
import type { Defer } from './cleanup.js';
import { findPages } from './discover/find-pages.js';
import { webTarget } from './discover/site.js';
import { readSources } from './discover/sources.js';
import { signIn } from './walk/setup.js';
import { openSites } from './walk/site.js';

export interface Stage {
  targets: Target[];
  /** The pages that were found and left out. */
  notSeen: Gap[];
  sites: Awaited<ReturnType<typeof openSites>>;
  browsers: BrowserKeeper;
  browser: Browser;
  settings: PacedSettings;
}

/** `onNamed` hears the pages before anything slow starts, unless more are still to be found. */
export async function setStage(
  plan: AuditPlan,
  options: AuditOptions,
  defer: Defer,
  onNamed: (targets: Target[]) => Promise<void>,
): Promise<Stage> {
  const { cwd, env, settings, inputs, walks, setup } = plan;
  const { onProgress, signal } = options;
  const base = settings.baseUrl ?? settings.webServer?.url;
  const baseUrl = base?.match(/^https?:.*/)?.[0];
  const say = (text: string) => onProgress?.({ kind: 'status', text });
  const open = async (typed: string[]): Promise<Target[]> => {
    if (typed.length === 0) return [];
    const { targets, close } = await openTargets(typed, { cwd, baseUrl });
    defer(close);
    return targets;
  };
  const sources = await readSources(inputs, settings, cwd);
  const { sitemap } = sources;
  const named = await open(sources.pages);
  const previews = await open(sources.previews);
  if (!settings.crawl && !settings.sitemap && previews.length === 0) await onNamed(named);
  const [home] = await open(base && sitemap && named.length === 0 ? [base] : []);
  // A journey that names no site starts where the pages are.
  const pages = named.length > 0 ? named : sitemap?.startsWith('http') ? [webTarget(sitemap)] : previews;
  const journeys = [...walks.map(({ journey }) => journey), ...(setup ? [setup] : [])];
  const sites = await openSites(journeys, { base, pages, cwd, env });
  defer(sites.close);
  if (settings.webServer) {
    say('Starting the app');
    defer((await startWebServer(settings.webServer, { cwd })).stop);
  }
  const browsers = borrowBrowser(options.browsers, () => launchBrowser(settings), signal);
  defer(browsers.close);
  const browser = await browsers.current();
  await rehearse(browser, settings);
  if (setup) say('Signing in');
  const session = setup && (await signIn(browser, settings, setup, sites.siteOf(setup).baseUrl, env));
  const paced = { ...settings, signIn: session, signal, pace: createPace(signal, say) };
  const search = { settings: paced, pace: paced.pace, isLocal: isLoopback, say };
  const found = await findPages({ named, previews, sitemap, base: home }, search, browsers);
  return { ...found, sites, browsers, browser, settings: paced };
}
