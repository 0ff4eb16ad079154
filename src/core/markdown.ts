// Text from pages, models and people, made inert for the Markdown of GitHub and GitLab.
// Both find mentions and references after escapes are undone, so those are broken by an unseen character.
import { collapseSpace } from './text.js';

const WORD_JOINER = '\u2060';
const JOINED = `$&${WORD_JOINER}`;

const UNPRINTABLE = /[^\P{Cc}\t\n]|[\p{Bidi_Control}\p{Surrogate}]/gu;
/** The first sign of a mention, a reference, an address, an emoji, a wiki link or one of GitLab's inline diffs. */
const TRIGGER =
  /[@!~%&$^](?=\S)|#(?=\d)|:(?=\/\/|[\w+-]+:)|www(?=\.)|G[HL](?=-\d)|[*[](?=\w+:)|[[{](?=[[+-])/gi;
/** At the start of a line: a quick action, a heading, a list, a rule, front matter or a directive. */
const LINE_OPENER = /^[/#+=:;-]|^\d+[.)](?!\S)/;
/** Programs look for these in the raw text, where neither code nor a backslash hides them. */
const MARKER_TAG = /<(?=!--|\/?(?:visual_criteria|visual_verdict|subtasks|done_when|criterion|finding)\b)/gi;
const FINGERPRINT_MARKER = /\*\*Fingerprint:\*\*/gi;
/** GitHub's and GitLab's parsers give up on a fence of more than 80 backticks. */
const LONG_RUN = /`{32}(?=`)/g;

const printable = (text: string): string => text.replace(UNPRINTABLE, '');

const withoutFingerprints = (text: string): string => text.replace(FINGERPRINT_MARKER, '__Fingerprint__');

const withoutMarkers = (text: string): string => withoutFingerprints(text).replace(MARKER_TAG, JOINED);

const oneLine = (text: string): string => withoutMarkers(collapseSpace(printable(text.replace(/\s/g, ' '))));

const fenceFor = (text: string, least: number): string =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));

/** One line for where Markdown is not read but mentions are: a title or, once escaped, a block of HTML. */
export function bareText(text: string): string {
  return oneLine(text).replace(TRIGGER, JOINED).replace(LINE_OPENER, `${WORD_JOINER}$&`);
}

/** One line of prose in which no markup, link, mention, reference or quick action takes effect. */
export function inlineText(text: string): string {
  return bareText(text).replace(/[\\`*_[\]<>|~&$]/g, '\\$&');
}

/** Not for a table, where a bar ends the cell even inside code. */
export function codeSpan(text: string): string {
  const line = oneLine(text).replace(LONG_RUN, JOINED) || ' ';
  const fence = fenceFor(line, 1);
  const pad = /^`|`$/.test(line) ? ' ' : '';
  return `${fence}${pad}${line}${pad}${fence}`;
}

function fenced(text: string, language: string): string {
  // Not every GitLab knows every fence, so what could be a quick action is broken as well.
  const lines = text.replace(LONG_RUN, JOINED).replace(/^\/(?=\w+(?!\S))/gm, JOINED);
  const fence = fenceFor(lines, 3);
  return `${fence}${language.replace(/[^\w+-]/g, '')}\n${lines}\n${fence}`;
}

/** It must start at the start of a line, outside any list or quote. */
export function codeBlock(text: string, language = ''): string {
  return fenced(withoutMarkers(printable(text)), language);
}

/** For XML of our own, with its text escaped: its tags are left for programs to find. */
export const xmlBlock = (xml: string): string => fenced(withoutFingerprints(printable(xml.trimEnd())), 'xml');
