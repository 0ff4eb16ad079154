// Free text in an issue: inert, of a bounded size, and never a marker.
import { codeBlock, codeSpan, inlineText } from '../../core/markdown.js';
import { collapseSpace, truncate } from '../../core/text.js';

const WORD_JOINER = '\u2060';
const MAX_CODE_LENGTH = 200;

/** Other tools take the first marker in the raw text, where a code span does not hide it. */
const unmarked = (text: string): string => text.replace(/\*\*Fingerprint:\*\*/gi, '__Fingerprint__');

const oneLine = (text: string): string => unmarked(collapseSpace(text.replace(/\p{Cc}/gu, ' ')));

export const prose = (text: string, max: number): string => inlineText(truncate(oneLine(text), max));

export const code = (text: string, max = MAX_CODE_LENGTH): string =>
  unmarked(codeSpan(truncate(oneLine(text), max)));

export const shellBlock = (command: string): string =>
  unmarked(codeBlock(command.replace(/\p{Cc}/gu, ' '), 'sh'));

/** A title takes no backslash escapes, but mentions and references work in it. */
export const titleText = (text: string): string =>
  oneLine(text).replace(/@(?=\w)|[#!&%$](?=\d)|\bGH(?=-\d)|:(?=\/\/)|<(?=!--)/gi, `$&${WORD_JOINER}`);

export const withoutJoiners = (text: string): string => text.replaceAll(WORD_JOINER, '');

/** An address that cannot end the link that it stands in. */
export const linkTarget = (address: string): string =>
  address.replace(/[()<>*`\\\s]/g, (sign) => `%${sign.charCodeAt(0).toString(16).padStart(2, '0')}`);

/** `reportUrl` is where the run's folder, or its report.html, is published. */
export function evidenceUrl(reportUrl: string, { path, anchor }: { path: string; anchor?: string }): string {
  const url = new URL(reportUrl);
  const isPage = /\.html?$/i.test(url.pathname);
  if (!(isPage && anchor)) {
    const folder = isPage ? url.pathname.replace(/[^/]*$/, '') : url.pathname.replace(/\/?$/, '/');
    url.pathname = folder + path.split('/').map(encodeURIComponent).join('/');
  }
  url.hash = anchor ?? '';
  return linkTarget(url.href);
}
