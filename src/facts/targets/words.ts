// Compares the words that a journey uses with the words of a page.
import { collapseSpace } from '../../core/text.js';

/** Marks where one inline element meets the next: it may or may not look like a space. */
export const SEAM = '\u200b';

/** Best first. `loose` forgives case and decoration, such as the star in "Email *". */
export const LIKENESSES = ['exact', 'loose', 'partial'] as const;
export type Likeness = (typeof LIKENESSES)[number];

/** Scripts without spaces have no word boundaries to respect. */
const WORD_CHAR = '[[\\p{L}\\p{N}]--[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}]]';
const WORD = new RegExp(WORD_CHAR, 'v');
const ANY_SPACING = `[\\s${SEAM}]*`;
const DECORATION = /^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu;

/** Undoes the typography that nobody types. */
export const plainText = (text: string): string =>
  text
    .normalize('NFKC')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[‐-―−]/g, '-')
    .replace(/[\u00ad\p{Private_Use}]/gu, '');

const oneLine = (text: string): string => collapseSpace(plainText(text).replaceAll(SEAM, ''));

/** Finds the words, whole, in a `plainText`, whatever their case and spacing. */
export function patternOf(words: string): RegExp {
  const chars = Array.from(oneLine(words));
  const isWord = (at: number) => WORD.test(chars[at] ?? '');
  const parts = chars.map((char, at) => {
    if (char === ' ') return '';
    const gap = isWord(at - 1) && isWord(at) ? `${SEAM}*` : ANY_SPACING;
    return `${at > 0 ? gap : ''}\\u{${char.codePointAt(0)?.toString(16)}}`;
  });
  const start = isWord(0) ? `(?<!${WORD_CHAR})` : '';
  const end = isWord(chars.length - 1) ? `(?!${WORD_CHAR})` : '';
  return new RegExp(chars.length > 0 ? start + parts.join('') + end : '[]', 'giv');
}

const bare = (line: string): string =>
  (line.replace(DECORATION, '') || line).replaceAll(' ', '').toLowerCase();

/** Tells how well any of some texts says `words`. */
export function likenessTo(words: string): (...texts: (string | undefined)[]) => Likeness | undefined {
  const [wanted, pattern] = [oneLine(words), patternOf(words)];
  return (...texts) => {
    const holding = texts.flatMap((text) =>
      text && plainText(text).search(pattern) >= 0 ? oneLine(text) : [],
    );
    if (holding.includes(wanted)) return 'exact';
    if (holding.some((line) => bare(line) === bare(wanted))) return 'loose';
    return holding.length > 0 ? 'partial' : undefined;
  };
}

/** The selector of a target that is written as `css=…`. */
export const cssOf = (target: string): string | undefined => target.match(/^css=(.*)$/s)?.[1];
