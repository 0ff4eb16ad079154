// The one formula: 100, less what each step cost this persona. docs/scores.md states it for users.
import type { Persona } from '../../core/persona.js';
import {
  type Attempt,
  type AttemptStep,
  type Concern,
  describeIssue,
  type IssueSeverity,
  isAppIssue,
  type Loss,
  type Trouble,
} from '../../core/scores.js';
import { plural } from '../../core/text.js';

export const FULL_SCORE = 100;
export const SEVERITY_POINTS: Record<IssueSeverity, number> = { high: 10, medium: 5, low: 2 };
/** Leaves at most 40. */
const UNFINISHED_POINTS = 60;
/** A long journey without a fault must not score like a broken one. */
const MAX_EFFORT_POINTS = 20;
const CONFIRMATION_POINTS = 3;
const KEYS_PER_EXPERT_POINT = 5;
const KEYS_PER_POINT = 10;
const SLOW_NETWORK_PATIENCE = 2;

/** Longest first. Far apart and far above a normal step, so that a busy machine moves no score. */
const WAITS = [
  { ms: 15_000, severity: 'medium' },
  { ms: 5000, severity: 'low' },
] as const;

const IMPATIENCE = { low: 1.5, medium: 1, high: 0.75 };
const NEED_FOR_CLARITY = { none: 2, beginner: 1.5, intermediate: 1, expert: 0.5 };

export function weightOf(
  { conditions, technicalLevel, frustrationThreshold }: Persona,
  concern: Concern,
): number {
  const weights: Record<Concern, number> = {
    clarity: NEED_FOR_CLARITY[technicalLevel],
    access: conditions.input === 'keyboard' ? 2 : 0,
    legibility: conditions.zoom > 1 || conditions.input === 'touch' ? 1.5 : 1,
    speed: technicalLevel === 'expert' ? 2 : 1,
    breakage: 1,
  };
  return weights[concern] * IMPATIENCE[frustrationThreshold];
}

export const pointsFor = (
  persona: Persona,
  { severity, concern }: Pick<Trouble, 'severity' | 'concern'>,
): number => Math.round(SEVERITY_POINTS[severity] * weightOf(persona, concern));

/** How long the app kept the person waiting, if that was long. A failed step lasts as long as its timeout. */
export function waitOf(
  { status, isPause, durationMs }: AttemptStep,
  isSlowNetwork: boolean,
): { severity: IssueSeverity; text: string } | undefined {
  if (status !== 'pass' || isPause) return undefined;
  const patience = isSlowNetwork ? SLOW_NETWORK_PATIENCE : 1;
  const wait = WAITS.find(({ ms }) => durationMs >= ms * patience);
  return wait && { severity: wait.severity, text: `${(wait.ms * patience) / 1000} s or more` };
}

function effortLosses(persona: Persona, attempt: Attempt, step: AttemptStep, troubles: Trouble[]): Loss[] {
  const { clicks, keys, confirmations } = step.effort;
  const costs: [points: number, reason: string][] =
    persona.technicalLevel === 'expert'
      ? [
          [clicks, plural(clicks, 'click')],
          [Math.ceil(keys / KEYS_PER_EXPERT_POINT), plural(keys, 'key')],
          [confirmations * CONFIRMATION_POINTS, plural(confirmations, 'confirmation')],
          [Number(step.isPause), 'A pause'],
        ]
      : [[Math.floor(keys / KEYS_PER_POINT), plural(keys, 'key')]];

  const wait = waitOf(step, attempt.isSlowNetwork);
  const isCharged = troubles.some((trouble) => trouble.step === step.number && trouble.concern === 'speed');
  if (wait && !isCharged)
    costs.push([pointsFor(persona, { ...wait, concern: 'speed' }), `A wait of ${wait.text}`]);
  return costs.map(([points, reason]) => ({
    step: step.number,
    points,
    cause: 'effort',
    reason: `${reason}.`,
  }));
}

/** The losses, in order, until they add up to `budget`. */
function upTo(budget: number, losses: Loss[]): Loss[] {
  let left = budget;
  return losses.flatMap((loss) => {
    const points = Math.min(loss.points, left);
    left -= points;
    return points > 0 ? [{ ...loss, points }] : [];
  });
}

/** Why an attempt ended early, as a clause. */
export function blameOf({ stoppedAt, troubles }: Attempt): string {
  const cause = troubles.find(({ step, isFailure }) => isFailure && step === stoppedAt);
  if (!cause) return 'the learnings list its cause as fixed';
  if (isAppIssue(cause)) return 'the app failed the step';
  return `a ${cause.classification.replace('_', ' ')}, which is not the app's fault`;
}

/** In the order of the steps. They add up to 100 at most. */
export function lossesOf(persona: Persona, attempt: Attempt): Loss[] {
  const { stoppedAt, steps } = attempt;
  const troubles = attempt.troubles
    .filter(isAppIssue)
    .filter(({ opinion }) => !opinion || opinion.persona === persona.key);
  const unfinished: Loss[] =
    stoppedAt === undefined
      ? []
      : [
          {
            step: stoppedAt,
            points: UNFINISHED_POINTS,
            cause: 'unfinished',
            reason: `The journey was not finished: ${blameOf(attempt)}.`,
          },
        ];
  const issues = troubles.map(
    (trouble): Loss => ({
      step: trouble.step,
      points: pointsFor(persona, trouble),
      cause: 'issue',
      reason: describeIssue({ ...trouble, model: trouble.opinion?.model }),
    }),
  );
  const effort = steps
    .filter(({ status }) => status === 'pass')
    .flatMap((step) => effortLosses(persona, attempt, step, troubles));
  return upTo(FULL_SCORE, [...unfinished, ...issues, ...upTo(MAX_EFFORT_POINTS, effort)]).sort(
    (a, b) => a.step - b.step,
  );
}

export const pointsIn = (losses: readonly { points: number }[]): number =>
  losses.reduce((sum, { points }) => sum + points, 0);
