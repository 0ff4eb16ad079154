// Scenarios, seen through personas: every score and issue of a run. Pure.
import { groupBy } from '../../core/collections.js';
import type { Persona } from '../../core/persona.js';
import {
  type Attempt,
  type AttemptStep,
  type Experience,
  type Issue,
  isAppIssue,
  type Judgement,
  type PersonaScore,
  type Scenario,
  type ScenarioScore,
} from '../../core/scores.js';
import { compareSeverity } from '../../core/severity.js';
import { blameOf, FULL_SCORE, lossesOf, pointsIn, SEVERITY_POINTS } from './formula.js';
import { type Casting, issuesOf } from './issues.js';

/** Rounded half up. */
const meanScore = (scored: readonly { score: number }[]): number =>
  Math.round(scored.reduce((sum, { score }) => sum + score, 0) / scored.length);

const scoreOf = (persona: Persona, attempt: Attempt): number =>
  FULL_SCORE - pointsIn(lossesOf(persona, attempt));

/** Its own walk, else a plain one. Of several, one for each viewport, the one that went worst. */
export function castingOf(persona: Persona, { attempts }: Scenario): Casting | undefined {
  const [attempt] =
    [
      attempts.filter((one) => one.persona === persona.key),
      attempts.filter((one) => one.persona === undefined),
      attempts.filter((one) => one.isPlain),
    ]
      .find((candidates) => candidates.length > 0)
      ?.sort((a, b) => scoreOf(persona, a) - scoreOf(persona, b)) ?? [];
  return attempt && { persona, attempt };
}

const experienceOf = ({ persona, attempt }: Casting): Experience => ({
  persona: persona.key,
  score: scoreOf(persona, attempt),
  isFinished: attempt.stoppedAt === undefined,
  walk: attempt.walk,
  isOwnWalk: attempt.persona === persona.key,
  losses: lossesOf(persona, attempt),
});

/** The step with the most severe issue, else the first failure, else the last step. */
function worstStepOf({ attempts }: Scenario): AttemptStep | undefined {
  const [worst] = attempts
    .flatMap(({ troubles, steps }) =>
      troubles.flatMap((trouble) =>
        steps.filter(({ number }) => number === trouble.step).map((step) => ({ trouble, step })),
      ),
    )
    .sort(
      (a, b) =>
        Number(isAppIssue(b.trouble)) - Number(isAppIssue(a.trouble)) ||
        compareSeverity(a.trouble.severity, b.trouble.severity) ||
        a.step.number - b.step.number,
    );
  const failure = attempts.flatMap(({ steps }) => steps).find(({ status }) => status === 'fail');
  return worst?.step ?? failure ?? attempts[0].steps.at(-1);
}

function scenarioScoreOf(scenario: Scenario, cast: readonly Casting[]): ScenarioScore {
  const experiences = cast.map(experienceOf);
  const steps = scenario.attempts.flatMap((attempt) => attempt.steps);
  return {
    id: scenario.id,
    title: scenario.title,
    score: meanScore(experiences),
    stepsPassed: steps.filter(({ status }) => status === 'pass').length,
    stepCount: steps.length,
    experiences,
    worstStep: worstStepOf(scenario),
  };
}

function personaScoreOf({ key, name }: Persona, scenarios: readonly ScenarioScore[]): PersonaScore[] {
  const experiences = scenarios.flatMap(({ id, experiences: all }) =>
    all.filter(({ persona }) => persona === key).map((experience) => ({ ...experience, id })),
  );
  if (experiences.length === 0) return [];
  const losses = experiences.flatMap(({ id, losses: all }) => all.map((loss) => ({ ...loss, id })));
  const [worst] = losses.filter(({ cause }) => cause !== 'effort').sort((a, b) => b.points - a.points);

  let keyFinding = losses.length > 0 ? 'Lost points only to clicks, keys and waits.' : 'Met no friction.';
  if (worst) {
    const place = `${worst.id} step ${worst.step}`;
    const isWhyItEnded = (loss: typeof worst) =>
      loss.cause === 'issue' && loss.id === worst.id && loss.step === worst.step;
    const why = worst.cause === 'unfinished' ? losses.find(isWhyItEnded) : undefined;
    keyFinding = why ? `Could not finish, at ${place}: ${why.reason}` : `${place}: ${worst.reason}`;
  }
  return [{ key, name, score: meanScore(experiences), keyFinding }];
}

function unfinishedOf({ id, attempts }: Scenario): string[] {
  const stopped = attempts.filter(({ stoppedAt }) => stoppedAt !== undefined);
  const endOf = (attempt: Attempt) =>
    `${attempt.stoppedAt ? ` (it stopped at step ${attempt.stoppedAt})` : ''}: ${blameOf(attempt)}.`;
  return Array.from(groupBy(stopped, endOf), ([end, same]) => {
    const who = new Set(same.map(({ persona }) => persona ?? 'the plain walk'));
    return `${id} was not finished${same.length < attempts.length ? ` by ${[...who].join(', ')}` : ''}${end}`;
  });
}

/** Which personas had no walk of their own, in a run whose walks could have been theirs. */
function castingNotes(scenarios: readonly ScenarioScore[], personas: readonly Persona[]): string[] {
  const walked = scenarios.filter(({ experiences }) => experiences.some(({ walk }) => walk !== undefined));
  const namesWhere = (test: (experience: Experience | undefined) => boolean) =>
    personas
      .filter(({ key }) =>
        walked.some(({ experiences }) => test(experiences.find(({ persona }) => persona === key))),
      )
      .map(({ name }) => name)
      .join(', ');
  const borrowed = namesWhere((experience) => experience?.isOwnWalk === false);
  const absent = namesWhere((experience) => experience === undefined);
  const next = 'Add --persona all to walk as each.';
  return [
    borrowed && `Scored from the plain walk, without their own conditions: ${borrowed}. ${next}`,
    absent && `Not scored, with neither a walk of their own nor a plain one: ${absent}. ${next}`,
  ].filter(Boolean);
}

const NEEDS_A_READER =
  'What only a reader can judge: the tone of the screens, the wording of each persona’s criteria and behaviours, and the edge cases that no step tried.';

/** `unread` says what a model left unjudged, when one was asked. */
export function judge(
  scenarios: readonly Scenario[],
  personas: readonly Persona[],
  unread: readonly string[] = [NEEDS_A_READER],
): Judgement {
  const scores: ScenarioScore[] = [];
  const issues: Issue[] = [];
  for (const scenario of scenarios) {
    const [first, ...others] = personas.flatMap((persona) => castingOf(persona, scenario) ?? []);
    if (!first) throw new Error(`No persona walked ${scenario.id}.`);
    scores.push(scenarioScoreOf(scenario, [first, ...others]));
    issues.push(...issuesOf(scenario, [first, ...others]).sort((a, b) => a.step - b.step));
  }
  const penalties = issues.filter(isAppIssue).map(({ severity }) => ({ points: SEVERITY_POINTS[severity] }));
  return {
    overallScore: Math.max(0, FULL_SCORE - pointsIn(penalties)),
    personas: personas.flatMap((persona) => personaScoreOf(persona, scores)),
    scenarios: scores,
    issues: issues.sort((a, b) => compareSeverity(a.severity, b.severity)),
    unfinished: scenarios.flatMap(unfinishedOf),
    notJudged: [...castingNotes(scores, personas), ...unread],
  };
}
