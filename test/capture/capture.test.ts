import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { capture } from '../../src/workflows/capture.js';
import { uxray } from '../support/cli.js';
import { filesUnder, readJson, tempDir } from '../support/files.js';
import { page, serve, startSite } from '../support/site.js';

const redirect = (location) => (_request, response) => response.writeHead(302, { location }).end();
const namesIn = (dir) =>
  filesUnder(dir)
    .map((path) => relative(dir, path))
    .sort();
const blockersOf = (summary) => summary.blockers.map(({ kind, note }) => `${kind}: ${note}`).join('\n');

async function pixelAt(path, left, top) {
  return [...(await sharp(path).extract({ left, top, width: 1, height: 1 }).removeAlpha().raw().toBuffer())];
}

test('a loop of passes: evidence, the tripwire, and a folder shared with a reviewer', async () => {
  const shop = (colour) =>
    page(
      `<div id="basket" style="position:absolute;top:9000px;left:20px;width:300px;height:60px;padding:10px;background:${colour}">
       <span class="sum">9 €</span> <button>Pay</button></div><span class="aside">elsewhere</span>
       <div id="banner" style="height:2000px;background:${colour}"></div>
       <script>getComputedStyle = () => ({}); fetch('/poll')</script>`,
      { head: '<style>@media (prefers-reduced-motion: reduce) { button { border-radius: 7px } }</style>' },
    );
  const routes = { '/cart': redirect('/cart/?q=1'), '/cart/': shop('#00f'), '/poll': () => {} };
  const site = await serve(routes);
  const url = site.url('/cart?q=1');
  const config = { webServer: { command: 'mkdir started', url: site.url('/never') }, viewports: ['375x667'] };
  const cwd = tempDir({ 'uxray.config.json': JSON.stringify(config) });
  const task = join(cwd, 'specifications/cart/ui-verification');
  const first = join(task, 'iteration-1');

  const cli = await uxray(
    ['capture', url, '--target', '#basket', '--width', '400', '--session', 's', '--tripwire'],
    { cwd },
  );
  expect([cli.status, cli.stderr]).toEqual([0, '']);
  expect(JSON.parse(cli.stdout)).toEqual({
    status: 'captured',
    url,
    final_url: site.url('/cart/?q=1'),
    artifact_dir: first,
    reference: { path: join(task, 'figma-expected.png'), status: 'missing' },
    files: ['actual.png', 'computed-styles.json', 'a11y-snapshot.yml'].map((name) => join(first, name)),
    session: 's',
    exit_codes: { open: 0, goto: 0, capture: 0, cleanup: 0, tripwire: null },
    blockers: [],
    login_env_vars: [],
    tripwire_collected: false,
    notes: [expect.stringMatching(/tripwire was skipped/), expect.stringMatching(/never went idle.*\/poll/)],
  });
  expect(readdirSync(cwd).sort()).toEqual(['specifications', 'uxray.config.json']);
  expect(readFileSync(join(first, 'a11y-snapshot.yml'), 'utf8')).toMatch(/- button "Pay" \[ref=\w+\]/);
  expect(await sharp(join(first, 'actual.png')).metadata()).toMatchObject({ width: 400, height: 9080 });
  expect(await pixelAt(join(first, 'actual.png'), 20, 9000)).toEqual([0, 0, 255]);
  expect(await pixelAt(join(first, 'actual.png'), 20, 8999)).toEqual([255, 255, 255]);
  const { elements, ...about } = readJson(join(first, 'computed-styles.json'));
  expect(about).toEqual({ url, viewport: { width: 400, height: 1080 } });
  expect(elements.map(({ selector }) => selector)).toEqual(
    ['body', 'main', 'h1', '#basket', 'span', 'button', '#banner'].map((name) =>
      expect.stringContaining(name),
    ),
  );
  expect(elements[3]).toMatchObject({
    box: { x: 20, y: 9000, width: 320, height: 80 },
    styles: { width: '300px', padding: '10px', 'background-color': 'rgb(0, 0, 255)' },
  });
  expect(elements[5].styles['border-radius']).toBe('7px');

  routes['/cart/'] = shop('#fc0').replace("fetch('/poll')", '');
  writeFileSync(join(cwd, 'design.png'), readFileSync(join(first, 'actual.png')));
  const different = await uxray(
    ['capture', url, '--viewport', '400x1080', '--reference', 'design.png', '--tripwire'],
    { cwd },
  );
  const second = join(task, 'iteration-2');
  expect(different.status).toBe(0);
  expect(JSON.parse(different.stdout)).toMatchObject({
    artifact_dir: second,
    tripwire_collected: true,
    exit_codes: { tripwire: 1 },
  });
  expect(readFileSync(join(second, 'pixel-gate/exit-code.txt'), 'utf8')).toBe('1\n');
  expect(readJson(join(second, 'pixel-gate/report.json'))).toEqual({
    passed: false,
    diff_pixel_ratio: expect.closeTo((400 * 2000 + 320 * 80) / (400 * 9080), 2),
    max_diff_pixel_ratio: 0.05,
    expected_size: { width: 400, height: 9080 },
    actual_size: { width: 400, height: 9080 },
  });
  expect(await pixelAt(join(second, 'pixel-gate/actual-diff.png'), 200, 1000)).toEqual([255, 0, 0]);

  writeFileSync(join(second, 'report.md'), 'review');
  const masked = await capture(url, { cwd, iteration: 2, width: 400, tripwire: true, mask: '#banner' });
  expect([masked.reference.path, masked.exit_codes.tripwire]).toEqual([join(task, 'figma-expected.png'), 0]);
  expect(await pixelAt(join(second, 'actual.png'), 200, 1000)).toEqual([255, 0, 255]);

  await capture(url, { cwd, out: second, width: 400 });
  expect(readdirSync(second).sort()).toEqual([
    '.uxray-capture.json',
    'a11y-snapshot.yml',
    'actual.png',
    'computed-styles.json',
    'report.md',
  ]);
});

test('bad input is a blocker, opens no page and changes no file', async () => {
  const site = await serve({ '/': page('') });
  const files = { 'theirs/actual.png': 'theirs', 'text.png': 'text', 'specifications/state.json': '{}' };
  const cwd = tempDir(files);
  for (const [options, blocker] of [
    [{ out: 'theirs' }, /^incomplete_artifacts: .*did not write: actual.png/],
    [{ out: 'text.png/x' }, /^incomplete_artifacts: Cannot write/],
    [{ task: '../../up' }, /^incomplete_artifacts: The task id/],
    [{ task: 'a', out: 'b' }, /^incomplete_artifacts: --out names/],
    [{ iteration: '0' }, /^incomplete_artifacts: --iteration/],
    [{ maxDiffRatio: '5' }, /^incomplete_artifacts: --max-diff-ratio/],
    [{ width: 'wide' }, /^open_failed: --width/],
    [{ browser: '/no/such/browser' }, /^open_failed: .*no\/such\/browser/],
    [{ target: 'a[' }, /^target_missing: /],
    [{ reference: true }, /^reference_missing: .*home.ui-verification.figma-expected\.png/],
    [{ reference: 'text.png' }, /^reference_missing: .*not a PNG/],
    [{ storageState: 'specifications/state.json' }, /^auth: .*is a secret/],
  ]) {
    expect(blockersOf(await capture(site.url(), { cwd, ...options }))).toMatch(blocker);
  }
  expect(blockersOf(await capture('localhost:3000', { cwd }))).toMatch(/^missing_url: .*not a full URL/);
  const cli = await uxray(['capture', '--task', 'a'], { cwd });
  expect(cli.status).toBe(1);
  expect(JSON.parse(cli.stdout)).toMatchObject({
    status: 'blocked',
    url: null,
    blockers: [{ kind: 'missing_url' }],
  });
  expect(site.requests).toEqual([]);
  expect(namesIn(cwd)).toEqual(Object.keys(files).sort());
});

test('the wrong page is a blocker, and uses up no iteration', async () => {
  const site = await serve({
    '/ok': page('<p id="hidden" hidden>Later</p>'),
    '/moved': redirect('/ok'),
    '/empty-error': (_request, response) => response.writeHead(500).end(),
    '/blank': '<div id="root"></div>',
    '/soft': '<h1>404: Page not found</h1>',
    '/app': page('<script>location.hash = "/home"</script>'),
  });
  const dead = await startSite({});
  dead.close();
  const cwd = tempDir();
  for (const [url, blocker, options] of [
    [dead.url(), /^navigation_failed: .*Nothing is listening.*Start the server\.$/],
    [site.url('/moved'), /^redirect: .*\/moved led to .*\/ok\./, { waitFor: '#never' }],
    [site.url('/gone'), /^unexpected_content: .*HTTP status 404/],
    [site.url('/empty-error'), /^unexpected_content: .*HTTP status 500/],
    [site.url('/blank'), /^unexpected_content: .*is blank/],
    [site.url('/soft'), /^unexpected_content: .*error page/],
    [site.url('/app#/cart'), /^unexpected_content: .*another route/],
    [site.url('/ok'), /^target_missing: .*"#hidden"/, { target: '#hidden' }],
  ]) {
    const summary = await capture(url, { cwd, task: 't', ...options });
    expect(blockersOf(summary)).toMatch(blocker);
    expect(summary).toMatchObject({
      status: 'blocked',
      artifact_dir: join(cwd, 'specifications/t/ui-verification/iteration-1'),
      exit_codes: { open: 0, goto: url === dead.url() ? 1 : 0, cleanup: 0 },
    });
  }
  expect(namesIn(cwd)).toEqual([]);
});

const USER = 'Zoe.Q@example.com';
const PASSWORD = `it's "p#ss" &1`;
const FORM = `<h1>Sign in</h1><form method="post" action="/session">
  <input name="company-code" required> <input name="userName" required> <input name="promo">
  <input type="password" autocomplete="current-password"> <label><input type="checkbox" name="keep">Keep</label>
  <button type="button">Show</button> <button onclick="this.form[3].name = 'p'">Sign in</button></form>`;
const VARIABLES = ['COMPANY_CODE', 'USER_NAME', 'CURRENT_PASSWORD'].map((key) => `TSH_UI_LOGIN_${key}`);
const envFile = (password) =>
  `TSH_UI_LOGIN_COMPANY_CODE=main\nUXRAY_LOGIN_USER_NAME=${USER}\nTSH_UI_LOGIN_CURRENT_PASSWORD=${password}\n`;

async function serveGatedApp(more = {}) {
  const html = (response, status, body) =>
    response.writeHead(status, { 'content-type': 'text/html' }).end(body);
  const account = page(`<p>Hello ${USER.toLowerCase()}</p><p>Key: ${PASSWORD}</p>
    <a id="${USER}" href="/u?n=${encodeURIComponent(USER)}">a: ${PASSWORD}</a><script>alert('${USER}')</script>`);
  const gate = (refuse) => (request, response) =>
    request.headers.cookie === 'in=1' ? html(response, 200, account) : refuse(request, response);
  return serve({
    '/account': gate(redirect('/login')),
    '/in-place': gate((_request, response) => html(response, 401, FORM)),
    '/login': FORM,
    '/home': page('Home'),
    '/session': async (request, response) => {
      const form = new URLSearchParams((await request.toArray()).join(''));
      const isRight =
        form.get('userName') === USER && form.get('p') === PASSWORD && form.get('company-code') === 'main';
      response
        .writeHead(303, isRight ? { location: '/home', 'set-cookie': 'in=1' } : { location: '/login' })
        .end();
    },
    ...more,
  });
}

test('a form login needs permission and every variable, is tried once, and leaks nothing', async () => {
  const site = await serveGatedApp();
  const cwd = tempDir({ '.git/HEAD': '', '.env': envFile(PASSWORD), 'web/.keep': '' });
  const run = (path, options) => capture(site.url(path), { cwd: join(cwd, 'web'), out: 'out', ...options });
  const posts = () => site.requests.filter(({ method }) => method === 'POST').length;

  for (const path of ['/account', '/in-place']) {
    const refused = await run(path, { target: 'h1' });
    expect(blockersOf(refused)).toMatch(/^auth: .*--login/);
    expect(refused.login_env_vars).toEqual(VARIABLES);
  }
  expect((await run('/login', { login: true })).status).toBe('captured');

  writeFileSync(join(cwd, '.env'), `UXRAY_LOGIN_USER_NAME=${USER}`);
  expect(blockersOf(await run('/account', { login: true }))).toMatch(
    /^auth: .*needs TSH_UI_LOGIN_COMPANY_CODE, TSH_UI_LOGIN_CURRENT_PASSWORD\..*run again/,
  );
  expect(existsSync(join(cwd, 'web/out/actual.png'))).toBe(false);
  expect(posts()).toBe(0);

  writeFileSync(join(cwd, '.env'), envFile('password'));
  expect(blockersOf(await run('/account', { login: true }))).toMatch(
    /^auth: The login failed.*CURRENT_PASSWORD/,
  );
  expect(posts()).toBe(1);

  writeFileSync(join(cwd, '.env'), envFile(PASSWORD));
  const cli = await uxray(['capture', site.url('/account'), '--login', '--out', 'out'], { cwd });
  expect(JSON.parse(cli.stdout)).toMatchObject({
    status: 'captured',
    final_url: site.url('/account'),
    login_env_vars: VARIABLES,
  });
  const [aria, styles] = ['a11y-snapshot.yml', 'computed-styles.json'].map((name) =>
    readFileSync(join(cwd, 'out', name), 'utf8'),
  );
  expect([cli.stdout, cli.stderr, aria, styles].join()).not.toMatch(/zoe|p#ss/i);
  expect(JSON.stringify(parse(aria))).toMatch(/"main \[ref=\w+\]".*Hello \(redacted\)/);
  const { box } = JSON.parse(styles).elements.find(({ selector }) => /\bp\b/.test(selector));
  expect(await pixelAt(join(cwd, 'out/actual.png'), 80, Math.round(box.y + 10))).toEqual([255, 0, 255]);

  writeFileSync(
    join(cwd, 'state.json'),
    JSON.stringify({ cookies: [{ name: 'in', value: '1', domain: '127.0.0.1', path: '/' }], origins: [] }),
  );
  expect(blockersOf(await run('/in-place', { storageState: '../state.json' }))).toBe('');
});

test('credentials are typed on the requested origin only', async () => {
  const other = await serve({ '/login': FORM.replace('<form', '<form oninput="fetch(\'/typed\')"') });
  const site = await serve({
    '/away': redirect(other.url('/login')),
    '/framed': `<iframe src="${other.url('/login')}" width="800" height="400"></iframe>`,
  });
  const cwd = tempDir({ '.env': envFile(PASSWORD) });
  for (const path of ['/away', '/framed']) {
    expect(blockersOf(await capture(site.url(path), { cwd, login: true }))).toMatch(/^auth: .*typed only on/);
  }
  expect(other.requests.map(({ url }) => url)).not.toContain('/typed');
});

test('a scripted login in two steps, with no form element and a session in memory', async () => {
  const site = await serve({
    '/app': `<main><h1>Log in</h1><label>Work email <input type="email"></label><button>Next</button></main><script>
      const main = document.querySelector('main');
      const onSend = (then) => { main.querySelector('button').onclick = () => then(main.querySelector('input').value) };
      onSend((user) => {
        main.innerHTML = '<h1>Log in</h1><input type="password" id="pin"><button>Log in</button>';
        onSend((pin) => fetch('/check').then(() => { if (user + pin === 'a@b.c4711') main.innerHTML = '<h1 id="in">Orders</h1>' }));
      })</script>`,
    '/check': (_request, response) => setTimeout(() => response.end(), 1500),
  });
  const env = { ...process.env, UXRAY_LOGIN_WORK_EMAIL: 'a@b.c', TSH_UI_LOGIN_PIN: '4711' };
  expect(await capture(site.url('/app'), { cwd: tempDir(), env, login: true, waitFor: '#in' })).toMatchObject(
    {
      blockers: [],
      login_env_vars: ['TSH_UI_LOGIN_WORK_EMAIL', 'TSH_UI_LOGIN_PIN'],
    },
  );
});
