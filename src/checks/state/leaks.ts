// The forms in which a program's own notation shows through in text.
import { countWords } from '../../facts/words/lexicon.js';
import { KEY_PARTS, NAME_ENDINGS, REFERENCE_HEADING, TALK_OF_CODE } from '../../facts/words/programming.js';

export interface Leak {
  kind: 'value' | 'placeholder' | 'key';
  token: string;
  /** Whether even a page about programming would have no reason to write it. */
  isCertain: boolean;
}

/** In longer text, a bare word is more likely meant than leaked. */
const MAX_LABEL_WORDS = 14;
const MIN_TALK_WORDS = 4;
const MAX_COUNTRY_CODE_LENGTH = 2;

/** Not part of a word, a path, an address or a quotation. */
const alone = (pattern: string) =>
  new RegExp(
    String.raw`(?<![A-Za-z_/.@=\-"'“‘«„\x60])(?:${pattern})(?![A-Za-z_/@(\-"'”’»\x60]|\.[a-z])`,
    'u',
  );

const NOTHING = 'undefined|NaN|null';
const STRINGIFIED = alone(String.raw`\[object [A-Z]\w+\]|Invalid [Dd]ate(?:Time)?(?! ?[a-z])`);
const MANGLED = new RegExp(
  String.raw`\p{Sc} ?(?:${NOTHING})\b|\b(?:${NOTHING}|Infinity) ?[%\p{Sc}](?!\w)|\bNaN[-/:.]a?NaN\b|\bNaN(?:px|[kKMG]?B|ms|[hmsk])\b|\b(undefined|null|NaN) ?\1\b`,
  'u',
);
const BARE = alone(`${NOTHING}|<nil>`);
const PLACEHOLDER = alone(
  [
    String.raw`\{\{[^{}]{1,60}\}\}`,
    String.raw`\{%[^%]{1,60}%\}`,
    '<%=?[^%]{1,60}%>',
    String.raw`[$#%]\{[\w.]{1,40}\}`,
    String.raw`(?<![/\w])\{(?:\d|[a-z][\w.]{2,30})\}`,
    String.raw`(?<![\w%])%(?:\d\$|\(\w+\))?(?:[sd@]|\.\df)(?!\w)`,
  ].join('|'),
);
const MISSING_TRANSLATION =
  /translation missing: ?[\w.-]+|\[missing "[\w.-]+" translation\]|\?\?\?[\w.]+\?\?\?/i;
const DOTTED = /^[a-z][\w-]+(?:[.:][a-z][\w-]*)+$/i;
const SNAKE = /^[a-z]+(?:_[a-z]+)+$|^[A-Z]+(?:_[A-Z]+)+$/;

/** A quick way to pass over most text. */
export const MAY_LEAK =
  /undefined|null|NaN|Infinity|<nil>|\[object|Invalid d|[{%]|missing|\?\?\?|^\s*\S+[._:]\S+\s*$/i;

/** `isCaption` says that the text is on a button, heading or label, where a name from the data is unlikely. */
function isKey(text: string, isCaption: boolean): boolean {
  const isDotted = DOTTED.test(text) && text.includes('.');
  if (!isDotted && !SNAKE.test(text)) return false;
  const ending = text.split('.').at(-1)?.toLowerCase() ?? '';
  if (isDotted && (NAME_ENDINGS.has(ending) || ending.length <= MAX_COUNTRY_CODE_LENGTH)) return false;
  const parts = text.split(/[.:_-]|(?<=[a-z])(?=[A-Z])/).map((part) => part.toLowerCase());
  const endsLikeKey = KEY_PARTS.has(parts.at(-1) ?? '');
  if (!isDotted) return isCaption && endsLikeKey;
  const isDeep = text.split('.').length > 2 && !NAME_ENDINGS.has(parts[0] ?? '');
  return endsLikeKey || KEY_PARTS.has(parts[0] ?? '') || (isCaption && isDeep);
}

/** "Order value: NaN" gives a value, where "the value is NaN" talks about one. */
function standsAsValue(text: string, token: string): boolean {
  const [, label] = new RegExp(`^([^:：]{1,40})[:：] ?${token}$`).exec(text) ?? [];
  if (label !== undefined) return !REFERENCE_HEADING.is(label);
  return countWords(text) <= MAX_LABEL_WORDS && !TALK_OF_CODE.has(text);
}

/** A label such as "Total value" is too short to be talk. */
function isDiscussed(token: string, passage: string): boolean {
  const rest = passage.replaceAll(token, ' ');
  return countWords(rest) >= MIN_TALK_WORDS && TALK_OF_CODE.has(rest);
}

/** `piece` is one element's text, and `passage` all that is read together with it. */
export function leakIn(piece: string, passage: string, isCaption: boolean): Leak | undefined {
  const find = (pattern: RegExp, text = piece) => pattern.exec(text)?.[0];

  const missing = find(MISSING_TRANSLATION);
  if (missing) return { kind: 'key', token: missing, isCertain: true };
  const bare = find(BARE);
  // A currency sign or a unit is often in an element of its own.
  const garbled = find(STRINGIFIED) ?? find(MANGLED, bare ? passage : piece);
  if (garbled && !isDiscussed(garbled, passage))
    return { kind: 'value', token: garbled, isCertain: piece === garbled };
  if (bare && standsAsValue(passage, bare)) return { kind: 'value', token: bare, isCertain: false };
  const placeholder = find(PLACEHOLDER);
  if (placeholder && !isDiscussed(placeholder, passage))
    return { kind: 'placeholder', token: placeholder, isCertain: false };
  return isKey(piece, isCaption) && (piece === passage || isCaption)
    ? { kind: 'key', token: piece, isCertain: false }
    : undefined;
}
