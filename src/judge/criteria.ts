// One criterion on one screen, as a question.
import { z } from 'zod';
import type { Look, MeasuredCriterion, Opinion } from '../core/criteria.js';
import type { Box } from '../core/geometry.js';
import type { ImageLimits, Judge } from '../core/judge.js';
import { collapseSpace, truncate } from '../core/text.js';
import { decodeImage } from '../io/image.js';
import { viewsOf } from './pictures.js';

const MAX_PAGE_VIEWS = 4;
const MAX_REMARK_LENGTH = 600;

const instructionsFor = (weight: number): string => `
Grade the screen in the images against the criterion in the data, and against nothing else.
The criterion says how the screen should look. Take it exactly as written, and look as a user would.
"measurements" were taken from the screen and are exact. Judge what the criterion asks beyond them.

- observation: one or two sentences on what you see that decides it, and where on the screen that is.
- cannotTell: true if the images do not show enough to decide. Doubt counts against the screen.
- earned: a whole number from 0 to ${weight}. Give 0 for a visible violation, and ${weight} if the criterion is clearly met.${
  weight > 1 ? ' Give a number in between if it is partly met.' : ''
}`;

/** The observation comes first, so that a model looks before it scores. */
const schemaFor = (weight: number) =>
  z.object({ observation: z.string(), cannotTell: z.boolean(), earned: z.int().min(0).max(weight) });

async function crop(png: Uint8Array, { x, y, w, h }: Box): Promise<Uint8Array> {
  const { default: sharp } = await import('sharp');
  const { width, height, data } = await decodeImage(png, 'the screenshot');
  return sharp(data, { raw: { width, height, channels: 4 }, limitInputPixels: false })
    .extract({ left: x, top: y, width: Math.min(w, width - x), height: Math.min(h, height - y) })
    .png()
    .toBuffer();
}

/** A picture of a whole page does not say where the window ends, and many criteria turn on that. */
async function imagesOf(png: Uint8Array, { picture }: Look, limits: ImageLimits) {
  const views = await viewsOf(png, limits, { maxViews: MAX_PAGE_VIEWS });
  const subject = picture?.isCut
    ? 'A stretch of a page too long to show whole'
    : picture?.window
      ? 'The whole page'
      : 'The screen';
  const whole = views.map((view, index) => ({
    label: views.length > 1 ? `${subject}, part ${index + 1} of ${views.length} from the top` : subject,
    png: view.png,
  }));
  const window = picture?.window ? await viewsOf(await crop(png, picture.window), limits) : [];
  return [
    ...window.map((view) => ({ label: 'What the window shows without scrolling', png: view.png })),
    ...whole,
  ];
}

export async function judgeLook(
  judge: Judge,
  { id, weight, text }: MeasuredCriterion,
  look: Look,
  png: Uint8Array,
): Promise<Opinion> {
  const { screen, viewport, readings } = look;
  const judged = await judge.ask({
    purpose: `criterion ${id} on ${screen}${viewport ? ` at ${viewport}` : ''}`,
    instructions: instructionsFor(weight),
    data: {
      criterion: text,
      screen,
      measurements: readings.flatMap(({ status, summary }) => (status === 'unmeasured' ? [] : summary)),
    },
    images: await imagesOf(png, look, judge.limitsFor('default')),
    schema: schemaFor(weight),
  });
  if (judged.status === 'open') return { why: 'waits for answers; give them with "uxray judge apply".' };
  if (judged.status === 'failed') return { why: `was not judged on ${screen}. ${judged.reason}` };

  const { observation, cannotTell, earned } = judged.answer;
  const remark = truncate(collapseSpace(observation), MAX_REMARK_LENGTH) || 'The judge gave no reason.';
  return cannotTell ? { earned: 0, remark: `The judge could not tell. ${remark}` } : { earned, remark };
}
