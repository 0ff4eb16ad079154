// One page has many addresses.
import { compareText } from '../../core/text.js';
import { decoded, routeOf } from '../../core/url.js';

/** Parameters that say who came, and from where, and not what to show. */
const TRACKING =
  /^(utm_.*|mtm_.*|pk_(campaign|kwd|source|medium)|mc_[ce]id|_hs(enc|mi)|__hs.*|_ga|_gl|(g|d|fb|ms?|msc|y|tt|tw)cl(k?id)|[gw]braid|igshid|mkt_tok|ref_src|phpsessid|jsessionid)$/i;
const INDEX_FILE = /\/(index|default)\.(x?html?|php|aspx?)$/i;
const FILE_ENDING = new RegExp(
  `\\.(${[
    'pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|epub|csv|tsv|txt|ics|vcf',
    'zip|t?gz|tar|bz2|xz|7z|rar|dmg|exe|msi|pkg|deb|rpm|apk|iso|jar|bin|wasm',
    'png|jpe?g|gif|webp|avif|svg|ico|bmp|tiff?|psd|mp[34]|m4[av]|webm|mov|avi|mkv|wav|ogg|flac',
    'woff2?|[ot]tf|css|json|xml|rss|atom',
  ].join('|')})$`,
  'i',
);

const parametersOf = ({ search }: URL): string[] => search.slice(1).split('&').filter(Boolean);

/** Without tracking, and without a fragment that is only a place on the page. The rest stays as written. */
export function tidy(address: string): string {
  const url = new URL(address);
  const kept = parametersOf(url).filter((parameter) => !TRACKING.test(parameter.split('=', 1)[0] ?? ''));
  url.search = kept.join('&');
  url.pathname = url.pathname.replace(/;jsessionid=[^/]*/i, '');
  if (!routeOf(address).includes('#')) url.hash = '';
  return url.href;
}

/** Equal for the addresses of one page. */
export function keyOf(address: string): string {
  const url = new URL(tidy(address));
  const path = decoded(url.pathname).replace(INDEX_FILE, '').replace(/\/+$/, '');
  const query = parametersOf(url).map(decoded).sort(compareText).join('&');
  return `${url.origin}${path}?${query}${url.hash.replace('#!', '#').replace(/\/+$/, '')}`;
}

export const isDownload = (address: string): boolean => FILE_ENDING.test(new URL(address).pathname);

/** A route's segments, those of a hash route included, and its parameters. */
export function partsOf(route: string): { segments: string[]; parameters: [string, string][] } {
  const halves = route.split(/#!?/).map((half) => half.split(/\?(.*)/s));
  return {
    segments: halves.flatMap(([path = '']) =>
      path.replace(INDEX_FILE, '').split('/').filter(Boolean).map(decoded),
    ),
    parameters: halves.flatMap(([, query]) => [...new URLSearchParams(query)]),
  };
}
