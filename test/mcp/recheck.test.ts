import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { recheckDocument, renderRecheck } from '../../src/report/recheck.js';
import { audit } from '../../src/workflows/audit.js';
import { recheck } from '../../src/workflows/recheck.js';
import { browsers } from '../support/browser.js';
import { tempDir } from '../support/files.js';
import { page, serve } from '../support/site.js';
import { cutButton } from './support.js';

const auditIn = (cwd, targets, options = {}) =>
  audit(targets, { cwd, browsers, probes: false, viewports: ['600x500'], ...options });
const about = ({ findings }, words) =>
  findings.find(({ title, checkId }) => title.includes(words) || checkId === words).fingerprint;
const outcomes = ({ rechecked }) => rechecked.map(({ status, reason }) => reason ?? status);

test('tells fixed from still there, unproved and new, and opens no other page', async () => {
  const faint = (id, style) => `<p id="${id}" style="color:#bbb;${style}">Faint ${id}</p>`;
  const picture = 'background:url(data:image/gif;base64,R0lGODlhAQABAIAAAP///wAAACwAAAAAAQABAAACAkQBADs=)';
  const shared = cutButton('shared', 'On both of the pages');
  const routes = {
    '/': page(
      cutButton('mended', 'Save all changes') +
        cutButton('wider', 'Discard this draft') +
        cutButton('renamed', 'Invite a colleague') +
        cutButton('ignored', 'Export the report') +
        shared +
        faint('darkened', '') +
        faint('backed', ''),
    ),
    '/down': page(shared),
    '/emptied': page(cutButton('lost', 'Lost with the page')),
    '/other': page(cutButton('other', 'Nobody asks about me')),
  };
  const site = await serve(routes);
  const cwd = tempDir();
  const before = await auditIn(cwd, Object.keys(routes).map(site.url));
  const wanted = ['Save all', 'Discard', 'Invite', 'Export', 'On both', 'darkened', 'backed', 'Lost'].map(
    (words) => about(before, words),
  );

  routes['/'] = page(
    cutButton('mended', 'Save all changes', 'auto') +
      cutButton('wider', 'Discard this draft', '80px') +
      cutButton('renamed', 'Invite a teammate') +
      cutButton('ignored', 'Export the report') +
      faint('darkened', 'color:#000') +
      faint('backed', picture) +
      cutButton('fresh', 'Broken by the fix'),
  );
  routes['/down'] = (_request, response) => response.writeHead(500).end('Down');
  routes['/emptied'] = '<!doctype html><html lang="en"><title>Test</title><div id="root"></div>';
  writeFileSync(
    join(cwd, 'uxray.config.json'),
    JSON.stringify({ ignore: [{ fingerprint: wanted[3], reason: 'Later' }] }),
  );
  site.requests.length = 0;
  const result = await recheck([...wanted, 'f'.repeat(16)], { cwd, browsers, failOn: 'high' });

  expect(outcomes(result)).toEqual([
    'fixed',
    'still-there',
    'still-there',
    expect.stringContaining('an ignore rule leaves it out: Later'),
    expect.stringMatching(/^\/down at 600x500: .*500/),
    'fixed',
    'still-there',
    expect.stringContaining('blank-page'),
    expect.stringContaining('No stored run'),
  ]);
  const [, wider, renamed] = result.rechecked;
  expect(wider.before.measured.hiddenPx - wider.now.measured.hiddenPx).toBe(20);
  expect(renamed.now.title).toContain('teammate');
  expect(result.rechecked[6].now.checkId).toBe('text-contrast');
  const caused = { findings: result.caused.map(({ finding }) => finding) };
  expect(caused.findings.filter(({ checkId }) => checkId === 'truncated-label')).toHaveLength(1);
  expect(site.requests.map(({ url }) => url)).not.toContain('/other');
  expect(recheckDocument(result)).toMatchObject({
    counts: { fixed: 2, still_there: 3, not_confirmed: 4 },
    gate: { tripped: true },
  });
  expect(renderRecheck(result, { colour: false, columns: 200, cwd })).toMatch(
    /STILL THERE +\w{16} .*\n +was .*\n +now /,
  );

  // What a recheck found can be rechecked. Only a doubt about the element itself leaves it open.
  routes['/'] = page(
    cutButton('fresh', 'Broken by the fix', 'auto') +
      faint('darkened', 'color:#000') +
      faint('backed', picture),
  );
  const checks = { 'text-contrast': 'off', 'blank-page': 'off' };
  const next = [about(caused, 'Broken by'), wanted[5], wanted[6], about(caused, 'blank-page')];
  const again = await recheck(next, { cwd, browsers, checks });
  expect(outcomes(again)).toEqual([
    'fixed',
    'fixed',
    expect.stringContaining('axe-color-contrast could not decide'),
    'blank-page is switched off in the config.',
  ]);
  expect(again.audits).toEqual([before.runDir]);
});

test('a local page keeps its route and the audit’s conditions, at the one viewport that showed the fault', async () => {
  const style = '<style>@media (prefers-color-scheme:dark){#wide{width:500px}}</style>';
  const cwd = tempDir({
    'site/index.html': page(''),
    'site/shop/cart.html': page('<p id="wide" style="background:#eee">Wide</p>', { head: style }),
  });
  const options = {
    viewports: ['600x500', '375x500'],
    colorScheme: 'dark',
    out: 'results',
    headers: { 'X-Team': 'a' },
  };
  const fingerprint = about(await auditIn(cwd, 'site', options), 'sideways-scroll');
  await expect(recheck(fingerprint, { cwd })).rejects.toMatchObject({ code: 'unknown-fingerprint' });
  await expect(recheck('sideways-scroll', { cwd })).rejects.toMatchObject({ code: 'invalid-fingerprint' });

  const result = await recheck(fingerprint, { cwd, browsers, run: 'results', headers: options.headers });
  expect(result).toMatchObject({ rechecked: [{ status: 'still-there' }], caused: [] });
  expect(result.revisited).toEqual(['/shop/cart.html at 375x500']);

  writeFileSync(join(cwd, 'site/shop/cart.html'), page('<p>Narrow</p>'));
  const without = await recheck(fingerprint, { cwd, browsers, run: 'results' });
  expect(outcomes(without)).toEqual([expect.stringMatching(/header x-team/i)]);
});

test('a fault that only the sweep saw is swept for again', async () => {
  const html = (from) =>
    page('<p id="wide" style="background:#eee">Wide</p>', {
      head: `<style>@media (min-width:${from}px) and (max-width:${from + 50}px){#wide{width:1200px}}</style>`,
    });
  const routes = { '/': html(700) };
  const site = await serve(routes);
  const cwd = tempDir();
  const fingerprint = about(await auditIn(cwd, site.url(), { sweep: true }), 'sideways-scroll');
  // A server that asks for a pause is asked again, as in an audit.
  routes['/'] = (_request, response) => {
    routes['/'] = html(900);
    response.writeHead(429, { 'retry-after': '0' }).end('Slow down');
  };
  const { rechecked } = await recheck(fingerprint, { cwd, browsers });
  expect(rechecked).toMatchObject([{ status: 'still-there', now: { widths: [900, 950] } }]);
});

test('a journey is walked again as its persona, and one that stops early proves nothing', async () => {
  const html = (width) =>
    page(`<button style="height:44px" onclick="more.hidden=false">Show more</button>
      <div id="more" hidden>${cutButton('late', 'Delete my account', width)}</div>`);
  const routes = { '/': html('60px') };
  const site = await serve(routes);
  const cwd = tempDir({ 'more.yaml': 'steps:\n  - click: Show more\n' });
  const options = {
    journeys: 'more.yaml',
    baseUrl: site.url(),
    personas: 'accessibility-user',
    viewports: ['1000x800'],
  };
  const fingerprint = about(await auditIn(cwd, [], options), 'Delete my');

  routes['/'] = html('auto');
  const mended = await recheck(fingerprint, { cwd, browsers });
  expect(mended).toMatchObject({ rechecked: [{ status: 'fixed' }], caused: [] });
  expect(mended.revisited).toEqual(['more as accessibility-user at 1000x800']);

  routes['/'] = (_request, response) => response.writeHead(500).end('Down');
  expect((await recheck(fingerprint, { cwd, browsers })).rechecked[0].status).toBe('not-confirmed');
});

test('a recheck at the wide viewport does not call new what the audit saw from the narrow one', async () => {
  const wide = '<p style="width:360px;text-align:right">Too wide for 320 px only</p>';
  const site = await serve({
    '/': page(`${wide}<style>@media (min-width:500px){#faint{color:#bbb}}</style><p id="faint">Faint</p>`),
  });
  const cwd = tempDir();
  const before = await auditIn(cwd, site.url(), { probes: true, viewports: ['600x500', '375x500'] });
  expect(before.findings.flatMap(({ wcag = [] }) => wcag)).toContain('1.4.10');
  const result = await recheck(about(before, 'axe-color-contrast'), { cwd, browsers, probes: true });
  expect([outcomes(result), result.revisited, result.caused]).toEqual([
    ['still-there'],
    ['/ at 600x500'],
    [],
  ]);
});
