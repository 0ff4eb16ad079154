import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { slowly } from '../support/audit.js';
import { tempDir } from '../support/files.js';
import { page, serve } from '../support/site.js';
import { find, linking, pathsAsked, redirect, refusing } from './support.js';

test('a crawl finds each page once, stays on its origin, and opens nothing that acts', async () => {
  const other = await serve({ '/': page('') });
  const site = await serve({
    '/': page(`<img src="/photo.png" alt=""><iframe src="/framed"></iframe>
      <a href="/about#team">Team</a> <a href="/about/?utm_source=x">About</a> <a href="/index.html">Home</a>
      <a href="/app">App</a> <a href="/old">Old</a> <a href="/moved">Moved</a> <a href="/gone">Gone</a>
      <a href="${other.url()}">Partner</a> <a href="/away">Away</a> <a href="mailto:a@example.com">Mail</a>
      <a href="/logout"><svg></svg></a> <a href="/s/1">Abmelden</a> <a href="/bye">Leave</a>
      <a href="/items/1" data-method="delete">X</a> <a href="/items/2" data-turbo-method="delete">X</a>
      <a href="/terms.pdf">Terms</a> <a href="/export" download>Data</a> <a href="/feed">Feed</a>
      <a href="/account">Account</a>`),
    '/about': page('<a href="/items/1">First item</a> <a href="/items/1">Delete</a>'),
    '/items/1': page(''),
    '/app': page(`<div id="menu"></div><script>
      const show = async () => {
        const next = { '': '#/cart', '#/cart': '#/pay' }[location.hash] ?? await (await fetch('/late')).text();
        menu.attachShadow({ mode: 'open' }).innerHTML = '<a href="' + next + '">Next</a>';
      };
      show();</script>`),
    '/late': '/fetched',
    '/fetched': page(''),
    '/old': redirect('/about'),
    '/moved': redirect('/new'),
    '/new': page(''),
    '/away': redirect(other.url()),
    '/bye': redirect('/logout'),
    '/feed': slowly(0, '{}', 'application/json'),
    '/account': redirect('/login'),
    '/login': page('<input type="password">'),
  });
  const { routes, noteOf } = await find([site.url()], { crawl: true, headers: { 'X-Preview': 'yes' } });

  expect(routes).toEqual(['/', '/about', '/app', '/new', '/items/1', '/app#/cart', '/app#/pay', '/fetched']);
  expect(other.requests).toEqual([]);
  for (const path of ['/logout', '/s/1', '/items/2', '/terms.pdf', '/export', '/photo.png', '/robots.txt'])
    expect(pathsAsked(site)).not.toContain(path);
  expect(site.requests.find(({ url }) => url === '/new').headers['x-preview']).toBe('yes');
  expect(noteOf('broken-link')).toBe('Broken link on /: /gone answered with HTTP status 404.');
  expect(noteOf('unsafe')).toMatch(/^Left out 4 addresses that may sign out or change data: \/items\/2, /);
  expect(noteOf('download')).toContain('3 addresses');
  expect(noteOf('other-origin')).toContain('/away');
  expect(noteOf('sign-in')).toContain('/account');
});

test('the pages within a limit do not depend on which answers first, and no more are opened', async () => {
  const crawlWithSlow = async (slow, concurrency) => {
    const section = (name) =>
      slowly(name === slow ? 300 : 0, linking(`/${name}/2`, `/${name}/1`), 'text/html');
    const leaves = ['/a/1', '/a/2', '/b/1', '/b/2'].map((path) => [path, page('')]);
    const site = await serve({
      '/': linking('/b', '/a'),
      '/a': section('a'),
      '/b': section('b'),
      ...Object.fromEntries(leaves),
    });
    const { routes, notSeen } = await find([site.url()], { crawl: true, maxPages: 4, concurrency });
    return {
      routes,
      notSeen,
      opened: pathsAsked(site)
        .filter((path) => path !== '/favicon.ico')
        .sort(),
    };
  };
  const first = await crawlWithSlow('a', 3);
  expect(first).toEqual({
    routes: ['/', '/a', '/b', '/a/1'],
    opened: ['/', '/a', '/a/1', '/b'],
    notSeen: [
      {
        kind: 'max-pages',
        note: expect.stringContaining('3 addresses beyond the page limit: /a/2, /b/1, /b/2.'),
      },
    ],
  });
  expect(await crawlWithSlow('b', 1)).toEqual(first);
});

test("somebody else's site is crawled as its robots.txt and its refusals say", async () => {
  const site = await serve({
    '/robots.txt': 'User-agent: *\nDisallow: /\n\nUser-agent: uxray\nDisallow: /private\nCrawl-delay: 0.05',
    '/': linking('/private/a', '/busy', '/sneak'),
    '/sneak': redirect('/private/b'),
    '/busy': refusing(2, 429, { 'retry-after': '0' }, linking('/behind')),
    '/behind': page(''),
  });
  const said = [];
  const options = { crawl: true, isLocal: () => false, say: (text) => said.push(text) };
  const { routes, noteOf } = await find([site.url()], options);
  expect(routes).toEqual(['/', '/busy', '/behind']);
  expect(pathsAsked(site).join()).not.toContain('/private');
  expect(noteOf('robots')).toContain('/private/a, /sneak');
  expect(said.join('\n')).toMatch(/0\.05 s between pages[\s\S]*HTTP status 429/);
});

test('an included section is reached through the pages above it, and an excluded page is not opened', async () => {
  const site = await serve({
    '/': linking('/blog', '/shop'),
    '/blog': linking('/blog/posts/a', '/blog/posts/draft-b', '/blog/posts/old'),
    '/blog/posts/old': redirect('/archive'),
    '/archive': page(''),
    '/blog/posts/a': page(''),
  });
  const { routes } = await find([site.url()], {
    crawl: true,
    include: ['/blog/posts/*'],
    exclude: ['draft'],
  });
  expect(routes).toEqual(['/blog/posts/a']);
  expect(pathsAsked(site).join()).not.toMatch(/shop|draft/);
});

test("each page is met with the sign-in's cookies and storage, and with nothing that another page left", async () => {
  const telling = (links) =>
    page(`${links}<a id="state">State</a><script>
      const entries = (storage) => Object.entries(storage).sort().flat().join('-');
      state.href = '/seen/' + [document.cookie.replace(/\\W+/g, '-'), entries(localStorage), entries(sessionStorage)].join('_');
      const write = () => { document.cookie = 'sid=new'; localStorage.user = sessionStorage.tab = 'new'; localStorage.cart = 1; };
      write();
      addEventListener('pagehide', write);</script>`);
  const seen = '/seen/sid-old_user-old_tab-old';
  const site = await serve({ '/': telling('<a href="/a">A</a>'), '/a': telling(''), [seen]: page('') });
  const state = {
    cookies: [{ name: 'sid', value: 'old', domain: '127.0.0.1' }],
    origins: [
      {
        origin: site.url(''),
        localStorage: [{ name: 'user', value: 'old' }],
        sessionStorage: [{ name: 'tab', value: 'old' }],
      },
    ],
  };
  const storageState = join(tempDir({ 'state.json': JSON.stringify(state) }), 'state.json');
  await find([site.url()], { crawl: true, concurrency: 1, storageState });
  expect(pathsAsked(site).filter((path) => path !== '/favicon.ico')).toEqual(['/', '/a', seen]);
});

test('a calendar comes to an end', async () => {
  const site = await serve({
    '/calendar': (request, response) => {
      const month = Number(request.url.split('=')[1]);
      response
        .writeHead(200, { 'content-type': 'text/html' })
        .end(linking(`?month=${month - 1}`, `?month=${month + 1}`));
    },
  });
  const { routes, noteOf } = await find([site.url('/calendar?month=1')], { crawl: true });
  expect(routes).toHaveLength(13);
  expect(noteOf('endless')).toContain('/calendar?month=');
});

test('from a local file, each page goes by its own file', async () => {
  const dir = tempDir({
    'index.html': linking('about', 'about.html', 'docs/', '/', 'gone.html'),
    'about.html': page(''),
    'docs/index.html': linking('../index.html', 'caf%C3%A9.html'),
    'docs/café.html': page(''),
    'unlinked.html': page(''),
  });
  const { targets, noteOf } = await find([join(dir, 'index.html')], { crawl: true });
  expect(targets.map(({ url }) => url)).toEqual(
    ['index.html', 'about.html', 'docs/index.html', 'docs/café.html'].map(
      (file) => pathToFileURL(join(dir, file)).href,
    ),
  );
  expect(noteOf('broken-link')).toContain('on /index.html: /gone.html');
});

test('a signal ends a crawl that waits for a page', async () => {
  const stop = new AbortController();
  const site = await serve({ '/': linking('/hangs'), '/hangs': () => stop.abort(new Error('Enough')) });
  await expect(find([site.url()], { crawl: true, signal: stop.signal })).rejects.toThrow('Enough');
});

test('a passing fault hides no page, a lasting one is told, and a broken link takes no place in a sample', async () => {
  const site = await serve({
    '/': linking('/hub', '/down', '/p/1', '/p/2', '/p/3'),
    '/hub': refusing(1, 502, {}, linking('/behind')),
    '/behind': page(''),
    '/down': refusing(9, 500, {}, ''),
    '/p/2': page(''),
  });
  const { routes, noteOf } = await find([site.url()], { crawl: true, sample: 1 });
  expect(routes).toEqual(['/', '/down', '/hub', '/behind', '/p/2']);
  expect(noteOf('unreached')).toMatch(/^Met 1 address whose links could not be read: \/down\./);
  expect(noteOf('sample')).toContain('1 address like others in the sample: /p/3.');
});
