// Quoted text is swapped for one private-use character, so that no rule can split it or read words in it.

/** A pattern for one quoted text in a masked sentence. */
export const QUOTED = '[\\uE000-\\uF8FF]';
/** Puts the quoted texts back, without their quotes. */
export type Unmask = (masked: string) => string;

const FIRST_MASK = 0xe000;
const MASKS = new RegExp(QUOTED, 'g');
const ONE_MASK = new RegExp(`^${QUOTED}$`);
const PAIRS = [
  ['["“„”]', '["”“]'],
  ["['‘‚]", "['’‘]"],
  ['«', '»'],
  ['`', '`'],
  ['\\*\\*', '\\*\\*'],
];
const VERBATIM = new RegExp(
  [
    // A quote opens before a word and closes after one, which tells it from an apostrophe.
    ...PAIRS.map(([open, close]) => `(?<=^|[\\s(:=,])${open}(.*?)${close}(?=[.,;:!)]*(?:\\s|$)|,)`),
    `\\b(css=.+?)(?=,? (?:with|and|then|to|from|is|should|appears|disappears) |\\.?$)`,
    `(${QUOTED})`,
  ].join('|'),
  'gs',
);

export function maskQuotes(text: string): { masked: string; unmask: Unmask } {
  const texts: string[] = [];
  const masked = text.replace(VERBATIM, (_, ...groups: unknown[]) => {
    const inner = groups.find((group) => typeof group === 'string') ?? '';
    return String.fromCharCode(FIRST_MASK + texts.push(inner.replaceAll('\\"', '"')) - 1);
  });
  return {
    masked,
    unmask: (part) => part.replace(MASKS, (mask) => texts[mask.charCodeAt(0) - FIRST_MASK] ?? ''),
  };
}

export const isQuoted = (masked: string): boolean => ONE_MASK.test(masked);
export const hasQuote = (masked: string): boolean => masked.search(MASKS) >= 0;
