// The end of every scoring, whoever made the run: personas and learnings in, scores.json and report.md out.
import { basename, join } from 'node:path';
import { uniqueBy } from '../../core/collections.js';
import { UserError } from '../../core/errors.js';
import type { Judge } from '../../core/judge.js';
import type { Persona } from '../../core/persona.js';
import type { Scenario, ScoreSummary } from '../../core/scores.js';
import { closest } from '../../core/text.js';
import { judge } from '../../formats/satisfaction/judge.js';
import { applyLearnings, readLearnings } from '../../formats/satisfaction/learnings.js';
import { findPersonas } from '../../formats/satisfaction/personas.js';
import type { Project } from '../../formats/satisfaction/project.js';
import { REPORT_FILE, SCORES_FILE } from '../../formats/satisfaction/runs.js';
import { orWarn } from '../../formats/satisfaction/warnings.js';
import { toJsonText } from '../../io/json.js';
import { scoresDocument } from '../../report/scores-json.js';
import { renderScoresMarkdown } from '../../report/scores-markdown.js';
import { gatherOpinions } from './opinions.js';

/** A run, read and ready to be judged. */
export interface Scorable {
  runDir: string;
  scenarios: Scenario[];
  /** Those that walked it, as they were then. They stand before the project's of the same key. */
  walkers: Persona[];
  previous: ScoreSummary['previous'];
  notJudged: string[];
  warnings: string[];
  write(file: string, text: string): Promise<void>;
}

export function unknownScenario(id: string, known: readonly string[], runDir: string): UserError {
  const meant = closest(id, known);
  return new UserError('unknown-scenario', {
    message: `There is no scenario "${id}" in ${runDir}.`,
    next: meant ? `Did you mean ${meant}?` : `Use one of: ${[...new Set(known)].join(', ')}.`,
  });
}

/** `hasLearnings` is false when they are malformed, and so must be left as they are. */
export async function concludeScores(
  scorable: Scorable,
  project: Project,
  reader?: Judge,
): Promise<{ summary: ScoreSummary; hasLearnings: boolean }> {
  const { runDir, walkers, previous } = scorable;
  const warnings = [...scorable.warnings];
  const warn = (warning: string) => warnings.push(warning);
  const personas = uniqueBy(
    [...(await findPersonas(project.satDir, warn)), ...walkers],
    ({ key }) => key,
  ).map((persona) => walkers.find(({ key }) => key === persona.key) ?? persona);
  const learnings = await orWarn(
    readLearnings(project),
    warn,
    'The learnings were neither applied nor updated.',
  );
  const revise = (scenario: Scenario) => (learnings ? applyLearnings(scenario, learnings) : scenario);
  const opinions = reader && (await gatherOpinions(reader, { ...scorable, personas, revise, warn }));
  const judgement = judge((opinions ?? scorable).scenarios.map(revise), personas, opinions?.unread);

  const summary: ScoreSummary = {
    ...judgement,
    notJudged: [...new Set([...judgement.notJudged, ...scorable.notJudged])],
    runId: basename(runDir),
    runDir,
    reportPath: join(runDir, REPORT_FILE),
    timestamp: new Date().toISOString(),
    previous,
    warnings: [...new Set(warnings)],
    ...(opinions && { judge: opinions.summary }),
  };
  await scorable.write(SCORES_FILE, toJsonText(scoresDocument(summary)));
  await scorable.write(REPORT_FILE, renderScoresMarkdown(summary));
  return { summary, hasLearnings: learnings !== undefined };
}
