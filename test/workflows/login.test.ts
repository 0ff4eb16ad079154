import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { launchBrowser } from '../../src/drivers/web/browser.js';
import { readStorageState } from '../../src/drivers/web/storage-state.js';
import { login, loginWith } from '../../src/workflows/login.js';
import { tempDir } from '../support/files.js';
import { page, serve } from '../support/site.js';

const SIGN_IN = `<button>Sign in</button><script>
  document.querySelector('button').onclick = ({ target }) => {
    document.cookie = 'sid=1';
    localStorage.user = 'ann';
    sessionStorage.token = 't';
    const opening = indexedDB.open('auth');
    opening.onupgradeneeded = () => opening.result.createObjectStore('keys').put('k', 'id');
    opening.onsuccess = () => target.remove();
  };
</script>`;

/** Logs in without a window, with `person` at the keyboard. */
async function loginAs(person, options) {
  const site = await serve({ '/': page(SIGN_IN) });
  let browser = null;
  const launch = async (settings) => (browser = await launchBrowser(settings));
  const said = [];
  const saving = loginWith(launch, site.url(), { ...options, onProgress: ({ text }) => said.push(text) });
  saving.catch(() => {});
  await vi.waitUntil(() => said.length > 0, { timeout: 60_000 });
  await person(browser.contexts()[0].pages()[0]);
  return { ...(await saving), said, site };
}

async function signIn(tab) {
  await tab.click('button');
  await tab.waitForSelector('button', { state: 'detached' });
}

/** Nobody closes a window in the instant of signing in: a whole copy starts and ends first. */
async function signInAndLinger(tab) {
  await signIn(tab);
  const { mock } = vi.spyOn(tab.context(), 'cookies');
  await vi.waitUntil(() => mock.calls.length > 2, { timeout: 60_000 });
}

const webStorage = {
  localStorage: [{ name: 'user', value: 'ann' }],
  sessionStorage: [{ name: 'token', value: 't' }],
};
const everything = {
  cookies: [{ name: 'sid' }],
  origins: [{ ...webStorage, indexedDB: [{ name: 'auth' }] }],
};

test('closing the window saves every kind of storage, privately and out of git', async () => {
  const cwd = tempDir();
  const result = await loginAs((tab) => signInAndLinger(tab).then(() => tab.close()), { cwd });
  expect(result).toMatchObject({ path: join(cwd, '.uxray/auth/state.json'), cookies: 1, origins: 1 });
  expect(await readStorageState(result.path)).toMatchObject(everything);
  expect(statSync(result.path).mode & 0o777).toBe(0o600);
  expect(readFileSync(join(cwd, '.uxray/auth/.gitignore'), 'utf8')).toBe('*\n');
});

test('saying so saves at once, over an earlier sign-in; the site gets its headers', async () => {
  const cwd = tempDir({ 'ann.json': '{"format":"uxray-sign-in","version":1,"cookies":[]}' });
  let pressEnter = null;
  const done = new Promise((resolve) => {
    pressEnter = resolve;
  });
  const options = { cwd, out: 'ann.json', done, headers: 'X-Preview: yes' };
  const { path, site } = await loginAs((tab) => signIn(tab).then(pressEnter), options);
  expect(site.requests[0].headers['x-preview']).toBe('yes');
  expect(await readStorageState(path)).toMatchObject(everything);
});

test('quitting the browser saves the last copy, and says what it lacks', async () => {
  const quit = (tab) => signInAndLinger(tab).then(() => tab.context().browser().close());
  const { path, said } = await loginAs(quit, { cwd: tempDir() });
  expect(await readStorageState(path)).toMatchObject({ cookies: [{ name: 'sid' }], origins: [webStorage] });
  expect(said.at(-1)).toMatch(/IndexedDB was not saved/);
});

test('giving up saves nothing', async () => {
  const cwd = tempDir();
  await expect(loginAs((tab) => tab.close(), { cwd })).rejects.toMatchObject({ code: 'nothing-to-save' });
  expect(existsSync(join(cwd, '.uxray/auth/state.json'))).toBe(false);
});

test("somebody else's file and a local page are refused before a window opens", async () => {
  const cwd = tempDir({ 'package.json': '{}', 'a.html': '' });
  const { url } = await serve({});
  await expect(login(url(), { cwd, out: 'package.json' })).rejects.toMatchObject({ code: 'out-taken' });
  await expect(login('a.html', { cwd })).rejects.toMatchObject({ code: 'no-target' });
});

test.runIf(process.platform === 'linux')('with no display, it says so', async () => {
  vi.stubEnv('DISPLAY', '').stubEnv('WAYLAND_DISPLAY', '');
  onTestFinished(() => void vi.unstubAllEnvs());
  await expect(login((await serve({})).url(), { cwd: tempDir() })).rejects.toMatchObject({
    code: 'no-display',
  });
});

test('a path is a page on the base URL', async () => {
  const launch = () => Promise.reject(new Error('The address was accepted.'));
  const options = { cwd: tempDir(), baseUrl: 'http://localhost:3000' };
  await expect(loginWith(launch, '/login', options)).rejects.toThrow('The address was accepted.');
});
