// scores.json, as other tools read it. What uxray adds lies under its own key.
import { SCORES_NOTICE, type ScoreSummary } from '../core/scores.js';

const TRACE_VERSION = 1;

const hundredths = (value: number): number => Math.round(value * 100) / 100;

export const deltaOf = ({ overallScore, previous }: ScoreSummary): number | undefined =>
  previous && hundredths(overallScore - previous.score);

/** `+15`, `-5`, `+0` or `n/a`. */
export function describeDelta(summary: ScoreSummary): string {
  const delta = deltaOf(summary);
  return delta === undefined ? 'n/a' : `${delta < 0 ? '' : '+'}${delta}`;
}

export function scoresDocument(summary: ScoreSummary) {
  const { scenarios, issues, judge } = summary;
  return {
    run_id: summary.runId,
    timestamp: summary.timestamp,
    scenarios_scored: scenarios.length,
    overall_score: summary.overallScore,
    previous_score: summary.previous?.score ?? null,
    delta: deltaOf(summary) ?? null,
    issues: issues.map((issue) => ({
      severity: issue.severity,
      type: issue.type,
      scenario_id: issue.scenarioId,
      step: issue.step,
      description: issue.description,
      persona: issue.persona,
      persona_impact: issue.personaImpact,
      classification: issue.classification,
      ...(issue.model !== undefined && { model: issue.model }),
    })),
    persona_scores: Object.fromEntries(summary.personas.map(({ key, score }) => [key, score])),
    scenario_scores: Object.fromEntries(
      scenarios.map(({ id, score, stepsPassed, stepCount, experiences }) => [
        id,
        {
          score,
          step_pass_rate: stepCount && Math.round((100 * stepsPassed) / stepCount) / 100,
          issues_found: issues.filter(({ scenarioId }) => scenarioId === id).length,
          persona_scores: Object.fromEntries(experiences.map((one) => [one.persona, one.score])),
        },
      ]),
    ),
    uxray: {
      version: TRACE_VERSION,
      notice: SCORES_NOTICE,
      previous_run: summary.previous?.runId ?? null,
      unfinished: summary.unfinished,
      not_judged: summary.notJudged,
      warnings: summary.warnings,
      ...(judge && {
        judge: {
          provider: judge.provider,
          models: judge.models,
          open_questions: judge.open.length,
          failed_questions: judge.failures.length,
          dropped: {
            no_such_step: judge.dropped.noSuchStep,
            repeated: judge.dropped.repeated,
            contradicted: judge.dropped.contradicted,
          },
        },
      }),
      trace: scenarios.flatMap(({ id, experiences }) =>
        experiences.map(({ persona, score, isFinished, walk, isOwnWalk, losses }) => ({
          scenario_id: id,
          persona,
          score,
          finished: isFinished,
          walk: walk ?? null,
          own_walk: isOwnWalk,
          losses,
        })),
      ),
    },
  };
}
