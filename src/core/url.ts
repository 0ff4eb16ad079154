/** `#/cart` and `#!/cart` name a page of their own; `#reviews` is a place on one. */
const isHashRoute = (hash: string): boolean => /^#!?\//.test(hash) && !/^#!?\/$/.test(hash);

/** A page's identity on any host. */
export function routeOf(address: string): string {
  const { pathname, search, hash } = new URL(address);
  return pathname + search + (isHashRoute(hash) ? hash : '');
}

export const isWeb = (place: string): boolean => /^https?:\/\//i.test(place);

export function isLoopback(address: string): boolean {
  if (!URL.canParse(address)) return false;
  return /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(address).hostname);
}

const orAsWritten = (decode: (text: string) => string) => (text: string) => {
  try {
    return decode(text);
  } catch {
    return text;
  }
};

/** A part of an address without its escapes. One with a stray `%` stays as written. */
export const decoded = orAsWritten(decodeURIComponent);
/** Like `decoded`, but keeps the escapes without which a whole address would mean something else. */
export const readableUrl = orAsWritten(decodeURI);

/** Without query and fragment. */
export const bareUrl = (address: string): string => address.replace(/[?#].*$/s, '');

/** The last segment of an address, without the content hash that a bundler put in it. */
export function lastingFileName(address: string): string {
  const name = bareUrl(address).replace(/\/+$/, '').split('/').at(-1) ?? '';
  return name
    .replace(/^[0-9a-f]{8,}(?=\.)/, '*')
    .replace(/[.-](?=[\w-]{0,7}[\dA-Z])(?:[\w-]{8}|\w{8,})(?=(?:\.[a-z]+\d?)+$)/, (part) =>
      /^[.-][A-Z]?[a-z]+(?:[A-Z][a-z]{2,})*\d{0,2}$/.test(part) && !/^[.-][0-9a-f]+$/.test(part) ? part : '',
    );
}

/** Whether two addresses are on one host and port, give or take `www.` and HTTPS. */
export function isSameSite(a: string, b: string): boolean {
  const hostOf = (address: string) => new URL(address).host.replace(/^www\./, '');
  return /^https?:/i.test(a) && /^https?:/i.test(b) && hostOf(a) === hostOf(b);
}
