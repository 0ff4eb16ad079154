// console.log: NDJSON or plain text, with a test runner's own output mixed in.
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { ConsoleEvent } from '../../../core/events.js';
import { plural } from '../../../core/text.js';
import { isRecord } from '../../../io/json.js';
import { kindOfPath, readText } from '../../../io/read.js';
import { CONSOLE_LOG } from '../artifacts.js';
import { type Note, textIn, whyUnread } from './files.js';

/** `[  468ms] [ERROR] text`. An uncaught error has no type: its stack follows the time. */
const PLAIN_ENTRY = /^\s*\[\s*([\d.]+)\s*ms\]\s+(?:\[(\w+)\]\s*|(?=\w*Error\b))(.*)$/s;
const PLAIN_LOCATION = /\s@\s(\S*?)(?::\d+){1,2}\s*$/;
const STACK_FRAME = /^\s+at\s/;
/** Splits a log before each line that may begin a message. */
const MESSAGE_START = /\n(?=[^\S\n]*(?:\{"|\{.*\}[^\S\n]*(?:\n|$)|\[\s*[\d.]+\s*ms\]))/;

interface Parsed {
  event: ConsoleEvent;
  lineCount: number;
}

function fromJson([line = '']: string[]): Parsed | undefined {
  let data: unknown;
  try {
    data = JSON.parse(line.trim());
  } catch {
    return undefined;
  }
  if (!isRecord(data) || !(textIn(data.text) ?? textIn(data.type))) return undefined;
  const url = isRecord(data.location) ? textIn(data.location.url) : undefined;
  const event = {
    ts: typeof data.ts === 'number' ? data.ts : 0,
    type: textIn(data.type)?.trim() ?? 'log',
    text: stripVTControlCharacters(textIn(data.text) ?? ''),
    location: url ? { url } : {},
    uncaught: data.uncaught === true,
  };
  return { event, lineCount: 1 };
}

function fromPlainText(lines: string[]): Parsed | undefined {
  const [, ms, type, opening] = PLAIN_ENTRY.exec(lines[0] ?? '') ?? [];
  if (opening === undefined) return undefined;
  // A message of several lines runs up to its location, or else to the end of its stack.
  const located = lines.findIndex((line) => PLAIN_LOCATION.test(line)) + 1;
  const pastStack = lines.findIndex((line, index) => index > 0 && !STACK_FRAME.test(line));
  const lineCount = located || (pastStack < 0 ? lines.length : pastStack);
  const message = [opening, ...lines.slice(1, lineCount)].join('\n');
  const url = PLAIN_LOCATION.exec(message)?.[1];
  const event = {
    ts: Number(ms),
    type: type?.toLowerCase() ?? 'error',
    text: message.replace(PLAIN_LOCATION, ''),
    location: url ? { url } : {},
    uncaught: type === undefined,
  };
  return { event, lineCount };
}

export function parseConsoleLog(log: string): { events: ConsoleEvent[]; unreadLines: number } {
  const events: ConsoleEvent[] = [];
  let unreadLines = 0;
  for (const block of stripVTControlCharacters(log).split(MESSAGE_START)) {
    const lines = block.split('\n').flatMap((line) => line.trimEnd() || []);
    const parsed = fromPlainText(lines) ?? fromJson(lines);
    if (parsed) events.push(parsed.event);
    unreadLines += lines.length - (parsed?.lineCount ?? 0);
  }
  return { events, unreadLines };
}

export async function readConsoleLog(runDir: string, note: Note): Promise<ConsoleEvent[]> {
  const path = join(runDir, CONSOLE_LOG);
  if (!(await kindOfPath(path))) {
    note('console-errors: skipped — console.log not present in run-dir');
    return [];
  }
  try {
    const { events, unreadLines } = parseConsoleLog(await readText(path));
    if (unreadLines > 0) {
      const lines = plural(unreadLines, 'line');
      note(`console-errors: skipped ${lines} of console.log — neither a JSON nor a plain-text message`);
    }
    return events;
  } catch (error) {
    note(`console-errors: skipped file console.log — ${whyUnread(error)}`);
    return [];
  }
}
