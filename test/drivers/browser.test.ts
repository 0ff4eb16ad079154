import { chmodSync } from 'node:fs';
import { join, relative } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from '../../src/drivers/web/browser.js';
import { findBrowsers } from '../../src/drivers/web/find-browser.js';
import { readStorageState } from '../../src/drivers/web/storage-state.js';
import { filesUnder, tempDir } from '../support/files.js';
import { page, serve } from '../support/site.js';

function programs(paths, content = '') {
  const root = tempDir(Object.fromEntries(paths.map((path) => [path, content])));
  for (const file of filesUnder(root)) chmodSync(file, 0o755);
  return root;
}

function search(platform, paths, { env = {}, headed = false, setting = undefined } = {}) {
  const root = programs(paths);
  const rootedEnv = Object.fromEntries(Object.entries(env).map(([name, path]) => [name, join(root, path)]));
  const machine = { platform, root, home: join(root, 'home'), env: rootedEnv };
  return findBrowsers(setting, { headed, machine }).map(({ path }) => relative(root, path));
}

describe('finding a browser', () => {
  const linux = [
    'tools/google-chrome',
    'opt/microsoft/msedge/msedge',
    'browsers/chromium-900/chrome-linux/chrome',
    'home/.cache/ms-playwright/chromium-1100/chrome-linux64/chrome',
    'home/.cache/ms-playwright/chromium_headless_shell-1100/chrome-linux/headless_shell',
    'home/.cache/ms-playwright/chromium-999/chrome-linux/chrome',
  ];
  const env = { PATH: 'tools', PLAYWRIGHT_BROWSERS_PATH: 'browsers' };

  test('goes from PATH to the usual places to the newest cached build', () => {
    expect(search('linux', linux, { env })).toEqual(linux);
  });

  test('leaves out the headless shell when a window is needed', () => {
    expect(search('linux', linux, { env, headed: true })).toEqual(linux.toSpliced(4, 1));
  });

  test('knows macOS and Windows', () => {
    const mac = [
      'Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
      'home/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge',
      'home/Library/Caches/ms-playwright/chromium-1/chrome-mac/Chromium.app/Contents/MacOS/Chromium',
    ];
    const windows = [
      'local/Google/Chrome/Application/chrome.exe',
      'x86/Microsoft/Edge/Application/msedge.exe',
      'local/ms-playwright/chromium-1/chrome-win64/chrome.exe',
    ];
    expect(search('darwin', mac)).toEqual(mac);
    expect(search('win32', windows, { env: { LOCALAPPDATA: 'local', 'PROGRAMFILES(X86)': 'x86' } })).toEqual(
      windows,
    );
  });

  test('takes the setting or nothing', () => {
    expect(search('linux', [...linux, 'tools/brave'], { env, setting: 'brave' })).toEqual(['tools/brave']);
    expect(() => search('linux', linux, { env, setting: 'brave' })).toThrow(/names brave/);
  });

  test('says how to install one', () => {
    const next = expect.stringMatching(/npx playwright-core@\d+\.\d+\.\d+ install --with-deps chromium/);
    expect(() => search('linux', [])).toThrow(expect.objectContaining({ next }));
  });
});

describe('launching', () => {
  test('a failure passes on what the program said', async () => {
    const root = programs(
      ['chrome'],
      '#!/bin/sh\necho "error while loading shared libraries: libnss3.so" >&2\nexit 127',
    );
    await expect(launchBrowser({ browser: join(root, 'chrome'), localOnly: true })).rejects.toMatchObject({
      code: 'browser-failed',
      reason: expect.stringContaining('libnss3.so'),
      next: expect.stringContaining('install-deps'),
    });
  });

  test('has a mouse, and with localOnly reaches the loopback names alone', async () => {
    const { port, requests } = await serve({ '/': page('') });
    const browser = await launchBrowser({ browser: process.env.UXRAY_BROWSER, localOnly: true });
    onTestFinished(() => browser.close());
    const tab = await browser.newPage();
    for (const host of ['127.0.0.1', 'localhost', 'shop.localhost'])
      await tab.goto(`http://${host}:${port}/`);
    expect(await tab.evaluate(() => matchMedia('(hover: hover) and (pointer: fine)').matches)).toBe(true);
    // The same server, by a spelling that is not on the list.
    await expect(tab.goto(`http://[::ffff:127.0.0.1]:${port}/`)).rejects.toThrow('ERR_NAME_NOT_RESOLVED');
    expect(requests.filter(({ url }) => url === '/')).toHaveLength(3);
  });
});

describe('a saved sign-in', () => {
  const read = (content) => readStorageState(join(tempDir({ 'state.json': content }), 'state.json'));

  test('keeps session storage and fields that it does not know, and fills in cookie defaults', async () => {
    const cookie = { name: 'id', value: '1', domain: 'localhost', partitionKey: 'top' };
    const origin = { origin: 'http://localhost', sessionStorage: [{ name: 'a', value: 'b' }] };
    expect(await read(`\uFEFF${JSON.stringify({ cookies: [cookie], origins: [origin] })}`)).toMatchObject({
      cookies: [{ ...cookie, path: '/', expires: -1 }],
      origins: [{ ...origin, localStorage: [] }],
    });
  });

  test.each([
    ['hunter2', 'It is not valid JSON.'],
    ['{"token":"hunter2"}', 'It has neither "cookies" nor "origins".'],
    ['{"cookies":[{"name":"a","value":"hunter2"}]}', 'cookies[0].domain is missing or not valid.'],
  ])('refuses %s without quoting it', async (content, reason) => {
    const error = await read(content).catch((error) => error);
    expect(error).toMatchObject({ reason, cause: undefined });
    expect(error.message).not.toContain('hunter2');
  });
});
