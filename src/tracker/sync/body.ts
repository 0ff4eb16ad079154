// An issue's text, as named paragraphs. A later sync replaces only those that nobody has edited.
import type { Cause } from '../../core/cause.js';
import { digestOf } from '../../core/fingerprint.js';
import { bareText, codeBlock } from '../../core/markdown.js';
import { plural, truncate } from '../../core/text.js';
import { aroundState, type State, stateComment } from './state.js';
import type { Problem, Survey } from './survey.js';
import { code, evidenceUrl, linkTarget, prose } from './words.js';

export const TITLE_PREFIX = '[Test] ';

/** With these the text takes at most half of the 65,536 bytes of a body, in any script. */
const MAX = { description: 1500, recommendation: 800, command: 1000, places: 10, values: 8, word: 60 };
const PART_DIGITS = 8;

/** By name, in order. A paragraph that is `undefined` is removed; one that is not named stays. */
export type Parts = Record<string, string | undefined>;

export interface Extras {
  reportUrl?: string;
  /** The address of the uploaded crop. */
  pictureUrl?: string;
  /** Earlier runs saw the problem in places that this one did not check. */
  isElsewhereToo?: boolean;
}

export function titleOf({ title }: Problem, limit: number): string {
  const whole = TITLE_PREFIX + bareText(title);
  // Trackers differ in whether they count code points or UTF-16 units.
  let max = limit;
  while (truncate(whole, max).length > limit) max--;
  return truncate(whole, max);
}

const field = (name: string, value: string | undefined): string | undefined =>
  value ? `**${name}:** ${value}` : undefined;

const lines = (...all: (string | undefined | false)[]): string | undefined =>
  all.filter(Boolean).join('\n') || undefined;

function causeOf({ declaration, selector, file, line, class: utility }: Cause): string | undefined {
  if (!declaration) return undefined;
  if (utility) return `the class ${code(utility)} (${code(declaration)})`;
  if (!selector) return `${code(declaration)}, inline`;
  const place = file ? ` in ${code(line ? `${file}:${line}` : file)}` : '';
  return `${code(`${selector} { ${declaration} }`)}${place}`;
}

function detailsOf({ selector, measured = {}, cause = {}, wcag = [] }: Problem): string | undefined {
  const values = Object.entries(measured).slice(0, MAX.values);
  const component = [cause.component, cause.componentFile].flatMap((name) => (name ? code(name) : []));
  const list = lines(
    ...[
      field('Element', selector && code(selector)),
      field('Measured', values.map(([name, value]) => code(`${name}: ${value}`, MAX.word)).join(', ')),
      field('Cause', causeOf(cause)),
      field('Component', component.join(' in ')),
      field('Test id', cause.testId && code(cause.testId, MAX.word)),
      field('WCAG', prose(wcag.join(', '), MAX.word)),
    ].map((line) => line && `- ${line}`),
  );
  // Without a heading, Markdown would join this list to the places.
  return list && `**Details:**\n${list}`;
}

function whereOf({ where }: Problem, isElsewhereToo = false): string | undefined {
  if (where.length === 0) return undefined;
  const more = where.length - MAX.places;
  return lines(
    '**Where:**',
    ...where.slice(0, MAX.places).map((place) => `- ${code(place)}`),
    more > 0 && `- and ${plural(more, 'more place')}`,
    isElsewhereToo && '- and places from earlier runs that this one did not check',
  );
}

export const statusPart = (verb: string, { runId, at }: Survey): string =>
  `<sub>${verb} by uxray in run ${code(runId, MAX.word)} of ${at.slice(0, 10)}.</sub>`;

/** The first three paragraphs are those of the `v1` format. */
export function partsOf(problem: Problem, survey: Survey, extras: Extras = {}): Parts {
  const { description, recommendation, fingerprint, severity, checkId, locator, command, evidence } = problem;
  const { reportUrl, pictureUrl, isElsewhereToo } = extras;
  return {
    description: prose(description, MAX.description),
    recommendation: field('Recommendation', prose(recommendation, MAX.recommendation)),
    marker: lines(
      field('Fingerprint', `\`${fingerprint}\``),
      field('Severity', severity),
      field('Check', /^[a-z]+([-_][a-z\d]+)*$/.test(checkId) ? checkId.slice(0, 100) : prose(checkId, 100)),
      field('Locator', code(locator, 256)),
    ),
    opinion: problem.isOpinion ? 'This is a model’s opinion. It was not measured.' : undefined,
    where: whereOf(problem, isElsewhereToo),
    details: detailsOf(problem),
    ...(pictureUrl && { picture: `![Screenshot of the problem](${linkTarget(pictureUrl)})` }),
    ...(reportUrl && evidence && { evidence: `[See the evidence](${evidenceUrl(reportUrl, evidence)})` }),
    // A command that is cut short would do something else.
    command:
      command && command.length <= MAX.command
        ? `**See it again:**\n${codeBlock(command.replace(/\s/g, ' '), 'sh')}`
        : undefined,
    status: statusPart('Found', survey),
  };
}

export const textOf = (parts: Parts): string => Object.values(parts).filter(Boolean).join('\n\n');

/** Editors change line ends and trailing space without being asked. */
const digestOfPart = (text: string): string => digestOf(text.replace(/[ \t\r]+$/gm, '').trim(), PART_DIGITS);

/** `body` with `parts` and `state` in place of the old ones, whose digests are `written`. */
export function writeBody(
  parts: Parts,
  state: Omit<State, 'parts'>,
  { body = '', written = {} }: { body?: string; written?: State['parts'] } = {},
): string {
  const { before, after } = aroundState(body);
  // Each piece ends in its own blank lines, so that people's text comes back to the letter.
  const pieces = before.split(/(?<=\n[ \t\r]*\n)(?![ \t\r]*\n)/);
  const digests = { ...written };
  let last = -1;
  for (const [name, text] of Object.entries(parts)) {
    const at = pieces.findIndex((piece) => digestOfPart(piece) === written[name]);
    if (at < 0 && name in written) continue;
    if (at >= 0) pieces[at] = text ? `${text}\n\n` : '';
    else if (text) pieces.splice(last + 1, 0, `${text}\n\n`);
    if (at >= 0 || text) last = at >= 0 ? at : last + 1;
    if (text) digests[name] = digestOfPart(text);
    else delete digests[name];
  }
  const text = pieces.join('');
  const gap = /(^|\n\r?\n)$/.test(text) ? '' : '\n\n';
  return text + gap + stateComment({ ...state, parts: digests }) + after;
}
