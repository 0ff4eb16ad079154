// A browser that runs elsewhere. Its address may hold a token, so no error repeats it, or Playwright's words about it.
import { stripVTControlCharacters } from 'node:util';
import type { Browser } from 'playwright-core';
import { UserError } from '../../core/errors.js';
import { chromium } from './playwright.js';

const CONNECT_TIMEOUT_MS = 60_000;

export type Remote = 'server' | 'cdp';

const NAMES: Record<Remote, string> = { server: 'Playwright server', cdp: 'CDP endpoint' };
const FORMS =
  'ws://host:port/ for a Playwright server; http://host:port, ws://host:port/devtools/browser/… or cdp+wss://… for a CDP endpoint';
const REASONS: [RegExp, string][] = [
  [/ECONNREFUSED/, 'Nothing is listening there.'],
  [/ENOTFOUND|EAI_AGAIN/, 'The host name is not known.'],
  [/Timeout \d+ms|ETIMEDOUT|EHOSTUNREACH/, 'It did not answer in time.'],
  [/self.signed|certificate/i, 'Its certificate is not trusted.'],
  [/\b40[13] (Unauthorized|Forbidden)|status 40[13]/, 'It refused access. Its token may be wrong.'],
  [/Executable doesn't exist/, 'It has no Chromium. `npx playwright install chromium` there installs one.'],
];

const remotes = new WeakMap<Browser, Remote>();

/** Undefined for a browser that we launched. */
export const remoteOf = (browser: Browser): Remote | undefined => remotes.get(browser);

function readAddress(given: string): { kind: Remote; address: string } {
  const address = given.replace(/^cdp\+/, '');
  if (!/^(ws|http)s?:\/\//.test(address) || !URL.canParse(address)) {
    throw new UserError('invalid-connect', {
      message: 'The value of --connect is not the address of a browser.',
      next: `Give ${FORMS}.`,
    });
  }
  const isCdp = address !== given || /^http|^[^?]*\/devtools\/browser\b/.test(address);
  return { kind: isCdp ? 'cdp' : 'server', address };
}

function connectError(kind: Remote, error: unknown): UserError {
  const log = stripVTControlCharacters(String(error));
  const [, theirs, ours] = log.match(/server version: v([\d.]+).*client version: v([\d.]+)/s) ?? [];
  if (ours) {
    return new UserError('connect-version', {
      message: `The Playwright server is version ${theirs}, and uxray uses ${ours}.`,
      next: `Start the server with \`npx playwright@${ours} run-server\`.`,
    });
  }
  const [, reason = `What answers there is not a ${NAMES[kind]} with a Chromium to offer.`] =
    REASONS.find(([pattern]) => pattern.test(log)) ?? [];
  return new UserError('connect-failed', {
    message: `Cannot connect to the ${NAMES[kind]} of --connect.`,
    reason,
    next: `Check that it runs, and its address: ${FORMS}.`,
  });
}

async function open(kind: Remote, address: string): Promise<Browser> {
  const timeout = CONNECT_TIMEOUT_MS;
  if (kind === 'server') return chromium().connect(address, { timeout, exposeNetwork: '<loopback>' });
  const browser = await chromium().connectOverCDP(address, { timeout, noDefaults: true });
  // Playwright dismisses the dialogs of any tab unless somebody listens, and these tabs are not ours.
  for (const context of browser.contexts()) context.on('dialog', () => {});
  return browser;
}

/** Closing the browser that this returns ends our contexts and the connection. The browser itself lives on. */
export async function connectBrowser(given: string, localOnly: boolean): Promise<Browser> {
  const { kind, address } = readAddress(given);
  if (localOnly) {
    throw new UserError('connect-local-only', {
      message: '--local-only cannot be used with --connect.',
      reason: 'Only a browser that uxray starts can be kept off the network.',
      next: 'Turn one of them off. To confine the other browser, use a firewall where it runs.',
    });
  }
  const browser = await open(kind, address).catch((error) => {
    throw connectError(kind, error);
  });
  if (browser.browserType().name() !== 'chromium') {
    await browser.close();
    throw connectError(kind, 'another browser');
  }
  remotes.set(browser, kind);
  return browser;
}
