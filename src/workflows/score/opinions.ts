// A model's issues for each scenario and persona, beside the measured ones.
import { join } from 'node:path';
import type { Judge } from '../../core/judge.js';
import type { Persona } from '../../core/persona.js';
import type { Attempt, Dropped, Scenario, ScoreSummary, Trouble } from '../../core/scores.js';
import { plural, quote } from '../../core/text.js';
import { siftClaims } from '../../formats/satisfaction/claims.js';
import { castingOf } from '../../formats/satisfaction/judge.js';
import { orWarn, type Warn } from '../../formats/satisfaction/warnings.js';
import { readBytes } from '../../io/read.js';
import { askAsPersona, purposeOf, type Sitting } from '../../judge/persona.js';
import { viewsOf } from '../../judge/pictures.js';
import { mapPool } from '../pool.js';

/** Two pictures each. Beyond twenty pictures, services lower their size limits. */
const STEPS_PER_QUESTION = 6;
/** Bounds the pictures that are in memory. */
const QUESTIONS_AT_ONCE = 3;
const MAX_REMARK_LENGTH = 200;

interface Hearing {
  runDir: string;
  scenarios: readonly Scenario[];
  personas: readonly Persona[];
  /** Applies the learnings. */
  revise(scenario: Scenario): Scenario;
  warn: Warn;
}

export interface Opinions {
  scenarios: Scenario[];
  /** Sentences: what the model left unjudged. */
  unread: string[];
  summary: NonNullable<ScoreSummary['judge']>;
}

/** The learnings choose the attempt but stay out of the question, so that editing them costs no call. */
function sittingsOf(scenario: Scenario, { personas, revise }: Hearing): Sitting[] {
  const revised = revise(scenario);
  return personas.flatMap((persona) => {
    const cast = castingOf(persona, revised);
    const attempt = cast && scenario.attempts[revised.attempts.indexOf(cast.attempt)];
    if (!attempt) return [];
    const played = attempt.steps.filter(({ status }) => status !== 'skip').map(({ number }) => number);
    return Array.from({ length: Math.ceil(played.length / STEPS_PER_QUESTION) }, (_, index) => ({
      scenario,
      persona,
      attempt,
      numbers: played.slice(index * STEPS_PER_QUESTION, (index + 1) * STEPS_PER_QUESTION),
    }));
  });
}

/** A picture that is the same as the one before it is shown once, under both names. */
async function imagesOf(judge: Judge, { attempt, numbers }: Sitting, { runDir, warn }: Hearing) {
  const images: { label: string; png: Uint8Array; source: Buffer }[] = [];
  const show = async (path: string, label: string) => {
    const source = await readBytes(join(runDir, path));
    const last = images.at(-1);
    if (last?.source.equals(source)) last.label += `; ${label}`;
    else for (const { png } of await viewsOf(source, judge.limitsFor())) images.push({ label, png, source });
  };
  for (const step of attempt.steps.filter(({ number }) => numbers.includes(number))) {
    for (const moment of ['before', 'after'] as const) {
      const path = step[moment];
      if (path)
        await orWarn(show(path, `${moment} step ${step.number}`), warn, `The model did not see ${path}.`);
    }
  }
  return images;
}

/** Closes the judge. The scenarios that it is given stay as they are. */
export async function gatherOpinions(judge: Judge, hearing: Hearing): Promise<Opinions> {
  const sittings = hearing.scenarios.flatMap((scenario) => sittingsOf(scenario, hearing));
  const replies = await mapPool(sittings, QUESTIONS_AT_ONCE, async (sitting) => ({
    sitting,
    judged: await askAsPersona(judge, sitting, await imagesOf(judge, sitting, hearing)),
  }));

  const added = new Map<Attempt, Trouble[]>();
  const dropped: Dropped = { noSuchStep: 0, repeated: 0, contradicted: 0 };
  const unread: string[] = [];
  for (const { sitting, judged } of replies) {
    if (judged.status !== 'answered') continue;
    const { answer, model } = judged;
    if (answer.cannotTell) {
      unread.push(
        `The model could not tell, for ${purposeOf(sitting)}: ${quote(answer.observation, MAX_REMARK_LENGTH)}`,
      );
      continue;
    }
    const sifted = siftClaims(answer.issues, sitting, { model, persona: sitting.persona.key });
    added.set(sitting.attempt, [...(added.get(sitting.attempt) ?? []), ...sifted.troubles]);
    for (const reason of sifted.dropped) dropped[reason]++;
  }

  const unanswered = replies.flatMap(({ sitting, judged }) =>
    judged.status === 'answered' ? [] : purposeOf(sitting),
  );
  if (unanswered.length > 0)
    unread.unshift(
      `Scored from measurements alone, with no answer from the model: ${unanswered.join('; ')}.`,
    );
  const { noSuchStep, repeated, contradicted } = dropped;
  const total = noSuchStep + repeated + contradicted;
  if (total > 0) {
    unread.push(
      `Dropped ${plural(total, 'model issue')}: ${noSuchStep} at no real step, ${repeated} repeated, ${contradicted} against a measurement.`,
    );
  }

  const extend = (attempt: Attempt): Attempt => ({
    ...attempt,
    troubles: [...attempt.troubles, ...(added.get(attempt) ?? [])],
  });
  return {
    scenarios: hearing.scenarios.map(({ attempts: [first, ...others], ...scenario }) => ({
      ...scenario,
      attempts: [extend(first), ...others.map(extend)],
    })),
    unread,
    summary: { ...(await judge.close()), dropped },
  };
}
