// How checks speak of the files that a page asked for.
import type { NetworkEvent } from '../core/events.js';
import { quote } from '../core/text.js';
import { bareUrl } from '../core/url.js';

/** Why a request failed, if it did. One that the page cancelled or uxray withheld has not. */
export function troubleOf({ status = 0, outcome, error }: NetworkEvent): string | undefined {
  if (status >= 400) return `status ${status}`;
  return outcome === 'failed' && error !== 'net::ERR_ABORTED' ? error : undefined;
}

/** The quoted name of a file, to begin a sentence with. */
export const fileNameOf = (url: string): string =>
  url.startsWith('data:') ? 'An inline file' : quote(bareUrl(url).split('/').at(-1) || url);
