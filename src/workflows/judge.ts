// The two halves of the agent judge that a user runs: see what is open, and merge the answers.
import { basename, dirname, join, resolve } from 'node:path';
import type { SettingsOptions } from '../config/input.js';
import { UserError } from '../core/errors.js';
import type { OpenQuestion } from '../core/judge.js';
import { kindOfPath } from '../io/read.js';
import { openQuestionsOf } from '../judge/agent.js';
import { type Rejection, readAnswers, storeAnswers } from '../judge/apply.js';
import { ANSWERS_FILE, type Job, JUDGE_FOLDER, questionFile, readJobs } from '../judge/folder.js';
import { findRun } from '../store/runs.js';
import { writerFor } from './judge/open.js';
import { RERUNS } from './judge/reruns.js';
import { missingRun } from './run/stored-result.js';

export interface QuestionList {
  /** The `judge/` folder. */
  folder: string;
  open: (OpenQuestion & { file: string })[];
}

export interface ApplyOptions extends Pick<SettingsOptions, 'cwd' | 'env'> {
  /** The default is `answers.json` in the `judge/` folder. */
  answers?: string;
}

export interface ApplyResult extends QuestionList {
  accepted: string[];
  rejected: Rejection[];
  /** The commands whose results were written again. */
  merged: string[];
}

const agentJobs = async (dir: string): Promise<Job[]> =>
  (await readJobs(dir)).filter(({ provider }) => provider === 'agent');

/** `run` is a run's id, a folder that holds `judge/`, or that folder itself. */
async function findJobs(cwd: string, run: string | undefined): Promise<{ dir: string; jobs: Job[] }> {
  const path = run && resolve(cwd, run);
  const named = path && (await kindOfPath(path)) ? path : (await findRun(cwd, run))?.dir;
  if (!named) throw missingRun(cwd, run, 'Name the folder that the command with --judge agent printed.');
  for (const dir of basename(named) === JUDGE_FOLDER ? [named, dirname(named)] : [named]) {
    const jobs = await agentJobs(dir);
    if (jobs.length > 0) return { dir, jobs };
  }
  throw new UserError('no-questions', {
    message: `${named} holds no questions for an agent.`,
    next: 'Run a command with --judge agent first, or name the folder that it printed.',
  });
}

const listOf = (dir: string, jobs: readonly Job[]): QuestionList => ({
  folder: join(dir, JUDGE_FOLDER),
  open: openQuestionsOf(jobs).map((question) => ({
    ...question,
    file: join(dir, questionFile(question.id)),
  })),
});

/** The questions that wait for an agent. The default is the newest run. */
export async function listQuestions(
  run?: string,
  options: Pick<SettingsOptions, 'cwd'> = {},
): Promise<QuestionList> {
  const { dir, jobs } = await findJobs(resolve(options.cwd ?? '.'), run);
  return listOf(dir, jobs);
}

function rerunOf({ rerun: { command } }: Job): (typeof RERUNS)[string] {
  const rerun = Object.hasOwn(RERUNS, command) ? RERUNS[command] : undefined;
  if (rerun) return rerun;
  throw new UserError('unknown-rerun', {
    message: `The answers are stored, but this uxray cannot merge them into "${command}".`,
    next: 'Use the version of uxray that asked the questions.',
  });
}

/** Validates an agent's answers, keeps the good ones, and writes the job's results again with them. */
export async function applyAnswers(run?: string, options: ApplyOptions = {}): Promise<ApplyResult> {
  const cwd = resolve(options.cwd ?? '.');
  const { dir, jobs } = await findJobs(cwd, run);
  const file = options.answers === undefined ? join(dir, ANSWERS_FILE) : resolve(cwd, options.answers);
  const answers = await readAnswers(file);
  if (Object.keys(answers).length === 0 && openQuestionsOf(jobs).length > 0) {
    throw new UserError('no-answers', {
      message: `${file} holds no answers yet.`,
      next: 'Answer the questions as README.md in the judge folder says, or name a file with --answers.',
    });
  }
  const { accepted, rejected } = await storeAnswers(answers, jobs, { dir, cwd, write: writerFor(dir) });

  const touched = jobs.filter(({ questions }) => questions.some(({ id }) => accepted.includes(id)));
  for (const job of touched) {
    await rerunOf(job)(dir, { ...job.rerun, judge: 'agent', cwd, env: options.env ?? process.env });
  }
  const list = listOf(dir, await agentJobs(dir));
  // Some rules cannot be written as JSON Schema, and show only when the command reads the answer.
  const late = list.open.flatMap(({ id, problem }) =>
    problem && accepted.includes(id) ? [{ id, problem }] : [],
  );
  return {
    ...list,
    accepted: accepted.filter((id) => !late.some((rejection) => rejection.id === id)),
    rejected: [...rejected, ...late],
    merged: touched.map(({ rerun }) => rerun.command),
  };
}
