// Which ids, classes, addresses and words an author wrote, and which a build or the data made up.
// Fingerprints rest on these rules: changing one changes some of them.
import { memoise } from '../core/collections.js';
import { collapseSpace } from '../core/text.js';
import { bareUrl, lastingFileName } from '../core/url.js';
import { classesOf, type PageNode } from './page.js';
import { wordSet } from './roles.js';

const MAX_TOKEN_LENGTH = 48;
const TEST_ID_ATTRIBUTES = ['data-testid', 'data-test-id', 'data-test', 'data-cy', 'data-qa'];

const ABBREVIATIONS =
  wordSet(`api bg btn cc cfg cms col csv cta ctrl ctx cvc cvv db desc dlg faq frm ftr gdpr hdr
  html id img js json kpi lbl lg md mgmt msg nav pdf pwd qty rss sku sm sms src svg tbl toc txt ui url xl xs`);
const SHORT_WORDS = wordSet('as at by go id in is me my no of ok on or to up us');
const ONSET =
  '[bcdfghjklmnpqrstvwxz]|[bcfgps]l|[bcdfgptw]r|[cgpstw]h|s[ckmnpqtw]|s[cpt]r|spl|sch|[cst]hr|[dt]w|kn';
const CODA =
  '(?:[bcdfgklmnprstvwxz]|[cgpst]h|ck|[cfpsx]t|ght|l[dfklmpt]|lth|m[bp]t?|n[cdgkt]|ng?th|[nrt]ch|r[bcdfgklmnpt]|' +
  'rth|rst|rld|nct|s[kmp]|w[dln]|gn|mn|dth|dd|ff|tt|zz)s?';
const FIRST_CLUSTER = new RegExp(`^(?:${ONSET})?$`);
const INNER_CLUSTER = new RegExp(`^(?:${CODA})?(?:${ONSET})?$`);
const LAST_CLUSTER = new RegExp(`^(?:${CODA})?$`);

/** Hashes of letters alone give themselves away by consonants that nobody could say. */
function isWord(word: string): boolean {
  if (ABBREVIATIONS.has(word)) return true;
  if (/^[a-f]{6,}$|q(?!u)|[aeiou]{4}/.test(word)) return false;
  const [first = '', ...rest] = word.split(/[aeiouy]+/);
  const last = rest.pop();
  if (last === undefined) return false;
  return FIRST_CLUSTER.test(first) && LAST_CLUSTER.test(last) && rest.every((run) => INNER_CLUSTER.test(run));
}

function isWordOrCamelCase(part: string): boolean {
  const words = part
    .split(/(?<=[a-z])(?=[A-Z])/)
    .map((word) => word.replace(/^[A-Z]/, (c) => c.toLowerCase()));
  if (words.length === 1)
    return /^[a-z]{1,2}$/.test(part) || (/^[a-z]+$/.test(words[0] ?? '') && words.every(isWord));
  return words.every(
    (word) => SHORT_WORDS.has(word) || ABBREVIATIONS.has(word) || (/^[a-z]{3,}$/.test(word) && isWord(word)),
  );
}

const FRAMEWORK_MADE =
  /^(_|(astro|aria|base-ui|cdk|css|downshift|emotion|headlessui|jss|jsx|mantine|ng|radix|rc|react-aria|sc|svelte|uid|uuid|v)[-_])/i;

/** Made of words alone, such as `save-draft` or `userMenu`. In doubt, no. */
export const isWordLike = (token: string): boolean =>
  token.length > 2 &&
  token.length <= MAX_TOKEN_LENGTH &&
  /^[a-z]+([-_]{1,2}[a-z]+)*$/i.test(token) &&
  !FRAMEWORK_MADE.test(token) &&
  token.split(/[-_]+/).every(isWordOrCamelCase);

export const lastingIdOf = memoise(({ attrs: { id } }: PageNode): string | undefined =>
  id && isWordLike(id) ? id : undefined,
);

export function testIdOf({ attrs }: PageNode): { attribute: string; value: string } | undefined {
  const attribute = TEST_ID_ATTRIBUTES.find((name) => attrs[name]?.trim());
  return attribute ? { attribute, value: attrs[attribute] ?? '' } : undefined;
}

const UUID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/gi;

/** A key such as `items[3].qty` or `row-8f2c`, with `#` for each part that counts or was generated. */
export const lastingKey = (key: string): string =>
  key
    .replace(UUID, '#')
    .replace(/[:«]r[0-9a-z]+[:»]|_r_[0-9a-z]+_/gi, '#')
    .replace(/[a-z\d]+/gi, (part) => {
      if (!/\d/.test(part)) return part;
      const stem = /^([a-z]{3,})\d+$/i.exec(part)?.[1];
      return stem && isWordLike(stem) ? `${stem}#` : '#';
    });

/** Text with `#` for each number, time, amount and code, since those change from run to run. */
export const lastingText = (text: string): string =>
  collapseSpace(text)
    .replace(UUID, '#')
    .replace(/\b(?=[a-f]*\d)[0-9a-f]{6,}\b/gi, '#')
    .replace(/\p{Nd}+([.,:/ -]\p{Nd}+)*/gu, '#');

/** Where a link leads, without host and query. Undefined when it leads nowhere in particular. */
export function lastingHref(href: string): string | undefined {
  const address = href.trim().replace(/^(https?:)?\/\/[^/?#]*\/?/i, '/');
  const scheme = /^([a-z][a-z\d+.-]*):/i.exec(address)?.[1]?.toLowerCase();
  if (scheme) return ['javascript', 'blob', 'data'].includes(scheme) ? undefined : `${scheme}:`;
  const fragment = /#([^?]*)/.exec(address)?.[1] ?? '';
  const isLasting = /^!?\//.test(fragment) || isWordLike(fragment);
  return lastingKey(bareUrl(address)) + (isLasting ? `#${lastingKey(fragment)}` : '') || undefined;
}

/** The file that an element shows, as written: what the browser picks from a `srcset` depends on the viewport. */
export function lastingFileOf({ attrs }: PageNode): string | undefined {
  const written = attrs['data-src'] || attrs.src || attrs.data || attrs.srcset?.trim().split(/\s/, 1)[0];
  if (!written || /^\s*(data|blob|about|javascript):/i.test(written)) return undefined;
  // Image services take the real address as a parameter.
  const inner = new URLSearchParams(/\?([^#]*)/.exec(written)?.[1]).get('url');
  const path = (inner ?? written).trim().replace(/^(https?:)?\/\/[^/?#]*/i, '');
  return lastingFileName(path.replace(UUID, '*')).replace(/\d{5,}/g, '#') || undefined;
}

const UTILITY_PREFIXES =
  wordSet(`absolute align animate animated antialiased appearance aspect auto backdrop basis
  bg block blur bold border bottom box break capitalize center clear clearfix col collapse container contents cursor
  d decoration delay display divide drop duration ease elevation end fade fill fixed flex float font fs fst fw g gap
  grid group grow gx gy h hidden hide inline inner inset invisible isolate italic items justify leading left lh line
  lowercase m max mb me min ml mr ms mt mx my no not nowrap object offset opacity order origin outer outline overflow p pb
  pe peer pl place pointer position pr ps pt pull px py relative resize right ring rotate rounded row scale select
  self shadow shrink size small snap space sr start static sticky stroke text top touch tracking transform
  transition translate truncate tw u underline uppercase vh visible visually vw w whitespace wrap wrapper z`);
/** These are utilities alone or before a keyword, and otherwise begin honest names such as `order-summary`. */
const AMBIGUOUS_PREFIXES =
  wordSet(`block bottom box collapse container display drop end grid group items left line my
  object order place pull right row select size space start sticky text top`);
const UTILITY_KEYWORDS =
  wordSet(`around auto base baseline between black block body border bottom break capitalize
  center clamp clip col cols contain content cover decoration ellipsis end first fit flex flow fluid full gray grey
  hidden inherit inline items justify last left lowercase muted none normal nowrap px reset reverse right rows
  self shadow span start stretch through top transparent truncate uppercase white wrap x y balance pretty`);
const STATE_WORDS =
  wordSet(`active animating asc busy checked closed collapsed collapsing current danger dark dirty
  disabled dragging enter even expanded first focus focused hidden highlighted hover hovered hydrated in inactive
  invalid last lazyloaded leave lg light loaded loading md odd off on open opened pressed primary pristine ready
  scrolled secondary selected show showing shown sm sorted stuck success toggled touched untouched valid visible
  warning xl xs xxl mobile desktop tablet`);
export const ICON_FONT_PREFIXES = wordSet(
  'bi bx codicon fa fab fad fal far fas feather fi glyphicon ion la lucide mdi octicon ph pi ri ti uil',
);

function isUtilityOrState(name: string): boolean {
  const words = name.toLowerCase().split(/[-_]+/);
  const [first = '', second] = words;
  if (first === 'is' || first === 'has' || name.includes('--') || ICON_FONT_PREFIXES.has(first)) return true;
  if (STATE_WORDS.has(words.at(-1) ?? '') || /-(info|xs|sm|md|lg|xl)(-|$)/.test(name)) return true;
  if (!UTILITY_PREFIXES.has(first)) return false;
  return !AMBIGUOUS_PREFIXES.has(first) || second === undefined || UTILITY_KEYWORDS.has(second);
}

/** The classes that say what an element is, as written, in their order. */
export const lastingClassesOf = memoise((el: PageNode): string[] =>
  classesOf(el).filter((name) => !moduleStemOf(name) && isWordLike(name) && !isUtilityOrState(name)),
);

/** What is left of a CSS module's class without its hash: `Card_title__x7f2k`, `_title_1a2b3_5`. */
function moduleStemOf(name: string): string | undefined {
  const match = /^([a-z-]+_[a-z-]+)__[\w-]{5,8}$|^([a-z_-]+[a-z])___[\w-]{5,8}$|^_([a-z-]+)_\w{5}_\d+$/i.exec(
    name,
  );
  return match?.slice(1).find(Boolean);
}

/** `lastingClassesOf`, then the stems of CSS modules. No selector matches a stem. */
export const semanticClassesOf = memoise((el: PageNode): string[] => [
  ...lastingClassesOf(el),
  ...classesOf(el)
    .flatMap((name) => moduleStemOf(name) ?? [])
    .filter((stem) => isWordLike(stem) && !isUtilityOrState(stem)),
]);
