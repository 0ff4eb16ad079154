// `fetch` can neither accept a bad certificate for one request nor stop unpacking at a limit.
import { lookup } from 'node:dns';
import { get as getHttp, type IncomingMessage } from 'node:http';
import { get as getHttps, type RequestOptions } from 'node:https';
import type { LookupFunction } from 'node:net';

/** Browsers know that names under `localhost` are loopback; many system resolvers do not. */
const lookUpAsBrowser: LookupFunction = (host, options, callback) =>
  lookup(host.endsWith('.localhost') ? 'localhost' : host, options, callback);

/** One request on a connection of its own. The caller reads or destroys the response. */
export function get(url: URL, options: RequestOptions): Promise<IncomingMessage> {
  const send = url.protocol === 'https:' ? getHttps : getHttp;
  return new Promise((resolve, reject) => {
    send(url, { ...options, agent: false, lookup: lookUpAsBrowser }, resolve).on('error', reject);
  });
}
