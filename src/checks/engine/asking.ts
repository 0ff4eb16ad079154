// Runs pure code that asks for evidence until it has nothing left to ask.
import { type Answers, type Request, requestKey } from '../../core/requests.js';
import type { Ask } from '../check.js';

/** Resolves with undefined when there is no answer to be had, as for a stored run. */
export type Answerer = (request: Request) => Promise<unknown>;

/** An answer may lead to a further question, but a chain this long is a fault of the check. */
const MAX_ROUNDS = 6;

export interface Asked<T> {
  value: T;
  /** The kinds of request that got no answer. */
  unanswered: string[];
}

export type Inquire = <T>(work: (ask: Ask) => T) => Promise<Asked<T>>;

/** New answers are added to `stored`, except pixels, which the screenshots already hold. */
export function createInquiry(stored: Answers, answerer: Answerer): Inquire {
  const refused = new Set<string>();
  return async (work) => {
    const pixels: Answers = {};
    const shelfOf = ({ kind }: Request) => (kind === 'pixels' || kind === 'baselinePixels' ? pixels : stored);
    for (let round = 1; ; round++) {
      const open = new Map<string, Request>();
      const ask = (kind: Request['kind'], params: Request['params']) => {
        const request = { kind, params } as Request;
        const key = requestKey(request);
        const answer = shelfOf(request)[key];
        if (answer === undefined) open.set(key, request);
        return answer;
      };
      const value = work(ask as Ask);

      let hasNews = false;
      for (const [key, request] of round < MAX_ROUNDS ? open : []) {
        const answer = refused.has(key) ? undefined : await answerer(request);
        if (answer === undefined) refused.add(key);
        else shelfOf(request)[key] = answer;
        hasNews ||= answer !== undefined;
      }
      if (!hasNews) return { value, unanswered: [...new Set([...open.values()].map(({ kind }) => kind))] };
    }
  };
}
