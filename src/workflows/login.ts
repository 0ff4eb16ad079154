import { access, constants, mkdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { Browser } from 'playwright-core';
import { resolveSettings, type SettingsOptions } from '../config/resolve.js';
import { UserError } from '../core/errors.js';
import type { Progress } from '../core/evaluation.js';
import { type Settings, webBaseOf } from '../core/settings.js';
import { readInput } from '../drivers/sites/input.js';
import { startWebServer } from '../drivers/sites/web-server.js';
import { launchBrowser } from '../drivers/web/browser.js';
import { openWindow, watchSignIn } from '../drivers/web/login.js';
import { isOurStorageState, writeStorageState } from '../drivers/web/storage-state.js';
import { kindOfPath } from '../io/read.js';
import { writeError } from '../io/write.js';
import { ignoredFolder } from '../store/ignored-folder.js';

export interface LoginOptions extends SettingsOptions {
  /** The file to save. The default is `.uxray/auth/state.json`, which git ignores. */
  out?: string;
  /** Settles when the person says that they have signed in. Closing the window does the same. */
  done?: Promise<unknown>;
  onProgress?: (progress: Progress) => void;
}

export interface LoginResult {
  path: string;
  /** How many were saved. */
  cookies: number;
  origins: number;
}

/** Asked first, so that nobody signs in for nothing. */
async function prepareFile(cwd: string, out: string | undefined): Promise<string> {
  const path = out ? resolve(cwd, out) : join(await ignoredFolder(cwd, 'auth'), 'state.json');
  if (out && (await kindOfPath(path)) && !(await isOurStorageState(path))) {
    throw new UserError('out-taken', {
      message: `${path} exists, and is not a sign-in that uxray saved.`,
      next: 'Give --out the name of a new file.',
    });
  }
  try {
    await mkdir(dirname(path), { recursive: true });
    await access(dirname(path), constants.W_OK);
  } catch (error) {
    throw writeError(path, error);
  }
  return path;
}

/** `login`, in the browser that `launch` gives. */
export async function loginWith(
  launch: (settings: Settings) => Promise<Browser>,
  url: string,
  options: LoginOptions,
): Promise<LoginResult> {
  const cwd = resolve(options.cwd ?? '.');
  const say = (text: string) => options.onProgress?.({ kind: 'status', text });
  const { settings } = await resolveSettings(options);
  const page = await readInput(url, {
    cwd,
    baseUrl: webBaseOf(settings),
  });
  if (page.kind !== 'web') {
    throw new UserError('no-target', {
      message: 'Signing in needs an http(s) address.',
      reason: page.kind === 'bad' ? page.note : 'Local files get a new origin on every run.',
      next: 'Name the sign-in page, such as http://localhost:3000/login.',
    });
  }
  const path = await prepareFile(cwd, options.out);

  const browser = await launch(settings);
  let server: { stop(): Promise<void> } | undefined;
  try {
    server = settings.webServer && (await startWebServer(settings.webServer, { cwd }));
    const context = await openWindow(browser, page, settings);
    say(`Sign in, then close the window${options.done ? ' or press Enter here' : ''}.`);
    const { state, complete } = await watchSignIn(context, options.done);
    if (state.cookies.length + state.origins.length === 0) {
      throw new UserError('nothing-to-save', {
        message: 'The site stored no cookie and nothing else, so there is no sign-in to save.',
        next: 'Run the command again, and finish signing in before you close the window.',
      });
    }
    await writeStorageState(path, state);
    if (!complete)
      say('IndexedDB was not saved. If the site needs it, close the window instead of quitting.');
    return { path, cookies: state.cookies.length, origins: state.origins.length };
  } finally {
    await Promise.all([browser.close(), server?.stop()]);
  }
}

/** Opens a window in which a person signs in, and saves the session for the `storageState` setting. */
export function login(url: string, options: LoginOptions = {}): Promise<LoginResult> {
  return loginWith((settings) => launchBrowser(settings, { headed: true }), url, options);
}
