import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openTargets, readUrlList } from '../../src/drivers/sites/targets.js';
import { tempDir } from '../support/files.js';

async function open(inputs, cwd = tempDir(), baseUrl = undefined) {
  const { targets, close } = await openTargets(inputs, { cwd, baseUrl });
  onTestFinished(close);
  return targets;
}
const routes = async (...args) => (await open(...args)).map(({ route }) => route);
const get = (target, reference = '') => fetch(new URL(reference, target.address));

describe('addresses', () => {
  test.each([
    ['HTTP://Shop.test', 'HTTP://Shop.test', '/'],
    ['localhost:3000/x?y=1', 'http://localhost:3000/x?y=1', '/x?y=1'],
    ['127.0.0.1/a.html', 'http://127.0.0.1/a.html', '/a.html'],
    ['[::1]:80', 'http://[::1]:80', '/'],
    ['web:8080', 'http://web:8080', '/'],
    ['shop.test/#/cart', 'https://shop.test/#/cart', '/#/cart'],
  ])('%s', async (typed, url, route) => {
    expect(await open([typed])).toEqual([{ url, address: url, route }]);
  });

  test('a password goes to the browser only', async () => {
    const address = 'http://ann:hunter2@localhost/a@b';
    expect(await open([address])).toEqual([{ url: 'http://localhost/a@b', address, route: '/a@b' }]);
  });

  test('a path is on the base URL, unless it names pages on disk', async () => {
    const cwd = tempDir({ 'a.html': '' });
    const targets = await open(
      ['/', '/tmp', '/cart?x', join(cwd, 'a.html')],
      cwd,
      'http://localhost:1/health',
    );
    expect(targets.map(({ url }) => url)).toEqual([
      'http://localhost:1/',
      'http://localhost:1/tmp',
      'http://localhost:1/cart?x',
      pathToFileURL(join(cwd, 'a.html')).href,
    ]);
  });

  test('an anchor is the same page and a hash route is not', async () => {
    const typed = ['http://localhost', 'localhost/#top', 'localhost/#/a', 'localhost/#/b', 'localhost:2'];
    expect(await routes(typed)).toEqual(['/', '/#/a', '/#/b', '/']);
  });

  test.each([
    ['missing.html', /no file or folder/],
    ['/cart', /no file or folder/],
    ['/', /top of the disk/],
    ['urls.txt', /not an HTML file/],
    ['empty', /holds no HTML/],
    ['ftp://localhost', /not a valid http/],
    ['http://', /not a valid http/],
    ['', /is empty/],
  ])('"%s" is refused alone, and blocked among others', async (typed, note) => {
    const cwd = tempDir({ 'urls.txt': '', 'empty/a.css': '' });
    await expect(open([typed], cwd)).rejects.toMatchObject({
      name: 'UserError',
      message: expect.stringMatching(note),
    });
    const [bad, good] = await open([typed, 'localhost'], cwd);
    expect(bad.blocker.note).toMatch(note);
    expect(good.blocker).toBeUndefined();
  });

  test('a list may have comments, blank lines and any encoding', async () => {
    const text = '\uFEFF# Shop\r\n\r\n  /#/cart  # basket\r\n/café\r\n';
    const dir = tempDir({ 'urls.txt': Buffer.from(text, 'utf16le') });
    expect(await readUrlList(join(dir, 'urls.txt'))).toEqual(['/#/cart', '/café']);
  });
});

describe('local pages', () => {
  test('a folder gives its pages in order, each once', async () => {
    const pages = ['b.html', 'a/z.HTM', '.git/x.html', 'a/node_modules/x.html', 'a/x.css'];
    const cwd = tempDir(Object.fromEntries(pages.map((page) => [`node_modules/site/${page}`, ''])));
    const again = pathToFileURL(join(cwd, 'node_modules/site/b.html')).href;
    expect(await routes(['node_modules/site', again, 'node_modules/site/b.html#/tab'], cwd)).toEqual([
      '/a/z.HTM',
      '/b.html',
      '/b.html#/tab',
    ]);
  });

  test('pages of one name in two sites have two routes', async () => {
    const cwd = tempDir({ 'old/index.html': '', 'new/index.html': '' });
    expect(await routes(['old', 'new'], cwd)).toEqual(['/old/index.html', '/new/index.html']);
  });

  test('odd names are served, and dotfiles and the outside are not', async () => {
    const name = '100% café #1?.html';
    const cwd = tempDir({
      [`site/${name}`]: 'hello',
      'site/.env': 'x',
      'site/docs/index.html': 'docs',
      secret: 'x',
    });
    const [target] = await open([`site/${name}`], cwd);
    expect(target.url).toBe(pathToFileURL(join(cwd, 'site', name)).href);
    expect(await (await get(target)).text()).toBe('hello');
    expect((await get(target, 'docs')).url).toMatch(/\/docs\/$/);
    const statuses = await Promise.all(
      ['.env', '%2Eenv', '..%2Fsecret', '%'].map((path) => get(target, path)),
    );
    expect(statuses.map(({ status }) => status)).toEqual([404, 404, 404, 400]);
  });

  test("a page's own charset stands, and UTF-8 is the default", async () => {
    const targets = await open(['.'], tempDir({ 'a.html': '<meta charset="shift_jis">', 'b.html': 'é' }));
    const answers = await Promise.all(targets.map((target) => get(target)));
    expect(answers.map(({ headers }) => headers.get('content-type'))).toEqual([
      'text/html',
      'text/html; charset=utf-8',
    ]);
  });

  test.each([
    ['nothing above', '<img src="gone.png"><img src="/gone.png"><a href="/">', '/page.html'],
    ['../', '<link href="../app.css?v=2">', '/.out/page.html'],
    ['/abs', '<img src=/img/a%20b.png>', '/docs/.out/page.html'],
    ['../ in a stylesheet', "<link href='own.css'>", '/docs/.out/page.html'],
  ])('the web root follows references: %s', async (_, html, route) => {
    const cwd = tempDir({
      'site/docs/.out/page.html': html,
      'site/docs/.out/own.css': 'a{background:url("../../img/a b.png")}',
      'site/docs/app.css': '',
      'site/img/a b.png': '',
    });
    const [target] = await open(['site/docs/.out/page.html'], cwd);
    expect(target.route).toBe(route);
    expect(await (await get(target)).text()).toBe(html);
  });
});
