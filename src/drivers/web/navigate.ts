import type { Response } from 'playwright-core';
import { isLoopback } from '../../core/url.js';
import { BlockedError, browserMessageOf } from './blocked.js';
import type { Tab } from './tab.js';

/** By the browser's error name: what it means, what to do, and what else an audit can do. */
const FAILURES: [RegExp, string, string, string?][] = [
  [
    /CONNECTION_REFUSED/,
    'Nothing is listening there',
    'Start the server.',
    'Or set webServer in the config.',
  ],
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

function httpError(url: string, status: number): BlockedError {
  const next = [401, 403].includes(status)
    ? 'Sign in with `uxray login` and pass --storage-state, or send a token with --header.'
    : 'Check the address and the server’s log.';
  return new BlockedError({ kind: 'http_error', note: `${url} answered with HTTP status ${status}.`, next });
}

const noPageError = (url: string, what: string): BlockedError =>
  new BlockedError({ kind: 'download', note: `${url} is ${what}, not a page.`, next: 'Check the address.' });

/** `message` is the browser's. */
function failureError(tab: Tab, url: string, message: string): BlockedError {
  const kind = 'navigation_failed';
  if (/Download is starting/.test(message)) return noPageError(url, 'a file to download');
  if (/^Timeout/.test(message)) {
    return new BlockedError({
      kind: 'not_ready',
      note: `${url} did not finish loading within ${tab.settings.timeout} s.`,
      next: 'Look for a slow server or a script that never returns, or raise --timeout.',
    });
  }
  if (tab.settings.localOnly && !isLoopback(url)) {
    const next = 'Turn --local-only off to reach it.';
    return new BlockedError({ kind, note: `${url} is not on this machine.`, next });
  }
  const name = message.match(/net::\w+/)?.[0] ?? message;
  const [, meaning, next = 'Check that the address opens in a browser.', auditAdvice] =
    FAILURES.find(([pattern]) => pattern.test(name)) ?? [];
  const note = `Cannot open ${url}. ${meaning ? `${meaning} (${name})` : name}.`;
  return new BlockedError({ kind, note, next }, auditAdvice);
}

/** Opens `url` as far as its parsed document. Throws a `BlockedError` when it gives no page. */
export async function navigate(tab: Tab, url: string): Promise<{ status: number | undefined }> {
  // An error status with an empty body makes `goto` throw, so the status is read from the response event.
  let status: number | undefined;
  const onResponse = (response: Response) => {
    const request = response.request();
    if (request.isNavigationRequest() && request.frame() === tab.page.mainFrame()) status = response.status();
  };
  let failure: BlockedError | undefined;
  tab.page.on('response', onResponse);
  try {
    await tab.page.goto(url, { waitUntil: 'domcontentloaded' });
  } catch (error) {
    const message = browserMessageOf(error);
    if (tab.page.isClosed() || /crashed/.test(message)) throw error;
    // A script that sends the visitor on while the page is parsed is a redirect like any other.
    if (!/interrupted by another navigation/.test(message)) failure = failureError(tab, url, message);
  } finally {
    tab.page.off('response', onResponse);
  }
  if (status !== undefined && status >= 400) throw httpError(url, status);
  if (failure) throw failure;
  return { status };
}
