// What the two APIs have in common: an address, a key that goes nowhere else, and plain words for failures.
import type { Environment } from '../core/environment.js';
import { codeOf, messageOf, UserError } from '../core/errors.js';
import type { Tier } from '../core/judge.js';
import { truncate } from '../core/text.js';
import { isRecord } from '../io/json.js';
import type { Prompt } from './prompt.js';

export interface Service {
  baseUrl: string;
  key: string | undefined;
  keyVariable: string;
}

export type Reply = { model?: string; inputTokens: number; outputTokens: number } & (
  | { text: string }
  | { failure: string }
);

export interface Api {
  service: Service;
  models: Record<Tier, string>;
  /** Requests in flight at once. */
  concurrency: number;
  /** Throws what its SDK throws. */
  send(prompt: Prompt, model: string, signal: AbortSignal): Promise<Reply>;
}

export const REFUSED = 'The model refused to answer.';
export const CUT_OFF = 'The answer was cut off at the limit on its length.';

const MAX_DETAIL_LENGTH = 200;
const MAX_RETRY_WAIT_MS = 60_000;
const PASSED_HEADERS = ['accept', 'content-type', 'user-agent', 'anthropic-version'];

/** Reads `<prefix>_BASE_URL` and `<prefix>_API_KEY`. No message repeats their values. */
export function serviceFrom(env: Environment, prefix: string, defaultUrl: string): Service {
  const [urlVariable, keyVariable] = [`${prefix}_BASE_URL`, `${prefix}_API_KEY`];
  const typed = env[urlVariable]?.trim() || defaultUrl;
  const url = URL.canParse(typed) ? new URL(typed) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new UserError('bad-judge-url', {
      message: `${urlVariable} is not an address that uxray can use.`,
      next: `Give one that starts with http:// or https:// and holds no password, such as ${defaultUrl}.`,
    });
  }
  const key = env[keyVariable]?.trim() || undefined;
  if (key && /[^ -~]/.test(key)) {
    throw new UserError('bad-judge-key', {
      message: `${keyVariable} holds a line break or another character that no key has.`,
      next: 'Copy the key again.',
    });
  }
  return { baseUrl: url.href.replace(/\/+$/, ''), key, keyVariable };
}

export function missingKey({ keyVariable }: Service, otherwise: string): UserError {
  return new UserError('no-judge-key', {
    message: `The judge needs a key, and ${keyVariable} is not set.`,
    next: `Set it, ${otherwise}or use --judge agent, which needs none.`,
  });
}

/** The SDKs obey any `retry-after`, and OpenAI's would keep the process alive for all of it. */
function withoutLongWait(response: Response): Response {
  const after = response.headers.get('retry-after') ?? '';
  const waitMs = Number(after) * 1000 || Date.parse(after) - Date.now();
  if (response.ok || !(waitMs > MAX_RETRY_WAIT_MS)) return response;
  return new Response(response.body, { status: response.status, headers: { 'x-should-retry': 'false' } });
}

/**
 * Options for either SDK. Left alone they add credentials and headers from `process.env`, and carry a key
 * along a redirect. So they get a stand-in key, and `credentials` are added on the way out.
 */
export function clientOptions({ baseUrl }: Service, credentials: Record<string, string>) {
  const send: typeof fetch = async (url, init) => {
    const passed = [...new Headers(init?.headers)].filter(([name]) => PASSED_HEADERS.includes(name));
    const headers = { ...Object.fromEntries(passed), ...credentials };
    return withoutLongWait(await fetch(url, { ...init, headers, redirect: 'manual' }));
  };
  return { baseURL: baseUrl, apiKey: 'unused', logLevel: 'off', fetch: send } as const;
}

/** OpenAI's SDK sleeps between retries whatever the signal says, so the deadline is kept here too. */
export function within<T>(timeoutMs: number, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  return new Promise<T>((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(new DOMException(`The model did not answer within ${timeoutMs / 1000}s.`, 'TimeoutError'));
      controller.abort();
    }, timeoutMs);
    work(controller.signal)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}

export const httpStatusOf = (error: unknown): number | undefined =>
  isRecord(error) && typeof error.status === 'number' ? error.status : undefined;

/** The innermost message of an error body or a chain of causes. */
function detailOf(error: unknown): string {
  const inner = isRecord(error) ? (error.error ?? error.cause) : undefined;
  if (inner) return detailOf(inner);
  const message = isRecord(error) ? error.message || codeOf(error) : error;
  return typeof message === 'string' ? messageOf(message) : '';
}

export interface Trouble {
  /** `denied` ends all asking; `outage` does when it lasts; `question` concerns one question only. */
  kind: 'denied' | 'outage' | 'question';
  reason: string;
}

export function troubleOf(error: unknown, { baseUrl, key, keyVariable }: Service): Trouble {
  if (error instanceof DOMException) return { kind: 'outage', reason: error.message };
  const { host } = new URL(baseUrl);
  const status = httpStatusOf(error);
  // A refusal often quotes a part of the key, so its words are left out.
  if (status === 401 || status === 403) {
    return { kind: 'denied', reason: `${host} denied access (HTTP ${status}). Check ${keyVariable}.` };
  }
  const said = detailOf(error);
  const detail = truncate(key ? said.replaceAll(key, '[key]') : said, MAX_DETAIL_LENGTH).replace(/\.$/, '');
  if (status === undefined) return { kind: 'outage', reason: `No usable reply from ${host}: ${detail}.` };
  const kind = [400, 413, 422].includes(status) ? 'question' : 'outage';
  const words = status < 400 ? 'a redirect, which is not followed' : detail;
  return { kind, reason: `${host} answered HTTP ${status}${words && `: ${words}`}.` };
}

export const base64Of = (png: Uint8Array): string => Buffer.from(png).toString('base64');
