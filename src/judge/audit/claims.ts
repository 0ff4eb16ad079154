// The seven-category audit of one screenshot, as a question.
import { z } from 'zod';
import { type Box, type Size, shareInside, translate } from '../../core/geometry.js';
import type { Judge, Judged, Tier } from '../../core/judge.js';
import type { DefectKind } from '../../core/judged.js';
import type { Screenshot } from '../../core/run.js';
import { collapseSpace, truncate } from '../../core/text.js';
import { type View, viewsOf } from '../pictures.js';

const MAX_VIEWS = 6;
const MAX_CLAIMS = 20;
const MAX_OBSERVATION_LENGTH = 400;
/** A box with less of itself in the picture was not read off the picture. */
const LEAST_SHARE_INSIDE = 0.5;

export interface Claim<K extends DefectKind = DefectKind> {
  kind: K;
  observation: string;
  /** The words that the model read on the element. */
  text?: string;
  /** In page coordinates. Absent when it points outside the picture. */
  box?: Box;
}

export interface Sitting<K extends DefectKind> {
  purpose: string;
  tier?: Tier;
  kinds: readonly K[];
  screenshot: Screenshot;
  png: Uint8Array;
  isHighRes: boolean;
  /** Present when the layout was measured. */
  window?: Size;
  /** What is already reported there. */
  measured: string[];
  /** Present when the screen is looked at as a step of a trace. */
  journey?: { failedAction?: string };
}

export const remarkOf = (observation: string): string =>
  truncate(collapseSpace(observation), MAX_OBSERVATION_LENGTH) || 'The model gave no reason.';

const nameOf = ({ id }: DefectKind): string => id.replace(/^model-/, '');
const listOf = (kinds: readonly DefectKind[]): string =>
  kinds.map((kind) => `- ${nameOf(kind)}: ${kind.sign}`).join('\n');

function instructionsFor({ kinds, window, isHighRes, journey }: Sitting<DefectKind>): string {
  const refutedIn = (where: DefectKind['refuted']) => kinds.filter(({ refuted }) => refuted === where);
  return [
    'Audit the screen in the images for layout, typography, imagery, state, hierarchy, charts and fit to the window. Report only defects that a user would notice and a designer would agree to fix. Most screens have none, and then the list is empty.',
    journey &&
      'It is a step of a recorded journey. If the data has a "failedAction", look for what on the screen explains the failure.',
    `Look for these kinds:\n${listOf(window ? refutedIn(undefined) : kinds)}`,
    window &&
      `The layout was measured, so report these only inside a picture or a canvas:\n${listOf(refutedIn('outside-pictures'))}`,
    window && `These were measured everywhere. Do not report them:\n${listOf(refutedIn('anywhere'))}`,
    '"alreadyReported" lists what is known. Do not repeat it. An image may be shrunk, and shows the whole page rather than one "window" of it, so its bottom is not the fold. Plain magenta areas are masks, and the edge of an image cuts nothing off: ignore both.',
    isHighRes
      ? 'This screenshot was taken for its detail. Read the text in pictures, dense tables, chart annotations and small print, as far as they are legible, and use them.'
      : 'Do not try to read small print, dense tables or small annotations: judge a chart by its shapes, title, axes and legend.',
    `Give at most ${MAX_CLAIMS} claims, the worst first. For each:
- observation: one sentence that names the element, its place and what is wrong. Describe contrast in words, never as a ratio.
- image: the number of the image that shows it.
- box: tight around the element, in that image's pixels from its top left. For something that is missing, take in what stands beside the gap.
- text: a few words exactly as the element shows them, or null if it has none.`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** The observation comes first, so that a model looks before it classifies. */
function schemaFor(kinds: readonly DefectKind[]) {
  const claim = z.object({
    observation: z.string(),
    kind: z.enum(kinds.map(nameOf)),
    image: z.int(),
    box: z.object({ x: z.number(), y: z.number(), w: z.number(), h: z.number() }),
    text: z.string().nullable(),
  });
  return z.object({ claims: z.array(claim) });
}

function pageBoxOf(box: Box, view: View | undefined, { area, scale }: Screenshot): Box | undefined {
  if (!view || shareInside(box, { x: 0, y: 0, w: view.width, h: view.height }) < LEAST_SHARE_INSIDE)
    return undefined;
  const at = view.toSource(box);
  return (
    at && translate({ x: at.x / scale, y: at.y / scale, w: at.w / scale, h: at.h / scale }, area.x, area.y)
  );
}

/** `isShrunk` says that the model saw fewer pixels than the screenshot has. */
export async function askForClaims<K extends DefectKind>(
  judge: Judge,
  sitting: Sitting<K>,
): Promise<Judged<{ claims: Claim<K>[]; isShrunk: boolean }>> {
  const { purpose, tier, kinds, screenshot, png, window, measured, journey } = sitting;
  const views = await viewsOf(png, judge.limitsFor(tier), { maxViews: MAX_VIEWS });
  const judged = await judge.ask({
    purpose,
    tier,
    instructions: instructionsFor(sitting),
    data: { window, ...journey, alreadyReported: measured },
    images: views.map(({ png, width, height }, index) => ({
      label: `Part ${index + 1} of ${views.length} from the top, ${width} by ${height} pixels`,
      png,
    })),
    schema: schemaFor(kinds),
  });
  if (judged.status !== 'answered') return judged;

  const claims = judged.answer.claims
    .slice(0, MAX_CLAIMS)
    .flatMap(({ kind: name, observation, image, box, text }) =>
      kinds
        .filter((kind) => nameOf(kind) === name)
        .map((kind) => ({
          kind,
          observation: remarkOf(observation),
          text: text ?? undefined,
          box: pageBoxOf(box, views[image - 1], screenshot),
        })),
    );
  return { ...judged, answer: { claims, isShrunk: views.some(({ width, region }) => width < region.w) } };
}
