import { accessSync, constants, readdirSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { uniqueBy } from '../../core/collections.js';
import { UserError } from '../../core/errors.js';

export interface FoundBrowser {
  path: string;
  foundBy: 'the browser setting' | 'PATH' | 'its usual place' | "Playwright's cache";
}

export interface Machine {
  platform: NodeJS.Platform;
  env: Record<string, string | undefined>;
  home: string;
  /** The top of the file system, outside Windows. */
  root: string;
}

const COMMANDS = [
  'chromium',
  'chromium-browser',
  'google-chrome-stable',
  'google-chrome',
  'chrome',
  'microsoft-edge-stable',
  'microsoft-edge',
  'msedge',
];
const LINUX_PLACES = [
  'usr/bin/chromium',
  'usr/bin/chromium-browser',
  'opt/google/chrome/chrome',
  'opt/microsoft/msedge/msedge',
  'snap/bin/chromium',
];
const MAC_APPS = ['Google Chrome', 'Chromium', 'Microsoft Edge'];
const WINDOWS_PLACES = [
  'Google/Chrome/Application/chrome.exe',
  'Chromium/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
];

const macApp = (name: string): string => `${name}.app/Contents/MacOS/${name}`;

/** What Playwright's builds have been called, inside a folder such as `chromium-1200/chrome-linux64`. */
const CACHED_NAMES = [
  ...['chrome', 'chrome-headless-shell', 'headless_shell'].flatMap((name) => [name, `${name}.exe`]),
  ...['Google Chrome for Testing', 'Chromium'].map(macApp),
];

const require = createRequire(import.meta.url);
const thisMachine = (): Machine => ({
  platform: process.platform,
  env: process.env,
  home: homedir(),
  root: '/',
});

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function namesIn(dir: string): string[] {
  try {
    return readdirSync(dir);
  } catch {
    return [];
  }
}

function onPath(commands: string[], { platform, env }: Machine): string[] {
  const dirs = (env.PATH ?? '').split(delimiter).filter(Boolean);
  const suffix = platform === 'win32' ? '.exe' : '';
  return commands.flatMap((command) => dirs.map((dir) => resolve(dir, command + suffix)));
}

function usualPlaces({ platform, env, home, root }: Machine): string[] {
  if (platform === 'darwin') {
    return MAC_APPS.flatMap((app) => [root, home].map((top) => join(top, 'Applications', macApp(app))));
  }
  if (platform === 'win32') {
    const tops = [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA];
    return WINDOWS_PLACES.flatMap((place) => tops.flatMap((top) => (top ? join(top, place) : [])));
  }
  return LINUX_PLACES.map((place) => join(root, place));
}

function playwrightCaches({ platform, env, home }: Machine): string[] {
  const systemCaches: Partial<Record<NodeJS.Platform, string>> = {
    darwin: join(home, 'Library/Caches'),
    win32: env.LOCALAPPDATA || join(home, 'AppData/Local'),
  };
  const usual = join(systemCaches[platform] ?? (env.XDG_CACHE_HOME || join(home, '.cache')), 'ms-playwright');
  const chosen = env.PLAYWRIGHT_BROWSERS_PATH;
  if (!chosen) return [usual];
  // 0 means "inside the package".
  const inPackage = join(dirname(require.resolve('playwright-core/package.json')), '.local-browsers');
  return [chosen === '0' ? inPackage : resolve(chosen), usual];
}

/** Newest first, and a whole browser before the headless shell of the same revision. */
function cachedBuilds(cache: string): string[] {
  const revisionOf = (name: string) => Number(name.split('-').at(-1));
  return namesIn(cache)
    .filter((name) => /^chromium(_headless_shell)?-\d+$/.test(name))
    .sort((a, b) => revisionOf(b) - revisionOf(a) || a.length - b.length)
    .flatMap((build) => namesIn(join(cache, build)).map((folder) => join(cache, build, folder)))
    .flatMap((folder) => CACHED_NAMES.map((name) => join(folder, name)));
}

function chosenBrowser(setting: string, machine: Machine): FoundBrowser {
  const path = [
    resolve(setting),
    ...(setting.endsWith('.app') ? [join(dirname(setting), macApp(basename(setting, '.app')))] : []),
    ...(basename(setting) === setting ? onPath([setting], machine) : []),
  ].find(isExecutable);
  if (path) return { path, foundBy: 'the browser setting' };
  throw new UserError('browser-not-found', {
    message: `The browser setting names ${setting}, which is not a program.`,
    next: 'Point it (UXRAY_BROWSER, or `browser` in the config) at Chrome, Edge or Chromium, or remove it.',
  });
}

/** Playwright's installer, at the version that uxray runs on. It works from any folder. */
export function playwrightCommand(args: string): string {
  const { version } = require('playwright-core/package.json') as { version: string };
  return `npx playwright-core@${version} ${args}`;
}

/** Every browser worth trying, best first. A `setting` rules out the others. */
export function findBrowsers(
  setting?: string,
  { headed = false, machine = thisMachine() } = {},
): [FoundBrowser, ...FoundBrowser[]] {
  if (setting) return [chosenBrowser(setting, machine)];
  const label = (foundBy: FoundBrowser['foundBy'], paths: string[]) =>
    paths.map((path) => ({ path, foundBy }));
  const [best, ...others] = uniqueBy(
    [
      ...label('PATH', onPath(COMMANDS, machine)),
      ...label('its usual place', usualPlaces(machine)),
      ...label("Playwright's cache", playwrightCaches(machine).flatMap(cachedBuilds)),
    ],
    ({ path }) => path,
  ).filter(({ path }) => isExecutable(path) && !(headed && /headless/.test(basename(path))));
  if (best) return [best, ...others];

  const install =
    machine.platform === 'linux'
      ? `\`${playwrightCommand('install --with-deps chromium')}\` or, on Debian, \`sudo apt-get install chromium\``
      : `\`${playwrightCommand('install chromium')}\`, or install Google Chrome`;
  throw new UserError('browser-not-found', {
    message: `Found no Chrome, Edge or Chromium${headed ? ' that can open a window' : ''}.`,
    reason: "Looked on PATH, in their usual places and in Playwright's cache.",
    next: `Run ${install}. If you have one elsewhere, set UXRAY_BROWSER to its path.`,
  });
}
