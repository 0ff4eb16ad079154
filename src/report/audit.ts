// The terminal report. The verdict comes last, where the eye is when the command ends.

import type { AuditResult } from '../core/evaluation.js';
import type { Finding } from '../core/finding.js';
import { isGating } from '../core/judged.js';
import { lacksPages, type Step } from '../core/run.js';
import { isAtLeast, SEVERITIES, type Verdict } from '../core/severity.js';
import { plural } from '../core/text.js';
import { describeComparison, writeCompared } from './baseline.js';
import { writeCaveats } from './caveats.js';
import { orWorse } from './finding-words.js';
import { writeFindings } from './findings.js';
import { writeJudgement } from './judged.js';
import { pagesDirOf, placeOf, viewportsOf } from './places.js';
import { writeScores } from './scores.js';
import {
  createWriter,
  SEVERITY_STYLES,
  type Span,
  type Style,
  shortPath,
  type Terminal,
} from './terminal.js';
import { writeWalks } from './walks.js';

const VERDICT_STYLES: Record<Verdict, Style> = {
  PROCEED: ['bold', 'green'],
  PROCEED_WITH_FOLLOWUPS: ['bold', 'yellow'],
  FIX_REQUIRED: ['bold', 'red'],
  BLOCKED: ['bold', 'red'],
};

export function renderAudit(result: AuditResult, terminal: Terminal, { verbose = false } = {}): string {
  const out = createWriter(terminal);
  const pagesDir = pagesDirOf(result.run.steps, terminal.cwd);
  const view = { out, runDir: result.runDir, pagesDir, verbose };
  if (result.baseline) writeCompared(view, result.findings, result.baseline);
  else writeFindings(view, result.findings);
  writeWalks(view, result.run);
  if (result.scores) writeScores(out, result.scores);
  writeCaveats(view, result);
  if (result.judge) writeJudgement(out, result.judge);

  const { verdict, gate, run } = result;
  const isPartial = verdict !== 'BLOCKED' && lacksPages(run);
  out.gap();
  out.field(
    run.changesOnly ? 'Compared' : 'Audited',
    describeCoverage(run.steps.filter(({ variant }) => !variant)),
    run.settings.sweep ? ', and at every width' : '',
    run.settings.stress ? ', and with longer labels' : '',
    pagesDir === terminal.cwd ? '' : `, in ${pagesDir}`,
  );
  if (verdict !== 'BLOCKED') out.field(run.changesOnly ? 'Changes' : 'Findings', ...describeCounts(result));
  if (result.baseline && !run.changesOnly) out.field('Baseline', ...describeComparison(result.baseline));
  if (gate && verdict !== 'BLOCKED') out.field('Gate', describeGate(result.findings, gate));
  out.field('Verdict', [VERDICT_STYLES[verdict], verdict], isPartial ? ', for the pages that were seen' : '');
  out.field('Run', shortPath(result.runDir, terminal.cwd));
  out.field('Report', shortPath(result.reportPath, terminal.cwd));
  return out.text();
}

function describeCoverage(all: readonly Step[]): string {
  const steps = all.filter(({ outcome }) => outcome !== 'skipped');
  const pagesIn = (some: readonly Step[]) => new Set(some.map(({ url }) => url)).size;
  const seen = steps.filter(({ outcome }) => outcome === 'seen');
  const viewports = viewportsOf(seen.map(placeOf));
  const share = pagesIn(seen) < pagesIn(steps) ? `${pagesIn(seen)} of ` : '';
  return `${share}${plural(pagesIn(steps), 'page')}${viewports && ` at ${viewports}`}`;
}

function describeCounts({ findings, counts, ignored }: AuditResult): Span[] {
  const parts = SEVERITIES.filter((severity) => counts[severity] > 0).flatMap((severity, index): Span[] => [
    index ? ', ' : ': ',
    [SEVERITY_STYLES[severity], `${counts[severity]} ${severity}`],
  ]);
  return [String(findings.length || 'none'), ...parts, ignored.length ? ` (${ignored.length} ignored)` : ''];
}

export function describeGate(
  findings: readonly (Pick<Finding, 'severity' | 'status'> & Partial<Pick<Finding, 'source'>>)[],
  { failOn, tripped, newOnly, failOnModel }: NonNullable<AuditResult['gate']>,
): string {
  const gating = findings.filter((finding) => isGating(finding, failOnModel));
  const apart =
    gating.length < findings.length ? ' (a model’s findings count only with --fail-on-model)' : '';
  const count = gating.filter(
    ({ severity, status }) => isAtLeast(severity, failOn) && (!newOnly || status === 'new'),
  ).length;
  const level = orWorse(failOn);
  return tripped
    ? `tripped by ${plural(count, newOnly ? 'new finding' : 'finding')} rated ${level}`
    : `passed: nothing ${newOnly ? 'new ' : ''}is rated ${level}${apart}`;
}
