// Findings and runs as the entries of a reply.
import { basename, dirname, join } from 'node:path';
import { groupBy } from '../core/collections.js';
import type { AuditResult, StoredResult } from '../core/evaluation.js';
import type { Finding } from '../core/finding.js';
import type { JudgeSummary } from '../core/judge.js';
import type { Step } from '../core/run.js';
import { compareSeverity, SEVERITIES } from '../core/severity.js';
import { compareText, plural } from '../core/text.js';
import { describeCause, fullSelectorOf, NEW_BECAUSE } from '../report/finding-words.js';
import { describePlaces, describeWhere, placeOf } from '../report/places.js';
import { plain } from '../report/plain.js';
import { createWriter, shortPath, type Terminal, type Writer } from '../report/terminal.js';
import { writeWalks } from '../report/walks.js';
import type { Entry, Reply } from './reply.js';

/** Of each rule, so that one noisy rule does not fill the first page. */
const LEADERS_PER_RULE = 3;
const RULES_TALLIED = 15;

export const terminalIn = (cwd: string): Terminal => ({
  colour: false,
  columns: Number.POSITIVE_INFINITY,
  cwd,
});

/** What a terminal report would print, an entry for each line. */
export const linesOf = (text: string): Entry[] =>
  text.split('\n').flatMap((line) => (line.trim() ? { text: line } : []));

export function written(cwd: string, write: (out: Writer) => void): Entry[] {
  const out = createWriter(terminalIn(cwd));
  write(out);
  return linesOf(out.text());
}

/** A run by its id where that finds it, else by its folder. */
export const nameOfRun = (runDir: string, cwd: string): string =>
  dirname(runDir) === join(cwd, '.uxray', 'runs') ? basename(runDir) : plain(shortPath(runDir, cwd));

/** A title, and under it a line for each label that has a value. A value cannot start a line of its own. */
export const labelled = (title: string, fields: readonly (readonly [string, string | undefined])[]): string =>
  [plain(title), ...fields.flatMap(([label, value]) => (value ? `  ${label}: ${plain(value)}` : []))].join(
    '\n',
  );

/** What an agent needs to find the fault in the source. */
export function whereabouts(finding: Finding, cwd: string): [string, string | undefined][] {
  const { occurrences, cause } = finding;
  const count = occurrences.length > 2 ? `, ${plural(occurrences.length, 'occurrence')}` : '';
  return [
    ['where', describeWhere(finding, cwd, 1) + count],
    ['selector', fullSelectorOf(occurrences[0])],
    ...Object.entries(describeCause(cause)),
  ];
}

function groupOf({ severity, checkId, rule, source, recommendation }: Finding, prefix: string): string {
  const opinion = source === 'model' ? ' (a model’s opinion, not measured)' : '';
  return `${prefix}${severity} ${checkId}: ${plain(rule)}${opinion}\nFix: ${plain(recommendation)}`;
}

/** New before known, then the worst first, and within a severity a few of each rule before the rest. */
export function findingEntries(findings: readonly Finding[], cwd: string, prefix = ''): Entry[] {
  const widestFirst = findings.toSorted((a, b) => b.occurrences.length - a.occurrences.length);
  const ranked = [...groupBy(widestFirst, ({ checkId, status }) => `${checkId} ${status}`).values()].flatMap(
    (group) => group.map((finding, index) => ({ finding, isLate: index >= LEADERS_PER_RULE })),
  );
  const isKnown = ({ status }: Finding) => Number(status === 'known');
  ranked.sort(
    (a, b) =>
      isKnown(a.finding) - isKnown(b.finding) ||
      compareSeverity(a.finding.severity, b.finding.severity) ||
      Number(a.isLate) - Number(b.isLate) ||
      compareText(a.finding.checkId, b.finding.checkId),
  );
  return ranked.map(({ finding }) => {
    const { fingerprint, summary, status, newBecause } = finding;
    return {
      group: groupOf(finding, status === 'known' ? 'known: ' : prefix),
      text: labelled(`- ${fingerprint} ${summary}`, [
        ...whereabouts(finding, cwd),
        ['new', newBecause && NEW_BECAUSE[newBecause]],
      ]),
    };
  });
}

/** Such as `7 findings (2 high, 5 low): sideways-scroll 2, …`. */
export function tallyOfFindings(findings: readonly Finding[]): string {
  if (findings.length === 0) return 'No findings.';
  const bySeverity = groupBy(findings, ({ severity }) => severity);
  const severities = SEVERITIES.flatMap((name) =>
    bySeverity.has(name) ? `${bySeverity.get(name)?.length} ${name}` : [],
  );
  const rules = Array.from(
    groupBy(findings, ({ checkId }) => checkId),
    ([id, { length }]) => (length > 1 ? `${id} ${length}` : id),
  );
  const rest =
    rules.length > RULES_TALLIED ? `, and ${plural(rules.length - RULES_TALLIED, 'more rule')}` : '';
  return `${plural(findings.length, 'finding')} (${severities.join(', ')}): ${rules.slice(0, RULES_TALLIED).join(', ')}${rest}.`;
}

function blockedEntries(steps: readonly Step[], cwd: string): Entry[] {
  return Array.from(groupBy(steps, ({ blocker }) => blocker?.note).values(), (same) => ({
    group: 'Could not be audited',
    text: labelled(`- ${describePlaces(same.map(placeOf), cwd, 1)}`, [
      ['why', same[0].blocker?.note],
      ['next', same[0].blocker?.next],
    ]),
  }));
}

export function judgeLine(judge: JudgeSummary | undefined, cwd: string): string[] {
  if (!judge) return [];
  const run = JSON.stringify(nameOfRun(dirname(judge.folder), cwd));
  return [
    judge.open.length > 0
      ? `${plural(judge.open.length, 'open question')}: get_questions {"run":${run}}`
      : '',
    judge.failures.length > 0 ? `The judge failed on ${plural(judge.failures.length, 'question')}.` : '',
  ].filter(Boolean);
}

/** A whole run: what could not be done, the journeys, the findings, and last what was not seen. */
export function runReply(result: StoredResult & Partial<AuditResult>, cwd: string): Reply {
  const { run, runDir, verdict, findings, notSeen, ignored, baseline, scores, judge } = result;
  const steps = groupBy(
    run.steps.filter(({ variant }) => !variant),
    ({ outcome }) => outcome,
  );
  const [seen = [], blocked = []] = [steps.get('seen'), steps.get('blocked')];
  const pagesIn = (some: readonly Step[]) => plural(new Set(some.map(({ url }) => url)).size, 'page');
  const viewports = [...new Set(seen.map((step) => placeOf(step).viewport))].join(', ');
  const heading = [
    `${verdict}. Run ${nameOfRun(runDir, cwd)}: ${pagesIn(seen)} seen${viewports && ` at ${viewports}`}.`,
    blocked.length > 0 ? `${pagesIn(blocked)} could not be audited.` : '',
    verdict === 'BLOCKED' ? '' : tallyOfFindings(findings),
    baseline && !run.changesOnly
      ? `Against the baseline: ${baseline.counts.new} new, ${baseline.counts.known} known, ${baseline.counts.fixed} fixed.`
      : '',
    scores ? `Persona score: ${scores.overallScore} of 100.` : '',
    ignored.length > 0 ? `Ignore rules leave out ${plural(ignored.length, 'finding')}.` : '',
    notSeen.length > 0 ? `${plural(notSeen.length, 'thing')} not seen or not judged, listed last.` : '',
    result.reportPath ? `Report for people: ${plain(shortPath(result.reportPath, cwd))}` : '',
    ...judgeLine(judge, cwd),
  ];
  const unpaired = [
    ...(baseline?.newPages ?? []).map((page) => `${page} has nothing to compare with.`),
    ...(baseline?.warnings ?? []),
  ];
  const gaps = [...notSeen.map(({ note }) => note), ...unpaired];
  const advice = run.changesOnly
    ? 'show_finding shows a change before and after.'
    : 'Fix these, then give all their fingerprints to recheck in one call. show_finding has the picture.';
  return {
    heading: heading.filter(Boolean).join('\n'),
    entries: [
      ...blockedEntries(blocked, cwd),
      ...written(cwd, (out) => writeWalks({ out, runDir, pagesDir: cwd, verbose: false }, run)),
      ...findingEntries(findings, cwd),
      ...gaps.map((note) => ({ group: 'Not seen or not judged', text: `- ${plain(note)}` })),
    ],
    next: findings.length > 0 ? advice : undefined,
    isError: verdict === 'BLOCKED',
  };
}
