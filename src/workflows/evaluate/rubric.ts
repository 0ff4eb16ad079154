// `uxray evaluate --rubric v1`: four checks on the artifacts of a finished run, ours or another tool's.
import { readdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { codeOf, messageOf } from '../../core/errors.js';
import { countBySeverity, verdictOf } from '../../core/severity.js';
import {
  applyChecks,
  RUBRIC_CHECKS,
  RUBRIC_VERSION,
  type RubricFinding,
  selectFindings,
} from '../../formats/rubric/findings.js';
import { findRubricRun, latestRunId, rubricRunPath, testRunsDir } from '../../formats/rubric/locate.js';
import { identifyRun, readArtifacts } from '../../formats/rubric/read/run.js';
import { type RubricSummary, renderBlocked, renderEvaluation } from '../../formats/rubric/stdout.js';
import { writeFindingsFile } from '../../io/findings-file.js';
import { isFile, readBytes } from '../../io/read.js';
import { removeLink } from '../run/remove-link.js';

export interface RubricOptions {
  cwd?: string;
  /** The rubric is built in. A file that is named here only has to be readable. */
  rubricPath?: string;
}

export interface RubricResult {
  summary: RubricSummary;
  findings: RubricFinding[];
  /** What was skipped or dropped, or why the run is blocked. */
  notes: string[];
  /** All of stdout, safe to print. */
  text: string;
}

const NAME_A_RUN = 'Name a run folder or id, or make a run with `uxray audit <url>`.';

function blocked(dir: string, runId: string, notes: string[]): RubricResult {
  const summary: RubricSummary = {
    verdict: 'BLOCKED',
    run_id: runId,
    rubric_version: RUBRIC_VERSION,
    checks_applied: 0,
    findings_count: 0,
    findings_path: join(dir, 'findings.jsonl'),
    severity_counts: countBySeverity([]),
  };
  return { summary, findings: [], notes, text: renderBlocked(summary, notes) };
}

const noRun = (dir: string, runId: string, advice = NAME_A_RUN) =>
  blocked(dir, runId, [`FAIL: run-dir not found at ${dir}`, advice]);

async function evaluateLatest(cwd: string, options: RubricOptions): Promise<RubricResult> {
  const latest = await findRubricRun(cwd);
  if (latest) return evaluateRubric(latest.dir, options);
  const id = await latestRunId(cwd);
  const advice = `latest-run-id names no folder inside test-runs. ${NAME_A_RUN}`;
  return noRun(id ? rubricRunPath(cwd, id) : testRunsDir(cwd), id ?? 'unknown', advice);
}

/**
 * Writes the findings file of `runDir`, or with `undefined` of the run that `latest-run-id` names.
 * A missing folder or rubric gives the verdict `BLOCKED`; an unwritable folder throws.
 */
export async function evaluateRubric(
  runDir: string | undefined,
  options: RubricOptions = {},
): Promise<RubricResult> {
  const cwd = resolve(options.cwd ?? '.');
  if (runDir === undefined) return evaluateLatest(cwd, options);
  const dir = resolve(cwd, runDir);
  const { id, isOurs } = await identifyRun(dir);
  try {
    await readdir(dir);
  } catch (error) {
    const isAbsent = ['ENOENT', 'ENOTDIR'].includes(codeOf(error) ?? '');
    return noRun(dir, id, isAbsent ? NAME_A_RUN : `Make the folder readable (${messageOf(error)}).`);
  }
  if (options.rubricPath !== undefined) {
    const path = resolve(cwd, options.rubricPath);
    if (!(await readBytes(path).catch(() => undefined))) {
      const advice = `Cannot read ${path}. The rubric is built in, so its path can be left out.`;
      return blocked(dir, id, ['FAIL: rubric-v1.md not found', advice]);
    }
  }

  const read = await readArtifacts(dir, cwd);
  const found = applyChecks(read.artifacts, id);
  const evidence = new Set(found.map((finding) => finding.evidence_path));
  for (const path of evidence) if (!(await isFile(join(dir, path)))) evidence.delete(path);
  const { findings, collisions, ...selection } = selectFindings(found, evidence);

  const summary: RubricSummary = {
    verdict: verdictOf(findings),
    run_id: id,
    rubric_version: RUBRIC_VERSION,
    checks_applied: RUBRIC_CHECKS.length,
    findings_count: findings.length,
    findings_path: join(dir, isOurs ? 'findings.v1.jsonl' : 'findings.jsonl'),
    severity_counts: countBySeverity(findings),
  };
  await removeLink(summary.findings_path);
  await writeFindingsFile(summary.findings_path, { ...summary, collisions }, findings);
  const notes = [...read.notes, ...selection.notes];
  return { summary, findings, notes, text: renderEvaluation(summary, findings, notes) };
}
