// signal-report.yaml, in and out.
import { stat } from 'node:fs/promises';
import { UserError } from '../../core/errors.js';
import { compareSeverity, countBySeverity } from '../../core/severity.js';
import { type Signal, type SignalReport, signalReportSchema } from '../../core/signals.js';
import { plural } from '../../core/text.js';
import { isRecord } from '../../io/json.js';
import { misfitOf } from '../../io/misfit.js';
import { readText } from '../../io/read.js';
import { writeAtomic } from '../../io/write.js';
import { parseYaml } from '../../io/yaml.js';
import { toYamlText } from './trace.js';

export const REPORT_FILE = 'signal-report.yaml';

/** What one source has to say about a trace. */
export interface Analysis {
  signals: Signal[];
  notJudged: string[];
  warnings: string[];
  /** Present when a model ran. */
  meta?: SignalReport['reflect_meta'];
}

function recommendationOf([worst, ...others]: readonly Signal[]): string {
  if (!worst) return 'Nothing measured needs a fix. Look through the screenshots for what was not judged.';
  const rest =
    others.length > 0
      ? ` Then take the other ${others.length > 1 ? `${plural(others.length, 'signal')} in order` : 'signal'}.`
      : '';
  return `Start at step ${worst.evidence.steps[0]}: ${worst.title.replace(/\.?$/, '.')}${rest}`;
}

export function reportOf(
  traceId: string,
  { signals: unsorted, notJudged, meta }: Analysis,
  timestamp: string,
): SignalReport {
  const firstStepOf = ({ evidence }: Signal) => evidence.steps[0] ?? 0;
  const signals = unsorted.toSorted(
    (a, b) => compareSeverity(a.severity, b.severity) || firstStepOf(a) - firstStepOf(b),
  );
  return {
    trace_id: traceId,
    timestamp,
    signals,
    summary: {
      total_signals: signals.length,
      by_severity: countBySeverity(signals),
      recommendation: recommendationOf(signals),
    },
    ...(meta && { reflect_meta: meta }),
    not_judged: notJudged,
  };
}

/** `source` names the text in errors. */
export function parseReport(text: string, source: string): SignalReport {
  const { value, lineOf } = parseYaml(text, source);
  const { data, error } = signalReportSchema.safeParse(value);
  if (data) return data;
  const { path, reason } = misfitOf(error);
  throw new UserError('invalid-signal-report', {
    message: `${source}:${lineOf(path)} is not a valid signal report.`,
    reason,
    next: 'Produce it again with "uxray reflect".',
  });
}

/** An empty file, as `mktemp` makes, holds nothing to lose. An invalid report is still a report. */
async function isReplaceable(path: string): Promise<boolean> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isFile() || stats.size === 0) return stats?.isFile() ?? true;
  const value = await readText(path)
    .then((text) => parseYaml(text, path).value)
    .catch(() => undefined);
  return isRecord(value) && 'trace_id' in value && 'signals' in value;
}

export async function checkReplaceable(path: string): Promise<void> {
  if (await isReplaceable(path)) return;
  throw new UserError('file-in-the-way', {
    message: `${path} is not a signal report, so it is not replaced.`,
    next: 'Move it, or name another file with --out.',
  });
}

/** The very text that is written has been read back, so no reader gets an invalid report. */
export async function writeReport(path: string, report: SignalReport): Promise<void> {
  const text = toYamlText(report);
  parseReport(text, path);
  await writeAtomic(path, text);
}
