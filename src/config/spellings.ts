// The spellings that people type, beyond those that follow from a setting's type.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { uniqueBy } from '../core/collections.js';
import { FROM_TARGETS } from '../core/settings.js';
import { isRecord } from '../io/json.js';
import { switchOf } from '../io/keywords.js';
import { readHeaders } from './headers.js';
import { badValue, inside, type Place, refusal } from './source.js';

/** Rewrites a value into the schema's form. What it does not know, it leaves for the schema to refuse. */
type Spelling = (value: unknown, place: Place) => unknown;

// Nobody waits a quarter of an hour for a page, and other browser tools count in milliseconds.
const BARE_MILLISECONDS_FROM = 1000;
const MAX_WAIT_SECONDS = 3600;
const MAX_VIEWPORT_SIDE_PX = 10_000;

const seconds: Spelling = (value, place) => {
  const pattern = /^((?:\d*\.)?\d+) ?(?:(ms|milliseconds?)|(s|secs?|seconds?)|(m|mins?|minutes?))?$/i;
  const [, digits, inMs, inSeconds, inMinutes] = String(value).trim().match(pattern) ?? [];
  const amount = Number(digits);
  const isMs = inMs || (!inSeconds && amount >= BARE_MILLISECONDS_FROM);
  const time = inMinutes ? amount * 60 : amount / (isMs ? 1000 : 1);
  if (time > 0 && time <= MAX_WAIT_SECONDS) return time;
  throw badValue(place, value, 'Give a time above zero and up to an hour, such as 30, 30s or 5000ms.');
};

const viewports: Spelling = (value, place) => {
  const sizeOf = (item: unknown, at: Place) => {
    const text =
      isRecord(item) && 'width' in item && 'height' in item ? `${item.width}x${item.height}` : item;
    const [, width, height] = String(text).match(/^\s*(\d+)(?:px)?\s*[x×]\s*(\d+)(?:px)?\s*$/i) ?? [];
    const size = { width: Number(width), height: Number(height) };
    if (Object.values(size).every((side) => side >= 1 && side <= MAX_VIEWPORT_SIDE_PX)) return size;
    const range = width ? `, each from 1 to ${MAX_VIEWPORT_SIDE_PX}` : '';
    throw badValue(at, text, `Give WIDTHxHEIGHT in pixels${range}, such as 375x667.`);
  };
  const sizesOf = (item: unknown, at: Place) =>
    (typeof item === 'string' &&
    item
      .split(',')
      .slice(0, -1)
      .every((part) => /.[x×]./i.test(part)) &&
    !item.endsWith(',')
      ? item.split(',')
      : [item]
    ).map((part) => sizeOf(part, at));
  const sizes = Array.isArray(value)
    ? value.flatMap((item, index) => sizesOf(item, inside(place, index)))
    : sizesOf(value, place);
  return uniqueBy(sizes, ({ width, height }) => `${width}x${height}`);
};

/** Takes the POSIX form too, as in `de_DE.UTF-8`. */
const locale: Spelling = (value, place) => {
  const tag = String(value).trim().replace(/\..*/, '').replaceAll('_', '-');
  const refused = badValue(place, value, 'Give a language tag, such as en-US or de.');
  if (typeof value !== 'string' || !/^[a-z]{2,3}(-|$)/i.test(tag)) throw refused;
  try {
    return Intl.getCanonicalLocales(tag)[0];
  } catch {
    throw refused;
  }
};

/** No shell expands `~` in a config file. */
export function pathFrom(dir: string, typed: string): string {
  return resolve(
    dir,
    typed.trim().replace(/^~(?=$|[\\/])/, () => homedir()),
  );
}

const path: Spelling = (value, place) => {
  if (typeof value === 'string' && value.trim()) return pathFrom(place.source.dir, value);
  throw badValue(place, value, 'Give a path.');
};

/** A bare name is looked up later: a browser on PATH, a baseline among the accepted ones. */
const nameOrPath: Spelling = (value, place) => (/^[^\\/]+$/.test(String(value)) ? value : path(value, place));

/** What is on no disk stays as typed: it may be an address, or a path on the site. */
const pageSource: Spelling = (value, place) => {
  if (switchOf(value) || value === FROM_TARGETS) return FROM_TARGETS;
  const file = typeof value === 'string' && value.trim() ? pathFrom(place.source.dir, value) : undefined;
  return file && existsSync(file) ? file : value;
};

const checkState: Spelling = (value) => {
  const on = switchOf(value);
  if (on === undefined || typeof value === 'number') return value;
  return on ? 'on' : 'off';
};

/** Only with the year first: 01/02/2030 could be either of two days. */
const date: Spelling = (value) => {
  const parts = typeof value === 'string' && value.match(/^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/)?.slice(1);
  return parts ? parts.map((part) => part.padStart(2, '0')).join('-') : value;
};

/** A command that was copied from a web page has no-break spaces, which no shell takes for spaces. */
const command: Spelling = (value) => (typeof value === 'string' ? value.replaceAll('\u00a0', ' ') : value);

const lowerCase: Spelling = (value) => (typeof value === 'string' ? value.trim().toLowerCase() : value);
const upperCase: Spelling = (value) => (typeof value === 'string' ? value.trim().toUpperCase() : value);

/** By path, with `*` for an item of a list or a map. */
export const SPELLINGS: Record<string, Spelling> = {
  viewports,
  timeout: seconds,
  locale,
  headers: readHeaders,
  browser: nameOrPath,
  baseline: nameOrPath,
  storageState: path,
  setup: path,
  sitemap: pageSource,
  storybook: pageSource,
  'customChecks.*': path,
  screenshotRoot: path,
  'checks.*': checkState,
  'ignore.*.expires': date,
  'ignore.*.fingerprint': lowerCase,
  'ios.project': path,
  'ios.buildTimeout': seconds,
  'ios.tabTimeout': seconds,
  'mocks.*.method': upperCase,
  'mocks.*.file': path,
  'webServer.command': command,
  'webServer.cwd': path,
  'webServer.timeout': seconds,
};

const SELECTORS = /^((waitFor|dismiss|mask)(\.\*)?|ignore\.\*\.(selector|locator))$/;

/** YAML reads `mask: #ad` as no mask, and `mask: nav #ad` as `nav`. */
export function refuseCutSelector(pattern: string, place: Place): void {
  const comment = SELECTORS.test(pattern) ? place.source.typedAt?.(place.path).comment : undefined;
  if (comment === undefined || !/^[\p{L}_-]/u.test(comment)) return;
  throw refusal(
    place,
    `loses "#${comment.split('\n', 1)[0]}", which YAML takes for a comment`,
    'Put the selector in quotes. If it is a comment, put a space after the #.',
  );
}
