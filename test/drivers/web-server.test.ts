import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startWebServer } from '../../src/drivers/sites/web-server.js';
import { tempDir } from '../support/files.js';
import { serve, startSite } from '../support/site.js';

const BUILT_MODULE = new URL('../../dist/drivers/sites/web-server.js', import.meta.url).href;

/** An app as task runners start it: the server is a grandchild, and here it will not take a hint. */
async function app({ stubborn = false, status = 404 } = {}) {
  const { port, url, close } = await startSite({});
  close();
  const cwd = tempDir({
    'runner.cjs': `require('node:child_process').spawn(process.execPath, ['server.cjs'], { stdio: 'inherit' });`,
    'server.cjs': `${stubborn ? "process.on('SIGTERM', () => {});" : ''} console.log('\\x1b[32mlistening');
      require('node:http').createServer((_, r) => r.writeHead(${status}).end()).listen(${port}, '127.0.0.1');`,
  });
  const isUp = () => fetch(url()).then(Boolean, () => false);
  return { cwd, isUp, webServer: { command: 'node runner.cjs', url: url(), timeout: 60 } };
}

test('starts the app, waits for it and stops all of it', async () => {
  const { cwd, isUp, webServer } = await app();
  const { stop } = await startWebServer(webServer, { cwd });
  onTestFinished(stop);
  expect(await isUp()).toBe(true);
  await stop();
  expect(await isUp()).toBe(false);
});

test('uses an app that already answers, and leaves it running', async () => {
  const site = await serve({ '/': 'up' });
  const cwd = tempDir();
  await (await startWebServer({ command: 'echo > started', url: site.url(), timeout: 60 }, { cwd })).stop();
  expect(existsSync(join(cwd, 'started'))).toBe(false);
  expect((await fetch(site.url())).ok).toBe(true);
});

test('shows the last words of a command that fails', async () => {
  const { cwd, webServer } = await app();
  const command = 'echo "Missing script: dev" >&2 && exit 3';
  await expect(startWebServer({ ...webServer, command }, { cwd })).rejects.toMatchObject({
    message: expect.stringContaining('ended with status 3'),
    reason: 'Its last output:\n  Missing script: dev',
  });
});

test('gives up at the deadline, and stops what it started', async () => {
  const { cwd, isUp, webServer } = await app({ status: 503 });
  await expect(startWebServer({ ...webServer, timeout: 1.5 }, { cwd })).rejects.toThrow(
    'did not answer within 1.5s',
  );
  expect(await isUp()).toBe(false);
});

test.each([
  ['SIGINT', "process.kill(process.pid, 'SIGINT')", 130],
  ['SIGTERM', "process.kill(process.pid, 'SIGTERM')", 143],
  ['a crash', "throw new Error('crash')", 1],
])('%s takes a stubborn app along', async (_, ending, status) => {
  const { cwd, isUp, webServer } = await app({ stubborn: true });
  const script = `const { startWebServer } = await import('${BUILT_MODULE}');
    await startWebServer(${JSON.stringify(webServer)}, { cwd: '.' }); console.log('up'); ${ending}`;
  const child = spawn(process.execPath, ['--input-type=module', '-e', script], { cwd });
  const [[said], [code]] = await Promise.all([once(child.stdout, 'data'), once(child, 'close')]);
  expect([String(said), code]).toEqual(['up\n', status]);
  await expect.poll(isUp).toBe(false);
});
