// The end of every audit and evaluation: findings and what goes with them, written into the run.

import { join } from 'node:path';
import { compare } from '../../checks/engine/compare.js';
import { conclude, RUBRIC_VERSION } from '../../checks/engine/conclude.js';
import type { Examiner, StepReport } from '../../checks/engine/examine.js';
import type { UsedBaseline } from '../../core/baseline.js';
import type { AuditResult, Evaluation } from '../../core/evaluation.js';
import { isGating, type Judgement } from '../../core/judged.js';
import type { NoiseFloor } from '../../core/noise.js';
import type { Run } from '../../core/run.js';
import type { Settings } from '../../core/settings.js';
import { isAtLeast } from '../../core/severity.js';
import { writeFindingsFile } from '../../io/findings-file.js';
import { withCrops } from '../../store/crops.js';
import { writeEvaluation } from '../../store/evaluation.js';
import { FINDINGS_FILE } from '../../store/findings.js';
import { claimFile } from '../../store/ledger.js';
import { recordOf } from '../judge/judged-run.js';
import { publishHtmlReport } from '../report/html.js';
import { recordScoreHistory } from '../report/scores.js';
import { publishScores } from '../score/walks.js';
import { publishTraces } from './traces.js';

export interface Examined {
  run: Run;
  runDir: string;
  /** By step name. */
  reports: ReadonlyMap<string, StepReport>;
  examiner: Examiner;
  against?: { baseline: UsedBaseline; noiseFloor: NoiseFloor };
  judge?: Judgement;
}

/** Writes the findings and the rest of the evaluation, and resolves with the number of checks that applied. */
export async function storeEvaluation(
  { run, runDir, examiner, judge }: Omit<Examined, 'reports'>,
  { findings, ...rest }: Evaluation,
): Promise<number> {
  const applied = new Set(Object.values(rest.outcomes).flatMap(Object.keys)).size;
  const header = { rubric_version: RUBRIC_VERSION, run_id: run.id, checks_applied: applied, collisions: 0 };
  await writeFindingsFile(await claimFile(runDir, FINDINGS_FILE), header, findings);
  await writeEvaluation(runDir, { ...rest, policy: examiner.policy, judge: judge && recordOf(judge) });
  return applied;
}

export async function publish(
  { run, runDir, reports, examiner, against, judge }: Examined,
  {
    failOn,
    newOnly,
    failOnModel,
    cwd,
  }: Partial<Pick<Settings, 'failOn' | 'newOnly' | 'failOnModel'>> & { cwd: string },
): Promise<AuditResult> {
  const concluded = conclude(run, reports, examiner);
  const compared = against
    ? compare(concluded, { run, reports, policy: examiner.policy, ...against })
    : concluded;
  const evaluation = { ...compared, findings: await withCrops(runDir, compared.findings) };
  const { findings } = evaluation;
  const checksApplied = await storeEvaluation({ run, runDir, examiner, judge }, evaluation);

  if (run.walks) await publishTraces({ runDir, run, cwd });
  const scores = run.walks && (await publishScores({ runDir, run, findings, cwd }));

  if (scores) await recordScoreHistory(scores, cwd);
  const stored = { ...evaluation, run, runDir, findingsPath: join(runDir, FINDINGS_FILE) };
  const reportPath = await publishHtmlReport(stored);

  const gated = newOnly ? findings.filter(({ status }) => status === 'new') : findings;
  const gate = failOn && {
    failOn,
    tripped: gated.some((finding) => isAtLeast(finding.severity, failOn) && isGating(finding, failOnModel)),
    ...(newOnly && { newOnly }),
    ...(failOnModel && { failOnModel }),
  };
  return { ...stored, reportPath, checksApplied, gate, scores, judge };
}
