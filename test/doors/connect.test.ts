import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer, connect as dial } from 'node:net';
import { dirname, join } from 'node:path';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { connectBrowser } from '../../src/drivers/web/connect.js';
import { readImage } from '../../src/io/image.js';
import { auditNow } from '../support/audit.js';
import { browsers } from '../support/browser.js';
import { filesUnder, tempDir } from '../support/files.js';
import { page, serve, startSite } from '../support/site.js';
import { browserPath, ROOT } from './project.js';

const TOKEN = 'opensesame';
const REMOTE = { localOnly: false, probes: false };
const SHARE_OF_PIXELS_THAT_MAY_DIFFER = 0.005;

const rows = Array.from(
  { length: 8 },
  (_, row) => `<div style="height:190px;background:hsl(${row * 45} 70% 80%)"></div>`,
);
const tall = (frame) =>
  page(
    `<div style="position:fixed;right:0;bottom:0;width:90px;height:90px;background:#000"></div>
    <div style="position:sticky;top:0;width:90px;height:90px;background:#c00"></div>${frame}${rows.join('')}
    <p style="width:90px;overflow:hidden;white-space:nowrap">A label that is much too long for its box</p>
    <div style="width:1100px;height:60px;background:linear-gradient(90deg,#00f,#0f0)"></div>${frame}
    <div id="tip" popover style="inset:560px auto auto 400px;position:absolute;width:120px;height:200px;background:#606"></div>
    <script>tip.showPopover(); onresize = onscroll = () => innerWidth < 99 && console.error('Shrunk')</script>`,
  );

/** Resolves with the first thing that the process prints and that matches. */
async function start(command, args, pattern, env = {}) {
  const child = spawn(command, args, { env: { ...process.env, ...env }, detached: true });
  const exited = once(child, 'exit');
  onTestFinished(async () => {
    process.kill(-child.pid, 'SIGINT');
    await exited;
  });
  return new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (text) => pattern.test(text) && resolve(String(text).match(pattern)[0]));
    exited.then(() => reject(new Error(`${command} ended`)));
  });
}

async function closedPort() {
  const { port, close } = await startSite({});
  close();
  return port;
}

/** A line to `address` that can be cut. */
async function relayTo(address) {
  const sockets = [];
  const server = createServer((near) => {
    const far = dial(Number(new URL(address).port), '127.0.0.1');
    for (const socket of [near, far]) sockets.push(socket.on('error', () => {}));
    near.pipe(far).pipe(near);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const cut = () => {
    for (const socket of sockets.splice(0)) socket.destroy();
  };
  onTestFinished(() => void server.close(cut()));
  return { address: address.replace(/:\d+/, `:${server.address().port}`), cut };
}

async function expectSameAs(local, remote) {
  const essence = ({ findings }) => findings.map(({ run_id: _, ...finding }) => finding);
  expect(essence(remote)).toEqual(essence(local));
  expect(remote.outcomes).toEqual(local.outcomes);
  const [ours, theirs] = await Promise.all(
    [local, remote].map(({ runDir, run }) => readImage(join(runDir, run.steps[0].screenshots[0].path))),
  );
  expect([theirs.width, theirs.height]).toEqual([ours.width, ours.height]);
  const differing = ours.data.filter((value, at) => Math.abs(value - theirs.data[at]) > 16).length;
  expect(differing / ours.data.length).toBeLessThan(SHARE_OF_PIXELS_THAT_MAY_DIFFER);
  expect(filesUnder(remote.runDir).filter((file) => readFileSync(file).includes(TOKEN))).toEqual([]);
}

test('a Playwright server sees local files as our own browser does', async () => {
  const env = { PLAYWRIGHT_BROWSERS_PATH: tempDir(), PLAYWRIGHT_SKIP_VALIDATE_HOST_REQUIREMENTS: '1' };
  const cli = join(ROOT, 'node_modules/playwright-core/cli.js');
  const args = [cli, 'run-server', '--host', '127.0.0.1', '--port', '0', '--path', `/${TOKEN}`];
  const connect = await start(process.execPath, args, /ws:\S+/, env);

  await expect(connectBrowser(connect, false)).rejects.toMatchObject({
    reason: expect.stringMatching(/no Chromium/),
  });
  const [, wanted] = String(await chromium.connect(connect).catch(String)).match(/doesn't exist at (\S+)/);
  mkdirSync(dirname(wanted), { recursive: true });
  symlinkSync(browserPath(), wanted);

  const file = join(tempDir({ 'tall.html': tall('').replace('<html', '<html dir="rtl"') }), 'tall.html');
  const local = await auditNow(file, { probes: false, browsers });
  expect(local.findings.map(({ checkId }) => checkId)).toContain('clipped-text');
  await expectSameAs(local, await auditNow(file, { ...REMOTE, connect }));

  // The server tells a client's version by this header, so a relay can make ours an old one.
  const aged = createServer((near) => {
    const far = dial(Number(new URL(connect).port), '127.0.0.1').on('error', () => {});
    near
      .on('error', () => {})
      .on('data', (text) => far.write(String(text).replace(/Playwright\/[\d.]+/, 'Playwright/1.40.0')));
    far.pipe(near);
  });
  await once(aged.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void aged.close());
  await expect(
    connectBrowser(connect.replace(/:\d+/, `:${aged.address().port}`), false),
  ).rejects.toMatchObject({
    code: 'connect-version',
    next: expect.stringContaining('playwright@1.40 run-server'),
  });
});

test('a CDP browser gives the same findings, survives a dropped line, and keeps its tabs', async () => {
  const [elsewhere, nowhere] = [await serve({ '/': page('') }), await closedPort()];
  let line = { address: '', cut() {} };
  let visits = 0;
  const routes = {
    '/frame': page('', { head: '<style>html{background:#fa0}</style>' }),
    '/theirs': '<title>Theirs</title>',
    '/flaky': (_request, response) =>
      visits++ === 0 ? line.cut() : response.writeHead(200, { 'content-type': 'text/html' }).end(page('')),
  };
  const site = await serve(routes);
  routes['/'] = tall(`<iframe title="Map" src="http://localhost:${site.port}/frame"></iframe>`);
  // To this browser one of our ports is closed, as all of them are to a browser on another machine.
  const rules = `MAP 127.0.0.1:${elsewhere.port} 127.0.0.1:${nowhere}, MAP 127.0.0.1 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND`;
  const flags = ['--headless', '--no-sandbox', '--remote-debugging-port=0', `--user-data-dir=${tempDir()}`];
  const resolving = `--host-resolver-rules=${rules}`;
  const endpoint = await start(browserPath(), [...flags, resolving, site.url('/theirs')], /ws:\S+/);
  const http = `http://${new URL(endpoint).host}`;

  const local = await auditNow(site.url(), { probes: false, browsers });
  await expectSameAs(
    local,
    await auditNow(site.url(), {
      ...REMOTE,
      connect: `${endpoint}?token=${TOKEN}`,
    }),
  );

  const { run } = await auditNow(elsewhere.url(), { ...REMOTE, connect: http });
  expect(run.steps[0].blocker.next).toMatch(/connect to a Playwright server instead/);

  line = await relayTo(endpoint);
  const retried = await auditNow(site.url('/flaky'), { ...REMOTE, connect: line.address });
  expect([visits, retried.run.steps[0].outcome]).toEqual([2, 'seen']);

  const targets = await (await fetch(`${http}/json/list`)).json();
  expect(targets.filter(({ url }) => url.startsWith('http')).map(({ title }) => title)).toEqual(['Theirs']);
});

test('errors say what is wrong, and never the address', async () => {
  const [port, web] = [await closedPort(), await serve({})];
  const cases = [
    [`ws://127.0.0.1:${port}/${TOKEN}`, false, /Playwright server.*Nothing is listening/],
    [`cdp+ws://127.0.0.1:${port}/?t=${TOKEN}`, false, /CDP endpoint.*Nothing is listening/],
    [web.url(`/${TOKEN}`), false, /is not a CDP endpoint/],
    [TOKEN, false, /not the address of a browser/],
    [`ws://127.0.0.1:${port}/${TOKEN}`, true, /--local-only cannot be used/],
  ];
  for (const [address, localOnly, words] of cases) {
    const { message, reason, next, cause, stack } = await connectBrowser(address, localOnly).catch(
      (error) => error,
    );
    expect(`${message} ${reason}`).toMatch(words);
    expect([reason, next, cause, stack].join()).not.toContain(TOKEN);
  }
});
