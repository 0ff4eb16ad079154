import { stripVTControlCharacters } from 'node:util';
import type { Browser } from 'playwright-core';
import { messageOf, UserError } from '../../core/errors.js';
import type { Settings } from '../../core/settings.js';
import { truncate } from '../../core/text.js';
import { guardShutdown } from '../shutdown.js';
import { connectBrowser } from './connect.js';
import { type FoundBrowser, findBrowsers, playwrightCommand } from './find-browser.js';
import { chromium } from './playwright.js';

const LAUNCH_TIMEOUT_MS = 60_000;

const BLINK_SETTINGS = [
  // Lets a clipped screenshot reach below the fold. The other way, `captureBeyondViewport`, shrinks the
  // window to 1x1 for a moment, and pages react to that. The price: wheel and keys no longer scroll the
  // page (scripts still do), so a window for a person goes without.
  'mainFrameClipsContent=false',
  // Playwright's own values, which a second --blink-settings would replace: the browser has a mouse.
  'primaryHoverType=2',
  'availableHoverTypes=2',
  'primaryPointerType=4',
  'availablePointerTypes=4',
];

const DISABLED_FEATURES = [
  // Each context is a window, and these give its address bar two renderers that cost more than a page.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxFullPopup',
  'SpareRendererForSitePerProcess',
  // Those that Playwright turns off, since a second --disable-features replaces its list.
  'AimEnabled',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'msEdgeUpdateLaunchServicesPreferredVersion',
  'msForceBrowserSignIn',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
  'SuppressFullscreenFromUnfocusedView',
  'TcpPortRandomizationWin',
  'ThirdPartyStoragePartitioning',
];

const ARGS = [
  `--disable-features=${DISABLED_FEATURES.join(',')}`,
  // Repainting a part of a tile can leave a sliver of an earlier focus ring, which would pass for a change.
  '--disable-partial-raster',
  '--disable-quic',
  '--disable-background-networking',
];
const HEADLESS_ARGS = [`--blink-settings=${BLINK_SETTINGS.join(',')}`];

const LOOPBACK_HOSTS = ['localhost', '*.localhost', '127.*', '::1', '[::1]'];
export const LOCAL_ONLY_ARGS = [
  `--host-resolver-rules=MAP * ~NOTFOUND, ${LOOPBACK_HOSTS.map((host) => `EXCLUDE ${host}`).join(', ')}`,
  // A proxy on loopback would resolve names on the browser's behalf.
  '--no-proxy-server',
];

type BrowserSettings = Pick<Settings, 'browser' | 'localOnly' | 'connect'>;

function launchError({ path }: FoundBrowser, error: unknown): UserError {
  // Playwright's message holds the browser's own output, which says more than its first line.
  const log = stripVTControlCharacters(String(error));
  if (/Missing X server|XServer|cannot open display|Failed to connect to Wayland/i.test(log)) {
    return noDisplayError(error);
  }
  const lastWords = Array.from(log.matchAll(/\]\[err\] (.+)/g), ([, line]) => line).at(-1);
  return new UserError('browser-failed', {
    message: `The browser at ${path} did not start.`,
    reason: truncate(lastWords ?? messageOf(error).replace(/^browserType\.launch: /, ''), 300),
    next: /shared librar|missing dependencies/.test(log)
      ? `Install the libraries that it needs: \`${playwrightCommand('install-deps chromium')}\`.`
      : `Set UXRAY_BROWSER to a working Chrome, Edge or Chromium. \`${playwrightCommand('install chromium')}\` installs one.`,
    cause: error,
  });
}

function noDisplayError(cause?: unknown): UserError {
  return new UserError('no-display', {
    message: 'Cannot open a browser window: there is no display.',
    next: 'Run `uxray login` on a desktop, copy the file that it saves, and pass it with --storage-state.',
    cause,
  });
}

async function launchAt(executablePath: string, localOnly: boolean, headed: boolean): Promise<Browser> {
  const release = guardShutdown();
  try {
    const browser = await chromium().launch({
      executablePath,
      headless: !headed,
      args: [...ARGS, ...(headed ? [] : HEADLESS_ARGS), ...(localOnly ? LOCAL_ONLY_ARGS : [])],
      timeout: LAUNCH_TIMEOUT_MS,
      // Playwright would close the browser and carry on, so that every page left looked as if it had crashed.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
    return browser.once('disconnected', release);
  } catch (error) {
    release();
    throw error;
  }
}

/** Starts the first browser that works: `chromium-browser` on Ubuntu may be no more than a notice. */
export async function launchFirstBrowser(
  settings: BrowserSettings,
  { headed = false } = {},
): Promise<FoundBrowser & { browser: Browser }> {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (headed && process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY) throw noDisplayError();
  let firstFailure: UserError | undefined;
  for (const found of findBrowsers(settings.browser, { headed })) {
    try {
      return { ...found, browser: await launchAt(found.path, settings.localOnly, headed) };
    } catch (error) {
      firstFailure ??= launchError(found, error);
    }
  }
  throw firstFailure;
}

/** The browser of `connect`, or one of our own. A window for a person is always on this machine. */
export async function launchBrowser(settings: BrowserSettings, { headed = false } = {}): Promise<Browser> {
  if (settings.connect && !headed) return connectBrowser(settings.connect, settings.localOnly);
  return (await launchFirstBrowser(settings, { headed })).browser;
}
