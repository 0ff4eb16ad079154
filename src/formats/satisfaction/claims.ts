// Which of a model's issues stand beside what was measured. Pure.
import type { Attempt, Dropped, Trouble } from '../../core/scores.js';
import { compareSeverity } from '../../core/severity.js';
import { collapseSpace, truncate } from '../../core/text.js';
import { waitOf } from './formula.js';

const MAX_TEXT_LENGTH = 400;

export interface Claim extends Omit<Trouble, 'key' | 'isFailure' | 'opinion'> {
  impact: string;
  restatesMeasured: boolean;
}

const tidy = (text: string): string => truncate(collapseSpace(text), MAX_TEXT_LENGTH);

function objectionTo(claim: Claim, attempt: Attempt, numbers: readonly number[]): keyof Dropped | undefined {
  const step = attempt.steps.find(({ number }) => number === claim.step);
  if (!step || !numbers.includes(step.number)) return 'noSuchStep';
  // The formula already charges every wait that was long.
  if (claim.type === 'performance') return waitOf(step, attempt.isSlowNetwork) ? 'repeated' : 'contradicted';
  if (claim.classification === 'runner_issue' && step.status === 'pass') return 'contradicted';

  const known = attempt.troubles.filter((trouble) => trouble.step === claim.step);
  const failure = known.find(({ isFailure }) => isFailure);
  if (failure && failure.classification !== claim.classification) return 'contradicted';
  const isKnown = claim.restatesMeasured || known.some(({ concern }) => concern === claim.concern);
  return isKnown ? 'repeated' : undefined;
}

/** `numbers` are the steps that the model was asked about. `dropped` has a reason for each claim that fell. */
export function siftClaims(
  claims: readonly Claim[],
  { attempt, numbers }: { attempt: Attempt; numbers: readonly number[] },
  source: { model: string; persona: string },
): { troubles: Trouble[]; dropped: (keyof Dropped)[] } {
  const troubles: Trouble[] = [];
  const dropped: (keyof Dropped)[] = [];
  for (const claim of claims.toSorted((a, b) => compareSeverity(a.severity, b.severity))) {
    const { step, severity, type, concern, classification } = claim;
    // Personas word one problem differently, so its place and concern tell that it is the same.
    const key = `model:${step}:${concern}:${classification}`;
    const isRepeat = troubles.some((trouble) => trouble.key === key);
    const objection = objectionTo(claim, attempt, numbers) ?? (isRepeat ? 'repeated' : undefined);
    if (objection) {
      dropped.push(objection);
      continue;
    }
    const [description, opinion] = [tidy(claim.description), { ...source, impact: tidy(claim.impact) }];
    troubles.push({ key, step, severity, type, concern, classification, description, opinion });
  }
  return { troubles, dropped };
}
