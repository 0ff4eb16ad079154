// Short names for pages and steps, as people would say them.
import { dirname, isAbsolute } from 'node:path';
import { fileURLToPath } from 'node:url';
import { groupBy } from '../core/collections.js';
import type { Finding } from '../core/finding.js';
import { formatSize } from '../core/geometry.js';
import type { Step } from '../core/run.js';
import { plural } from '../core/text.js';
import { onlyStepOf } from './finding-words.js';
import { shortPath } from './terminal.js';

export interface Place {
  url: string;
  viewport: string;
}

export const placeOf = ({ url, viewport }: Step): Place => ({ url, viewport: formatSize(viewport) });

function pathOf(url: string): string | undefined {
  try {
    return fileURLToPath(url);
  } catch {
    // A web address, or a file of another operating system.
    return undefined;
  }
}

/** A local file by its path from `dir`, anything else by its address. */
export function pageName(url: string, dir: string): string {
  const path = pathOf(url);
  if (path === undefined) return url;
  const { search, hash } = new URL(url);
  return shortPath(path, dir) + search + hash;
}

/** Where the names of pages start: `cwd` or, when all pages are files elsewhere, the folder that they share. */
export function pagesDirOf(steps: readonly Step[], cwd: string): string {
  const paths = steps.flatMap(({ url }) => pathOf(url) ?? []);
  const isUnder = (dir: string) => (path: string) => !isAbsolute(shortPath(path, dir));
  if (paths[0] === undefined || paths.length < steps.length || paths.some(isUnder(cwd))) return cwd;
  let dir = dirname(paths[0]);
  while (!paths.every(isUnder(dir)) && dirname(dir) !== dir) dir = dirname(dir);
  return dirname(dir) === dir ? cwd : dir;
}

export const viewportsOf = (places: readonly Place[]): string =>
  new Intl.ListFormat('en-GB').format(new Set(places.map(({ viewport }) => viewport)));

/** Such as `cart.html at 1280x800 and 375x667, and 3 more pages`. */
export function describePlaces(places: readonly Place[], dir: string, maxPages: number): string {
  const pages = [...groupBy(places, ({ url }) => url)];
  const named = pages
    .slice(0, maxPages)
    .map(([url, here]) => `${pageName(url, dir)} at ${viewportsOf(here)}`);
  const more = pages.length - named.length;
  return named.join('; ') + (more > 0 ? `, and ${plural(more, 'more page')}` : '');
}

/** The pages of a finding, and all else that it takes to see it there. */
export function describeWhere({ occurrences, widths }: Finding, dir: string, maxPages: number): string {
  const [worst] = occurrences;
  const step = onlyStepOf(occurrences);
  return [
    describePlaces(occurrences, dir, maxPages),
    step && `step ${step}`,
    widths && `from ${widths[0]} to ${widths[1]} px wide`,
    worst?.stress && 'with longer labels',
    worst?.fault && `under fault "${worst.fault}"`,
  ]
    .filter(Boolean)
    .join(', ');
}
