// Words with a fixed meaning, as people type them.
import { collapseSpace } from '../core/text.js';

/** For comparing only: without letter case, wide letters, extra spaces, or the period that ends a sentence. */
export const keywordOf = (text: string): string =>
  collapseSpace(text.normalize('NFKC'))
    .toLowerCase()
    .replace(/(?<!\.) ?\.$/, '');

/** Undefined for a value that says neither yes nor no. */
export function switchOf(value: unknown): boolean | undefined {
  const word = typeof value === 'object' ? '' : String(value).trim();
  if (/^(?:true|yes|on|1)$/i.test(word)) return true;
  return /^(?:false|no|off|0)$/i.test(word) ? false : undefined;
}
