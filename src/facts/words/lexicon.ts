// Finds listed words and phrases in text, as whole words in scripts that have spaces between them.
import { collapseSpace } from '../../core/text.js';

type Language = 'en' | 'de' | 'fr' | 'es' | 'pt' | 'it' | 'nl' | 'ru' | 'ja' | 'zh' | 'ko' | 'ar';

/**
 * Lower-case phrases between commas. A `*` stands for the rest of a word, and ` ~ ` for up to three other
 * words. All languages are tried on every text, since pages often declare the wrong one.
 */
export type Phrases = Partial<Record<Language, string>>;

export interface Lexicon {
  /** Whether a phrase occurs anywhere in the text. */
  has(text: string): boolean;
  /** Whether a label begins with a phrase, or ends with one in a language that puts its verbs last. */
  leads(text: string): boolean;
  /** Whether the text is a phrase and nothing more, apart from punctuation. */
  is(text: string): boolean;
}

const VERB_LAST: readonly string[] = ['de', 'nl', 'ja', 'ko'] satisfies Language[];
/** Korean has spaces, but joins particles and endings to its words. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー`;
const IS_UNSPACED = new RegExp(`[${UNSPACED}]`, 'u');
const UNSPACED_PAIRS = new RegExp(`[${UNSPACED}]{1,2}`, 'gu');
const WORD_EDGE = String.raw`(?:(?<![\p{L}\p{N}])|(?![\p{L}\p{N}])|(?<=[${UNSPACED}])|(?=[${UNSPACED}]))`;
const AT_WORD_EDGE = new RegExp(WORD_EDGE, 'uy');
/** "And", "so" and "the", which Arabic joins to the next word. */
const ARABIC_PREFIX = '[وف]?(?:ال)?';
/** The endings that make "save" into "do save". */
const VERB_ENDING = '(?:する|します|하기)?';

const normalise = (text: string): string =>
  collapseSpace(text.normalize('NFKC').toLowerCase())
    .replace(/[’‘]/g, "'")
    .replace(/[\u064b-\u0652]/g, '');

const withoutMarks = (text: string): string => text.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, '');

function patternOf(phrase: string, language: string): string {
  const literal = normalise(phrase).replace(/[\\^$.+?()[\]{}|]/g, '\\$&');
  const pattern = literal.replaceAll('*', "[a-zà-ÿа-яё']*").replaceAll(' ~ ', '(?: \\S+){0,3} ');
  return language === 'ar' ? ARABIC_PREFIX + pattern : pattern;
}

/** Longest first, so that "no" does not stand in the way of "nothing". */
function alternativesOf(lists: [string, string][]): string {
  const patterns = lists.flatMap(([language, list]) =>
    list.split(',').map((phrase) => patternOf(phrase, language)),
  );
  return patterns.sort((a, b) => b.length - a.length).join('|') || '(?!)';
}

function startsWord(text: string, index: number): boolean {
  AT_WORD_EDGE.lastIndex = index;
  return AT_WORD_EDGE.test(text);
}

/** Where a match starts is tested afterwards: a look-behind at every position is many times slower. */
function occurs(pattern: RegExp, text: string): boolean {
  // `matchAll` would copy the pattern, and compile it again.
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    if (startsWord(text, match.index)) return true;
  }
  return false;
}

/** Most of the patterns are never needed, and each takes a millisecond to make. */
function lazyPattern(source: () => string, flags: string): () => RegExp {
  let pattern: RegExp | undefined;
  return () => (pattern ??= new RegExp(source(), flags));
}

export function lexicon(phrases: Phrases): Lexicon {
  const lists = Object.entries(phrases);
  const all = () => alternativesOf(lists);
  const verbsLast = () => alternativesOf(lists.filter(([language]) => VERB_LAST.includes(language)));
  const anywhere = lazyPattern(() => `(?:${all()})${WORD_EDGE}`, 'gu');
  const atStart = lazyPattern(() => `^(?:${all()})${WORD_EDGE}`, 'u');
  const atEnd = lazyPattern(() => `(?:${verbsLast()})${VERB_ENDING}$`, 'gu');
  const whole = lazyPattern(() => `^(?:${all()})${VERB_ENDING}$`, 'u');
  return {
    has: (text) => occurs(anywhere(), normalise(text)),
    leads(text) {
      const label = withoutMarks(normalise(text));
      return atStart().test(label) || occurs(atEnd(), label);
    },
    is: (text) => whole().test(withoutMarks(normalise(text))),
  };
}

/** In scripts without spaces, two characters count as a word. */
export function countWords(text: string): number {
  const spaced = IS_UNSPACED.test(text) ? text.replace(UNSPACED_PAIRS, ' x ') : text;
  return spaced.split(/\s+/).filter((word) => /[\p{L}\p{N}]/u.test(word)).length;
}
