import { dirname, resolve } from 'node:path';
import { resolveSettings, type SettingsOptions } from '../config/resolve.js';
import { UserError } from '../core/errors.js';
import type { AuditResult, Progress } from '../core/evaluation.js';
import { findRubricRun, rubricRunPath } from '../formats/rubric/locate.js';
import { kindOfPath } from '../io/read.js';
import { findRun, isOurRun } from '../store/runs.js';
import { evaluateRubric, type RubricResult } from './evaluate/rubric.js';
import { gateOver } from './run/gate.js';
import { missingRun, runFolderAt } from './run/stored-result.js';

export interface EvaluateOptions extends SettingsOptions {
  /** `v2`, `v1`, or the path of a rubric file, which stands for `v1`. The default follows the folder. */
  rubric?: string;
  /** Hears which run was chosen when none was named. */
  onProgress?: (progress: Progress) => void;
}

export interface RubricEvaluation extends RubricResult, Pick<AuditResult, 'runDir' | 'gate'> {
  rubric: 'v1';
}

export type EvaluateResult = RubricEvaluation | (AuditResult & { rubric: 'v2' });

type Rubric = { version: 'v1' | 'v2'; path?: string };

/** Findings from stored evidence. `run` is a folder or an id; the default is the newest run. */
export async function evaluate(run?: string, options: EvaluateOptions = {}): Promise<EvaluateResult> {
  const cwd = resolve(options.cwd ?? '.');
  // An unset shell variable gives this, and it must not stand for the working folder.
  if (run === '') throw missingRun(cwd, run);
  const rubric = options.rubric === undefined ? undefined : rubricOf(options.rubric, cwd);
  // Nothing is requested here, so the secrets that the config's headers name need not be set.
  const offline = { ...options, headers: false } as const;

  const runDir = run === undefined ? await newestRun(cwd, rubric) : await namedRun(cwd, run);
  if (runDir && run === undefined) {
    options.onProgress?.({ kind: 'status', text: `Evaluating the newest run: ${runDir}` });
  }
  const isOurs = runDir !== undefined && (await isOurRun(runDir));
  if (isOurs && rubric?.version !== 'v1') {
    const { evaluateRun } = await import('./evaluate/own-run.js');
    return { ...(await evaluateRun(runDir, offline)), rubric: 'v2' };
  }
  if (rubric?.version === 'v2') {
    throw runDir && (await kindOfPath(runDir)) === 'folder' ? foreignRun(runDir) : missingRun(cwd, run);
  }

  if (options.baseline || options.newOnly) {
    throw new UserError('no-baseline-in-v1', {
      message: 'The v1 rubric knows no baselines.',
      next: 'Leave out --baseline and --new-only, or evaluate a run of "uxray audit" with --rubric v2.',
    });
  }
  const { failOn } = (await resolveSettings(offline)).settings;
  const result = await evaluateRubric(runDir, { cwd, rubricPath: rubric?.path });
  const gate = gateOver(result.findings, failOn);
  return { ...result, rubric: 'v1', runDir: dirname(result.summary.findings_path), gate };
}

function rubricOf(typed: string, cwd: string): Rubric {
  const number = typed.trim().match(/^(?:rubric-)?v?(\d*)$/i)?.[1];
  if (number === undefined) return { version: 'v1', path: resolve(cwd, typed) };
  if (number === '1' || number === '2') return { version: `v${number}` };
  throw new UserError('unknown-rubric', {
    message: `There is no rubric "${typed}".`,
    next: 'Use v2 (every check), v1 (the four-check rubric), or the path of a rubric file.',
  });
}

/** Where the run is or, if there is none, the path for the `FAIL` line to name. */
async function namedRun(cwd: string, run: string): Promise<string> {
  const path = resolve(cwd, run);
  if ((await kindOfPath(path)) || /[\\/]/.test(run)) return runFolderAt(path);
  return (await findRun(cwd, run))?.dir ?? rubricRunPath(cwd, run);
}

async function newestRun(cwd: string, rubric: Rubric | undefined): Promise<string | undefined> {
  const runs = [await findRun(cwd), rubric?.version === 'v2' ? undefined : await findRubricRun(cwd)];
  return runs.filter((run) => run !== undefined).sort((a, b) => b.modifiedMs - a.modifiedMs)[0]?.dir;
}

function foreignRun(dir: string): UserError {
  return new UserError('not-our-run', {
    message: `${dir} has no run.json from uxray, which the v2 checks need.`,
    next: 'Evaluate it with --rubric v1.',
  });
}
