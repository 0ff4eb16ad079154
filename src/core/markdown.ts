// Text from pages, models and people, made inert for the Markdown of GitHub and GitLab.
import { collapseSpace } from './text.js';

const WORD_JOINER = '\u2060';

const longestRun = (text: string): number =>
  (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);

/** Programs look for markers in the raw text, where a code span does not hide them. */
const withoutComments = (text: string): string => text.replaceAll('<!--', `<${WORD_JOINER}!--`);

/** One line of prose in which no markup, link, mention, reference or quick action takes effect. */
export function inlineText(text: string): string {
  return withoutComments(collapseSpace(text))
    .replace(/[@#!~%&$^](?=\S)|:(?=\/\/)|\bwww(?=\.)|\bGH(?=-\d)/gi, `$&${WORD_JOINER}`)
    .replace(/[\\`*_[\]<>|~&$]/g, '\\$&')
    .replace(/^[/#+=-]|^\d+(?=[.)])/, `${WORD_JOINER}$&`);
}

export function codeSpan(text: string): string {
  const line = withoutComments(collapseSpace(text));
  const fence = '`'.repeat(longestRun(line) + 1);
  const pad = /^`|`$|^$/.test(line) ? ' ' : '';
  return `${fence}${pad}${line}${pad}${fence}`;
}

export function codeBlock(text: string, language = ''): string {
  const lines = withoutComments(text.replaceAll('\r', ''));
  const fence = '`'.repeat(Math.max(3, longestRun(lines) + 1));
  return `${fence}${language}\n${lines}\n${fence}`;
}
