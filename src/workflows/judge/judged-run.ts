// The judge in `audit` and `evaluate`. It reads stored evidence only, so any later command can merge its answers.

import { z } from 'zod';
import type { Examiner, StepReport } from '../../checks/engine/examine.js';
import { isRunning } from '../../checks/engine/policy.js';
import { MODEL_AUDIT } from '../../checks/model.js';
import type { Environment } from '../../core/environment.js';
import type { Progress } from '../../core/evaluation.js';
import type { Judge, JudgeUsage } from '../../core/judge.js';
import { DROP_REASONS, type Judgement, type Tally } from '../../core/judged.js';
import type { Run } from '../../core/run.js';
import type { Settings } from '../../core/settings.js';
import { readEvaluationPart } from '../../store/evaluation.js';
import { mapPool } from '../pool.js';
import { type JudgedStep, judgeStep } from './judged-step.js';
import { openJudge } from './open.js';

/** Each holds a page and its pictures in memory while it waits. */
const STEPS_AT_ONCE = 4;
const NOTHING_SPENT = { calls: 0, inputTokens: 0, outputTokens: 0 };

const spentSchema = z.object({
  judge: z.object({ spent: z.object({ calls: z.int(), inputTokens: z.int(), outputTokens: z.int() }) }),
});

export interface JudgeContext {
  settings: Settings;
  cwd: string;
  env?: Environment;
  onProgress?: (progress: Progress) => void;
  /** What reading a journey's sentences has used. */
  used?: JudgeUsage;
}

interface Measured {
  run: Run;
  runDir: string;
  reports: ReadonlyMap<string, StepReport>;
  examiner: Examiner;
}

export async function closeJudge(
  judge: Judge,
  steps: readonly JudgedStep[],
  earlier = NOTHING_SPENT,
): Promise<Judgement> {
  const summary = await judge.close();
  const reasons = steps.flatMap(({ dropped }) => dropped);
  const counts = DROP_REASONS.map((reason) => [reason, reasons.filter((other) => other === reason).length]);
  const { calls, inputTokens, outputTokens } = summary.usage;
  return {
    ...summary,
    dropped: Object.fromEntries(counts) as Tally['dropped'],
    settled: steps.flatMap(({ settled }) => settled),
    spent: {
      calls: earlier.calls + calls,
      inputTokens: earlier.inputTokens + inputTokens,
      outputTokens: earlier.outputTokens + outputTokens,
    },
  };
}

/** For evaluation.json: without what differs between two evaluations of one run. */
export function recordOf({ folder: _folder, usage: _usage, ...lasting }: Judgement) {
  return lasting;
}

/** `measured` with what the judge says, or as it is when there is no judge and no stored answer. */
export async function judgeRun<M extends Measured>(
  measured: M,
  { settings, cwd, env = process.env, onProgress, used }: JudgeContext,
): Promise<M & { judge?: Judgement }> {
  const { run, runDir: dir, examiner } = measured;
  if (run.changesOnly || !isRunning(examiner.policy, MODEL_AUDIT)) return measured;
  const rerun = { command: 'audit', ...examiner.policy };
  const judge = await openJudge(settings, { dir, cwd, env, rerun, used });
  if (!judge) return measured;
  if (settings.judge && settings.judge !== 'agent')
    onProgress?.({ kind: 'status', text: 'Asking the judge' });

  const seen = run.steps.flatMap((step) => {
    const report = measured.reports.get(step.name);
    return report && !step.variant ? [{ step, report }] : [];
  });
  const judged = await mapPool(seen, STEPS_AT_ONCE, async ({ step, report }) => ({
    name: step.name,
    ...(await judgeStep(judge, { dir, step, report, examiner, label: step.name })),
  }));
  const earlier = await readEvaluationPart(dir, spentSchema).catch(() => undefined);
  return {
    ...measured,
    reports: new Map([...measured.reports, ...judged.map(({ name, report }) => [name, report] as const)]),
    judge: await closeJudge(judge, judged, earlier?.judge.spent),
  };
}
