import { isLoopback } from '../../src/core/url.js';
import { createPace } from '../../src/drivers/sites/pace.js';
import { openTargets } from '../../src/drivers/sites/targets.js';
import { findPages } from '../../src/workflows/discover/find-pages.js';
import { sharedBrowser, testSettings } from '../support/browser.js';
import { page } from '../support/site.js';

export const NO_BROWSER = {
  current: () => Promise.reject(new Error('No browser is needed for this.')),
};

/** Finds pages as an audit does. `isLocal: () => false` makes a loopback site count as somebody else's. */
export async function find(
  typed,
  { sitemap, earlier, isLocal = isLoopback, signal, say = () => {}, ...given } = {},
) {
  const opened = typed.length > 0 ? await openTargets(typed, { cwd: '/' }) : undefined;
  const settings = { ...testSettings(given), signal };
  const search = { settings, pace: createPace(signal, say), isLocal, say };
  const browsers = settings.crawl ? { current: sharedBrowser } : NO_BROWSER;
  const { targets, notSeen, found } = await findPages(
    { named: opened?.targets ?? [], sitemap },
    search,
    browsers,
    earlier,
  ).finally(opened?.close);
  const noteOf = (wanted) => notSeen.flatMap(({ kind, note }) => (kind === wanted ? note : [])).join('\n');
  return { targets, notSeen, found, noteOf, routes: targets.map(({ route }) => route) };
}

export const linking = (...hrefs) =>
  page(hrefs.map((href) => `<p><a href="${href}">A page</a></p>`).join(''));

export const redirect = (location) => (_request, response) => response.writeHead(302, { location }).end();

export const urlset = (...addresses) =>
  `<?xml version="1.0"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${addresses
    .map((address) => `<url><loc>${address}</loc></url>`)
    .join('')}</urlset>`;

export const pathsAsked = (site) => site.requests.map(({ url }) => url);

/** Answers with `status` the first `times` that it is asked. */
export function refusing(times, status, headers, body) {
  let asked = 0;
  return (_request, response) =>
    ++asked <= times
      ? response.writeHead(status, headers).end('Slow down')
      : response.writeHead(200, { 'content-type': 'text/html' }).end(body);
}
