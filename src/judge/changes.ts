// The measured changes between two pictures, as a question about what to call them.
import { z } from 'zod';
import type { Box } from '../core/geometry.js';
import type { Judge, Judged } from '../core/judge.js';
import type { NoiseFloor } from '../core/noise.js';
import { viewsOf } from './pictures.js';

/** The rest keep their measured words. */
export const MAX_CHANGES_ASKED = 40;

const FLOORS: Record<NoiseFloor, string> = {
  low: 'any visible change',
  medium: 'changes to hierarchy, readability or affordance',
  high: 'only changes to layout, state or function',
};

const instructionsFor = (floor: NoiseFloor): string => `
The first image is the baseline, and the second is the same screen now. "changes" were measured between them.
Their boxes are in the pixels of these images; the sizes in their sentences are of the screenshots, which may be larger.
Say what each change is to a user: name the element, its visible text and what happened to it. Think of layout
integrity, typography, imagery, state visibility, visual hierarchy, charts, and the fit to the viewport.
What matters at this noise floor: ${FLOORS[floor]}.
Anti-aliasing, font hinting, animation frames, timestamps, the cursor and sub-pixel shifts never matter.

- reply: one line for each change, in the form "- [1] The Pay button lost its dark fill." Changes with one cause
  share a line, as in "- [2, 3] …". Name no change that is not listed, and leave out one that you cannot make out.
  If none matters, reply NO-MEANINGFUL-CHANGES.`;

export interface ChangesQuestion {
  purpose: string;
  before: Uint8Array;
  after: Uint8Array;
  floor: NoiseFloor;
  /** What led to this screen. */
  step?: { action: string; target: string };
  changes: readonly { text: string; box?: Box; was?: Box }[];
}

export async function askAboutChanges(
  judge: Judge,
  question: ChangesQuestion,
): Promise<Judged<{ reply: string }>> {
  const { purpose, floor, step, changes } = question;
  const limits = judge.limitsFor('escalated');
  const [[before], [after]] = [await viewsOf(question.before, limits), await viewsOf(question.after, limits)];
  if (!before || !after) throw new Error('A picture gave no view.');
  return judge.ask({
    purpose,
    tier: 'escalated',
    instructions: instructionsFor(floor),
    data: {
      action: step?.action,
      target: step?.target,
      noiseFloor: floor,
      changes: changes.slice(0, MAX_CHANGES_ASKED).map(({ text, box, was }, index) => ({
        number: index + 1,
        measured: text,
        inBaseline: was && before.fromSource(was),
        now: box && after.fromSource(box),
      })),
    },
    images: [
      { label: 'The baseline', png: before.png },
      { label: 'Now', png: after.png },
    ],
    schema: z.object({ reply: z.string() }),
  });
}
