// Text from pages and files must not move the cursor, retitle the window or reorder a line.
const LINE_BREAKS = /[\t-\r\u0085\u2028\u2029]+/g;
const CONTROLS = /[\p{Cc}\p{Bidi_Control}]/gu;
// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes in logs go whole, not only their escape
const COLOUR_CODES = /\u001b\[[\d;]*m/g;

/** On one line, and safe to print. */
export function plain(text: string): string {
  return text.replace(COLOUR_CODES, '').replace(LINE_BREAKS, ' ').replace(CONTROLS, '');
}

/** Safe to print, with its line breaks kept. */
export const plainLines = (text: string): string => text.split('\n').map(plain).join('\n');
