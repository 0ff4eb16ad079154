// Runs of ours, as far as scoring goes: which have journeys, and the score before.
import { readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { Run } from '../../core/run.js';
import type { ScoreSummary } from '../../core/scores.js';
import { compareText } from '../../core/text.js';
import { type DatedRun, readStoredScore } from '../../formats/satisfaction/runs.js';
import { readRun } from '../../store/run-file.js';
import { runsFolder } from '../../store/runs.js';

/** The finished runs with journeys in these folders, newest first. */
export async function walkedRunsIn(folders: readonly string[]): Promise<DatedRun[]> {
  const runs: DatedRun[] = [];
  for (const folder of new Set(folders)) {
    for (const name of await readdir(folder).catch(() => [])) {
      const dir = join(folder, name);
      const run = await readRun(dir).catch(() => undefined);
      if (run?.finishedAt && run.walks?.length) runs.push({ dir, timeMs: Date.parse(run.startedAt) });
    }
  }
  return runs.sort((a, b) => b.timeMs - a.timeMs || compareText(b.dir, a.dir));
}

/** From the nearest earlier run that scored the same journeys: of the project, or beside this one in `runs/`. */
export async function previousWalkScore(
  { runDir, run, root }: { runDir: string; run: Run; root: string },
  journeyIds: readonly string[],
): Promise<ScoreSummary['previous']> {
  const folders = [runsFolder(root), ...(basename(dirname(runDir)) === 'runs' ? [dirname(runDir)] : [])];
  const sorted = (ids: readonly string[]) => JSON.stringify(ids.toSorted());
  for (const { dir, timeMs } of await walkedRunsIn(folders)) {
    const stored = timeMs < Date.parse(run.startedAt) ? await readStoredScore(dir) : undefined;
    if (stored && sorted(stored.scenarioIds) === sorted(journeyIds))
      return { runId: basename(dir), score: stored.score };
  }
  return undefined;
}
