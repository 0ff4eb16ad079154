// A finished run of ours, as it was last evaluated. Reports and trackers start here, and run no check.
import { basename, dirname, join, resolve } from 'node:path';
import { UserError } from '../../core/errors.js';
import type { StoredResult } from '../../core/evaluation.js';
import { kindOfPath } from '../../io/read.js';
import { readEvaluation } from '../../store/evaluation.js';
import { FINDINGS_FILE, readFindings } from '../../store/findings.js';
import { readFinishedRun } from '../../store/run-file.js';
import { findRun, isOurRun } from '../../store/runs.js';

const NAME_A_RUN = 'Name the folder or the id of a run, or make one with "uxray audit <url>".';

export const missingRun = (cwd: string, run: string | undefined, next = NAME_A_RUN): UserError =>
  new UserError('run-not-found', {
    message: run === undefined ? `There is no finished run in ${cwd}.` : `There is no run "${run}".`,
    next,
  });

/** `path`, or its folder when it is one of the files by which people name a run. */
export async function runFolderAt(path: string): Promise<string> {
  const isItsFile = /^(run\.json|findings(\.v1)?\.jsonl)$/.test(basename(path));
  return isItsFile && (await kindOfPath(path)) === 'file' ? dirname(path) : path;
}

/** The folder of the run of ours that `run` names as a folder, a file of it or an id. The default is the newest. */
export async function locateRun(cwd: string, run?: string): Promise<string> {
  // An unset shell variable gives the empty name, and it must not stand for the working folder.
  if (run === '') throw missingRun(cwd, run);
  const dir = run && (await runFolderAt(resolve(cwd, run)));
  if (dir && (await isOurRun(dir))) return dir;
  const found = await findRun(cwd, run);
  if (found) return found.dir;
  throw missingRun(cwd, run);
}

export async function readResult(runDir: string): Promise<StoredResult> {
  const run = await readFinishedRun(runDir);
  const { policy: _policy, judge: _judge, ...evaluation } = await readEvaluation(runDir);
  const findings = await readFindings(runDir);
  return { ...evaluation, findings, run, runDir, findingsPath: join(runDir, FINDINGS_FILE) };
}
