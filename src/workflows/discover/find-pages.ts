// The phase before an audit: from what was named to the whole list of pages. Each shard makes this list by
// itself, so it must be the same every time.

import { UserError } from '../../core/errors.js';
import { type Gap, UNREACHED } from '../../core/run.js';
import { FROM_TARGETS } from '../../core/settings.js';
import { storyIdOf } from '../../core/story.js';
import { plural } from '../../core/text.js';
import { isWeb } from '../../core/url.js';
import type { Target } from '../../drivers/sites/targets.js';
import type { BrowserKeeper } from '../../drivers/web/browser-keeper.js';
import { createScout } from '../../drivers/web/scout.js';
import { kindOfPath } from '../../io/read.js';
import type { Found } from '../../store/progress.js';
import { crawl } from './crawl.js';
import { packFound, unpackFound } from './found.js';
import type { LeftOut } from './left-out.js';
import { type Candidate, createSelection } from './selection.js';
import { openSite, type Search, type Site, webTarget } from './site.js';
import { findSitemaps, readSitemap } from './sitemaps.js';
import { storiesOf } from './storybook.js';

const DEFAULT_CRAWL_PAGES = 500;

export interface Starts {
  named: Target[];
  previews?: Target[];
  sitemap?: string;
  /** The site of a sitemap when no page is named. */
  base?: Target;
}

export interface Pages {
  targets: Target[];
  /** The pages that were found and left out. */
  notSeen: Gap[];
  /** Both, for the run to keep, when they took a search. */
  found?: Found;
}

/** By origin, each starting at its topmost page. */
async function sitesOf(targets: readonly Target[], search: Search): Promise<Map<string, Site>> {
  const depthOf = ({ address }: Target) => address.split('/').length;
  const sites = new Map<string, Site>();
  for (const target of targets.filter(({ blocker }) => !blocker).sort((a, b) => depthOf(a) - depthOf(b))) {
    const { origin } = new URL(target.address);
    if (!sites.has(origin)) sites.set(origin, await openSite(target, search));
  }
  return sites;
}

async function listedIn(
  sitemap: string,
  sites: Site[],
  search: Search,
  leftOut: LeftOut,
): Promise<Candidate[]> {
  if (sitemap === FROM_TARGETS) {
    const listed = [];
    for (const site of sites) listed.push(await findSitemaps({ search, leftOut, site }));
    return listed.flat();
  }
  const isAddress = isWeb(sitemap);
  const own = isAddress ? sites.find(({ origin }) => origin === new URL(sitemap).origin) : undefined;
  const site = own ?? sites[0] ?? (isAddress ? await openSite(webTarget(sitemap), search) : undefined);
  const isOnSite = site && !isAddress && !(await kindOfPath(sitemap));
  return readSitemap(isOnSite ? new URL(`/.${sitemap}`, site.start).href : sitemap, {
    search,
    leftOut,
    site,
  });
}

async function searchPages(
  { named, previews = [], sitemap, base }: Starts,
  search: Search,
  browsers: BrowserKeeper,
): Promise<Pages> {
  const { settings } = search;
  const selection = createSelection(settings);
  const isSearching = settings.crawl || sitemap !== undefined;
  const sites = await sitesOf(isSearching ? [...named, ...(base ? [base] : [])] : [], search);
  const given = named
    .map((target): Candidate => {
      const site = target.blocker ? undefined : sites.get(new URL(target.address).origin);
      return { target, source: 'named', site };
    })
    // A folder names all its pages, so its sitemap is asked for in order to choose among them.
    .filter(({ site }) => sitemap === undefined || !site?.isFolder);
  const stories = (await Promise.all(previews.map((preview) => storiesOf(preview, search)))).flat();
  const listed =
    sitemap === undefined ? [] : await listedIn(sitemap, [...sites.values()], search, selection.leftOut);
  const starts = selection.admit([
    ...given,
    ...stories.map((target): Candidate => ({ target, source: 'named' })),
    ...listed,
  ]);

  const limit = settings.maxPages ?? Math.max(starts.length, settings.crawl ? DEFAULT_CRAWL_PAGES : 0);
  let targets = starts.slice(0, limit).map(({ target }) => target);
  if (settings.crawl) {
    const scout = createScout(browsers, settings);
    targets = await crawl(starts, limit, { search, selection, scout }).finally(scout.close);
  } else for (const { target } of starts.slice(limit)) selection.leave(target, 'max-pages');

  const notSeen = selection.leftOut.gaps();
  const isAsked = named.length + previews.length > 0 || sitemap !== undefined;
  if (isAsked && targets.length === 0) {
    throw new UserError('no-target', {
      message: 'No page is left to audit.',
      reason: notSeen.map(({ note }) => note).join(' ') || 'The sitemap lists none.',
      next: `Check ${sitemap ? 'the sitemap, ' : ''}--include and --exclude. A pattern is a path, such as "/docs/**".`,
    });
  }
  if (isSearching || previews.length > 0) search.say(`Found ${plural(targets.length, 'page')}`);
  return { targets, notSeen };
}

/** `earlier` is what an interrupted run had found. */
export async function findPages(
  starts: Starts,
  search: Search,
  browsers: BrowserKeeper,
  earlier?: Found,
): Promise<Pages> {
  const { named, previews = [], sitemap, base } = starts;
  if (!search.settings.crawl && sitemap === undefined) return searchPages(starts, search, browsers);
  const outset = { starts: [...named, ...previews, ...(base ? [base] : [])], sitemap };
  const recalled = earlier && unpackFound(outset, earlier);
  if (!recalled) {
    const { targets, notSeen } = await searchPages(starts, search, browsers);
    const isWhole = !notSeen.some(({ kind }) => kind === UNREACHED);
    return { targets, notSeen, found: isWhole ? packFound(outset, targets, notSeen) : undefined };
  }
  // A site's Crawl-delay holds for the rest of the audit too.
  await sitesOf(
    recalled.filter(({ address, blocker }) => !blocker && !storyIdOf(address)),
    search,
  );
  search.say(`Taking the ${plural(recalled.length, 'page')} that the interrupted run found`);
  return { targets: recalled, notSeen: earlier.notSeen };
}
