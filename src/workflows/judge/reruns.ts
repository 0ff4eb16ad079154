// How `uxray judge apply` merges answers: it runs the job's command again, on the stored evidence.

import { join } from 'node:path';
import type { Environment } from '../../core/environment.js';
import type { Rerun } from '../../core/judge.js';
import { comparisonOf } from '../diff/wording.js';

/** The stored options, with where `apply` was run and a judge that calls no API. Pass them on whole. */
export type RerunOptions = Rerun & { judge: 'agent'; cwd: string; env: Environment };

/** By `rerun.command`. Each imports its workflow when it runs. */
export const RERUNS: Record<string, (dir: string, rerun: RerunOptions) => Promise<unknown>> = {
  audit: async (dir, rerun) =>
    (await import('../evaluate/own-run.js')).evaluateRun(dir, { ...rerun, headers: false }),
  reflect: async (dir, rerun) =>
    (await import('../reflect.js')).reflect(join(dir, String(rerun.trace)), rerun),
  verify: async (dir, rerun) => (await import('../verify/grade.js')).regrade(dir, rerun),
  score: async (dir, rerun) => (await import('../score.js')).score(dir, rerun),
  sentences: async (dir, rerun) => (await import('../walk/interpreter.js')).storeAgentReadings(dir, rerun),
  'diff-pictures': async (_, rerun) =>
    (await import('../diff/images.js')).diffPictures(...(await comparisonOf(rerun))),
  'diff-traces': async (_, rerun) =>
    (await import('../diff/traces.js')).diffTraces(...(await comparisonOf(rerun))),
  'reflect-baseline': async (_, rerun) => (await import('../reflect.js')).reflect(String(rerun.trace), rerun),
};
