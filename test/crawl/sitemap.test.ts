import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/core/limits.js';
import { unpackFound } from '../../src/workflows/discover/found.js';
import { tempDir } from '../support/files.js';
import { page, serve } from '../support/site.js';
import { find, pathsAsked, redirect, refusing, urlset } from './support.js';

const LIVE = 'https://shop.example';
const index = (...names) =>
  `<sitemapindex>${names.map((name) => `<sitemap><loc>${LIVE}/${name}</loc></sitemap>`).join('')}</sitemapindex>`;

test("a production site's sitemaps are found through robots.txt, and mapped onto the audited origin", async () => {
  const site = await serve({
    '/robots.txt': `Sitemap: ${LIVE}/maps/index.xml\nUser-agent: *\nDisallow: /`,
    '/maps/index.xml': index('maps/a.xml.gz', 'maps/b.txt', 'maps/lost.xml', 'maps/index.xml'),
    '/maps/a.xml.gz': gzipSync(
      `<urlset><url><loc>\n ${LIVE}/a?x=1&amp;y=2 </loc><image:image><image:loc>${LIVE}/pic</image:loc></image:image></url>
      <url><loc><![CDATA[${LIVE}/b]]></loc></url><url><loc>${LIVE}/</loc></url></urlset>`,
    ),
    '/maps/b.txt': `\uFEFF${LIVE}/c\r\n\r\n${LIVE}/b/\r\n${LIVE}/logout\r\nhttps://elsewhere.example/d\r\n`,
  });
  const { targets, noteOf } = await find([site.url()], { sitemap: 'auto' });
  expect(targets.map(({ address }) => address)).toEqual(
    ['/', '/a?x=1&y=2', '/b', '/c'].map((path) => site.url(path)),
  );
  expect(noteOf('sitemap-host')).toContain(`of ${LIVE}. The same paths were audited on ${site.url('')}`);
  expect(noteOf('unreached')).toBe(
    'The pages of the sitemap /maps/lost.xml are missing. It answered with HTTP status 404.',
  );
  expect(noteOf('other-origin')).toContain('https://elsewhere.example/d');
  expect(noteOf('unsafe')).toContain('/logout');
});

test('away from this machine robots.txt applies to a sitemap too, unless it is ignored', async () => {
  const site = await serve({
    '/robots.txt': 'User-agent: *\nDisallow: /b',
    '/sitemap.xml': urlset('/a', '/b'),
  });
  const options = { sitemap: site.url('/sitemap.xml'), isLocal: () => false };
  expect((await find([], options)).routes).toEqual(['/a']);
  expect((await find([], { ...options, ignoreRobots: true })).routes).toEqual(['/a', '/b']);
});

test('a robots.txt that fails is asked for again, and ends the search if it never answers', async () => {
  const routes = {
    '/robots.txt': refusing(1, 500, {}, 'User-agent: *\nDisallow: /b'),
    '/sitemap.xml': urlset('/a', '/b'),
  };
  const site = await serve(routes);
  const options = { sitemap: site.url('/sitemap.xml'), isLocal: () => false };
  expect((await find([], options)).routes).toEqual(['/a']);

  routes['/robots.txt'] = (request) => request.socket.destroy();
  site.requests.length = 0;
  await expect(find([], options)).rejects.toMatchObject({
    code: 'robots-unreachable',
    reason: 'It cannot be reached (ECONNRESET).',
    next: expect.stringContaining('--ignore-robots'),
  });
  expect(pathsAsked(site)).toEqual(Array(3).fill('/robots.txt'));
});

test('the list that a run kept is used again, without secrets, while the search would begin at the same place', async () => {
  const routes = {
    '/robots.txt': 'User-agent: *\nCrawl-delay: 0.01',
    '/sitemap.xml': urlset('/a', '/logout'),
  };
  const site = await serve(routes);
  const start = site.url().replace('//', '//ann:hunter2@');
  const first = await find([start], { sitemap: 'auto' });
  expect(JSON.stringify(first.found)).not.toContain('hunter2');

  routes['/sitemap.xml'] = urlset('/b?token=abc');
  const said = [];
  const options = { sitemap: 'auto', earlier: first.found };
  const again = await find([start], { ...options, isLocal: () => false, say: (text) => said.push(text) });
  expect([again.targets, again.notSeen]).toEqual([first.targets, first.notSeen]);
  expect(said.join()).toContain('0.01 s between pages');
  expect(await find([site.url('/a')], options)).toMatchObject({
    routes: ['/a', '/b?token=abc'],
    found: undefined,
  });
});

test("a folder's kept pages are opened on the port where it is served now", async () => {
  const dir = tempDir({ 'sitemap.xml': urlset('/about'), 'index.html': page(''), 'about.html': page('') });
  const { found } = await find([dir], { sitemap: 'auto' });
  expect(found.pages).toMatchObject([{ address: '/about.html' }]);
  const starts = ['about.html', 'index.html'].map((file) => ({
    url: pathToFileURL(join(dir, file)).href,
    address: `http://127.0.0.1:1/${file}`,
  }));
  expect(unpackFound({ starts, sitemap: 'auto' }, found)).toMatchObject([starts[0]]);
});

test("a sitemap is fetched with the user's headers and cookies, again when refused, and never elsewhere", async () => {
  const other = await serve({ '/': urlset('/x') });
  const site = await serve({
    '/sitemap.xml': refusing(1, 503, { 'retry-after': '0' }, urlset('/a')),
    '/away.xml': redirect(other.url()),
  });
  const cookies = [
    { name: 'sid', value: '1', domain: '127.0.0.1' },
    { name: 'foreign', value: '2', domain: '.example.com' },
  ];
  const storageState = join(tempDir({ 'state.json': JSON.stringify({ cookies }) }), 'state.json');
  const options = { headers: { 'X-Preview': 'yes' }, storageState };
  expect((await find([], { ...options, sitemap: site.url('/sitemap.xml') })).routes).toEqual(['/a']);
  expect(site.requests[1].headers).toMatchObject({ 'x-preview': 'yes', cookie: 'sid=1' });
  await expect(find([], { ...options, sitemap: site.url('/away.xml') })).rejects.toMatchObject({
    reason: `It redirects to ${other.url('')}.`,
  });
  expect(pathsAsked(other)).toEqual([]);
});

test("a file's parts are read from beside it, and a folder's sitemap chooses among its pages", async () => {
  const dir = tempDir({
    'sitemap.xml': index('part.xml'),
    'part.xml': urlset(`${LIVE}/`, `${LIVE}/about`),
    'index.html': page(''),
    'about.html': page(''),
    'unlisted.html': page(''),
  });
  const asListed = await find([], { sitemap: join(dir, 'sitemap.xml'), isLocal: () => true });
  expect(asListed.targets.map(({ url }) => url)).toEqual([`${LIVE}/`, `${LIVE}/about`]);
  expect((await find([dir], { sitemap: 'auto' })).routes).toEqual(['/index.html', '/about.html']);
});

test('a name under localhost is this machine, as it is to the browser', async () => {
  const site = await serve({ '/sitemap.xml': urlset('/a') });
  const host = `shop.localhost:${site.port}`;
  expect((await find([], { sitemap: `http://${host}/sitemap.xml` })).routes).toEqual(['/a']);
  expect(site.requests[0].headers.host).toBe(host);
});

test('10,000 pages are sampled by template', async () => {
  const many = (count, pathOf) => Array.from({ length: count }, (_, at) => pathOf(at));
  const site = await serve({
    '/sitemap.xml': urlset(
      '/',
      '/settings/team',
      '/settings/billing',
      '/settings/profile',
      ...many(9996, (at) => `/products/${at}`),
    ),
  });
  const sitemap = site.url('/sitemap.xml');
  const { routes, noteOf } = await find([], { sitemap, sample: 2 });
  expect(routes.slice(3)).toEqual(['/settings/profile', '/products/0', '/products/1']);
  expect(noteOf('sample')).toContain('9994 addresses');
});

test('what cannot be a sitemap is refused with the reason', async () => {
  const site = await serve({
    '/sitemap.xml': page('The app answers every address.'),
    '/bomb.xml.gz': Buffer.concat(
      Array(LIMITS.inputBytes / 2 ** 20 + 1).fill(gzipSync(Buffer.alloc(2 ** 20))),
    ),
    '/cut.xml': urlset('/a', '/b').slice(0, -20),
    '/cut.xml.gz': gzipSync(urlset('/a')).subarray(0, 20),
    '/deep.xml': `<urlset>${'<url>'.repeat(300)}`,
    '/empty.xml': urlset(),
  });
  const failure = (path) => expect(find([], { sitemap: site.url(path) })).rejects;
  await expect(find([site.url()], { sitemap: 'auto' })).rejects.toMatchObject({
    code: 'no-sitemap',
    reason: '/sitemap.xml: It is not a sitemap.',
  });
  await failure('/bomb.xml.gz').toThrow('over the limit of 64 MB');
  await failure('/cut.xml').toMatchObject({ reason: expect.stringContaining('cut short') });
  await failure('/cut.xml.gz').toMatchObject({ reason: 'It is a damaged gzip file.' });
  await failure('/deep.xml').toThrow('limit of 200 levels');
  await failure('/empty.xml').toMatchObject({ code: 'no-target', reason: 'The sitemap lists none.' });
});
