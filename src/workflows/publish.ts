// The end of every audit and evaluation: findings and what goes with them, written into the run.
import { join } from 'node:path';
import { conclude, RUBRIC_VERSION } from '../checks/engine/conclude.js';
import type { Examiner, StepReport } from '../checks/engine/examine.js';
import type { AuditResult } from '../core/evaluation.js';
import type { Run } from '../core/run.js';
import { isAtLeast, type Severity } from '../core/severity.js';
import { writeFindingsFile } from '../io/findings-file.js';
import { toJsonText } from '../io/json.js';
import { writeRunFile } from '../store/evidence.js';
import { claimFile } from '../store/ledger.js';
import { publishScores } from './score-walks.js';
import { publishTraces } from './traces.js';

const EVALUATION_VERSION = 1;
const FINDINGS_FILE = 'findings.jsonl';

export interface Examined {
  run: Run;
  runDir: string;
  /** By step name. */
  reports: ReadonlyMap<string, StepReport>;
  examiner: Examiner;
}

export async function publish(
  { run, runDir, reports, examiner }: Examined,
  { failOn, cwd }: { failOn: Severity | undefined; cwd: string },
): Promise<AuditResult> {
  const evaluation = conclude(run, reports, examiner);
  const { findings, ...rest } = evaluation;
  const checksApplied = new Set(Object.values(evaluation.outcomes).flatMap(Object.keys)).size;

  await writeFindingsFile(
    await claimFile(runDir, FINDINGS_FILE),
    { rubric_version: RUBRIC_VERSION, run_id: run.id, checks_applied: checksApplied, collisions: 0 },
    findings,
  );
  await writeRunFile(
    runDir,
    'evaluation.json',
    toJsonText({ version: EVALUATION_VERSION, ...rest, policy: examiner.policy }),
  );

  if (run.walks) await publishTraces({ runDir, run, cwd });
  const scores = run.walks && (await publishScores({ runDir, run, findings, cwd }));

  const gate = failOn && { failOn, tripped: findings.some(({ severity }) => isAtLeast(severity, failOn)) };
  return {
    ...evaluation,
    run,
    runDir,
    findingsPath: join(runDir, FINDINGS_FILE),
    checksApplied,
    gate,
    scores,
  };
}
