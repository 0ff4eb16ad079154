// Links that a crawl leaves alone, since opening them could end the session or change data.
import { routeOf } from '../../core/url.js';
import { DESTROYING, HARMLESS } from '../../facts/words/actions.js';
import { CHANGING, SIGNING_OUT } from '../../facts/words/leaving.js';
import { countWords } from '../../facts/words/lexicon.js';
import { partsOf } from './addresses.js';

/** A longer label or slug is the title of something to read, such as "Why we delete old logs". */
const MAX_LABEL_WORDS = 5;
const MAX_SLUG_WORDS = 3;
/** As the last word about one thing, as in `/orders/7/cancel`. As a label it only leaves a form. */
const LAST_WORD = /\/[^/]*\d[^/]*\/(cancel|archive|reset|approve|reject|disable|ban)\/?([?#]|$)/i;
/** Their values are what somebody looks for, or where to go afterwards. */
const PASSIVE_PARAMETER = /^(q|s|query|search|tag|next|return.*|redirect.*)$/i;

const wordsIn = (slug: string): string =>
  slug
    .replace(/\.\w+$/, '')
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/[^\p{L}]+/gu, ' ');

export function isUnsafeLabel(label: string): boolean {
  if (HARMLESS.has(label)) return false;
  if (SIGNING_OUT.has(label)) return countWords(label) <= MAX_LABEL_WORDS;
  return countWords(label) <= MAX_LABEL_WORDS && (DESTROYING.leads(label) || CHANGING.leads(label));
}

export function isUnsafeAddress(address: string): boolean {
  const route = routeOf(address);
  const { segments, parameters } = partsOf(route);
  const slugs = [...segments, ...parameters.filter(([name]) => !PASSIVE_PARAMETER.test(name)).flat()];
  const acts = (words: string) => SIGNING_OUT.has(words) || DESTROYING.has(words) || CHANGING.leads(words);
  return (
    LAST_WORD.test(route) ||
    CHANGING.is(wordsIn(segments.slice(-2).join(' '))) ||
    slugs.map(wordsIn).some((words) => countWords(words) <= MAX_SLUG_WORDS && acts(words))
  );
}
