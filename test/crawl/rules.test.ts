import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { PAGE_LEVEL_RULES } from '../../src/checks/stories.js';
import { resolveSettings } from '../../src/config/resolve.js';
import { createPace, refusalOf } from '../../src/drivers/sites/pace.js';
import { keyOf } from '../../src/workflows/discover/addresses.js';
import { readPatterns } from '../../src/workflows/discover/patterns.js';
import { readSources } from '../../src/workflows/discover/sources.js';
import { createTemplates } from '../../src/workflows/discover/templates.js';
import { createTrapGuard } from '../../src/workflows/discover/traps.js';
import { isUnsafeAddress, isUnsafeLabel } from '../../src/workflows/discover/unsafe.js';
import { allRules } from '../../src/workflows/run/known-rules.js';
import { differingSettings, withoutSecrets } from '../../src/workflows/run/start.js';
import { testSettings } from '../support/browser.js';
import { tempDir } from '../support/files.js';

const at = (route) => `http://site.test${route}`;
const list = (text) => text.split(/\s+/);

test('the addresses of one page have one key', () => {
  const keysOf = (text) => new Set(list(text).map((route) => keyOf(at(route)))).size;
  expect(keysOf('/a /a/ /a/index.html /a#top /a?utm_source=x&gclid=1 /a#/ /%61 /a;jsessionid=1')).toBe(1);
  expect(keysOf('/a?x=1&y=2 /a?y=2&x=1&fbclid=3')).toBe(1);
  expect(keysOf('/a /A /a?x=1 /a?x=2 /a#/b /a#/c')).toBe(6);
});

test('addresses and labels that act are told from those that only mention it', () => {
  const acting = `/logout /users/sign_out /auth/logOff.php /#/logout /wp-login.php?action=logout /?logout=1 /abmelden
    /d%C3%A9connexion /items/3/delete /deleteItem?id=3 /account-delete /cart/remove/2 /cart/add?id=1 /?add-to-cart=3
    /orders/7/cancel /unsubscribe?u=1`;
  const reading = `/login /blog/how-to-delete-your-account /search?q=delete /login?next=/logout /deleted /catalog/outdoor
    /blog/2030/archives /checkout/cancel /ciudad-del-este /cart`;
  expect(list(acting).filter((route) => !isUnsafeAddress(at(route)))).toEqual([]);
  expect(list(reading).filter((route) => isUnsafeAddress(at(route)))).toEqual([]);
  const labels = [
    'Log out',
    'Sign out (Ann)',
    'Se déconnecter',
    'ログアウト',
    'Выйти',
    'Delete',
    'Konto löschen',
    'Remove item',
  ];
  expect(labels.filter((label) => !isUnsafeLabel(label))).toEqual([]);
  const titles = [
    'Sign in',
    'Cancel',
    'How to delete a branch',
    'Delete old logs with a nightly job',
    'Remove filters',
  ];
  expect(titles.filter(isUnsafeLabel)).toEqual([]);
});

test.each([
  ['/blog', '/blog /blog/ /blog/a/b /blog?p=2 /blog.html /#/blog/a', '/blogroll /en/blog'],
  ['/blog/**', '/blog /blog/a/b', '/blogroll'],
  ['/blog/*', '/blog/a /blog/a/b', '/blog'],
  ['/*/edit', '/a/edit', '/a/b/edit /edit'],
  ['**/edit', '/edit /a/b/edit', '/a/credit /editor'],
  ['/a/**/z', '/a/z /a/b/c/z', '/a/bz'],
  ['/', '/ /index.html', '/a'],
  ['?sort=', '/a?sort=up', '/sort'],
  ['*.php', '/a/b.php', '/a/bphp'],
  ['https://shop.example/café', '/caf%C3%A9/menu', '/cafe'],
  ['^/p/\\d+$', '/p/12', '/p/12/reviews'],
])('the pattern %s', (pattern, matching, others) => {
  const { excludes } = readPatterns({ include: [], exclude: [pattern] });
  expect(list(`${matching} ${others}`).filter(excludes)).toEqual(list(matching));
});

test('templates are told by identifiers, titles and the size of a section', () => {
  const templates = createTemplates();
  const names = list('ann bo cy di ed flo gus hal');
  for (const name of names)
    for (const section of ['/people', '/en', '']) templates.learn(`${section}/${name}`);
  const routes = `/people/ann/posts /en/ann /ann /p/12 /p/shoe-7.html /blog/why-we-moved /?page=about&id=3 /#/orders/9
    /iframe.html?id=button--big&viewMode=story`;
  expect(list(routes).map(templates.of)).toEqual(
    list('/people/*/posts /en/ann /ann /p/* /p/shoe-* /blog/* /?id=*&page=about /orders/* button--*'),
  );
});

test.each([
  ['dates', (n) => `/events/${2030 + n}/01`, 12],
  ['filters', (n) => `/shoes?size=${n}&colour=red`, 50],
  ['pages of a list', (n) => `/news?page=${n}`, 50],
  ['a loop', (n) => '/docs'.repeat(n + 1), 2],
  ['products', (n) => `/product?id=${2000 + n}`, 200],
  ['dated posts', (n) => `/2030/01/02/post-${n}`, 200],
])('of 200 %s', (_name, routeOf, kept) => {
  const isTrap = createTrapGuard();
  expect(Array.from({ length: 200 }, (_, n) => routeOf(n)).filter((route) => !isTrap(route))).toHaveLength(
    kept,
  );
});

test('Retry-After is read as seconds or as a date, and a bare 503 is a fault', () => {
  const date = 'Tue, 01 Jan 2030 00:00:00 GMT';
  expect(refusalOf(429, { 'retry-after': '3' }).waitMs).toBe(3000);
  expect(refusalOf(503, { date, 'retry-after': date.replace(':00 ', ':07 ') }).waitMs).toBe(7000);
  expect(refusalOf(429, {})).toEqual({ status: 429 });
  expect(refusalOf(503, {})).toBeUndefined();
});

test('requests keep their distance, wait as long as they are asked to, and give up on hours', async () => {
  const pace = createPace();
  const times = [];
  const answers = [{}, { refusal: { status: 429, waitMs: 400 } }, {}];
  pace.setDelay(at(''), 60);
  const request = async () => answers[times.push(Date.now()) - 1];
  await pace.run(at('/a'), request);
  expect(await pace.run(at('/b'), request)).toEqual({});
  expect(times[2] - times[1]).toBeGreaterThanOrEqual(400);
  expect(times[2] - times[0]).toBeGreaterThanOrEqual(450);
  const closed = vi.fn(async () => ({ refusal: { status: 429, waitMs: 3_600_000 } }));
  await pace.run(at('/c'), closed);
  expect(closed).toHaveBeenCalledOnce();
});

test('--sitemap takes an address, a file, or the site that it swallowed', async () => {
  const cwd = tempDir({ 'map.xml': '', 'dist/index.html': '' });
  const read = async (sitemap, inputs = []) =>
    readSources(inputs, (await resolveSettings({ cwd, env: {}, sitemap })).settings, cwd);
  expect(await read(true, ['dist'])).toMatchObject({ pages: ['dist'], sitemap: 'auto' });
  expect(await read('localhost:3000')).toMatchObject({ pages: ['localhost:3000'], sitemap: 'auto' });
  expect(await read('dist')).toMatchObject({ pages: [join(cwd, 'dist')], sitemap: 'auto' });
  expect(await read('shop.example/map.xml')).toMatchObject({
    pages: [],
    sitemap: 'https://shop.example/map.xml',
  });
  expect(await read('map.xml')).toMatchObject({ sitemap: join(cwd, 'map.xml') });
  await expect(read('lost.xml')).rejects.toThrow('There is no sitemap file');
});

test("a run keeps no secret of a sitemap's address, and shards may read it from different hosts", () => {
  const stored = (sitemap, more) => withoutSecrets(testSettings({ sitemap, ...more }));
  expect(stored('https://ann:pw@a.test/map.xml?token=abc').sitemap).toBe(
    'https://a.test/map.xml?token=redacted',
  );
  expect(differingSettings(stored(at('/map.xml')), stored('http://b.test/map.xml', { sample: 2 }))).toEqual([
    'sample',
  ]);
});

test('each rule that is off for stories exists', async () => {
  expect((await allRules()).map(({ id }) => id)).toEqual(expect.arrayContaining(PAGE_LEVEL_RULES));
});
