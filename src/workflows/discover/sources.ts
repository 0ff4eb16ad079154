// Sorts out what was typed. `--sitemap` and `--storybook` may stand beside a site, or in its place.

import { resolve } from 'node:path';
import { UserError } from '../../core/errors.js';
import { FROM_TARGETS, type Settings } from '../../core/settings.js';
import { isWeb } from '../../core/url.js';
import { addScheme } from '../../drivers/sites/input.js';
import { kindOfPath } from '../../io/read.js';
import { readPatterns } from './patterns.js';
import { previewOf } from './storybook.js';

export interface Sources {
  /** Addresses, files and folders of pages. */
  pages: string[];
  /** The `iframe.html` of each Storybook. */
  previews: string[];
  /** An address, a file, a path on the site, or `FROM_TARGETS`. */
  sitemap?: string;
}

/** Whether the settings name pages by themselves, so that an audit needs no target. */
export const namesPages = ({ sitemap, storybook }: Settings): boolean =>
  [sitemap, storybook].some((source) => source !== undefined && source !== FROM_TARGETS);

async function withSitemap(typed: string, pages: string[], cwd: string, base: string | undefined) {
  if (typed === FROM_TARGETS) return { pages, sitemap: typed };
  const path = resolve(cwd, typed);
  const kind = await kindOfPath(path);
  const address = kind ? undefined : isWeb(typed) ? typed : addScheme(typed);
  const url = address && URL.canParse(address) ? new URL(address) : undefined;
  // In `--sitemap http://localhost:3000`, the flag has swallowed the target.
  if (kind === 'folder' || (url?.pathname.endsWith('/') && !url.search && !/sitemap/i.test(url.pathname)))
    return { pages: [...pages, typed], sitemap: FROM_TARGETS };
  if (url || kind) return { pages, sitemap: url?.href ?? path };
  if (typed.startsWith('/') && (pages.length > 0 || base)) return { pages, sitemap: typed };
  throw new UserError('no-sitemap', {
    message: `There is no sitemap file ${path}.`,
    next: 'Check the path, or give a whole address, such as http://localhost:3000/sitemap.xml.',
  });
}

/** Mistakes come to light here, before a server or a browser is started. */
export async function readSources(inputs: string[], settings: Settings, cwd: string): Promise<Sources> {
  const { sitemap, storybook, baseUrl, webServer } = settings;
  readPatterns(settings);
  const areBooks = storybook === FROM_TARGETS;
  const books = areBooks ? inputs : storybook === undefined ? [] : [storybook];
  const previews = await Promise.all(books.map((book) => previewOf(book, cwd)));
  const pages = areBooks ? [] : inputs;
  if (sitemap === undefined) return { pages, previews };
  return { previews, ...(await withSitemap(sitemap, pages, cwd, baseUrl ?? webServer?.url)) };
}
