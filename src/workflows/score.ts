import { basename, dirname, join, resolve } from 'node:path';
import { resolveSettings, type SettingsOptions } from '../config/resolve.js';
import { UserError } from '../core/errors.js';
import type { Progress } from '../core/evaluation.js';
import type { ScoreSummary } from '../core/scores.js';
import { updateLearnings } from '../formats/satisfaction/learnings.js';
import { type Project, projectOf } from '../formats/satisfaction/project.js';
import { type DatedRun, satRunsFolder, satRunsIn, trajectoryFilesIn } from '../formats/satisfaction/runs.js';
import { orWarn } from '../formats/satisfaction/warnings.js';
import { kindOfPath } from '../io/read.js';
import { readFindings } from '../store/findings.js';
import { readFinishedRun } from '../store/run-file.js';
import { findRun, isOurRun, runsFolder } from '../store/runs.js';
import { openJudge } from './judge/open.js';
import { writeHtmlReport } from './report/html.js';
import { missingRun } from './run/stored-result.js';
import { concludeScores, type Scorable } from './score/conclude.js';
import { scorableForeign } from './score/foreign-run.js';
import { walkedRunsIn } from './score/our-runs.js';
import { scorableWalks } from './score/walks.js';

export interface ScoreOptions
  extends Pick<SettingsOptions, 'cwd' | 'env' | 'config' | 'judge' | 'model' | 'maxCalls' | 'maxTokens'> {
  /** The id of one scenario or journey. The default is all. */
  scenario?: string;
  /** Hears which run was chosen when none was named. */
  onProgress?: (progress: Progress) => void;
}

const MAKE_A_RUN = 'Run "uxray audit --journey FILE --base-url URL" first, or name the folder of a run.';

/**
 * Persona satisfaction for a run, ours or another tool's: writes scores.json and report.md into it, and
 * updates the project's learnings. `run` is a folder or an id; the default is the newest run with journeys.
 */
export async function score(run?: string, options: ScoreOptions = {}): Promise<ScoreSummary> {
  const { scenario: only, onProgress, env = process.env } = options;
  const cwd = resolve(options.cwd ?? '.');
  const runDir = run === undefined ? await newestRun(cwd) : await namedRun(cwd, run);
  if (run === undefined) onProgress?.({ kind: 'status', text: `Scoring the newest run: ${runDir}` });

  const project = await projectOf(runDir, cwd);
  const { settings: policy } = await resolveSettings({ ...options, headers: false });
  const rerun = { command: 'score', scenario: only, config: options.config && resolve(cwd, options.config) };
  const judge = await openJudge(policy, { dir: runDir, cwd, env, rerun });
  const isOurs = await isOurRun(runDir);
  const scorable = isOurs
    ? await scorableOurs(runDir, project, only)
    : await scorableForeign(runDir, project, { only, policy });
  const { summary, hasLearnings } = await concludeScores(scorable, project, judge);
  const warn = (warning: string) => summary.warnings.push(warning);
  if (isOurs) await orWarn(writeHtmlReport(runDir), warn, 'The HTML report keeps its earlier scores.');
  if (hasLearnings) {
    await orWarn(updateLearnings(project, summary.runId, summary), warn, 'The learnings were not updated.');
  }
  return summary;
}

async function scorableOurs(runDir: string, project: Project, only: string | undefined): Promise<Scorable> {
  const run = await readFinishedRun(runDir);
  if (!run.walks?.length) {
    throw new UserError('no-trajectories', {
      message: `No trajectory files in ${runDir}.`,
      reason: 'That run looked at pages, and walked no journey.',
      next: MAKE_A_RUN,
    });
  }
  return scorableWalks({ runDir, run, findings: await readFindings(runDir) }, project, only);
}

async function namedRun(cwd: string, run: string): Promise<string> {
  // An unset shell variable gives an empty name, and it must not stand for the working folder.
  const paths =
    run === '' ? [] : [resolve(cwd, run), ...(basename(run) === run ? [join(satRunsFolder(cwd), run)] : [])];
  for (const path of paths) {
    const kind = await kindOfPath(path);
    if (kind) return kind === 'file' ? dirname(path) : path;
  }
  const ours = run && (await findRun(cwd, run));
  if (ours) return ours.dir;
  throw missingRun(cwd, run, MAKE_A_RUN);
}

async function newestRun(cwd: string): Promise<string> {
  const satRuns = await satRunsIn(satRunsFolder(cwd));
  const usable: DatedRun[] = await walkedRunsIn([runsFolder(cwd)]);
  for (const run of satRuns) {
    if ((await trajectoryFilesIn(run.dir)).length > 0) usable.push(run);
  }
  // With none usable, the newest is named in the error that says what it lacks.
  const [newest = satRuns[0]] = usable.sort((a, b) => b.timeMs - a.timeMs);
  if (newest) return newest.dir;
  throw new UserError('run-not-found', { message: 'No SAT runs found.', next: MAKE_A_RUN });
}
