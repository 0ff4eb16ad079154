// Fetches the files in which a site lists its pages, as the audit's visitor but without a browser.
import type { IncomingMessage } from 'node:http';
import { gunzipSync } from 'node:zlib';
import { codeOf, messageOf, UserError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { isLoopback, isSameSite } from '../../core/url.js';
import { decodeText } from '../../io/read.js';
import { redactPatterns } from '../web/secrets.js';
import type { StorageState } from '../web/storage-state.js';
import { signInOf, type TabSettings } from '../web/tab.js';
import { get } from './get.js';
import { type Pace, refusalOf } from './pace.js';

const MAX_REDIRECTS = 10;
/** The name by which a robots.txt addresses us. */
export const USER_AGENT = 'uxray';

/** `failure` is a sentence. With `isOutage` the file may well exist: the server or the way to it failed. */
export type Fetched = { text: string } | { failure: string; isOutage?: boolean };
export type Client = (address: string) => Promise<Fetched>;

const tooLarge = (source: string): UserError =>
  new UserError('input-too-large', {
    message: `${redactPatterns(source)} is over the limit of ${LIMITS.inputBytes / 2 ** 20} MB.`,
    next: 'Split it into smaller files.',
  });

/** A `.gz` file may be packed once more on its way. */
export function unpack(bytes: Buffer, source: string, layers = 2): Fetched {
  if (layers === 0 || bytes[0] !== 0x1f || bytes[1] !== 0x8b) return { text: decodeText(bytes) };
  try {
    return unpack(gunzipSync(bytes, { maxOutputLength: LIMITS.inputBytes }), source, layers - 1);
  } catch (error) {
    if (error instanceof UserError) throw error;
    if (codeOf(error) === 'ERR_BUFFER_TOO_LARGE') throw tooLarge(`${source}, unpacked,`);
    return { failure: 'It is a damaged gzip file.' };
  }
}

async function bodyOf(response: IncomingMessage, source: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response) {
    size += chunk.length;
    if (size > LIMITS.inputBytes) throw tooLarge(source);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function cookiesFor(url: URL, state: StorageState | undefined): { cookie?: string } {
  const sent = (state?.cookies ?? []).filter(
    ({ domain, path, secure }) =>
      (domain.startsWith('.') ? `.${url.hostname}`.endsWith(domain) : url.hostname === domain) &&
      url.pathname.startsWith(path) &&
      (!secure || url.protocol === 'https:' || isLoopback(url.href)),
  );
  return sent.length > 0 ? { cookie: sent.map(({ name, value }) => `${name}=${value}`).join('; ') } : {};
}

/** The user's headers go to `origin` alone, and a redirect is followed only within its site. */
export function createClient(origin: string, settings: TabSettings, pace: Pace): Client {
  const { signal, timeout } = settings;

  async function request(url: URL) {
    const state = await signInOf(settings);
    const own = { 'user-agent': USER_AGENT, 'accept-encoding': 'gzip', ...cookiesFor(url, state) };
    const response = await get(url, {
      headers: { ...own, ...(url.origin === origin && settings.headers) },
      rejectUnauthorized: !settings.ignoreHttpsErrors,
      signal: AbortSignal.any([AbortSignal.timeout(timeout * 1000), ...(signal ? [signal] : [])]),
    });
    const { statusCode: status = 0, headers } = response;
    const body = status < 300 ? await bodyOf(response, url.href) : undefined;
    response.destroy();
    return { status, body, location: headers.location, refusal: refusalOf(status, headers) };
  }

  async function follow(url: URL, redirects: number): Promise<Fetched> {
    if (settings.localOnly && !isLoopback(url.href))
      return { failure: 'It is not on this machine, and --local-only is on.' };
    const { status, body, location } = await pace.run(url.href, () => request(url));
    if (body) return unpack(body, url.href);
    if (status >= 400 || !location)
      return {
        failure: `It answered with HTTP status ${status}.`,
        isOutage: status >= 500 || status === 429,
      };
    const next = new URL(location, url);
    if (!isSameSite(next.href, url.href)) return { failure: `It redirects to ${next.origin}.` };
    return redirects < MAX_REDIRECTS ? follow(next, redirects + 1) : { failure: 'It redirects in a loop.' };
  }

  return (address) =>
    follow(new URL(address), 0).catch((error) => {
      signal?.throwIfAborted();
      if (error instanceof UserError) throw error;
      const isLate = codeOf(error) === 'ABORT_ERR';
      const why = isLate ? `no answer within ${timeout} s` : (codeOf(error) ?? messageOf(error));
      return { failure: `It cannot be reached (${why}).`, isOutage: true };
    });
}
