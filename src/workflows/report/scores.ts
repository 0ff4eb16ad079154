// A run's scores for its report, with those of the runs before it.
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import type { ScoreSummary } from '../../core/scores.js';
import { SCORES_FILE } from '../../formats/satisfaction/runs.js';
import { toJsonText } from '../../io/json.js';
import type { ScorePoint, Scores } from '../../report/html/data.js';
import { writeRunFile } from '../../store/evidence.js';
import { runsFolder } from '../../store/runs.js';
import { readStoredJson } from '../../store/stored-file.js';

/** Old runs are pruned, so each run keeps the scores that came before it. */
const HISTORY_FILE = 'score-history.json';
const HISTORY_VERSION = 1;
const MAX_EARLIER_RUNS = 19;

const byPersona = z.record(z.string(), z.number());
const historySchema = z.object({
  version: z.literal(HISTORY_VERSION),
  earlier: z.array(z.object({ runId: z.string(), overall: z.number(), personas: byPersona })),
});
const scoresSchema = z.object({
  run_id: z.string(),
  overall_score: z.number(),
  previous_score: z.number().nullable(),
  persona_scores: byPersona,
  uxray: z.object({
    previous_run: z.string().nullable(),
    not_judged: z.array(z.string()),
    trace: z.array(
      z.object({
        persona: z.string(),
        score: z.number(),
        walk: z.string().nullable(),
        losses: z.array(z.object({ step: z.int(), points: z.number(), reason: z.string() })),
      }),
    ),
  }),
});

/** Nothing when the run has no readable scores. */
export async function readScores(runDir: string): Promise<Scores | undefined> {
  const stored = await readStoredJson(runDir, SCORES_FILE, scoresSchema).catch(() => undefined);
  if (!stored) return undefined;
  const { previous_run: previousRun, not_judged: notJudged, trace } = stored.uxray;
  const history = await readStoredJson(runDir, HISTORY_FILE, historySchema).catch(() => undefined);
  const previous: ScorePoint[] =
    previousRun === null || stored.previous_score === null
      ? []
      : [{ runId: previousRun, overall: stored.previous_score, personas: {} }];
  // Scoring one journey alone compares with other runs than the history holds.
  const earlier = history?.earlier.at(-1)?.runId === previousRun ? history.earlier : previous;
  return {
    trend: [
      ...earlier,
      { runId: stored.run_id, overall: stored.overall_score, personas: stored.persona_scores },
    ],
    experiences: trace.map(({ persona, score, walk, losses }) => ({ persona, score, walk, losses })),
    notJudged,
  };
}

export async function recordScoreHistory({ runDir, previous }: ScoreSummary, root: string): Promise<void> {
  if (!previous) return;
  for (const folder of [runsFolder(root), dirname(runDir)]) {
    const earlier = (await readScores(join(folder, basename(previous.runId))))?.trend.slice(
      -MAX_EARLIER_RUNS,
    );
    if (earlier) return writeRunFile(runDir, HISTORY_FILE, toJsonText({ version: HISTORY_VERSION, earlier }));
  }
}
