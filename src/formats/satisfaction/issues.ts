// The troubles of a scenario's attempts as issues: each once, with the persona who suffers most.
import { groupBy } from '../../core/collections.js';
import type { Persona } from '../../core/persona.js';
import {
  type Attempt,
  type Concern,
  type Issue,
  isAppIssue,
  type Scenario,
  type Trouble,
} from '../../core/scores.js';
import { compareSeverity } from '../../core/severity.js';
import { pointsFor } from './formula.js';

/** A persona, and the attempt that it is scored from. */
export interface Casting {
  persona: Persona;
  attempt: Attempt;
}

const IMPACTS: Record<Concern, string> = {
  clarity: 'Cannot tell what happened or what to do next',
  access: 'Loses track of the page without a mouse or a view of all of it',
  legibility: 'Has trouble reading or hitting it',
  speed: 'Loses time',
  breakage: 'Cannot rely on the step having worked',
};

function impactOf(trouble: Trouble, attempt: Attempt | undefined): string {
  if (!isAppIssue(trouble)) return 'None that is known: this is not counted against the app';
  if (trouble.opinion?.impact) return trouble.opinion.impact;
  return trouble.isFailure && attempt?.stoppedAt === trouble.step
    ? 'Cannot finish the journey'
    : IMPACTS[trouble.concern];
}

export function issuesOf({ id, attempts }: Scenario, cast: readonly [Casting, ...Casting[]]): Issue[] {
  const met = attempts.flatMap((attempt) => attempt.troubles.map((trouble) => ({ trouble, attempt })));
  const costOf = ({ trouble }: { trouble: Trouble }) => {
    const sufferer = cast.find(({ persona }) => persona.key === trouble.opinion?.persona);
    return sufferer ? pointsFor(sufferer.persona, trouble) : 0;
  };
  return Array.from(groupBy(met, ({ trouble }) => trouble.key).values(), (group) => {
    const [{ trouble, attempt }] = group.sort(
      (a, b) =>
        compareSeverity(a.trouble.severity, b.trouble.severity) ||
        a.trouble.step - b.trouble.step ||
        costOf(b) - costOf(a),
    );
    const hasMet = (casting: Casting) => Number(group.some((one) => one.attempt === casting.attempt));
    const [{ persona } = cast[0]] = cast.toSorted(
      (a, b) => hasMet(b) - hasMet(a) || pointsFor(b.persona, trouble) - pointsFor(a.persona, trouble),
    );
    const { severity, type, step, description, classification, opinion } = trouble;
    const personaImpact = impactOf(trouble, attempt);
    return {
      severity,
      type,
      scenarioId: id,
      step,
      description,
      persona: opinion?.persona ?? persona.key,
      personaImpact,
      classification,
      ...(opinion && { model: opinion.model }),
    };
  });
}
