// Follows links, breadth first. Several pages are open at once, but what they show is taken in strictly in
// the order of the queue, so the result does not depend on which answers first.

import { setTimeout as sleep } from 'node:timers/promises';
import { groupBy } from '../../core/collections.js';
import { UNREACHED } from '../../core/run.js';
import { compareText } from '../../core/text.js';
import { isSameSite, routeOf } from '../../core/url.js';
import type { Target } from '../../drivers/sites/targets.js';
import type { Link, Scout, Sighting } from '../../drivers/web/scout.js';
import { concurrencyOf } from '../audit/jobs.js';
import { keyOf, tidy } from './addresses.js';
import type { Candidate, Selection } from './selection.js';
import { openSite, type Search, type Site, webTarget } from './site.js';
import { isUnsafeLabel } from './unsafe.js';

const PROGRESS_EVERY_MS = 1000;
/** A page that fails hides all that only it links to, so a passing fault is waited out. */
const RETRY_AFTER_MS = [250, 1000];
const GONE = new Set([404, 410]);
const FORBIDDEN = new Set([401, 403]);

interface Crawl {
  search: Search;
  selection: Selection;
  scout: Scout;
}

const depthOf = (address: string): number => routeOf(address).split(/[/?&]+(?=.)/).length;

/** By address and not by place on the page, where parts may arrive in any order. */
const nearestFirst = (a: string, b: string): number =>
  depthOf(a) - depthOf(b) || a.localeCompare(b, 'en', { numeric: true }) || compareText(a, b);

async function candidatesAmong(links: Link[], from: Target, site: Site, selection: Selection) {
  const fresh = links.filter(
    ({ href }) => /^https?:/.test(href) && new URL(href).origin === site.origin && !selection.isKnown(href),
  );
  const groups = [...groupBy(fresh, ({ href }) => keyOf(href)).values()]
    .map((same) => ({ same, address: same.map(({ href }) => tidy(href)).sort(compareText)[0] ?? '' }))
    .sort((a, b) => nearestFirst(a.address, b.address));
  const candidates: Candidate[] = [];
  for (const { same, address } of groups) {
    const target = { ...(await site.targetAt(address)), linkedFrom: from.route };
    if (selection.isKnown(target.address)) continue;
    // The link that deletes a thing by script often has the address of the page that shows it.
    const plain = same.filter(({ acts, downloads }) => !acts && !downloads);
    // And "Log out" may lead to the very page that another link calls "Sign in".
    const named = plain.filter(({ labels }) => labels.length > 0);
    if (named.length > 0 && named.every(({ labels }) => labels.some(isUnsafeLabel))) {
      selection.claim(target.address);
      selection.leave(target, 'unsafe');
    } else if (plain.length === 0) selection.leave(target, same[0].acts ? 'unsafe' : 'download');
    else candidates.push({ target, source: 'link', site });
  }
  return candidates;
}

/** A server that is slowed down for has been asked often enough. */
const mayPass = (sighting: Sighting): boolean =>
  sighting.kind === 'failed' && !sighting.refusal && (sighting.status ?? 500) >= 500;

async function look({ search, selection, scout }: Crawl, { target, source, site }: Candidate) {
  if (!site || target.blocker) return undefined;
  // The audit follows a named page wherever it leads, so nothing is spared by stopping here.
  const mayFollow = (to: string) =>
    source === 'named' || (new URL(to).origin === site.origin && !selection.barOf(to, routeOf(to), site));
  const once = () => search.pace.run(target.address, () => scout.look(target.address, mayFollow));
  let sighting = await once();
  for (const ms of RETRY_AFTER_MS) {
    if (!mayPass(sighting)) break;
    await sleep(ms);
    sighting = await once();
  }
  return sighting;
}

/** The page to audit for a candidate that turned out as `sighting`, if any. */
async function pageOf({ selection }: Crawl, { target, source }: Candidate, site: Site, sighting: Sighting) {
  if (sighting.kind === 'page') {
    const isMoved = keyOf(sighting.landed) !== keyOf(target.address);
    const isNew = selection.claim(sighting.landed);
    if (source === 'named' && !isSameSite(sighting.landed, site.origin)) {
      const note = `${target.route} redirects to another site, whose links were not followed. Start the crawl there.`;
      selection.leftOut.note({ kind: 'other-origin', note });
    }
    if (!isMoved || source === 'named') return target;
    if (!isNew) return undefined;
    const moved = { ...target, ...(await site.targetAt(tidy(sighting.landed))) };
    if (selection.fitsPatterns(moved.route)) return moved;
    selection.leave(moved, 'excluded');
    return undefined;
  }
  if (source === 'named') return target;
  if (sighting.kind === 'stopped') {
    const { before } = sighting;
    const bar = new URL(before).origin === site.origin && selection.barOf(before, routeOf(before), site);
    selection.leave(target, bar || 'other-origin');
  } else if (sighting.kind !== 'failed')
    selection.leave(target, sighting.kind === 'file' ? 'download' : 'sign-in');
  else if (FORBIDDEN.has(sighting.status ?? 0)) selection.leave(target, 'sign-in');
  else if (sighting.status && GONE.has(sighting.status) && target.linkedFrom)
    selection.leftOut.broken(target.route, sighting.status, target.linkedFrom);
  // The audit tries it again, and says what is wrong.
  else return target;
  return undefined;
}

/** `example.com` that sends its visitors to `https://www.example.com` is crawled there. */
async function siteLandedOn({ search }: Crawl, site: Site, landed: string): Promise<Site> {
  const hasMoved = new URL(landed).origin !== site.origin && isSameSite(landed, site.origin);
  return hasMoved ? openSite(webTarget(landed), search) : site;
}

/** The first `limit` pages that can be reached from `starts`, those included. */
export async function crawl(starts: readonly Candidate[], limit: number, context: Crawl): Promise<Target[]> {
  const { search, selection } = context;
  const queue = [...starts];
  const pages: Target[] = [];
  const underWay: Promise<Sighting | undefined>[] = [];
  let saidAt = 0;
  try {
    for (const [at, candidate] of queue.entries()) {
      if (pages.length >= limit) {
        if (!candidate.isWaypoint) selection.leave(candidate.target, 'max-pages');
        continue;
      }
      const room = Math.min(concurrencyOf(search.settings), limit - pages.length);
      for (const next of queue.slice(at + underWay.length, at + room)) {
        const looking = look(context, next);
        // It is awaited in its turn.
        looking.catch(() => {});
        underWay.push(looking);
      }
      if (Date.now() - saidAt >= PROGRESS_EVERY_MS) {
        saidAt = Date.now();
        search.say(`Finding pages: ${pages.length} so far, ${queue.length - at} to look at`);
      }
      const sighting = await underWay.shift();
      const { site, target, isWaypoint } = candidate;
      const page = site && sighting ? await pageOf(context, candidate, site, sighting) : target;
      if (page && !isWaypoint) pages.push(page);
      if (!page && !isWaypoint) queue.push(...selection.replace(candidate));
      if (sighting && (sighting.refusal || mayPass(sighting))) selection.leave(target, UNREACHED);
      if (!page || !site || sighting?.kind !== 'page') continue;
      const here = await siteLandedOn(context, site, sighting.landed);
      for (const found of selection.admit(await candidatesAmong(sighting.links, page, here, selection)))
        queue.push(found);
    }
  } finally {
    await Promise.allSettled(underWay);
  }
  return pages;
}
