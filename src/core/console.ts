// Which console messages are errors of the page, and of what kind.
import type { ConsoleEvent } from './events.js';
import { bareUrl } from './url.js';

export type ConsoleErrorClass = 'uncaught-exception' | 'http-4xx' | 'http-5xx' | 'generic';

const EXCEPTION = /uncaught|unhandled|typeerror|referenceerror/i;

/** A bare number may be a count or a duration, so a status needs words around it. */
const HTTP_STATUSES = [
  /\b(?:status(?:[ _-]?code)?(?: of)?|http(?:\/[\d.]+|[ _-]?error)?)["':= ]+([45]\d\d)\b(?![.,]\d| ?ms\b)/i,
  /\b(?:GET|HEAD|POST|PUT|PATCH|DELETE) \S+ (?:net::\w+ )?([45]\d\d) \(/i,
];

/** What may stand before a message: a format marker, or the way in which it was thrown. */
const PREAMBLE = /^(?:(?:%[cs]|uncaught|\(in promise\)|error:|warning:)\s*){0,8}/i;

/** How the messages of frameworks and developer tools begin. These are noise even when thrown. */
const TOOL_OPENINGS = [
  /^\[(?:hmr|vite|wds|webpack-dev-server|fast refresh|violation|extension)\]/i,
  /^hydration (?:failed because|completed but contains mismatches)/i,
  /^(?:a tree hydrated but|there was an error while hydrating|an error occurred during hydration)/i,
  /^(?:text content|prop `[^`]*`) (?:did|does) not match/i,
  /^(?:(?:did not expect|expected) server html to contain|extra attributes from the server)/i,
  // The same hydration messages, as React's production build numbers them.
  /^minified react error #(?:418|422|423|425)\b/i,
  /^(?:devtools failed to (?:load|parse) source ?map|source ?map error)/i,
];

/** Looser signs of tooling. The page's own exception may use the same words, so they never excuse one. */
const TOOL_MENTIONS = [
  /\[(?:hmr|violation|extension)\]|\bhmr\b|\bhot[ -](?:module|update|reload)/i,
  /\bsource[ -]?maps?\b|sourceMappingURL/i,
  /\b(?:react|vue|warning)\b.{0,200}\bhydrat(?:ion|ing|ed)\b/i,
  /\bhydration\b.{0,200}\b(?:mismatch|warning|hint)|^hydration (?:failed|error)\b/i,
];

const EXTENSION_URL = /\b(?:chrome|moz|safari(?:-web)?)-extension:\/\//i;
const TOOL_REQUEST = /\.(?:[cm]?js|css)\.map$|\.hot-update\.js(?:on)?$|\/(?:__webpack_hmr|__vite_ping)$/;

const isException = ({ text, uncaught }: ConsoleEvent): boolean => uncaught === true || EXCEPTION.test(text);

/** The innermost frame of a stack trace in `text`, as V8, Firefox or Safari writes it. */
export function firstStackFrame(text: string): { file: string; line: number } | undefined {
  for (const row of text.split('\n')) {
    const place = /^\s*(?:at (?:async )?(?:[^(]* \()?|[^\s@]*@)(\S.*:\d+)\)?\s*$/.exec(row)?.[1];
    const [, file, line] = place?.match(/^(.+?):(\d+)(?::\d+)?$/) ?? [];
    if (file && line) return { file, line: Number(line) };
  }
  return undefined;
}

/** Whether the message comes from a framework's hints, developer tools or a browser extension. */
export function isConsoleNoise(event: ConsoleEvent): boolean {
  // Only the headline and the origin count: a real error's stack may well pass through tooling.
  const [headline = ''] = event.text.trim().split('\n', 1);
  const origin = event.location.url || (firstStackFrame(event.text)?.file ?? '');
  if (EXTENSION_URL.test(origin) || EXTENSION_URL.test(headline)) return true;
  if (TOOL_REQUEST.test(bareUrl(origin))) return true;

  const message = headline.replace(PREAMBLE, '');
  if (TOOL_OPENINGS.some((opening) => opening.test(message))) return true;
  return !isException(event) && TOOL_MENTIONS.some((mention) => mention.test(headline));
}

/** The kind of error that a message reports, if any. It does not look for noise. */
export function classifyConsoleEvent(event: ConsoleEvent): ConsoleErrorClass | undefined {
  if (isException(event)) return 'uncaught-exception';
  const status = HTTP_STATUSES.map((pattern) => pattern.exec(event.text)?.[1]).find(Boolean);
  if (status) return status.startsWith('4') ? 'http-4xx' : 'http-5xx';
  return event.type.toLowerCase() === 'error' ? 'generic' : undefined;
}
