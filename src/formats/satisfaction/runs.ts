// The folders in `sat/runs`: their order, their trajectories and their scores.
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { compareText } from '../../core/text.js';
import { isRecord, readJson } from '../../io/json.js';
import { kindOfPath } from '../../io/read.js';
import { TRAJECTORY_FILE } from './trajectory.js';
import type { Warn } from './warnings.js';

export const SCORES_FILE = 'scores.json';
export const REPORT_FILE = 'report.md';

export const satRunsFolder = (cwd: string): string => join(cwd, 'sat', 'runs');

export interface DatedRun {
  dir: string;
  timeMs: number;
}

function timeInName(dir: string): number | undefined {
  const [, year, month, day, hour, minute, second] =
    basename(dir).match(/^run-(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d)/) ?? [];
  return Date.parse(`${year}-${month}-${day}T${hour}:${minute}:${second}Z`) || undefined;
}

/** Newest first: by the time in their names or, if one has none, by when they last changed. */
export async function satRunsIn(folder: string, extra: string[] = []): Promise<DatedRun[]> {
  const names = (await readdir(folder).catch(() => [])).filter((name) => name.startsWith('run-'));
  const runs: DatedRun[] = [];
  for (const dir of new Set([...names.map((name) => join(folder, name)), ...extra])) {
    const stats = await stat(dir).catch(() => undefined);
    if (stats?.isDirectory()) runs.push({ dir, timeMs: stats.mtimeMs });
  }
  const areNamed = runs.every(({ dir }) => timeInName(dir));
  return runs
    .map(({ dir, timeMs }) => ({ dir, timeMs: (areNamed && timeInName(dir)) || timeMs }))
    .sort((a, b) => b.timeMs - a.timeMs || compareText(b.dir, a.dir));
}

export async function trajectoryFilesIn(runDir: string): Promise<string[]> {
  const names = await readdir(runDir).catch(() => []);
  return names
    .filter((name) => TRAJECTORY_FILE.test(name))
    .sort()
    .map((name) => join(runDir, name));
}

/** Nothing when the run has no readable score. */
export async function readStoredScore(
  dir: string,
): Promise<{ score: number; scenarioIds: string[] } | undefined> {
  const stored = await readJson(join(dir, SCORES_FILE)).catch(() => undefined);
  if (!isRecord(stored)) return undefined;
  const typed = stored.overall_score ?? stored.aggregate_score;
  const score = typeof typed === 'string' && /^\d+(\.\d+)?$/.test(typed.trim()) ? Number(typed) : typed;
  if (typeof score !== 'number') return undefined;
  return { score, scenarioIds: isRecord(stored.scenario_scores) ? Object.keys(stored.scenario_scores) : [] };
}

/** From the nearest earlier run beside this one that has a readable score. */
export async function previousSatScore(
  runDir: string,
  warn: Warn,
): Promise<{ runId: string; score: number } | undefined> {
  const runs = await satRunsIn(dirname(runDir), [runDir]);
  for (const { dir } of runs.slice(runs.findIndex((run) => run.dir === runDir) + 1)) {
    const stored = await readStoredScore(dir);
    if (stored) return { runId: basename(dir), score: stored.score };
    const file = join(dir, SCORES_FILE);
    if (await kindOfPath(file)) warn(`${file} holds no readable score, so the delta passes over it.`);
  }
  return undefined;
}
