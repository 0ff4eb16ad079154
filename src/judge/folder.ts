// A job's `judge/` folder. Paths are relative to the folder that holds it.
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { UserError } from '../core/errors.js';
import { PROVIDERS } from '../core/judge.js';
import { isRecord, readJson } from '../io/json.js';
import { kindOfPath } from '../io/read.js';

export const JUDGE_VERSION = 1;
export const JUDGE_FOLDER = 'judge';
export const GUIDE_FILE = 'judge/README.md';
/** Where an agent writes. */
export const ANSWERS_FILE = 'judge/answers.json';
export const QUESTION_ID = /^[0-9a-f]{16}$/;

const JOB_SUFFIX = '.job.json';
export const jobFile = (command: string): string => `judge/${command}${JOB_SUFFIX}`;
export const questionFile = (id: string): string => `judge/questions/${id}.md`;
export const schemaFile = (id: string): string => `judge/schemas/${id}.json`;
export const imageFile = (id: string): string => `judge/images/${id}.png`;
export const recordFile = (id: string): string => `judge/records/${id}.json`;

export type WriteFile = (path: string, data: string | Uint8Array) => Promise<unknown>;

const rungSchema = z.object({
  model: z.string(),
  limits: z.object({ longEdgePx: z.int().positive(), tokens: z.int().positive() }),
});

/** One command's use of the judge. `audit` and `score` may share a folder. */
const jobSchema = z.object({
  version: z.literal(JUDGE_VERSION),
  provider: z.enum(PROVIDERS),
  /** Kept so that a replay cuts the same tiles. */
  ladder: z.object({ default: rungSchema, escalated: rungSchema }),
  rerun: z.looseObject({ command: z.string() }),
  questions: z.array(
    z.object({
      id: z.string().regex(QUESTION_ID),
      purpose: z.string(),
      status: z.enum(['answered', 'open', 'failed']),
      problem: z.string().optional(),
    }),
  ),
});
export type Job = z.infer<typeof jobSchema>;

/** An answer as it was given. It is validated each time that it is used. */
const recordSchema = z.object({
  version: z.literal(JUDGE_VERSION),
  provider: z.enum(PROVIDERS),
  /** The model that was asked, and the one that says it answered. */
  asked: z.string(),
  model: z.string(),
  answer: z.unknown(),
});
export type AnswerRecord = z.infer<typeof recordSchema>;

/** A record that is missing, damaged or of another version is no record. */
export async function readRecord(path: string): Promise<AnswerRecord | undefined> {
  return recordSchema.safeParse(await readJson(path).catch(() => undefined)).data;
}

function refuseNewer(path: string, stored: unknown): void {
  if (!isRecord(stored) || !(Number(stored.version) > JUDGE_VERSION)) return;
  throw new UserError('newer-run', {
    message: `${path} was written by a newer uxray.`,
    reason: `It has format version ${Number(stored.version)}; this uxray reads up to ${JUDGE_VERSION}.`,
    next: `Update uxray, or delete the ${JUDGE_FOLDER} folder to ask afresh.`,
  });
}

/** Asking again replaces a job and its answers. A damaged one may go, but not what a newer uxray paid for. */
export async function refuseNewerJob(dir: string, command: string): Promise<void> {
  const path = join(dir, jobFile(command));
  refuseNewer(path, await readJson(path).catch(() => undefined));
}

export async function readJob(dir: string, command: string): Promise<Job | undefined> {
  const path = join(dir, jobFile(command));
  if (!(await kindOfPath(path))) return undefined;
  const stored = await readJson(path);
  refuseNewer(path, stored);
  const { data } = jobSchema.safeParse(stored);
  if (data) return data;
  throw new UserError('damaged-run', {
    message: `${path} is damaged.`,
    next: 'Delete it, or run the command again with --judge.',
  });
}

export async function readJobs(dir: string): Promise<Job[]> {
  const names = await readdir(join(dir, JUDGE_FOLDER)).catch(() => []);
  const commands = names
    .filter((name) => name.endsWith(JOB_SUFFIX))
    .map((name) => name.slice(0, -JOB_SUFFIX.length));
  const jobs = await Promise.all(commands.sort().map((command) => readJob(dir, command)));
  return jobs.filter((job) => job !== undefined);
}
