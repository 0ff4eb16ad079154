// Short names for pages and steps, as people would say them.
import { fileURLToPath } from 'node:url';
import { groupBy } from '../core/collections.js';
import { formatSize } from '../core/geometry.js';
import type { Step } from '../core/run.js';
import { plural } from '../core/text.js';
import { shortPath } from './terminal.js';

export interface Place {
  url: string;
  viewport: string;
}

export const placeOf = ({ url, viewport }: Step): Place => ({ url, viewport: formatSize(viewport) });

/** A local file by its path, anything else by its address. */
export function pageName(url: string, cwd: string): string {
  if (!url.startsWith('file:')) return url;
  try {
    const { search, hash } = new URL(url);
    return shortPath(fileURLToPath(url), cwd) + search + hash;
  } catch {
    // The run may come from another operating system.
    return url;
  }
}

/** Such as `cart.html at 1280x800 and 375x667, and 3 more pages`. */
export function describePlaces(places: readonly Place[], cwd: string, maxPages: number): string {
  const pages = [...groupBy(places, ({ url }) => url)];
  const named = pages.slice(0, maxPages).map(([url, here]) => {
    const viewports = new Intl.ListFormat('en-GB').format(new Set(here.map(({ viewport }) => viewport)));
    return `${pageName(url, cwd)} at ${viewports}`;
  });
  const more = pages.length - named.length;
  return named.join('; ') + (more > 0 ? `, and ${plural(more, 'more page')}` : '');
}
