// Some steps of one attempt, through one persona's eyes, as a question.
import { z } from 'zod';
import type { Judge, Judged } from '../core/judge.js';
import type { Persona } from '../core/persona.js';
import {
  type Attempt,
  CLASSIFICATIONS,
  CONCERNS,
  ISSUE_SEVERITIES,
  ISSUE_TYPES,
  type Scenario,
} from '../core/scores.js';

const INSTRUCTIONS = `
Be the persona in the data, who tries the scenario. Look at each step that "stepsToJudge" lists: at its
screenshots, its page summary and its outcome. The other steps are context. Name what would trouble this
persona, given their criteria and behaviours, how the scenario should feel, and those of its edge cases that
the steps ran into. "measured" lists what is already counted: do not repeat or dispute it. Time is measured too.
Give no score. An empty list is a good answer.

- observation: one or two sentences on how it went. If you cannot tell, say what is missing.
- cannotTell: true if the evidence is too thin to judge these steps. Your issues are then not used.
- issues, each with:
  - step: the number of the step at which it shows.
  - description: what is wrong, naming the element and its visible text.
  - impact: how this persona suffers, in one sentence.
  - severity: high (the goal is blocked or data is lost), medium (slows or confuses) or low (cosmetic).
  - concern: clarity (what happened, what to do next), access (keyboard, focus, announcements),
    legibility (hard to read or hit), speed, or breakage (it does not work).
  - classification: app_issue (a real problem of the app), runner_issue (the automation could not do the step)
    or scenario_issue (the scenario is ambiguous, or describes a feature that does not exist).
  - restatesMeasured: true if it is one of "measured" in other words.`;

const answerSchema = z.object({
  observation: z.string(),
  cannotTell: z.boolean(),
  issues: z.array(
    z.object({
      step: z.int(),
      description: z.string().trim().min(1),
      impact: z.string(),
      severity: z.enum(ISSUE_SEVERITIES),
      type: z.enum(ISSUE_TYPES),
      concern: z.enum(CONCERNS),
      classification: z.enum(CLASSIFICATIONS),
      restatesMeasured: z.boolean(),
    }),
  ),
});
export type PersonaAnswer = z.infer<typeof answerSchema>;

export interface Sitting {
  scenario: Scenario;
  persona: Persona;
  attempt: Attempt;
  /** The steps to judge, by number. */
  numbers: number[];
}

export const purposeOf = ({ scenario, persona, numbers }: Sitting): string =>
  `${scenario.id} ${numbers.length > 1 ? `steps ${numbers[0]} to` : 'step'} ${numbers.at(-1)} as ${persona.key}`;

export function askAsPersona(
  judge: Judge,
  sitting: Sitting,
  images: { label: string; png: Uint8Array }[],
): Promise<Judged<PersonaAnswer>> {
  const { scenario, persona, attempt, numbers } = sitting;
  const { context, expected, edgeCases } = scenario.brief ?? {};
  return judge.ask({
    purpose: purposeOf(sitting),
    instructions: INSTRUCTIONS,
    data: {
      persona,
      recordedUnderTheirConditions: attempt.persona === persona.key,
      scenario: { title: scenario.title, context, expected, edgeCases },
      steps: attempt.steps.map(({ number, text, status, reason, summary }) => ({
        step: number,
        text,
        outcome: status,
        reason,
        pageSummary: summary,
      })),
      measured: attempt.troubles.map(({ step, severity, concern, classification, description }) => ({
        step,
        severity,
        concern,
        classification,
        description,
      })),
      stepsToJudge: numbers,
    },
    images,
    schema: answerSchema,
  });
}
