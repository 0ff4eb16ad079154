// Opens the judge of a trace, and gives it the trace's steps.

import { dirname, join } from 'node:path';
import type { Examiner, StepReport } from '../../checks/engine/examine.js';
import { isRunning } from '../../checks/engine/policy.js';
import { CHECKS } from '../../checks/index.js';
import { MODEL_AUDIT } from '../../checks/model.js';
import { UserError } from '../../core/errors.js';
import type { Rerun } from '../../core/judge.js';
import type { Judgement } from '../../core/judged.js';
import type { Policy } from '../../core/settings.js';
import type { Signal } from '../../core/signals.js';
import { historyOf, stepsOfWalk } from '../../core/walk-folder.js';
import type { Analysis } from '../../formats/signals/report.js';
import { signalOf } from '../../formats/signals/signals.js';
import type { Trace } from '../../formats/signals/trace.js';
import { wayFrom } from '../../io/paths.js';
import { readEvidence } from '../../store/evidence.js';
import { citationsOf, type OwnTrace } from '../reflect/own-trace.js';
import { examineStep } from '../run/examine-step.js';
import type { JudgeContext } from './judged-run.js';
import { HIGH_RES_TAG, judgeTrace, type Sights } from './judged-trace.js';
import { openJudge, writerFor } from './open.js';

export interface Reflection {
  trace: Trace;
  tracePath: string;
  /** A trace of ours has an origin. A foreign one has its sights in `analysis`. */
  origin: OwnTrace | undefined;
  analysis: Analysis & { sights?: Sights };
  policy: Policy;
  rerun: Rerun;
}

async function ownSights(origin: OwnTrace, policy: Policy): Promise<Sights> {
  const { runDir: dir, run, walk } = origin;
  const examiner: Examiner = { checks: CHECKS, policy, date: run.startedAt };
  const steps = stepsOfWalk(run, walk).filter(({ outcome }) => outcome === 'seen');
  const reports = new Map<string, StepReport>();
  for (const step of steps) {
    try {
      const evidence = { ...(await readEvidence(dir, step)), history: historyOf(run, step) };
      reports.set(step.name, await examineStep(dir, evidence, examiner));
    } catch (error) {
      // A damaged step has no entry in `reflect_meta`, and costs no other.
      if (!(error instanceof UserError)) throw error;
    }
  }
  const pictures = steps.flatMap(({ screenshots, highRes }) => [
    ...screenshots,
    ...(highRes ? [highRes] : []),
  ]);
  const citations = await citationsOf(origin, new Set(pictures.map(({ path }) => path)));
  const cite = (path = '') => citations.get(path);
  return {
    dir,
    run: { ...run, steps },
    reports,
    examiner,
    cite,
    signalOf: (finding) =>
      signalOf(
        finding,
        finding.occurrences.map((at) => ({ ...at, screenshot: cite(at.screenshot) })),
      ),
  };
}

/** The analysis with what the judge says, or as it is when there is no judge and no stored answer. */
export async function judgeReflection(
  { trace, tracePath, origin, analysis, policy, rerun }: Reflection,
  { settings, cwd, env = process.env }: JudgeContext,
): Promise<Analysis & { judge?: Judgement }> {
  if (!isRunning(policy, MODEL_AUDIT)) return analysis;
  const dir = dirname(tracePath);
  // A walk's folder lies inside the run, whose ledger must know the files.
  const home = origin?.runDir ?? dir;
  const judge = await openJudge(settings, {
    dir,
    cwd,
    env,
    rerun: { ...rerun, ...policy },
    write: (path, data) => writerFor(home)(wayFrom(home, join(dir, path)), data),
  });
  const sights = judge && (origin ? await ownSights(origin, policy) : analysis.sights);
  return judge && sights ? judgeTrace(judge, trace, sights, analysis) : analysis;
}

/** Whether the signal is a model's, or about one. */
export const isOfModel = ({ tags }: Signal): boolean => tags.includes('model') || tags.includes(HIGH_RES_TAG);
