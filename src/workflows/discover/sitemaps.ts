// The pages that a site's sitemaps list.

import { basename, dirname, join } from 'node:path';
import { groupBy } from '../../core/collections.js';
import { UserError } from '../../core/errors.js';
import { UNREACHED } from '../../core/run.js';
import { plural } from '../../core/text.js';
import { bareUrl, isSameSite, isWeb } from '../../core/url.js';
import { type Fetched, unpack } from '../../drivers/sites/client.js';
import { parseSitemap, type Sitemap } from '../../drivers/sites/sitemap.js';
import { redactPatterns } from '../../drivers/web/secrets.js';
import { kindOfPath, readBytes } from '../../io/read.js';
import { tidy } from './addresses.js';
import type { LeftOut } from './left-out.js';
import type { Candidate } from './selection.js';
import { openSite, type Search, type Site, webTarget } from './site.js';

const USUAL_NAMES = [
  'sitemap.xml',
  'sitemap_index.xml',
  'sitemap-index.xml',
  'sitemap.xml.gz',
  'sitemap.txt',
];
/** A server can make up indexes without end. */
const MAX_SITEMAPS = 1000;

/** One site's search. Without a `site`, the sitemap is a file, and its addresses are taken as they are. */
interface Reading {
  search: Search;
  leftOut: LeftOut;
  site?: Site;
}

async function load({ search, site }: Reading, place: string): Promise<Sitemap | { failure: string }> {
  const fetchFrom = async (): Promise<Fetched> =>
    (site ?? (await openSite(webTarget(place), search, { polite: false }))).fetch(place);
  const fetched = isWeb(place) ? await fetchFrom() : unpack(await readBytes(place), place);
  if ('failure' in fetched) return fetched;
  const sitemap = parseSitemap(fetched.text, redactPatterns(place));
  if (sitemap?.isCutShort) return { failure: 'It is cut short: its XML does not end.' };
  return sitemap ?? { failure: 'It is not a sitemap.' };
}

function absolute(entry: string, base: string | undefined): string[] {
  const href = URL.canParse(entry, base) ? new URL(entry, base).href : '';
  return isWeb(href) ? [href] : [];
}

/** The same path on the audited site. */
function onSite({ start }: Site, address: string): string {
  const { pathname, search } = new URL(address);
  return Object.assign(new URL(start), { pathname, search, hash: '' }).href;
}

/** An index names its parts on the production host. They are read from where the index is. */
async function placeOfPart({ site }: Reading, entry: string, index: string): Promise<string[]> {
  const beside = isWeb(index) ? undefined : join(dirname(index), basename(bareUrl(entry)));
  if (beside && (await kindOfPath(beside)) === 'file') return [beside];
  return absolute(entry, isWeb(index) ? index : site?.start).map((address) =>
    !site || (isWeb(index) && new URL(index).origin === new URL(address).origin)
      ? address
      : onSite(site, address),
  );
}

async function entriesUnder(reading: Reading, roots: ReadonlyMap<string, Sitemap>): Promise<string[]> {
  const { leftOut, search, site } = reading;
  const places = new Set(roots.keys());
  const entries: string[][] = [];
  for (const place of places) {
    if (entries.length === MAX_SITEMAPS) {
      leftOut.note({ kind: 'sitemap', note: `Only the first ${MAX_SITEMAPS} sitemaps were read.` });
      break;
    }
    const name = isWeb(place) ? new URL(place).pathname : basename(place);
    search.say(`Reading the sitemap ${name}`);
    const sitemap = roots.get(place) ?? (await load(reading, place));
    if ('failure' in sitemap) {
      leftOut.note({
        kind: UNREACHED,
        note: `The pages of the sitemap ${name} are missing. ${sitemap.failure}`,
      });
      entries.push([]);
      continue;
    }
    entries.push(sitemap.pages.flatMap((entry) => absolute(entry, site?.start)));
    for (const entry of sitemap.sitemaps)
      for (const part of await placeOfPart(reading, entry, place)) places.add(part);
  }
  return entries.flat();
}

async function candidatesOf(reading: Reading, roots: ReadonlyMap<string, Sitemap>): Promise<Candidate[]> {
  const { leftOut, search } = reading;
  const entries = await entriesUnder(reading, roots);
  const byOrigin = [...groupBy(entries, (entry) => new URL(entry).origin)];
  const [commonest] = byOrigin.sort(([, a], [, b]) => b.length - a.length);
  if (!commonest) return [];
  const site = reading.site ?? (await openSite(webTarget(commonest[0]), search));
  const listed = byOrigin.some(([origin]) => isSameSite(origin, site.origin)) ? site.origin : commonest[0];
  if (listed !== site.origin) {
    const where = site.isFolder ? 'in the folder' : `on ${site.origin}`;
    const note = `The sitemap lists ${plural(commonest[1].length, 'page')} of ${listed}. The same paths were audited ${where} instead.`;
    leftOut.note({ kind: 'sitemap-host', note });
  }
  const candidates: Candidate[] = [];
  for (const entry of entries) {
    if (!isSameSite(entry, listed)) leftOut.add(entry, entry, 'other-origin');
    else
      candidates.push({
        target: { ...(await site.targetAt(tidy(entry))), isListed: true },
        source: 'sitemap',
        site,
      });
  }
  return candidates;
}

/** The pages of the sitemap at `place`, an address or a file. */
export async function readSitemap(place: string, reading: Reading): Promise<Candidate[]> {
  const sitemap = await load(reading, place);
  if (!('failure' in sitemap)) return candidatesOf(reading, new Map([[place, sitemap]]));
  throw new UserError('no-sitemap', {
    message: `Cannot read the sitemap ${redactPatterns(place)}.`,
    reason: sitemap.failure,
    next: 'Name an XML or text sitemap, or find the pages with --crawl.',
  });
}

/** The pages of the sitemaps that the site's robots.txt names, or else of the first in a usual place. */
export async function findSitemaps(reading: Reading & { site: Site }): Promise<Candidate[]> {
  const { site } = reading;
  const declared = (await site.robots()).sitemaps
    .flatMap((entry) => absolute(entry, site.start))
    .map((address) => onSite(site, address));
  const found = new Map<string, Sitemap>();
  const failures: string[] = [];
  const tryAt = async (place: string) => {
    const sitemap = await load(reading, place);
    if ('failure' in sitemap) failures.push(`${new URL(place).pathname}: ${sitemap.failure}`);
    else found.set(place, sitemap);
  };
  for (const place of new Set(declared.slice(0, MAX_SITEMAPS))) await tryAt(place);
  for (const failure of failures)
    reading.leftOut.note({
      kind: 'sitemap',
      note: `A sitemap that robots.txt names was not read. ${failure}`,
    });
  const usual = ['./', '/'].flatMap((folder) =>
    USUAL_NAMES.map((name) => new URL(folder + name, site.start).href),
  );
  for (const place of new Set(usual)) if (found.size === 0) await tryAt(place);
  if (found.size > 0) return candidatesOf(reading, found);
  throw new UserError('no-sitemap', {
    message: `Found no sitemap ${site.isFolder ? 'in the folder' : `on ${site.origin}`}, by robots.txt or in the usual places.`,
    reason: failures[0],
    next: 'Name it, as in "--sitemap /maps/pages.xml", or find the pages with --crawl.',
  });
}
