import type { Response } from 'playwright-core';
import type { Blocker } from '../../core/run.js';
import { isLoopback } from '../../core/url.js';
import { BlockedError, browserMessageOf } from './blocked.js';
import type { Tab } from './tab.js';

/** By the browser's error name: what it means, and what to do. */
const FAILURES: [RegExp, string, string][] = [
  [/CONNECTION_REFUSED/, 'Nothing is listening there', 'Start the server, or set webServer in the config.'],
  [/NAME_NOT_RESOLVED/, 'The host name is not known', 'Check the address and your network.'],
  [/ERR_CERT_/, 'Its certificate is not trusted', 'If you trust the server, pass --ignore-https-errors.'],
  [/ERR_SSL_PROTOCOL/, 'The server does not speak HTTPS', 'Try the address with http://.'],
  [/TOO_MANY_REDIRECTS/, 'It redirects in a loop', 'Check its redirects, and any --storage-state.'],
  [/UNSAFE_PORT/, 'The browser refuses that port', 'Serve the app on another port.'],
  [
    /INVALID_AUTH/,
    'It asks for HTTP authentication',
    'Pass the credentials with --header "Authorization: …".',
  ],
];

function httpBlocker(url: string, status: number): Blocker {
  const next = [401, 403].includes(status)
    ? 'Sign in with `uxray login` and pass --storage-state, or send a token with --header.'
    : 'Check the address and the server’s log.';
  return { kind: 'http_error', note: `${url} answered with HTTP status ${status}.`, next };
}

function failureBlocker(tab: Tab, url: string, error: unknown): Blocker {
  const message = browserMessageOf(error);
  const kind = 'navigation_failed';
  if (/Download is starting/.test(message)) {
    return { kind: 'download', note: `${url} is a file to download, not a page.`, next: 'Leave it out.' };
  }
  if (/^Timeout/.test(message)) {
    return {
      kind: 'not_ready',
      note: `${url} did not finish loading within ${tab.settings.timeout} s.`,
      next: 'Look for a slow server or a script that never returns, or raise --timeout.',
    };
  }
  if (tab.settings.localOnly && !isLoopback(url)) {
    return { kind, note: `${url} is not on this machine.`, next: 'Turn --local-only off to reach it.' };
  }
  const name = message.match(/net::\w+/)?.[0] ?? message;
  const [, meaning, next] = FAILURES.find(([pattern]) => pattern.test(name)) ?? [];
  return {
    kind,
    note: `Cannot open ${url}. ${meaning ? `${meaning} (${name})` : name}.`,
    next: next ?? 'Check that the address opens in a browser.',
  };
}

/** Opens `url` as far as its parsed document. Throws a `BlockedError` when it gives no page. */
export async function navigate(tab: Tab, url: string): Promise<{ status: number | undefined }> {
  // An error status with an empty body makes `goto` throw, so the status is read from the response event.
  let status: number | undefined;
  const onResponse = (response: Response) => {
    const request = response.request();
    if (request.isNavigationRequest() && request.frame() === tab.page.mainFrame()) status = response.status();
  };
  let blocker: Blocker | undefined;
  tab.page.on('response', onResponse);
  try {
    await tab.page.goto(url, { waitUntil: 'domcontentloaded' });
  } catch (error) {
    const message = browserMessageOf(error);
    if (tab.page.isClosed() || /crashed/.test(message)) throw error;
    // A script that sends the visitor on while the page is parsed is a redirect like any other.
    if (!/interrupted by another navigation/.test(message)) blocker = failureBlocker(tab, url, error);
  } finally {
    tab.page.off('response', onResponse);
  }
  if (status !== undefined && status >= 400) blocker = httpBlocker(url, status);
  if (blocker) throw new BlockedError({ ...blocker, note: tab.secrets.redactLog(blocker.note) });
  return { status };
}
