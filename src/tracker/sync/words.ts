// Free text and addresses in an issue: inert, and of a bounded size.
import { codeSpan, inlineText } from '../../core/markdown.js';
import { fitLine } from '../adapter.js';

const MAX_CODE_LENGTH = 200;
/** Code in backticks or an address, with a space before it and no backtick after. */
const LITERAL = /(?<!\S)(`[^`]+`(?=[\s.,;:]|$)|https?:\/\/[^\s`]*[\w/](?=[.,;:]?(?:\s|$)))/;

/** The only addresses that stay links: whoever wrote them, they lead to axe's own help. */
const RULE_HELP = /^https:\/\/dequeuniversity\.com\/rules\/axe\/\d+\.\d+\/[a-z\d-]+(\?application=\w+)?$/;

/** Code and addresses become code spans, which are inert as they are and so can be copied. */
export function prose(text: string, max: number): string {
  const pieces = fitLine(text, max).split(LITERAL);
  return pieces
    .map((piece, index) => {
      if (index % 2 === 1) return RULE_HELP.test(piece) ? `<${piece}>` : codeSpan(piece.replaceAll('`', ''));
      return piece.replace(/\S(?:.*\S)?/, (words) => inlineText(words));
    })
    .join('');
}

export const code = (text: string, max = MAX_CODE_LENGTH): string => codeSpan(fitLine(text, max));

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
