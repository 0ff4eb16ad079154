// An origin on which pages are looked for.
import { fileURLToPath } from 'node:url';
import { routeOf } from '../../core/url.js';
import { type Client, createClient } from '../../drivers/sites/client.js';
import { withoutUserInfo } from '../../drivers/sites/input.js';
import type { Pace } from '../../drivers/sites/pace.js';
import { type Robots, readRobots, requireRobots } from '../../drivers/sites/robots.js';
import type { Target } from '../../drivers/sites/targets.js';
import type { TabSettings } from '../../drivers/web/tab.js';
import { kindOfPath } from '../../io/read.js';

export interface Search {
  settings: TabSettings;
  pace: Pace;
  /** Whether an address is the user's own machine, whose robots.txt is meant for somewhere else. */
  isLocal(address: string): boolean;
  say(text: string): void;
}

export interface Site {
  origin: string;
  /** Where the user said that it starts. */
  start: string;
  isFolder: boolean;
  fetch: Client;
  robots(): Promise<Robots>;
  /** By its robots.txt, where that applies. */
  allows(address: string): boolean;
  /** The page at `address`, whatever host that names. */
  targetAt(address: string): Promise<Target>;
}

export const webTarget = (address: string): Target => ({
  url: withoutUserInfo(address),
  address,
  route: routeOf(address),
});

/** A local page goes by its file, as it does when it is named, though links reach it as `/about` or `/docs/`. */
async function localTarget(home: Target, url: URL): Promise<Target> {
  const depth = new URL(home.address).pathname.split('/').length - 2;
  const root = new URL(`./${'../'.repeat(depth)}`, home.url);
  const { pathname } = url;
  for (const path of [pathname, `${pathname.replace(/\/$/, '')}/index.html`, `${pathname}.html`]) {
    const file = await Promise.resolve(new URL(`.${path}`, root))
      .then((fileUrl) => kindOfPath(fileURLToPath(fileUrl)))
      .catch(() => undefined);
    if (file !== 'file') continue;
    url.pathname = path;
    break;
  }
  const prefix = home.route.slice(0, -routeOf(home.address).length);
  return {
    url: new URL(`.${url.pathname}${url.search}${url.hash}`, root).href,
    address: url.href,
    route: prefix + routeOf(url.href),
  };
}

/** `home` is any page of the site. Only a `polite` search reads and obeys robots.txt. */
export async function openSite(home: Target, search: Search, { polite = true } = {}): Promise<Site> {
  const { settings, pace } = search;
  const { origin } = new URL(home.address);
  const isFolder = home.url.startsWith('file:');
  const fetch = createClient(origin, settings, pace);
  const mustObey = polite && !settings.ignoreRobots && !search.isLocal(origin);
  const obeyed = mustObey ? await requireRobots(home.address, fetch, settings.signal) : undefined;
  if (obeyed?.delayMs) {
    pace.setDelay(origin, obeyed.delayMs);
    search.say(`The robots.txt of ${origin} asks for ${obeyed.delayMs / 1000} s between pages`);
  }
  return {
    origin,
    start: home.address,
    isFolder,
    fetch,
    robots: async () => obeyed ?? readRobots(home.address, fetch),
    allows: (address) => obeyed?.allows(address) ?? true,
    async targetAt(address) {
      const { pathname, search: query, hash } = new URL(address);
      // From the start's own address, which may hold a user name and password.
      const url = Object.assign(new URL(home.address), { pathname, search: query, hash });
      return isFolder ? localTarget(home, url) : webTarget(url.href);
    },
  };
}
