/** In lower case. Scripts that put no spaces between words give one for each character. */
export const wordsOf = (text: string): string[] =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu, ' $& ')
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

/** No words match nothing: an empty pattern must not swallow every issue. */
export function hasAllWords(text: string, words: readonly string[]): boolean {
  const present = new Set(wordsOf(text));
  return words.length > 0 && words.every((word) => present.has(word));
}
