// Pages whose scripts, timing or servers trip other tools.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BlockedError, guarded } from '../../src/drivers/web/blocked.js';
import { auditNow, findingsAt, idsAt, slowly, stepAt } from '../support/audit.js';
import { capturePage } from '../support/browser.js';
import { page, serve, startSite } from '../support/site.js';

const NAMELESS = '<button id="nameless"></button>';
const script = (code) => `<script>${code}</script>`;
const addLater = `document.querySelector('main').insertAdjacentHTML('beforeend', '${NAMELESS}')`;

test('late content is waited for, and what never ends is noted', async () => {
  const site = await serve({
    '/data': 'ok',
    '/slow-data': slowly(1000, 'ok'),
    '/never': () => {},
    '/events': (_request, response) =>
      response.writeHead(200, { 'content-type': 'text/event-stream' }).write('data: 1\n\n'),
    '/timer': page(script(`onload = () => setTimeout(() => fetch('/data').then(() => ${addLater}), 1000)`)),
    '/fetch': page(script(`onload = () => fetch('/slow-data').then(() => ${addLater})`)),
    '/stream': page(
      NAMELESS +
        script(`new EventSource('/events'); fetch('/never'); setInterval(() => fetch('/data'), 300)`),
    ),
    '/motion': page(
      `<p id="text" style="color:#eee;transition:color 60s">Darkening words</p><div style="animation:spin 1s infinite;width:9px;height:9px"></div>
      ${script(`onload = () => { text.offsetTop; text.style.color = '#111' }`)}`,
      { head: '<style>@keyframes spin{to{rotate:1turn}}</style>' },
    ),
    '/restless': page(`<p id="n"></p>${script('setInterval(() => { n.textContent = Math.random() }, 20)')}`),
  });
  const result = await auditNow(['/timer', '/fetch', '/stream', '/motion', '/restless'].map(site.url));

  for (const path of ['/timer', '/fetch', '/stream'])
    expect(idsAt(result, path)).toEqual(['axe-button-name']);
  expect(stepAt(result, '/stream').notes).toEqual(
    expect.arrayContaining(
      ['/events', '/never'].map((path) => `A request was still open: GET ${site.url(path)}`),
    ),
  );
  expect([idsAt(result, '/motion'), stepAt(result, '/motion').notes]).toEqual([[], []]);
  expect(stepAt(result, '/restless').notes).toEqual([expect.stringContaining('never came to rest')]);
});

test('hostile, guarded and interrupting pages give the results of the plain page', async () => {
  const content = `${NAMELESS}<img src="/gone.png" alt="Gone">`;
  const site = await serve({
    '/plain': page(content),
    '/hostile': page(
      content +
        script(`JSON = null; Array.prototype.map = Array.prototype.push = Array.from = () => 0; getComputedStyle = () => ({});
          Element.prototype.getBoundingClientRect = () => 0; requestAnimationFrame = () => 0; Object.prototype.toJSON = () => 0;
          window.define = Object.assign(() => { throw 1 }, { amd: true }); window.axe = window.uxray = 1`),
    ),
    '/policy': (_request, response) =>
      response
        .writeHead(200, {
          'content-type': 'text/html',
          'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'",
        })
        .end(page(content).replace(/<style>.*<\/style>/, '')),
    '/sandbox': (_request, response) =>
      response
        .writeHead(200, { 'content-type': 'text/html', 'content-security-policy': 'sandbox' })
        .end(page(content)),
    '/named': page(
      `${content}<form><input type="hidden" name="shadowRoot"><input type="hidden" name="children"></form>`,
    ),
    '/dialogs': page(content + script(`onbeforeunload = () => 'Stay'; confirm('Sure?'); open('/plain')`)),
    '/banner':
      page(`${content}<div id="consent" style="position:fixed;inset:0;background:#fff;color:#ccc">We use cookies
      <button onclick="consent.remove()">Accept all</button></div>`),
  });
  const paths = ['/plain', '/hostile', '/policy', '/sandbox', '/named', '/dialogs', '/banner'];
  const result = await auditNow(paths.map(site.url), { dismiss: 'Accept all' });

  expect(result.findings.map(({ checkId, occurrences }) => [checkId, occurrences.length])).toEqual([
    ['axe-button-name', 7],
    ['broken-image', 7],
  ]);
  expect(result.notSeen).toEqual([]);
  expect(stepAt(result, '/dialogs').notes).toEqual(
    expect.arrayContaining([
      'Dismissed a dialog (confirm): "Sure?".',
      expect.stringContaining('Closed a pop-up window'),
    ]),
  );
  expect(stepAt(result, '/banner').notes).toEqual(['Dismissed "Accept all".']);
});

test('each page that cannot be audited is blocked with its cause, and the others finish', async () => {
  const dead = await startSite({});
  dead.close();
  const site = await serve({
    '/good': page(NAMELESS),
    '/hang': page(script('while (true);')),
    '/hang-later': page(script('onload = () => setTimeout(() => { while (true); }, 50)')),
    '/download': (_request, response) =>
      response.writeHead(200, { 'content-disposition': 'attachment' }).end('a,b'),
    '/empty-error': (_request, response) => response.writeHead(500).end(),
    '/account': page(script(`if (!localStorage.token) location.replace('/login')`)),
    '/login': page('<label>Password <input type="password"></label>'),
    '/moved': (_request, response) => response.writeHead(302, { location: '/good' }).end(),
  });
  const paths = [
    '/good',
    '/moved',
    '/account',
    '/download',
    '/empty-error',
    '/missing',
    '/hang',
    '/hang-later',
  ];
  const result = await auditNow([...paths.map(site.url), dead.url('/dead')], { timeout: 6 });

  expect(Object.fromEntries(result.run.steps.map(({ route, blocker }) => [route, blocker?.kind]))).toEqual({
    '/good': undefined,
    '/moved': undefined,
    '/hang': 'not_ready',
    '/hang-later': 'not_ready',
    '/download': 'download',
    '/empty-error': 'http_error',
    '/missing': 'http_error',
    '/account': 'auth',
    '/dead': 'navigation_failed',
  });
  expect(stepAt(result, '/account').blocker.note).toBe(
    `${site.url('/account')} sent the visitor to sign in at ${site.url('/login')}.`,
  );
  expect(stepAt(result, '/dead').blocker.next).toBe('Start the server. Or set webServer in the config.');
  expect(stepAt(result, '/moved').notes).toEqual([`Redirected to ${site.url('/good')}`]);
  expect(findingsAt(result, '/good')).toHaveLength(1);
  expect(readFileSync(join(result.runDir, 'findings.jsonl'), 'utf8')).toContain('axe-button-name');
});

test('a crashed tab is blocked as such', async () => {
  const { tab } = await capturePage(page(''));
  const error = await guarded(tab, 60, () => tab.cdp.send('Page.crash')).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(BlockedError);
  expect(error.blocker.kind).toBe('crashed');
});

test('hash routes are pages of their own, and an anchor is not', async () => {
  const site = await serve({ '/': page(script(`if (location.hash === '#/cart') ${addLater}`)) });
  const result = await auditNow(['/#/cart', '/#/help', '/', '/#top'].map(site.url));
  expect(result.run.steps.map(({ route }) => [route, idsAt(result, route).length])).toEqual([
    ['/#/cart', 1],
    ['/#/help', 0],
    ['/', 0],
  ]);
});
