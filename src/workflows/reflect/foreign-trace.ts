// The signals of a trace that another tool wrote.

import { dirname } from 'node:path';
import { UserError } from '../../core/errors.js';
import type { Finding } from '../../core/finding.js';
import type { Policy } from '../../core/settings.js';
import { quote } from '../../core/text.js';
import { describeGap, UNREAD_DETAIL } from '../../formats/signals/gaps.js';
import { locate, projectOf } from '../../formats/signals/project.js';
import type { Analysis } from '../../formats/signals/report.js';
import { citationOf, signalOf } from '../../formats/signals/signals.js';
import type { Trace, TraceStep } from '../../formats/signals/trace.js';
import { readText } from '../../io/read.js';
import type { Sights } from '../judge/judged-trace.js';
import { examineForeign, type ForeignStep } from '../run/examine-foreign.js';

const MAX_PATH_LENGTH = 200;

export interface Reading {
  traceDir: string;
  project: string;
  warnings: string[];
}

export async function fileOf(
  step: TraceStep,
  kind: 'screenshot' | 'snapshot',
  { traceDir, project, warnings }: Reading,
): Promise<string | undefined> {
  const found = step[kind] ? await locate(step[kind], traceDir, project) : undefined;
  if (found && 'path' in found) return found.path;
  const note = found
    ? `The ${kind} ${quote(step[kind], MAX_PATH_LENGTH)} ${found.problem}.`
    : `No "${kind}".`;
  warnings.push(describeGap([step.index], note));
  return undefined;
}

export async function ariaOf(step: TraceStep, reading: Reading): Promise<string | undefined> {
  const path = await fileOf(step, 'snapshot', reading);
  try {
    return path && (await readText(path));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    reading.warnings.push(describeGap([step.index], [error.message, error.reason].filter(Boolean).join(' ')));
    return undefined;
  }
}

async function foreignStepOf(step: TraceStep, reading: Reading): Promise<ForeignStep> {
  const { index, action, target, outcome, console, error } = step;
  const told = { index, action, target, outcome, console, error: error ?? undefined };
  if (outcome === 'skip') return told;
  return {
    ...told,
    screenshot: await fileOf(step, 'screenshot', reading),
    aria: await ariaOf(step, reading),
  };
}

function unreadDetailIn({ steps }: Trace): string[] {
  const detailed = steps.filter(({ capture, outcome }) => capture?.mode === 'high-res' && outcome !== 'skip');
  return detailed.length > 0
    ? [
        describeGap(
          detailed.map(({ index }) => index),
          UNREAD_DETAIL,
        ),
      ]
    : [];
}

export async function analyseForeign(
  trace: Trace,
  tracePath: string,
  { policy, cwd }: { policy: Policy; cwd: string },
): Promise<Analysis & { sights: Sights }> {
  const traceDir = dirname(tracePath);
  const reading: Reading = { traceDir, project: await projectOf(traceDir, cwd), warnings: [] };
  const steps: ForeignStep[] = [];
  for (const step of trace.steps) steps.push(await foreignStepOf(step, reading));

  const { findings, notJudged, warnings, examined } = await examineForeign(steps, policy, { id: trace.id });
  const pictures = steps.flatMap(({ screenshot }) => screenshot ?? []);
  const cite = (path: string) => citationOf(path, traceDir, pictures);
  const asSignal = (finding: Finding) =>
    signalOf(
      finding,
      finding.occurrences.map(({ screenshot, ...rest }) => ({
        ...rest,
        screenshot: screenshot && cite(screenshot),
      })),
    );
  return {
    signals: findings.map(asSignal),
    sights: { ...examined, dir: '', cite, signalOf: asSignal },
    notJudged: [...notJudged, ...unreadDetailIn(trace)],
    warnings: [...reading.warnings, ...warnings],
  };
}
