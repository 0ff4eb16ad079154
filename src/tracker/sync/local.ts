// Development servers, whose addresses change from run to run.
import { isLoopback } from '../../core/url.js';

const PRIVATE_HOST =
  /^(0\.0\.0\.0|(10\.\d+|192\.168|172\.(1[6-9]|2\d|3[01]))\.\d+\.\d+|\[(::|f[cd][\da-f]{2}:.*)\]|.+\.(local|docker\.internal))$/;

/** This machine, a container, or a machine that has only an address on a private network. */
export const isLocal = (url: string): boolean =>
  isLoopback(url) || (URL.canParse(url) && PRIVATE_HOST.test(new URL(url).hostname));

/** What stays of an address's origin from run to run. Files and all local servers are one site. */
export const siteOf = (url: string): string =>
  URL.canParse(url) && !isLocal(url) ? new URL(url).hostname : '';
