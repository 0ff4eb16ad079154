// A run in Markdown, for a job summary: the verdict, what was not seen, then the findings, the worst first.
import { groupBy } from '../../core/collections.js';
import type { StoredResult } from '../../core/evaluation.js';
import type { Finding } from '../../core/finding.js';
import { codeSpan, inlineText } from '../../core/markdown.js';
import { compareSeverity, SEVERITIES, type Verdict } from '../../core/severity.js';
import { plural } from '../../core/text.js';
import { stepsOfWalk } from '../../core/walk-folder.js';
import { causeParts, describeCause } from '../finding-words.js';
import { describeIgnoreRule } from '../ignore-rule.js';
import { type Caveat, caveatsOf, MODEL_NOTE, sentence, whereOf } from './wording.js';

/** GitHub drops a step's summary whole when it is over 1 MiB. The rest is left for what the step adds. */
const MAX_BYTES = 1_000_000;
const ITEMS_PER_LIST = 25;
const FINDINGS_PER_RULE = 10;
const RULES_OPEN = 3;

const HEADLINES: Record<Verdict, string> = {
  PROCEED: 'no findings',
  PROCEED_WITH_FOLLOWUPS: 'proceed, with follow-ups',
  FIX_REQUIRED: 'fix required',
  BLOCKED: 'nothing could be audited',
};

const prose = (text: string): string => inlineText(sentence(text));
const code = (text: string): string => codeSpan(sentence(text));
/** Our own advice quotes code in backticks. */
const advice = (text: string): string =>
  sentence(text)
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 ? codeSpan(part) : part.replace(/\S(.*\S)?/, inlineText)))
    .join('');

function list(title: string, items: readonly string[]): string[] {
  if (items.length === 0) return [];
  const more = items.length - ITEMS_PER_LIST;
  const shown = [...items.slice(0, ITEMS_PER_LIST), ...(more > 0 ? [`… and ${more} more`] : [])];
  return [`### ${title}`, shown.map((item) => `- ${item}`).join('\n')];
}

const caveatItem = ({ where, note, next }: Caveat): string =>
  [where && `${code(where)}:`, prose(note), next && `**Next:** ${prose(next)}`].filter(Boolean).join(' ');

function opening(
  { run, verdict, findings, counts, ignored, baseline }: StoredResult,
  caveats: readonly Caveat[],
): string[] {
  const steps = run.steps.filter(({ variant, outcome }) => !variant && outcome !== 'skipped');
  const pages = new Set(steps.map(({ url }) => url));
  const seen = new Set(steps.filter(({ outcome }) => outcome === 'seen').map(({ url }) => url));
  const isPartial = verdict !== 'BLOCKED' && caveats.some(({ kind }) => kind === 'page-not-audited');
  const gapCount = caveats.filter(({ kind }) => kind === 'not-judged').length;
  const bySeverity = SEVERITIES.flatMap((name) => (counts[name] ? `${counts[name]} ${name}` : [])).join(', ');
  const facts = [
    findings.length > 0 &&
      `**${plural(findings.length, run.changesOnly ? 'change' : 'finding')}**: ${bySeverity}.`,
    `${seen.size < pages.size ? `${seen.size} of ` : ''}${plural(pages.size, 'page')} audited.`,
    baseline &&
      `Against ${code(baseline.name)}: **${baseline.counts.new} new**, ${baseline.counts.known} known, ${baseline.counts.fixed} fixed.`,
    gapCount > 0 && `${plural(gapCount, 'thing was', 'things were')} not seen or not judged.`,
    ignored.length > 0 && `${ignored.length} ignored.`,
  ];
  const headline = isPartial
    ? `incomplete (on the pages that were seen: ${HEADLINES[verdict]})`
    : HEADLINES[verdict];
  return [`## uxray: ${headline}`, facts.filter(Boolean).join(' ')];
}

function findingItem(finding: Finding, worst: Finding, pagesDir: string): string {
  const { cause, severity, status, recommendation } = finding;
  const marks = [status === 'new' ? '**new**' : status, severity !== worst.severity && severity].filter(
    Boolean,
  );
  const { component } = describeCause(cause);
  const facts = {
    Where: finding.occurrences.length > 0 && code(whereOf(finding, pagesDir)),
    Cause: causeParts(cause).map(code).join(' in '),
    Component: component && code(component),
    Fix: recommendation !== worst.recommendation && advice(recommendation),
    Fingerprint: code(finding.fingerprint),
  };
  return [
    `- ${code(finding.locator)}${marks.length ? ` (${marks.join(', ')})` : ''}: ${prose(finding.summary)}`,
    ...Object.entries(facts).flatMap(([label, text]) => (text ? `  - ${label}: ${text}` : [])),
  ].join('\n');
}

/** Markdown has no effect inside `<summary>`, so its text is escaped as HTML. */
const html = (text: string): string =>
  sentence(text).replace(/[&<>@#]/g, (symbol) => `&#${symbol.charCodeAt(0)};\u2060`);

function ruleBlock(group: [Finding, ...Finding[]], isOpen: boolean, pagesDir: string): string {
  const [worst] = group;
  const fresh = group.filter(({ status }) => status === 'new').length;
  const count = `${group.length}${fresh ? `, ${fresh} new` : ''}`;
  const more = group.length - FINDINGS_PER_RULE;
  const about = [
    code(worst.checkId),
    worst.wcag?.length && `WCAG ${prose(worst.wcag.join(', '))}`,
    worst.source === 'model' && MODEL_NOTE,
  ];
  return [
    `<details${isOpen ? ' open' : ''}><summary><b>${worst.severity}</b> · ${html(worst.rule)} (${count})</summary>`,
    about.filter(Boolean).join(' · '),
    [
      ...group.slice(0, FINDINGS_PER_RULE).map((finding) => findingItem(finding, worst, pagesDir)),
      ...(more > 0 ? [`- … and ${more} more`] : []),
    ].join('\n'),
    `**Fix:** ${advice(worst.recommendation)}`,
    '</details>',
  ].join('\n\n');
}

function findingBlocks(findings: readonly Finding[], roomBytes: number, pagesDir: string): string[] {
  const ordered = findings.toSorted(
    (a, b) =>
      Number(b.status === 'new') - Number(a.status === 'new') || compareSeverity(a.severity, b.severity),
  );
  const blocks = findings.length > 0 ? ['### Findings'] : [];
  let room = roomBytes;
  let left = findings.length;
  for (const [index, group] of [...groupBy(ordered, ({ checkId }) => checkId).values()].entries()) {
    const block = ruleBlock(group, index < RULES_OPEN && group[0].status !== 'known', pagesDir);
    room -= Buffer.byteLength(`${block}\n\n`);
    if (room < 0) return [...blocks, `… and ${plural(left, 'more finding')}, which the HTML report has.`];
    blocks.push(block);
    left -= group.length;
  }
  return blocks;
}

function journeyItems({ run }: StoredResult): string[] {
  return (run.walks ?? []).map((walk) => {
    const steps = stepsOfWalk(run, walk);
    const passed = steps.filter(({ play }) => play?.status === 'pass').length;
    const failed = steps.find(({ play }) => play?.status === 'fail');
    const stop = failed?.play ? `; **failed** at step ${failed.index + 1}, ${code(failed.play.text)}` : '';
    return `${code(walk.id)}: ${passed} of ${plural(steps.length, 'step')} passed${stop}`;
  });
}

export function renderMarkdown(result: StoredResult, { pagesDir }: { pagesDir: string }): string {
  const caveats = caveatsOf(result, pagesDir);
  const itemsOf = (wanted: Caveat['kind']) => caveats.filter(({ kind }) => kind === wanted).map(caveatItem);
  const { baseline, expired, run } = result;
  const head = [...opening(result, caveats), ...list('Could not be audited', itemsOf('page-not-audited'))];
  const tail = [
    ...list('Journeys', journeyItems(result)),
    ...list('Not seen or not judged', [
      ...itemsOf('not-judged'),
      ...(baseline?.warnings ?? []).map(prose),
      ...(baseline?.unconfirmed ?? []).map(
        ({ checkId, locator }) => `Gone, but not proved fixed: ${code(`${checkId} on ${locator}`)}`,
      ),
    ]),
    ...list(
      'Fixed',
      (baseline?.fixed ?? []).map(({ checkId, locator }) => code(`${checkId} on ${locator}`)),
    ),
    ...list(
      'Expired ignore rules',
      expired.map((rule) => `${code(describeIgnoreRule(rule))}: ${prose(rule.reason)}`),
    ),
    `<sub>uxray ${html(run.tool.uxray)}, run ${html(run.id)}</sub>`,
  ];
  const room = MAX_BYTES - Buffer.byteLength([...head, ...tail].join('\n\n'));
  return `${[...head, ...findingBlocks(result.findings, room, pagesDir), ...tail].join('\n\n')}\n`;
}
