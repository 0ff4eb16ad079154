import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { evaluate } from '../../src/workflows/evaluate.js';
import { report } from '../../src/workflows/report.js';
import { auditNow, idsAt, stepAt } from '../support/audit.js';
import { uxray } from '../support/cli.js';
import { readJson, tempDir } from '../support/files.js';
import { page, serve } from '../support/site.js';
import { linking, pathsAsked, redirect, refusing, urlset } from './support.js';

test('an audit waits when it is refused, and says what it left out and where a bad page is linked', async () => {
  const site = await serve({
    '/sitemap.xml': urlset('/busy', '/a', '/b'),
    '/index.xml': `<sitemapindex>${['/sitemap.xml', '/lost.xml'].map((path) => `<sitemap><loc>${path}</loc></sitemap>`).join('')}</sitemapindex>`,
    '/busy': refusing(1, 429, { 'retry-after': '0' }, page('')),
    '/': linking('/down', '/gone'),
    '/down': (_request, response) => response.writeHead(500).end('Sorry'),
  });
  const cwd = tempDir();
  const run = (...args) =>
    uxray(['audit', ...args, '--viewport', '800x600', '--out', 'run'], { cwd, env: { UXRAY_PROBES: 'off' } });

  const listed = await run('--sitemap', site.url('/sitemap.xml'), '--max-pages', '1', '--json');
  expect(listed.status).toBe(0);
  expect(JSON.parse(listed.stdout).not_seen[0]).toEqual({
    kind: 'max-pages',
    note: 'Left out 2 addresses beyond the page limit: /a, /b. Raise --max-pages to audit more.',
    steps: [],
  });
  expect(readJson(join(cwd, 'run/run.json')).steps).toMatchObject([{ route: '/busy', outcome: 'seen' }]);

  const partial = await run('--sitemap', site.url('/index.xml'), '--max-pages', '1');
  expect([partial.status, partial.stdout]).toEqual([
    1,
    expect.stringContaining('for the pages that were seen'),
  ]);
  expect(readFileSync(join(cwd, 'run/report.html'), 'utf8')).toContain('<h1>Some pages were not seen</h1>');
  const textOf = async (format) => (await report(join(cwd, 'run'), { format })).text;
  expect(await textOf('junit')).toMatch(/<error message="[^"]*lost\.xml/);
  expect(await textOf('markdown')).toMatch(/Could not be audited[^#]*lost\.xml/);

  const crawled = await run(site.url(), '--crawl');
  const text = crawled.stdout.replace(/\s+/g, ' ');
  expect(crawled.status).toBe(1);
  expect(text).toContain('HTTP status 500. It is linked from /.');
  expect(text).toContain('- Broken link on /: /gone answered with HTTP status 404. -');
});

test('a listed page cannot lead the audit to a sign-out or an excluded page', async () => {
  const site = await serve({
    '/sitemap.xml': urlset('/out', '/go', '/idle'),
    '/out': redirect('/logout'),
    '/go': redirect('/admin/users'),
    '/idle': page(`<script>onload = () => setTimeout(() => location.assign('/logout'), 50)</script>`),
  });
  const result = await auditNow([], { sitemap: site.url('/sitemap.xml'), exclude: '/admin', probes: false });
  expect(pathsAsked(site).join()).not.toMatch(/logout|admin/);
  expect(stepAt(result, '/out').blocker.note).toContain('/logout, which may sign out');
  expect(stepAt(result, '/go').blocker.note).toContain('/admin/users, which is excluded');
  expect(stepAt(result, '/idle')).toMatchObject({
    outcome: 'seen',
    notes: [expect.stringContaining('/logout')],
  });
});

test('a shard with nothing to do is not blocked', async () => {
  const site = await serve({ '/': page('') });
  expect((await auditNow(site.url(), { shard: '2/2' })).verdict).toBe('PROCEED');
});

/** Speaks as Storybook's preview does. Its story plays for longer than a page is waited for. */
const PREVIEW = `<!doctype html><body><div id="storybook-root"></div><h1 id="error-message" hidden></h1><script>
  const events = {};
  window.__STORYBOOK_ADDONS_CHANNEL__ = { last: (name) => events[name] };
  const id = new URLSearchParams(location.search).get('id');
  if (id === 'button--throws') events.storyThrewException = [{ message: 'No theme given' }];
  else setTimeout(() => {
    document.getElementById('storybook-root').innerHTML = '<p>Played</p><button style="width:40px;height:40px"></button>';
    events.storyRendered = [id];
  }, 2500);
</script>`;
const storyAt = (id) => `/iframe.html?id=${id}&viewMode=story`;

test('each story is audited once it has played, as a component and not as a page', async () => {
  const entries = {
    'button--docs': { type: 'docs' },
    'button--plays': { type: 'story' },
    'button--throws': { type: 'story' },
  };
  const storybook = tempDir({
    'iframe.html': PREVIEW,
    'index.html': '',
    'index.json': JSON.stringify({ v: 5, entries }),
  });
  const result = await auditNow([], { storybook, probes: false });
  expect(result.run.steps.map(({ route }) => route)).toEqual(
    ['button--plays', 'button--throws'].map(storyAt),
  );
  expect(idsAt(result, storyAt('button--plays'))).toEqual(['axe-button-name']);
  expect(stepAt(result, storyAt('button--throws')).blocker.note).toBe('The story failed: No theme given');
  expect((await evaluate(result.runDir, { cwd: tempDir() })).findings).toHaveLength(1);
});

test('an older Storybook is read from any of its addresses, and a folder that is none is refused', async () => {
  const stories = { 'intro--page': { parameters: { docsOnly: true } }, 'button--throws': {} };
  const site = await serve({
    '/ui/stories.json': JSON.stringify({ v: 3, stories }),
    '/ui/iframe.html': PREVIEW,
  });
  const { run } = await auditNow(site.url('/ui/?path=/story/intro--page'), { storybook: true });
  expect(run.steps.map(({ url }) => url)).toEqual([site.url(`/ui${storyAt('button--throws')}`)]);
  await expect(auditNow([], { storybook: tempDir({ 'index.html': '' }) })).rejects.toMatchObject({
    code: 'no-storybook',
    reason: 'It has no iframe.html.',
  });
});
