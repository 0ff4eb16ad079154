// What `reflect` prints. Other tools read the opening lines, so those keep their form.

import { dirname } from 'node:path';
import { SEVERITIES, type Severity } from '../core/severity.js';
import type { ReflectResult, Signal, TraceComparison } from '../core/signals.js';
import { plural } from '../core/text.js';
import { gateDocument } from './json.js';
import { judgementDocument, writeJudgement } from './judged.js';
import { asItems, writeList } from './lists.js';
import { plain } from './plain.js';
import { createWriter, SEVERITY_STYLES, shortPath, type Terminal, type Writer } from './terminal.js';

const LABELS: Record<Severity, string> = {
  critical: '🔴 Critical',
  high: '🟠 High',
  medium: '🟡 Medium',
  low: '⚪ Low',
};

function openingOf({ report, trace }: ReflectResult): string[] {
  return [
    `== Signal Report for ${trace.session} ==`,
    `Trace: ${report.trace_id} | Steps: ${trace.stepCount} | Duration: ${trace.durationMs}ms`,
    `Signals: ${report.summary.total_signals} total`,
    ...SEVERITIES.map((severity) => `${LABELS[severity]}: ${report.summary.by_severity[severity]}`),
  ].map(plain);
}

export const describePairing = ({
  pairsCount,
  addedCount,
  missingCount,
  noiseFloor,
}: TraceComparison['meta']): string =>
  `${pairsCount} paired, ${addedCount} added, ${missingCount} missing; noise floor ${noiseFloor}`;

export function writeSignal(
  out: Writer,
  { severity, type, title, description, evidence, tags }: Signal,
): void {
  const { steps, screenshots } = evidence;
  out.gap();
  out.line(0, [['bold', title]], [SEVERITY_STYLES[severity], `[${severity}] `], ['cyan', `${type} `]);
  out.line(2, [description, ['dim', tags.includes('model') ? ' (a model’s opinion, not measured)' : '']]);
  const pictures = screenshots.length > 0 ? `: ${screenshots.join(', ')}` : '';
  out.line(2, [['dim', `${steps.length === 1 ? 'Step' : 'Steps'} ${steps.join(', ')}${pictures}`]]);
}

export function renderSignals(result: ReflectResult, terminal: Terminal): string {
  const { report, reportPath, trace, run, gate } = result;
  const out = createWriter(terminal);
  const short = (path: string) => shortPath(path, terminal.cwd);
  for (const signal of report.signals) writeSignal(out, signal);
  const view = { out, verbose: true };
  writeList(view, 'Not judged', asItems(report.not_judged ?? []));
  const others = run?.otherTraces ?? [];
  writeList(
    view,
    `Not in this report: the run’s ${plural(others.length, 'other walk')}`,
    asItems(others.map(short)),
  );

  if (result.judge) writeJudgement(out, result.judge);
  out.gap();
  if (result.comparison) out.line(0, [describePairing(result.comparison)], 'Baseline steps: ');
  if (gate) out.line(0, [`${gate.tripped ? 'tripped' : 'not tripped'} (--fail-on ${gate.failOn})`], 'Gate: ');
  out.line(0, [report.summary.recommendation], 'Recommendation: ');
  const evidenceDir = short(run?.dir ?? dirname(trace.path));
  const folder = evidenceDir === '.' ? 'the current folder' : evidenceDir;
  out.line(0, [`File issues from ${short(reportPath)}. To keep its screenshots, copy ${folder}.`], 'Next: ');
  return `${openingOf(result).join('\n')}\n\n${out.text()}`;
}

/** The report, with where it is and how the command went. */
export function signalsDocument({
  report,
  reportPath,
  trace,
  run,
  comparison,
  warnings,
  gate,
  judge,
}: ReflectResult) {
  return {
    ...report,
    session: trace.session,
    trace_path: trace.path,
    report_path: reportPath,
    other_traces: run?.otherTraces ?? [],
    ...(comparison && { meta: comparison }),
    warnings,
    gate: gateDocument(gate),
    ...(judge && { judge: judgementDocument(judge) }),
  };
}
