import { hasQuote, isQuoted, QUOTED, type Unmask } from './quotes.js';
import { whole } from './rule.js';

const NAMED_QUOTE = whole(
  `(?:the )?(?:text|value|word|option|string|number|name|email|password) (?<value>${QUOTED})|(?:the )?(?<option>${QUOTED}) option`,
);
/** Lower case only: "The Hobbit" and "Random House" are values. */
const DESCRIPTION =
  /^(?:an?|the|some|any|another|your|my|their|his|her|its|valid|invalid|random|correct|incorrect|wrong|existing|unique|different|appropriate|required|very|too|more than|something|anything|whatever|one of) /;
const QUALITY = /^(?:(?:an?|the|your) )?(?:valid|invalid|incorrect) |^an? (?:random|unique|wrong) /i;
const KIND_OF_VALUE = whole(
  '(?:(?:test|sample|dummy|new|long|user|login|card|payment) )?(?:e-?mail(?: address)?|password|user ?name|name|credentials|details|data|information|text|value|values|something|anything|nothing|it|them|one|all|<[\\w -]+>)',
);
/** More words about the step, which would be typed along with the value. */
const COMMENTARY =
  /\(e\.g|\b(?:such as|for example)\b|(?:^| )or | (?:if|unless|until|without) |\b\d+ (?:characters|chars|digits)\b/;

/** Undefined when the phrase describes a value ("a valid email") and does not give one. */
export function readValue(phrase: string, unmask: Unmask): string | undefined {
  const { value, option } = NAMED_QUOTE.exec(phrase)?.groups ?? {};
  const given = value ?? option ?? phrase;
  if (isQuoted(given)) return unmask(given);
  const isVague =
    hasQuote(given) ||
    /^["“]/.test(given) ||
    DESCRIPTION.test(given) ||
    QUALITY.test(given) ||
    given.split(/,? and |, /).every((part) => KIND_OF_VALUE.test(part)) ||
    COMMENTARY.test(given);
  return isVague ? undefined : given;
}

/** Quoted, or one word that is plainly data: an address, a number or a variable. */
export const isPlainlyData = (phrase: string): boolean =>
  isQuoted(phrase) || /^(?=\S*[\d@$])\S+$/.test(phrase);

const ADDRESS = /^(?:(?:https?|file):\/\/\S+|(?:\.{0,2}\/|[?#]|\$\{\w+\})\S*|[\w./-]+\.html?(?:[?#]\S*)?)$/i;
const LOCAL_HOST = /^(?:localhost|\d{1,3}(?:\.\d{1,3}){3}|\[::1\])(?::\d+)?(?:[/?#]\S*)?$/i;
const PUBLIC_HOST = /^(?:[a-z\d-]+\.)+(?:com|org|net|io|dev|app|test|example)(?::\d+)?(?:[/?#]\S*)?$/i;

/** A URL or a path. A host typed without a scheme gets the one that a browser would try. */
export function readAddress(text: string): string | undefined {
  if (LOCAL_HOST.test(text)) return `http://${text}`;
  if (PUBLIC_HOST.test(text)) return `https://${text}`;
  return ADDRESS.test(text) ? text : undefined;
}

const SECONDS_MS = 1000;
const MINUTES_MS = 60 * SECONDS_MS;
export const MAX_WAIT_MS = 5 * MINUTES_MS;
const NUMBER_WORDS = ['one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten'];
export const NUMBER = `\\d+(?:\\.\\d+)?|an?|half a|${NUMBER_WORDS.join('|')}`;
const DURATION = whole(
  `(?<amount>${NUMBER}) ?(?<unit>ms|millisecs?|milliseconds?|s|secs?|seconds?|m|mins?|minutes?)`,
);

export function readNumber(text: string): number {
  const word = text.toLowerCase();
  if (word === 'half a') return 0.5;
  return /^an?$/.test(word) ? 1 : NUMBER_WORDS.indexOf(word) + 1 || Number(word);
}

/** In milliseconds. It needs a unit. */
export function readDuration(text: string): number | undefined {
  const { amount, unit = '' } = DURATION.exec(text)?.groups ?? {};
  if (!amount || /^[a-z]+$/i.test(text)) return undefined;
  const unitMs = /^(?:ms|milli)/i.test(unit) ? 1 : /^s/i.test(unit) ? SECONDS_MS : MINUTES_MS;
  return Math.round(readNumber(amount) * unitMs);
}
