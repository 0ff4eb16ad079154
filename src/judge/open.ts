import { join } from 'node:path';
import type { Environment } from '../core/environment.js';
import type { Judge, JudgeUsage, Rerun } from '../core/judge.js';
import type { Settings } from '../core/settings.js';
import { writeAtomic } from '../io/write.js';
import { AGENT } from './agent.js';
import { anthropicApi } from './anthropic.js';
import { openCache } from './cache.js';
import { type Caps, createCaller } from './caller.js';
import { readJob, refuseNewerJob, type WriteFile } from './folder.js';
import { limitsOf } from './models.js';
import { openaiApi } from './openai.js';
import type { Api } from './service.js';
import { judgeOf } from './session.js';

/** For one question, retries included. A model on a CPU needs minutes; Node's fetch gives up after five. */
const ANSWER_TIMEOUT_MS = 240_000;

export type JudgeSettings = Pick<Settings, 'judge' | 'model'> & Caps;

export interface JudgeOptions {
  /** The folder whose `judge/` keeps this job. Nothing is written before the first question. */
  dir: string;
  /** Where `.uxray/cache` is. */
  cwd: string;
  /** The only place where keys and addresses are looked for. */
  env: Environment;
  /** A job is replayed only by one with the same `command`. */
  rerun: Rerun;
  /** Writes a path inside `dir`. Workflows use workflows/judge/open.ts, which passes a run's ledger. */
  write?: WriteFile;
  timeoutMs?: number;
  /** What an earlier job of this command used. It counts towards the caps and the report. */
  used?: JudgeUsage;
}

async function apiOf({ judge, model }: JudgeSettings, env: Environment): Promise<Api | undefined> {
  if (judge === 'anthropic') return anthropicApi(model, env);
  return judge === 'openai' ? openaiApi(model, env) : undefined;
}

/** Refuses a missing key or model as `openJudge` would, for a job that has no folder yet. */
export async function checkJudge(settings: JudgeSettings, env: Environment): Promise<void> {
  await apiOf(settings, env);
}

/** With no judge set, one that replays what `dir` holds and asks nobody, or else undefined. */
export async function openJudge(settings: JudgeSettings, options: JudgeOptions): Promise<Judge | undefined> {
  const { dir, cwd, env, rerun, timeoutMs = ANSWER_TIMEOUT_MS } = options;
  const write = options.write ?? ((path, data) => writeAtomic(join(dir, path), data));
  const usage = { calls: 0, inputTokens: 0, outputTokens: 0, reused: 0, ...options.used };
  const common = { dir, write, rerun, usage };

  if (!settings.judge) {
    const replayed = await readJob(dir, rerun.command);
    return replayed && judgeOf({ ...common, provider: replayed.provider, ladder: replayed.ladder, replayed });
  }
  await refuseNewerJob(dir, rerun.command);
  const api = await apiOf(settings, env);
  const rungOf = (model = AGENT) => ({ model, limits: limitsOf(model) });
  return judgeOf({
    ...common,
    provider: settings.judge,
    ladder: { default: rungOf(api?.models.default), escalated: rungOf(api?.models.escalated) },
    cache: openCache(cwd, api?.service.baseUrl ?? AGENT),
    call: api && createCaller(api, settings, timeoutMs, usage),
  });
}
