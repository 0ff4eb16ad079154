// What the checks left undecided and a look at the element can settle, as questions.
import { z } from 'zod';
import { groupBy } from '../../core/collections.js';
import { digestOf } from '../../core/fingerprint.js';
import { type Box, inflate } from '../../core/geometry.js';
import type { Judge, Tier } from '../../core/judge.js';
import type { DefectKind, Doubt, Settled } from '../../core/judged.js';
import type { Raster } from '../../core/requests.js';
import { truncate } from '../../core/text.js';
import { textOf } from '../../facts/names.js';
import { elementOf, type Page, type PageNode } from '../../facts/page.js';
import { isCovered } from '../../facts/paint.js';
import { isDrawn, paintedPart } from '../../facts/visibility.js';
import { encodePng } from '../../io/image.js';
import { noteRecipe } from '../digest.js';
import { viewsOf } from '../pictures.js';
import { remarkOf } from './claims.js';

const CASES_PER_QUESTION = 8;
/** The rest of a step's cases stay undecided, so that one page cannot use up the budget. */
const MAX_CASES = 24;
const MARGIN_PX = 16;
const MAX_TEXT_LENGTH = 80;

const INSTRUCTIONS = `
Each image shows one element of a screen, with a little of its surroundings. Measuring could not tell whether it has the defect that its case in the data names. Answer every case, about that defect and that element alone.

- case: the number of the case, which is also that of its image.
- observation: one sentence on what you see that decides it. Describe contrast in words, never as a ratio.
- answer: "fail" if it plainly has the defect, "pass" if it plainly does not, and otherwise "cannot_tell".`;

const answersSchema = z.object({
  answers: z.array(
    z.object({ case: z.int(), observation: z.string(), answer: z.enum(['fail', 'pass', 'cannot_tell']) }),
  ),
});

/** One element and one kind of defect, with the doubts that an answer settles. */
interface Case<K> {
  kind: K;
  element: PageNode;
  box: Box;
  doubts: Doubt[];
}

export type Ruling<K> = Case<K> & { answer: Settled['answer']; observation: string; model: string };

export interface Hearing<K> {
  purpose: string;
  tier?: Tier;
  kinds: readonly K[];
  page: Page;
  doubts: readonly Doubt[];
  /** Keeps a trace's questions apart from its run's, which another model may have answered. */
  inJourney: boolean;
  readPixels(box: Box): Promise<Raster | null>;
}

function casesOf<K extends DefectKind>({ kinds, page, doubts }: Hearing<K>): Case<K>[] {
  const cases = kinds.flatMap((kind) => {
    const own = doubts.filter(({ ruleId }) => kind.settles?.includes(ruleId));
    return [...groupBy(own, ({ node }) => page.nodes[node])].flatMap(([node, group]) => {
      const box = node && isDrawn(node) && !isCovered(node) ? paintedPart(node) : undefined;
      return node && box ? [{ kind, element: elementOf(node), box, doubts: group }] : [];
    });
  });
  return cases.sort((a, b) => a.element.index - b.element.index);
}

async function cropOf(judge: Judge, { readPixels, tier }: Hearing<DefectKind>, box: Box) {
  const pixels = await readPixels(inflate(box, MARGIN_PX));
  if (!pixels) return undefined;
  const png = await encodePng(pixels);
  noteRecipe(png, [pixels.width, digestOf(pixels.data)]);
  return (await viewsOf(png, judge.limitsFor(tier)))[0]?.png;
}

/** A case that got no answer, or more than one, has no ruling. */
export async function askAboutDoubts<K extends DefectKind>(
  judge: Judge,
  hearing: Hearing<K>,
): Promise<{ rulings: Ruling<K>[]; isComplete: boolean }> {
  const cases = casesOf(hearing);
  const shown: (Case<K> & { png: Uint8Array })[] = [];
  for (const item of cases.slice(0, MAX_CASES)) {
    const png = await cropOf(judge, hearing, item.box);
    if (png) shown.push({ ...item, png });
  }

  const rulings: Ruling<K>[] = [];
  for (let start = 0; start < shown.length; start += CASES_PER_QUESTION) {
    const batch = shown.slice(start, start + CASES_PER_QUESTION);
    const judged = await judge.ask({
      purpose: hearing.purpose,
      tier: hearing.tier,
      instructions: INSTRUCTIONS,
      data: {
        ...(hearing.inJourney && { inJourney: true }),
        cases: batch.map(({ kind, element }, index) => ({
          case: index + 1,
          defect: kind.sign,
          text: truncate(textOf(element), MAX_TEXT_LENGTH),
        })),
      },
      images: batch.map(({ png }, index) => ({ label: `Case ${index + 1}`, png })),
      schema: answersSchema,
    });
    if (judged.status !== 'answered') continue;
    for (const [number, [{ answer, observation }, ...others]] of groupBy(
      judged.answer.answers,
      (one) => one.case,
    )) {
      const item = batch[number - 1];
      if (item && others.length === 0)
        rulings.push({ ...item, answer, observation: remarkOf(observation), model: judged.model });
    }
  }
  const decided = rulings.filter(({ answer }) => answer !== 'cannot_tell');
  return { rulings, isComplete: decided.length === cases.length };
}
