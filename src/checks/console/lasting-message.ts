// The parts of a message or an address that are the same on every run, host and build.
import { collapseSpace, truncate } from '../../core/text.js';
import { bareUrl, lastingFileName } from '../../core/url.js';

const MAX_MESSAGE_LENGTH = 160;
const ID = /\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b(?=[a-z_]*\d)\w{8,}\b|\d+(\.\d+)?/gi;

const withoutIds = (text: string): string => text.replace(ID, '#');

/** Without host, query, ids and content hash: `/api/orders/#/lines`. */
export function lastingPath(address: string): string {
  const path = URL.canParse(address) ? new URL(address).pathname : bareUrl(address);
  const folder = path.replace(/\/+$/, '').replace(/[^/]*$/, '');
  const name = lastingFileName(path);
  // `hero-2.png` is another file than `hero-1.png`, while `/orders/2` is the same call as `/orders/1`.
  return withoutIds(folder) + (/\.[a-z]\w{1,4}$/i.test(name) ? name : withoutIds(name));
}

export function lastingMessage(text: string): string {
  const [headline = ''] = text.trim().split('\n', 1);
  const plain = headline.replace(/\b(?:http|ws)s?:\/\/[^\s'"`)]+/g, lastingPath);
  return truncate(collapseSpace(withoutIds(plain)), MAX_MESSAGE_LENGTH);
}
