// The language that a text is declared to be in, and the one that it is in.
import { nearest } from './dom.js';
import type { PageNode } from './page.js';
import { COMMON_WORDS, LANGUAGES_OF_SCRIPT, OTHER_LATIN } from './words/languages.js';
import { countWords } from './words/lexicon.js';

/** Fewer may be a name, which belongs to no language. */
export const LEAST_WORDS = 3;
/** Of a text's letters. */
const LEAST_SCRIPT_SHARE = 0.7;
const LEAST_COMMON_WORDS = 4;
/** Of a text's words. Prose has about twice this. */
const LEAST_COMMON_SHARE = 0.18;
/** How many times more of its common words the true language must have than the declared one. */
const LEAST_LEAD = 3;
export const MAX_READ_LENGTH = 1500;

const NOT_LATIN = /[\u0370-\u1cff\u3040-\ud7ff\ufb1d-\ufefc]/;
const SCRIPTS = Object.entries(LANGUAGES_OF_SCRIPT).map(([name, languages]) => ({
  name: name === 'Hiragana' ? 'Japanese' : name,
  languages,
  letters: new RegExp(
    name === 'Hiragana' ? '[\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Han}ー]' : `\\p{sc=${name}}`,
    'gu',
  ),
}));
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]/gu;
const LANGUAGE_NAMES = new Intl.DisplayNames('en', { type: 'language' });
const COMMON = new Map(Object.entries(COMMON_WORDS));

const countOf = (pattern: RegExp, text: string): number => text.match(pattern)?.length ?? 0;
const shareOf = (letters: RegExp, text: string): number =>
  countOf(letters, text) / countOf(/[\p{L}\p{M}]/gu, text);

/** The element whose `lang` holds for a node. */
export const declarerOf = nearest(({ attrs }) => 'lang' in attrs);

/** Such as `pt` for `pt-BR`. None where the tag names a script of its own, as `ru-Latn` does. */
export function declaredLanguageOf(node: PageNode): string | undefined {
  const [language, second] = declarerOf(node)?.attrs.lang?.toLowerCase().split(/[-_]/) ?? [];
  return language && !/^[a-z]{4}$/.test(second?.replace(/^han[st]$/, '') ?? '') ? language : undefined;
}

const isOfOtherScript = (language: string): boolean =>
  SCRIPTS.some(({ languages }) => languages.has(language));

function otherScriptOf(text: string, declared: string): string | undefined {
  const used = SCRIPTS.filter(({ letters }) => shareOf(letters, text) >= LEAST_SCRIPT_SHARE);
  // Han alone may be Chinese, Japanese or Korean, and formulas are full of Greek.
  const [script] = used;
  if (!script || script.languages.has(declared)) return undefined;
  if (script.name === 'Greek' && countOf(/\p{sc=Greek}{3,}/gu, text) < 2) return undefined;
  return `in ${script.name} script`;
}

function otherLatinLanguageOf(text: string, declared: string): string | undefined {
  const words = text.toLowerCase().match(/\p{L}+/gu) ?? [];
  if (words.length < LEAST_COMMON_WORDS) return undefined;
  const hitsOf = (language: string) => words.filter((word) => COMMON.get(language)?.has(word));
  const own = hitsOf(declared).length;
  if (own / words.length >= LEAST_COMMON_SHARE) return undefined;
  // Catalan, Danish and the like share small words with their neighbours, but not with English.
  const rivals = OTHER_LATIN.has(declared) ? ['en'] : [...COMMON.keys()];
  const [best] = rivals
    .map((language) => ({ language, hits: hitsOf(language) }))
    .sort((a, b) => b.hits.length - a.hits.length);
  const isSure =
    best &&
    new Set(best.hits).size >= LEAST_COMMON_WORDS &&
    best.hits.length >= Math.max(LEAST_LEAD * own, LEAST_COMMON_SHARE * words.length);
  return isSure ? `in ${LANGUAGE_NAMES.of(best.language)}` : undefined;
}

/** Such as "in French" or "in Arabic script", for a text that is surely not in the declared language. */
export function otherLanguageOf(whole: string, declared: string): string | undefined {
  if (!COMMON.has(declared) && !OTHER_LATIN.has(declared) && !isOfOtherScript(declared)) return undefined;
  const text = whole.slice(0, MAX_READ_LENGTH);
  if (!NOT_LATIN.test(text)) return otherLatinLanguageOf(text, declared);
  return countWords(text) >= LEAST_WORDS ? otherScriptOf(text, declared) : undefined;
}

/** The way in which nearly all of a text's letters run. */
export function directionOf(whole: string): 'ltr' | 'rtl' | undefined {
  const text = whole.slice(0, MAX_READ_LENGTH);
  if (!NOT_LATIN.test(text)) return /\p{L}/u.test(text) ? 'ltr' : undefined;
  const share = shareOf(RIGHT_TO_LEFT, text);
  return share >= LEAST_SCRIPT_SHARE ? 'rtl' : share === 0 ? 'ltr' : undefined;
}
