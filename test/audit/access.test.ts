// The options that get an audit into an app, and the secrets that must not come out of it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createSecrets, redactPatterns } from '../../src/drivers/web/secrets.js';
import { auditNow, idsAt, stepAt } from '../support/audit.js';
import { filesUnder, tempDir } from '../support/files.js';
import { page, serve } from '../support/site.js';

const ariaAt = (result, path) => readFileSync(join(result.runDir, stepAt(result, path).files.aria), 'utf8');

test('a saved sign-in and headers get in, and no secret reaches a file or another origin', async () => {
  const SECRETS = {
    cookie: 'c00kie-value-91',
    local: 'l0cal-token-92',
    session: 'se55ion-token-93',
    header: 'he4der-value-94',
    typed: 'Tr0ub4dor &3"x',
    hidden: 'h1dden-csrf-96',
    query: 'qu3ry-token-97',
  };
  const other = await serve({ '/pixel': '', '/hop': '' });
  const site = await serve({
    '/away': (_request, response) => response.writeHead(302, { location: other.url('/hop') }).end(),
    '/echo': (request, response) => response.end(request.headers['x-preview']),
    '/': page(`<table><tr><td><input type="password" id="pw"><input type="hidden" name="csrf" value="${SECRETS.hidden}"></table><p id="out"></p>
      <script>
        if (!localStorage.token || !sessionStorage.token || !document.cookie) location.replace('/login');
        pw.setAttribute('value', ${JSON.stringify(SECRETS.typed)});
        console.error('Debug', document.cookie, localStorage.token, sessionStorage.token, pw.value, location.href);
        for (const url of ['/away', '${other.url('/pixel')}']) fetch(url, { mode: 'no-cors' });
        fetch('/gone?p=' + encodeURIComponent(pw.value));
        fetch('/echo').then((reply) => reply.text()).then((text) => { out.textContent = 'Header ' + text });
      </script>`),
  });
  const state = {
    cookies: [
      {
        name: 'sid',
        value: SECRETS.cookie,
        domain: '127.0.0.1',
        path: '/',
        expires: -1,
        httpOnly: false,
        secure: false,
        sameSite: 'Lax',
      },
    ],
    origins: [
      {
        origin: site.url(''),
        localStorage: [{ name: 'token', value: SECRETS.local }],
        sessionStorage: [{ name: 'token', value: SECRETS.session }],
      },
    ],
  };
  const storageState = join(tempDir({ 'state.json': JSON.stringify(state) }), 'state.json');
  const result = await auditNow(site.url(`/?access_token=${SECRETS.query}`), {
    storageState,
    headers: { 'X-Preview': SECRETS.header },
  });

  expect(result.run.steps[0].outcome).toBe('seen');
  expect(result.findings.map(({ checkId }) => checkId).sort()).toEqual([
    'axe-label',
    'error-generic',
    'error-http-4xx',
  ]);
  expect(site.requests.find(({ url }) => url === '/echo').headers['x-preview']).toBe(SECRETS.header);
  expect(other.requests.map(({ url, headers }) => [url, headers['x-preview']]).sort()).toEqual([
    ['/hop', undefined],
    ['/pixel', undefined],
  ]);
  const everything = [
    JSON.stringify(result),
    ...filesUnder(result.runDir).map((file) => file + readFileSync(file, 'latin1')),
  ].join();
  expect(Object.values(SECRETS).filter((secret) => everything.includes(secret.slice(0, 9)))).toEqual([]);
});

test('colour scheme, locale, mocks and wait-for shape what is captured', async () => {
  const site = await serve({
    '/': page(`<p id="out"></p><script>
      setTimeout(async () => {
        const { name } = await (await fetch('/api/user?fresh=1')).json();
        out.textContent = [name, navigator.language, matchMedia('(prefers-color-scheme: dark)').matches].join(' ');
        out.className = 'ready';
      }, 2500);
    </script>`),
    '/never-ready': page(''),
  });
  const options = {
    colorScheme: 'dark',
    locale: 'de-DE',
    waitFor: '.ready',
    timeout: 8,
    mocks: [{ url: '/api/user', json: { name: 'Mocked' } }],
  };
  const result = await auditNow(['/', '/never-ready'].map(site.url), options);

  expect(ariaAt(result, '/')).toContain('Mocked de-DE true');
  expect(idsAt(result, '/')).toEqual([]);
  expect(stepAt(result, '/never-ready').blocker).toMatchObject({
    kind: 'not_ready',
    note: expect.stringContaining('".ready" did not appear'),
  });
});

test('a password that is an ordinary word leaves the logs but not the page’s own text', () => {
  const secrets = createSecrets();
  secrets.add('password');
  secrets.consider('theme', 'dark-mode');
  secrets.consider('user', '{"name":"Fern","refreshToken":"abcdef-xyz"}');
  expect(secrets.redactPage('Forgot password? dark-mode Fern abcdef-xyz')).toBe(
    'Forgot password? dark-mode Fern [redacted]',
  );
  expect(secrets.redactLog('typed password')).toBe('typed [redacted]');
});

test.each([
  ['<a data-t="0123456789abcdef0123...">', '<a data-t="[redacted]...">'],
  ['{t: 0123456789a…tuvwxyz-end, n: 1}', '{t: [redacted]…[redacted], n: 1}'],
  [
    '{"user":"ann","password":"a\\"b","accessToken":"c"}',
    '{"user":"ann","password":"[redacted]","accessToken":"[redacted]"}',
  ],
  ['{apiKey: k 1, user: ann, password: pw}', '{apiKey: [redacted], user: ann, password: [redacted]}'],
  ['Loading… 01234… Sorry, token: expired', 'Loading… 01234… Sorry, token: expired'],
])('%s is logged as %s', (text, logged) => {
  const secrets = createSecrets();
  secrets.add('0123456789abcdef0123456789-rstuvwxyz-end');
  expect(secrets.redactLog(text)).toBe(logged);
});

test.each([
  ['/map?key=Ab3dEf6hIj9kLm2nOp5qRs&code=SUMMER24', '/map?key=redacted&code=SUMMER24'],
  ['https://ann:pw@shop.test/a?page=2&api_key=k1#top', 'https://shop.test/a?page=2&api_key=redacted#top'],
  ['Authorization: Bearer abc123def456ghi', 'Authorization: Bearer [redacted]'],
  ['The Bearer responsibilities of /?author=ann', 'The Bearer responsibilities of /?author=ann'],
])('%s is stored as %s', (text, stored) => expect(redactPatterns(text)).toBe(stored));
