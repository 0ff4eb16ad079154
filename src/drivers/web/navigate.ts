import { bareUrl, isLoopback } from '../../core/url.js';
import { type Refusal, refusalOf } from '../sites/pace.js';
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

const PAGE_TYPE = /html|xml/i;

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
  if (tab.host === 'cdp' && isLoopback(url) && /CONNECTION_REFUSED/.test(message)) {
    return new BlockedError({
      kind,
      note: `The connected browser cannot reach ${url}: nothing listens there on the machine where it runs.`,
      next: 'Start the app at an address that the browser can reach. For files and apps on this machine, connect to a Playwright server instead of a CDP endpoint.',
    });
  }
  const name = message.match(/net::\w+/)?.[0] ?? message;
  const [, meaning, next = 'Check that the address opens in a browser.', auditAdvice] =
    FAILURES.find(([pattern]) => pattern.test(name)) ?? [];
  const note = `Cannot open ${url}. ${meaning ? `${meaning} (${name})` : name}.`;
  return new BlockedError({ kind, note, next }, auditAdvice);
}

/** Throws a `BlockedError` when the last document came with an error status. */
export function refuseErrorStatus({ traffic: { landing } }: Tab): void {
  if (landing?.status !== undefined && landing.status >= 400) throw httpError(landing.url, landing.status);
}

/**
 * Throws a `BlockedError` when the tab shows one of the browser's own pages: an error, a viewer for a PDF or
 * for JSON, or nothing. A script can lead there long after a sound start. An error status is left to the caller.
 */
export function refuseBrowserPage(tab: Tab, requested: string): void {
  const { url = requested, status = 0, contentType, error } = tab.traffic.landing ?? {};
  if (tab.page.url().startsWith('about:')) throw noPageError(requested, 'a way to a blank tab');
  if (tab.page.url().startsWith('chrome-error:') && error) throw failureError(tab, url, error);
  if (status >= 400 || !contentType || PAGE_TYPE.test(contentType)) return;
  // A download that a page starts has a type too, but leaves the page where it is.
  if (bareUrl(url) === bareUrl(tab.page.url()))
    throw noPageError(url, `a file (${contentType.split(';')[0]})`);
}

/** Opens `url` as far as its parsed document. Throws a `BlockedError` when it gives no page. */
export async function navigate(tab: Tab, url: string): Promise<void> {
  let failure: BlockedError | undefined;
  try {
    await tab.page.goto(url, { waitUntil: 'domcontentloaded' });
  } catch (error) {
    const message = browserMessageOf(error);
    if (tab.page.isClosed() || /crashed/.test(message)) throw error;
    // A script that sends the visitor on while the page is parsed is a redirect like any other.
    if (!/interrupted by another navigation/.test(message)) failure = failureError(tab, url, message);
  }
  // An error status with an empty body makes `goto` throw too, and says more.
  refuseErrorStatus(tab);
  if (failure) throw failure;
}

/** Returns the function that tells whether the tab's last document was a request to slow down. */
export function watchRefusals({ page }: Tab): () => Refusal | undefined {
  let refusal: Refusal | undefined;
  const isDocument = (request: { isNavigationRequest(): boolean; frame(): unknown }) =>
    request.isNavigationRequest() && request.frame() === page.mainFrame();
  page.on('request', (request) => {
    if (isDocument(request)) refusal = undefined;
  });
  page.on('response', (response) => {
    if (isDocument(response.request())) refusal = refusalOf(response.status(), response.headers());
  });
  return () => refusal;
}
