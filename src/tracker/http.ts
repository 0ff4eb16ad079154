// The HTTP that both trackers share: one origin, pages, pacing, rate limits, and writes whose answer is lost.
import { z } from 'zod';
import { codeOf, messageOf } from '../core/errors.js';
import { isLoopback } from '../core/url.js';
import { misfitOf } from '../io/misfit.js';
import { type Api, failureOf, type Reply, TrackerError } from './http-failure.js';

const TIMEOUT_MS = 60_000;
const ATTEMPTS = 4;
const MAX_REDIRECTS = 5;
const FIRST_BACKOFF_MS = 2000;
/** A server on this machine has no replicas to catch up. */
const FIRST_LOCAL_BACKOFF_MS = 20;
const WRITE_GAP_MS = 1000;
const FIRST_LIMIT_WAIT_MS = 60_000;
/** For one request. Beyond that, the next run is the better place to go on. */
const MAX_LIMIT_WAIT_MS = 15 * 60_000;
const MAX_LIMIT_WAITS = 8;
const PAGE_SIZE = 100;

export interface Patience {
  /** Hears of waits, and of what the tracker quietly left undone. */
  onWait?: (text: string) => void;
  sleep?: (ms: number) => Promise<void>;
}

export interface Call {
  method: 'GET' | 'POST' | 'PATCH' | 'PUT' | 'DELETE';
  /** Below the API's address. */
  path: string;
  body?: object;
  /** Completes "Could not …". */
  purpose: string;
}

interface Http {
  /** For a call that may be repeated without harm. */
  send<T>(call: Call, shape: z.ZodType<T>): Promise<T>;
  /** Every page, or an error. */
  list<T>(call: Pick<Call, 'path' | 'purpose'>, item: z.ZodType<T>): Promise<T[]>;
  /** For a call that must take effect once. `find` looks for the result of one whose answer was lost. */
  create<T>(call: Call, shape: z.ZodType<T>, find: () => Promise<T | undefined>): Promise<T>;
}

/** How long a reply asks us to stay away, if it is a rate limit. */
function limitWaitMs({ status, headers, text }: Reply, earlierWaits: number): number | undefined {
  if (status !== 403 && status !== 429) return undefined;
  const header = (name: string) => headers.get(`x-${name}`) ?? headers.get(name);
  // The tracker's clock, since ours may be off.
  const now = Date.parse(headers.get('date') ?? '') || Date.now();
  const after = headers.get('retry-after') ?? '';
  const asked = /^\d+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - now;
  if (!Number.isNaN(asked)) return Math.max(asked, 0);
  const reset = Number(header('ratelimit-reset'));
  if (header('ratelimit-remaining') === '0' && reset > 0) return Math.max(reset * 1000 - now, 0) + 1000;
  const isLimit = status === 429 || /rate limit|abuse detection/i.test(text);
  return isLimit ? FIRST_LIMIT_WAIT_MS * 2 ** earlierWaits : undefined;
}

/** Only the query of the next page is taken from `Link`, so that no header can lead the token elsewhere. */
function nextPage(path: string, { headers }: Reply, count: number): string | undefined {
  const [base = '', query] = path.split('?');
  const link = headers.get('link')?.match(/<([^>]*)>[^,<]*\brel="?next\b/)?.[1];
  if (link !== undefined) return `${base}?${link.split('?')[1] ?? ''}`;
  const next = new URLSearchParams(query);
  // A proxy may drop both headers, and a list that is cut short leads to duplicates.
  const mayGoOn = count === PAGE_SIZE && !headers.has('link');
  const page = headers.get('x-next-page') ?? (mayGoOn && String(Number(next.get('page') ?? 1) + 1));
  if (!page) return undefined;
  next.set('page', page);
  return `${base}?${next}`;
}

function parse<T>({ status, text }: Reply, shape: z.ZodType<T>): { value: T } | Pick<Reply, 'flaw'> {
  if (status < 200 || status > 299) return {};
  try {
    return { value: shape.parse(text === '' ? null : JSON.parse(text)) };
  } catch (error) {
    return { flaw: error instanceof z.ZodError ? misfitOf(error).reason : 'Not JSON' };
  }
}

/** The tracker said no, so nothing was written and asking again will not help. */
const isRefusal = ({ status }: Reply): boolean =>
  (status >= 300 && status < 500 && status !== 408) || status === 501;

export function connectHttp(api: Api, patience: Patience): Http {
  const { onWait, sleep = (ms) => new Promise<void>((resolve) => setTimeout(resolve, ms)) } = patience;
  const isLocal = isLoopback(api.url);
  const backoffMs = (attempt: number) => (isLocal ? FIRST_LOCAL_BACKOFF_MS : FIRST_BACKOFF_MS) * 2 ** attempt;
  let nextWrite: Promise<unknown> = Promise.resolve();
  let lastWriteAt = Number.NEGATIVE_INFINITY;

  async function exchange({ method, path, body }: Call): Promise<Reply> {
    const isForm = body instanceof FormData;
    let url = new URL(api.url + path);
    try {
      for (let redirects = 0; ; redirects++) {
        const response = await fetch(url, {
          method,
          headers: {
            'user-agent': 'uxray',
            ...api.headers,
            ...(body && !isForm && { 'content-type': 'application/json' }),
          },
          body: isForm ? body : body && JSON.stringify(body),
          redirect: 'manual',
          signal: AbortSignal.timeout(TIMEOUT_MS),
        });
        const reply = { status: response.status, headers: response.headers, text: await response.text() };
        const location = reply.headers.get('location');
        const moves = method === 'GET' ? [301, 302, 303, 307, 308] : [301, 307, 308];
        if (!location || !moves.includes(reply.status) || redirects === MAX_REDIRECTS) return reply;
        const target = new URL(location, url);
        if (target.origin !== url.origin) return reply;
        url = target;
      }
    } catch (error) {
      const cause = error instanceof Error ? (error.cause ?? error) : error;
      const isLate = error instanceof Error && error.name === 'TimeoutError';
      return {
        status: isLate ? 408 : 0,
        headers: new Headers(),
        text: messageOf(cause) || `${codeOf(cause)}`,
      };
    }
  }

  /** Writes go one at a time, and a second apart. */
  function paced(call: Call): Promise<Reply> {
    if (call.method === 'GET') return exchange(call);
    const turn = nextWrite.then(async () => {
      const earlyMs = lastWriteAt + WRITE_GAP_MS - performance.now();
      if (earlyMs > 0 && !isLocal) await sleep(earlyMs);
      const reply = await exchange(call);
      lastWriteAt = performance.now();
      return reply;
    });
    nextWrite = turn.catch(() => {});
    return turn;
  }

  async function withinLimits(call: Call): Promise<Reply> {
    for (let waits = 0, totalMs = 0; ; waits++) {
      const reply = await paced(call);
      const waitMs = limitWaitMs(reply, waits);
      if (waitMs === undefined) return reply;
      totalMs += waitMs;
      if (totalMs > MAX_LIMIT_WAIT_MS || waits === MAX_LIMIT_WAITS) {
        throw new TrackerError('tracker-rate-limit', 429, {
          message: `Could not ${call.purpose}: ${api.name}'s rate limit is used up.`,
          next: `Run again in ${Math.max(1, Math.ceil(waitMs / 60_000))} min. That run completes this one.`,
        });
      }
      onWait?.(`${api.name} is limiting requests. Waiting ${Math.ceil(waitMs / 1000)} s.`);
      await sleep(waitMs);
    }
  }

  async function repeated<T>(call: Call, shape: z.ZodType<T>): Promise<{ value: T; reply: Reply }> {
    for (let attempt = 0; ; attempt++) {
      const reply = await withinLimits(call);
      const parsed = parse(reply, shape);
      if ('value' in parsed) return { ...parsed, reply };
      if (isRefusal(reply) || attempt === ATTEMPTS - 1)
        throw failureOf(api, call.purpose, { ...reply, ...parsed });
      await sleep(backoffMs(attempt));
    }
  }

  return {
    send: async (call, shape) => (await repeated(call, shape)).value,

    async list({ path, purpose }, item) {
      const pages = [];
      const seen = new Set<string>();
      let last = '';
      let next: string | undefined = `${path}${path.includes('?') ? '&' : '?'}per_page=${PAGE_SIZE}`;
      while (next !== undefined) {
        if (seen.has(next)) {
          throw new TrackerError('tracker-reply', 200, {
            message: `Could not ${purpose}: ${api.name}'s pages lead in a circle.`,
            next: `Check that no proxy before ${api.url} drops the query of an address.`,
          });
        }
        seen.add(next);
        const { value, reply } = await repeated({ method: 'GET', path: next, purpose }, z.array(item));
        // A server that knows no pages has given all that it has.
        if (reply.text === last && !reply.headers.has('link') && !reply.headers.has('x-next-page')) break;
        last = reply.text;
        pages.push(value);
        next = nextPage(next, reply, value.length);
      }
      return pages.flat();
    },

    async create(call, shape, find) {
      for (let attempt = 0; ; attempt++) {
        const reply = await withinLimits(call);
        const parsed = parse(reply, shape);
        if ('value' in parsed) return parsed.value;
        if (isRefusal(reply)) throw failureOf(api, call.purpose, reply);
        // A list can lag behind a write, so it gets a second look.
        for (const look of [0, 2]) {
          await sleep(backoffMs(look));
          const landed = await find();
          if (landed !== undefined) return landed;
        }
        // After a timeout the tracker may still be at work, and after a success it has done it.
        const mayYetShow = [408, 504].includes(reply.status) || (reply.status > 0 && reply.status < 300);
        if (mayYetShow || attempt === ATTEMPTS - 1)
          throw failureOf(api, call.purpose, { ...reply, ...parsed });
      }
    },
  };
}
