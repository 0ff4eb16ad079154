// What comparisons of pictures and traces, and the promotion of a trace, print.
import type { AuditResult } from '../core/evaluation.js';
import { formatSize } from '../core/geometry.js';
import type { PictureDiff } from '../core/image-change.js';
import type { Promotion, TraceComparison, TraceDiff } from '../core/signals.js';
import { plural } from '../core/text.js';
import { gateDocument } from './json.js';
import { writeJudge } from './judge.js';
import { judgeDocument } from './judged.js';
import { plain } from './plain.js';
import { describePairing, writeSignal } from './signals.js';
import { createWriter, shortPath, type Terminal } from './terminal.js';

export function renderPictureDiff(
  { before, after, floor, findings, wordings = [], warnings = [], judge }: PictureDiff,
  terminal: Terminal,
): string {
  const out = createWriter(terminal);
  const short = (path: string) => shortPath(path, terminal.cwd);
  out.field('Before', `${short(before.path)} (${formatSize(before)})`);
  out.field('After', `${short(after.path)} (${formatSize(after)})`);
  out.heading(
    `${findings.length > 0 ? plural(findings.length, 'change') : 'No changes'} at the ${floor} noise floor`,
  );
  for (const { description } of findings) out.line(2, [description], '- ');
  if (wordings.length > 0) out.heading('In a model’s words');
  for (const { text } of wordings) out.line(2, [text], '- ');
  out.gap();
  for (const warning of warnings) out.line(0, [warning]);
  if (judge) writeJudge(out, judge);
  for (const { marked } of [before, after]) if (marked) out.field('Marked', short(marked));
  return out.text();
}

export const pictureDiffDocument = ({
  before,
  after,
  floor,
  findings,
  wordings,
  warnings,
  judge,
  gate,
}: PictureDiff & Pick<AuditResult, 'gate'>) => ({
  before,
  after,
  noise_floor: floor,
  changes: findings,
  gate: gateDocument(gate),
  ...(judge && { wordings, warnings, judge: judgeDocument(judge) }),
});

export function renderTraceDiff(
  { before, after, signals, meta, outPath, judge }: TraceDiff,
  terminal: Terminal,
): string {
  const out = createWriter(terminal);
  out.field('Before', shortPath(before, terminal.cwd));
  out.field('After', shortPath(after, terminal.cwd));
  out.field('Steps', describePairing(meta));
  out.heading(signals.length > 0 ? plural(signals.length, 'signal') : 'No changes');
  for (const signal of signals) writeSignal(out, signal);
  out.gap();
  if (judge) writeJudge(out, judge);
  if (outPath) out.field('Written', shortPath(outPath, terminal.cwd));
  return out.text();
}

export const traceDiffDocument = ({ signals, meta }: TraceComparison): TraceComparison => ({ signals, meta });

/** Other tools read these lines, so they keep their form. */
export function renderPromotion({ dir, promoted, skipped }: Promotion, { cwd }: Terminal): string {
  return [
    `${promoted.length} screenshots promoted to ${shortPath(dir, cwd)}`,
    ...promoted.map(({ index, path }) => `  step ${index}: ${shortPath(path, cwd)}`),
    ...(skipped.length > 0 ? [`${skipped.length} step(s) skipped:`] : []),
    ...skipped.map(({ index, reason }) => `  step ${index}: ${reason}`),
  ]
    .map(plain)
    .join('\n');
}

export const promotionDocument = ({ tracePath, dir, promoted, skipped, warnings }: Promotion) => ({
  trace_path: tracePath,
  baseline_dir: dir,
  promoted,
  skipped,
  warnings,
});
