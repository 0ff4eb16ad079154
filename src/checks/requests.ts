// How checks speak of the files that a page asked for.
import type { NetworkEvent } from '../core/events.js';
import { quote } from '../core/text.js';
import { bareUrl } from '../core/url.js';
import { type Failure, requestSymptom } from './check.js';

/** Why a request failed, if it did. One that the page cancelled or uxray withheld has not. */
export function troubleOf({ status = 0, outcome, error }: NetworkEvent): string | undefined {
  if (status >= 400) return `status ${status}`;
  return outcome === 'failed' && error !== 'net::ERR_ABORTED' ? (error ?? 'no answer') : undefined;
}

export const UNREADABLE_PICTURE = 'not a picture that the browser can read';

/** The reason of an undecided case. `what` begins the sentence. */
export const withheld = (what: string): string => `${what} is on a host that --local-only withholds.`;

/** The details of a failure about a picture that did not load. */
export function notLoaded(url: string, reason: string, status = 0): Omit<Failure, 'kind' | 'subject'> {
  return {
    summary: `${fileNameOf(url)} did not load (${reason}).`,
    measured: status >= 400 ? { status } : { error: reason },
    explains: [requestSymptom(url)],
  };
}

/** The quoted name of a file, to begin a sentence with. */
export const fileNameOf = (url: string): string =>
  url.startsWith('data:') ? 'An inline file' : quote(bareUrl(url).split('/').at(-1) || url);
