// Findings in a terminal: one group for each rule, the worst first.
import { join } from 'node:path';
import { groupBy } from '../core/collections.js';
import type { Finding } from '../core/finding.js';
import { compareSeverity } from '../core/severity.js';
import { compareText, plural, truncate } from '../core/text.js';
import { describeCause, fullSelectorOf, NEW_BECAUSE, onlyStepOf } from './finding-words.js';
import { writeMore } from './lists.js';
import { describePlaces } from './places.js';
import { SEVERITY_STYLES, type Span, shortPath, type Writer } from './terminal.js';

const FINDINGS_PER_GROUP = 3;
const MAX_SUMMARY_LENGTH = 400;

export interface View {
  out: Writer;
  runDir: string;
  /** Local pages are named from here. */
  pagesDir: string;
  /** Leave nothing out. */
  verbose: boolean;
}

type Group = [Finding, ...Finding[]];

const label = (name: string): Span => ['dim', name.padEnd('fingerprint  '.length)];

const worstAndWidestFirst = (a: Finding, b: Finding): number =>
  compareSeverity(a.severity, b.severity) ||
  b.occurrences.length - a.occurrences.length ||
  compareText(a.checkId, b.checkId) ||
  compareText(a.locator, b.locator);

export function writeFindings(view: View, findings: readonly Finding[]): void {
  const groups = groupBy(findings.toSorted(worstAndWidestFirst), ({ checkId }) => checkId);
  for (const group of groups.values()) writeGroup(view, group);
}

function writeGroup(view: View, group: Group): void {
  const { out, verbose } = view;
  const [worst] = group;
  const shown = verbose ? group : group.slice(0, FINDINGS_PER_GROUP);
  const about = [worst.checkId, plural(group.length, 'finding')];
  if (worst.source === 'model') about.push('a model’s opinion, not measured');
  if (worst.wcag?.length) about.push(`WCAG ${worst.wcag.join(', ')}`);

  const badge = `${worst.severity.toUpperCase()}  `;
  out.gap();
  out.line(0, [['bold', worst.rule]], [SEVERITY_STYLES[worst.severity], badge]);
  out.line(badge.length, [['dim', about.join(' · ')]]);

  // Most rules have one fix. Where it depends on the element, each finding tells its own.
  const hasOneFix = shown.every(({ recommendation }) => recommendation === worst.recommendation);
  for (const finding of shown) {
    writeFinding(view, finding, finding.severity !== worst.severity);
    if (!hasOneFix) out.line(4, [finding.recommendation], label('fix'));
  }
  if (shown.length < group.length) {
    out.gap();
    writeMore(out, group.length - shown.length);
  }
  if (hasOneFix) {
    out.gap();
    out.line(2, [worst.recommendation], [['bold', 'green'], 'Fix: ']);
  }
}

function writeFinding(
  { out, runDir, pagesDir, verbose }: View,
  finding: Finding,
  showSeverity: boolean,
): void {
  const { occurrences, cause, widths, severity } = finding;
  const { cwd } = out.terminal;
  const [worst] = occurrences;
  const ownSeverity: Span[] = showSeverity ? [' ', [SEVERITY_STYLES[severity], `(${severity})`]] : [];

  out.gap();
  out.line(2, [['cyan', finding.locator], ...ownSeverity]);
  out.line(4, [verbose ? finding.summary : truncate(finding.summary, MAX_SUMMARY_LENGTH)]);
  if (worst) {
    const places = describePlaces(occurrences, pagesDir, verbose ? Number.POSITIVE_INFINITY : 1);
    const placeCount = new Set(occurrences.map(({ url, viewport }) => `${url} ${viewport}`)).size;
    const count = occurrences.length > placeCount ? ` (${occurrences.length} occurrences)` : '';
    out.line(4, [places, ['dim', count]], label('where'));
  }
  const facts = {
    step: onlyStepOf(occurrences),
    widths: widths && `${widths[0]} to ${widths[1]} px`,
    selector: fullSelectorOf(worst),
    ...describeCause(cause),
    new: finding.newBecause && NEW_BECAUSE[finding.newBecause],
  };
  for (const [name, text] of Object.entries(facts)) {
    if (text) out.line(4, [text], label(name));
  }
  for (const [side, path] of Object.entries(worst?.crops ?? {}))
    out.line(4, [shortPath(join(runDir, path), cwd)], label(side));
  out.line(4, [shortPath(join(runDir, worst?.screenshot ?? finding.evidence_path), cwd)], label('evidence'));
  out.line(4, [finding.fingerprint], label('fingerprint'));
}
