// Console messages as a trace holds them: one string each.
import { stripVTControlCharacters } from 'node:util';
import type { ConsoleEvent } from '../../core/events.js';

const TIME = /^\[\s*[\d.]+\s*ms\]\s*/;
const LEVELS = 'error|pageerror|assert|warn(?:ing)?|log|info|debug|verbose';
const LEVEL = new RegExp(String.raw`^(?:\[(${LEVELS})\]:?|(?:console\.)?(${LEVELS}):)\s*`, 'i');
const PLACE = /\s@\s(\S*?)(?::\d+){1,2}\s*$/;
/** The head of a listing, which playwright-cli prints above the messages. */
const TALLY = /^(?:Total messages: \d|Returning \d+ messages)/;

function typeOf(level: string): string {
  if (/^warn/i.test(level)) return 'warning';
  return /error|assert/i.test(level) ? 'error' : 'log';
}

/** A trace holds only errors and warnings, so a string that names no level counts as an error. */
export function consoleEventOf(line: string): ConsoleEvent {
  const message = stripVTControlCharacters(line).trim().replace(TIME, '');
  const [, bracketed, labelled] = LEVEL.exec(message) ?? [];
  const text = message.replace(LEVEL, '').replace(PLACE, '');
  const url = PLACE.exec(message)?.[1];
  const level = !text || TALLY.test(text) ? 'log' : (bracketed ?? labelled ?? 'error');
  return {
    ts: 0,
    type: typeOf(level),
    text,
    location: url ? { url } : {},
    uncaught: /^pageerror$/i.test(level),
  };
}

export function consoleLinesOf(events: readonly ConsoleEvent[]): string[] {
  return events
    .filter(({ type }) => typeOf(type) !== 'log')
    .map(({ type, text, location: { url, lineNumber = 0 } }) => {
      return `[${typeOf(type).toUpperCase()}] ${text}${url ? ` @ ${url}:${lineNumber + 1}` : ''}`;
    });
}
