// Keeps login values out of what a capture writes. A user name counts too, however a page respells it.
import { escapeRegExp } from '../../core/text.js';
import { switchOf } from '../../io/keywords.js';

/** In square brackets, it would start a list in YAML. */
const MARK = '(redacted)';
/** Shorter values hide inside many words, so they count only when they stand alone. */
const SHORTEST_INSIDE_WORDS = 4;
const VARIABLE_NAME = /((?:TSH_UI|UXRAY)_LOGIN_[\p{L}\p{N}_]*)/u;
/** The indent and the role, or the name of a property such as `/url`. */
const ARIA_LINE = /^( *- '?\/?[a-z]+)?(.*)$/gm;
const ARIA_STATE =
  /( \[(?:(?:ref|level|cursor|checked|pressed)=\w+|active|checked|disabled|expanded|pressed|selected)\])/;

function spellingsOf(value: string): string[] {
  const shown = value.replace(/\s+/g, ' ').trim();
  const inForm = new URLSearchParams({ v: value }).toString().slice('v='.length);
  const quoted = [value, shown].flatMap((text) => [text, JSON.stringify(text).slice(1, -1)]);
  const inAddress = [inForm, inForm.replaceAll('+', '%20'), encodeURI(value), encodeURIComponent(value)];
  return [...quoted, ...inAddress].flatMap((text) => [text, text.replaceAll("'", "''")]).filter(Boolean);
}

function patternOf(spelling: string): string {
  const literal = escapeRegExp(spelling);
  return spelling.length < SHORTEST_INSIDE_WORDS
    ? `(?<![\\p{L}\\p{N}])${literal}(?![\\p{L}\\p{N}])`
    : literal;
}

export interface Redactor {
  reveals(text: string): boolean;
  text(text: string): string;
  /** Leaves roles and states alone, so that the tree stays valid whatever the values are. */
  aria(yaml: string): string;
}

export function createRedactor(values: Iterable<string>): Redactor {
  // The value of a variable that ticks a box, or leaves it, is no secret.
  const secrets = [...values].filter((value) => switchOf(value) === undefined);
  // Longest first, so that no part of a longer value is left over.
  const spellings = secrets.flatMap(spellingsOf).sort((a, b) => b.length - a.length);
  const pattern = new RegExp(spellings.map(patternOf).join('|') || '(?!)', 'giu');
  const allBut = (kept: RegExp, text: string) =>
    text
      .split(kept)
      .map((part, index) => (index % 2 === 0 ? part.replace(pattern, MARK) : part))
      .join('');
  return {
    reveals: (text) => text.search(pattern) >= 0,
    text: (text) => allBut(VARIABLE_NAME, text),
    aria: (yaml) => yaml.replace(ARIA_LINE, (_, role = '', rest: string) => role + allBut(ARIA_STATE, rest)),
  };
}
