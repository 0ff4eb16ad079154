// Scores for a run of ours.
import { posix, resolve } from 'node:path';
import { groupBy } from '../../core/collections.js';
import type { Scenario, ScoreSummary } from '../../core/scores.js';
import { walkFolder } from '../../core/walk-folder.js';
import { isMarkdown } from '../../formats/journey/find.js';
import { readScenario } from '../../formats/journey/scenario.js';
import { type Project, projectOf, standingOf } from '../../formats/satisfaction/project.js';
import { trajectoryDocument } from '../../formats/satisfaction/trajectory.js';
import { toJsonText } from '../../io/json.js';
import { writeRunFile } from '../../store/evidence.js';
import { concludeScores, type Scorable, unknownScenario } from './conclude.js';
import { previousWalkScore } from './our-runs.js';
import { readWalk, type WalkedRun } from './walk-attempt.js';

const STANDING_FAULTS =
  'Faults that stand on a page but that no step touched, and what --fault replays showed. They are among the findings.';

/** The file may have gone since the walk, which costs a model some context and the score nothing. */
async function briefOf(file: string, root: string): Promise<Scenario['brief']> {
  const path = resolve(root, file);
  if (!isMarkdown(path) || (await standingOf(path, root)) !== 'inside') return undefined;
  return readScenario(path).catch(() => undefined);
}

/** Reads the walks, of one journey or of all, and writes a trajectory for each. */
export async function scorableWalks(walked: WalkedRun, { root }: Project, only?: string): Promise<Scorable> {
  const { runDir, run } = walked;
  const all = run.walks ?? [];
  const walks = all.filter(({ journey }) => only === undefined || journey.id === only);
  if (only !== undefined && walks.length === 0)
    throw unknownScenario(
      only,
      all.map(({ journey }) => journey.id),
      runDir,
    );

  const warnings: string[] = [];
  const write = (file: string, text: string) => writeRunFile(runDir, file, text);
  const scenarios: Scenario[] = [];
  for (const [id, [first, ...others]] of groupBy(walks, ({ journey }) => journey.id)) {
    const attemptOf = async (walk: typeof first) => {
      const { attempt, recording } = await readWalk(walked, walk, (warning) => warnings.push(warning));
      await write(
        posix.join(walkFolder(run, walk), `trajectory-${id}.json`),
        toJsonText(trajectoryDocument(recording)),
      );
      return attempt;
    };
    const scenario: Scenario = {
      id,
      title: first.journey.name,
      attempts: [await attemptOf(first)],
      brief: await briefOf(first.journey.file, root),
    };
    for (const walk of others) scenario.attempts.push(await attemptOf(walk));
    scenarios.push(scenario);
  }
  return {
    runDir,
    scenarios,
    walkers: walks.flatMap(({ persona }) => persona ?? []),
    previous: await previousWalkScore(
      { runDir, run, root },
      scenarios.map(({ id }) => id),
    ),
    notJudged: [STANDING_FAULTS],
    warnings,
    write,
  };
}

/** Writes trajectories, scores.json and report.md. It reads the project's learnings, and writes only in the run. */
export async function publishScores({ cwd, ...walked }: WalkedRun & { cwd: string }): Promise<ScoreSummary> {
  const project = await projectOf(walked.runDir, cwd);
  return (await concludeScores(await scorableWalks(walked, project), project)).summary;
}
