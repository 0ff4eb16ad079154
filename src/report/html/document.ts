// The file itself: a policy that allows nothing but its own code and pictures, the data, and a fallback in plain HTML.
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { SEVERITIES } from '../../core/severity.js';
import { plural, truncate } from '../../core/text.js';
import { toJsonParts } from '../../io/json.js';
import { packageFile } from '../../io/package.js';
import { plain } from '../plain.js';
import { DATA_ID, pictureId, type ReportData } from './data.js';
import { headlineOf } from './verdicts.js';

const FALLBACK_FINDINGS = 50;
const FALLBACK_TEXT_LENGTH = 400;
const ICON =
  "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24' fill='none' stroke='%235b4be0' stroke-width='3'%3E%3Cpath d='M2 9V2h7m6 0h7v7m0 6v7h-7m-6 0H2v-7'/%3E%3Ccircle cx='12' cy='12' r='2'/%3E%3C/svg%3E";

const textOf = (text: string): string =>
  plain(truncate(text, FALLBACK_TEXT_LENGTH)).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

const allow = (code: string): string => `'sha256-${createHash('sha256').update(code).digest('base64')}'`;

/** Base64 cannot end its element, whatever a page said. */
const block = (id: string, bytes: Buffer): string =>
  `<script type="application/octet-stream" id="${id}">${bytes.toString('base64')}</script>\n`;

/** A page's marks of direction would turn our own words around it back to front. */
function* withoutDirections(parts: Iterable<string>): Generator<string> {
  for (const part of parts) yield part.replace(/\p{Bidi_Control}/gu, '');
}

export const pack = (data: object): Promise<Buffer> =>
  pipeline(withoutDirections(toJsonParts(data, 0)), createGzip({ level: 4 }), buffer);

/** What a mail's preview shows, or any viewer that runs no script. */
function fallbackOf(data: ReportData): string {
  const { findings, counts } = data;
  const tally = SEVERITIES.map((severity) => `${counts[severity]} ${severity}`).join(', ');
  const items = findings
    .slice(0, FALLBACK_FINDINGS)
    .map(
      ({ severity, rule, locator, summary, recommendation }) =>
        `<li><b>${severity}: ${textOf(rule)}</b><br><code>${textOf(locator)}</code><br>${textOf(summary)}<br>Fix: ${textOf(recommendation)}</li>`,
    );
  const more = findings.length - items.length;
  return [
    '<main class="fallback">',
    `<h1>${headlineOf(data).text}</h1>`,
    `<p>${textOf(data.subject)}: ${plural(findings.length, 'finding')} (${tally}).</p>`,
    '<p>This is a summary. For the pictures, the filters and what was not seen, open this file in a browser with JavaScript.</p>',
    items.length > 0 ? `<ol>\n${items.join('\n')}\n</ol>` : '',
    more > 0 ? `<p>And ${more} more.</p>` : '',
    '</main>',
  ].join('\n');
}

/** In pieces, so that one picture at a time is held as text. */
export async function* renderDocument(data: ReportData, embedded: readonly Buffer[]): AsyncGenerator<string> {
  const built = (extension: string) => readFile(packageFile(`dist/report/html/client.${extension}`), 'utf8');
  const [script, style] = await Promise.all([built('js'), built('css')]);
  const hasFiles = Object.values(data.pictures).some(({ source }) => typeof source === 'string');
  const policy = [
    "default-src 'none'",
    `script-src ${allow(script)}`,
    `style-src ${allow(style)}`,
    `img-src data: ${hasFiles ? "'self' file:" : 'blob:'}`,
    "base-uri 'none'",
    "form-action 'none'",
  ];
  yield `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>${headlineOf(data).text} · ${textOf(data.subject)} · uxray</title>
<link rel="icon" href="${ICON}">
<style>${style}</style>
<script>${script}</script>
</head>
<body>
${fallbackOf(data)}
`;
  yield block(DATA_ID, await pack(data));
  for (const [index, bytes] of embedded.entries()) yield block(pictureId(index), bytes);
  yield '</body>\n</html>\n';
}
