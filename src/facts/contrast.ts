// The contrast of a line of text: from styles where they tell all, and from the screenshot where they do not.
import { type Colour, contrastOf, differenceOf, fade, parseColour, TRANSPARENT } from '../core/colour.js';
import { areaOf, type Box, centreOf } from '../core/geometry.js';
import type { Raster } from '../core/requests.js';
import { backdropsIn, boxesAround, compositeOf, hasPlainAncestry, strangersIn } from './backdrop.js';
import { fillOf } from './colours.js';
import { svgAround } from './dom.js';
import type { PageNode } from './page.js';
import { isCovered, isOpaque, paintsOver } from './paint.js';
import { contentBoxOf } from './pictures.js';
import { inputTypeOf } from './roles.js';
import { meetingOf, moveTogether } from './spatial.js';
import { fontSizeOf } from './style.js';
import { inkOf } from './text.js';
import { isMasked, isSuppressed, opacityOf, paintedPart, reachablePart } from './visibility.js';

/** In OKLab: the rounding of a blended colour to whole channels. */
const SAME_COLOUR = 0.01;
/** Text for screen readers alone is left a pixel or two. */
const SMALLEST_SIDE_PX = 3;
const LINE_PER_FONT_SIZE = 1.15;
const WORDLESS_INPUTS = /^(checkbox|radio|range|color|image)$/;
/** WCAG's large text: 18 pt, or 14 pt in bold. */
const LARGE = { px: 24, boldPx: 18.66, boldWeight: 700 };

export const LEAST_RATIO = { text: 4.5, largeText: 3, graphic: 3 };

/** How to judge a backdrop that varies. */
export interface Standard {
  /** Which pixel stands for the backdrop of a letter: from 0, the most like the ink, to 1, the least. */
  rank: number;
  /** How many letters of a line may be worse than its result. */
  spared: number;
  /** Whether a shadow or glow of the letters is part of their backdrop. */
  countsHalo: boolean;
}

/** For a promised ratio. Even heavy letters, with their soft edges, touch less of their line than this rank. */
export const STRICT: Standard = { rank: 0.6, spared: 0, countsHalo: false };
/** For an accusation. Like ACT rule afw4f7, it gives each letter nearly the best of what lies around it. */
export const LENIENT: Standard = { rank: 0.9, spared: 1, countsHalo: true };

export interface Line {
  node: PageNode;
  text: string;
  box: Box;
  /** When it is not the node's own, as for a placeholder. */
  colour?: Colour;
}

export interface Contrast {
  ratio: number;
  ink: Colour;
  backdrop: Colour;
  source: 'styles' | 'pixels';
}

export type Sample = { line: Line } & (Contrast | { doubt: string });
export type ReadPixels = (box: Box) => Raster | null | undefined;

/** Rounded down, so that 4.499 does not read as the 4.5 that it fails. */
export const roundRatio = (ratio: number): number => Math.floor(ratio * 100 + 1e-9) / 100;

export function requiredRatioOf(node: PageNode): number {
  const isBold = Number(node.style['font-weight']) >= LARGE.boldWeight;
  return fontSizeOf(node) >= (isBold ? LARGE.boldPx : LARGE.px) ? LEAST_RATIO.largeText : LEAST_RATIO.text;
}

/** What a field shows has no text node. It is taken to run along the field's middle, or a text area's top. */
export function fieldLineOf(node: PageNode, text = node.value): Line[] {
  const box = contentBoxOf(node);
  if (!box || !text?.trim() || WORDLESS_INPUTS.test(inputTypeOf(node) ?? '')) return [];
  const h = Math.min(box.h, fontSizeOf(node) * LINE_PER_FONT_SIZE);
  return [{ node, text, box: { ...box, y: node.tag === 'textarea' ? box.y : centreOf(box).y - h / 2, h } }];
}

/** However faint: the text that other checks pass over as invisible has the worst contrast of all. */
export function isShown({ node, text, box }: Line): boolean {
  if (node.style.visibility !== 'visible' || opacityOf(node) === 0 || isSuppressed(node)) return false;
  const part = text.trim() ? reachablePart(node, box) : undefined;
  return part !== undefined && Math.min(part.w, part.h) >= SMALLEST_SIDE_PX && !isCovered(node, box);
}

export function linesOf(node: PageNode): Line[] {
  const lines = node.lines?.map(({ start, length, ...box }) => {
    return { node, box, text: node.text?.slice(start, start + length) ?? '' };
  });
  return (lines ?? fieldLineOf(node)).filter(isShown);
}

function doubtAbout(node: PageNode, above: readonly PageNode[]): string | undefined {
  const around = boxesAround(node);
  if (isMasked(node)) return 'it is masked';
  if (around.some(({ style }) => style['background-clip'].includes('text')))
    return 'a background fills its letters';
  if (around.some(({ style }) => !/^(none$|drop-shadow)/.test(style.filter)))
    return 'a filter changes its colours';
  const isVeiled = above.some((other) => !isOpaque(other) && moveTogether(node, other));
  return isVeiled ? 'something translucent lies over it' : undefined;
}

/** Letters that fade together with their background do not blend with it, but with what lies under both. */
function fadesWithBackground(node: PageNode): boolean {
  const paints = (at: PageNode) => fillOf(at).a > 0 || at.style['background-image'] !== 'none';
  return boxesAround(node).some((at) => opacityOf(at) < 1 && paints(at));
}

export function sampleOf(line: Line, readPixels: ReadPixels, { rank, spared, countsHalo }: Standard): Sample {
  const { node, box } = line;
  const letters = inkOf(line, fontSizeOf(node));
  // A neighbour that only grazes the line, or meets a part that is cut off, is neither its backdrop nor its cover.
  const strangers = strangersIn(node, letters).filter(
    (other) => areaOf(meetingOf(node, other, letters)) > letters.h,
  );
  const above = strangers.filter((other) => paintsOver(other, node));
  const colour = line.colour ?? parseColour(svgAround(node) ? node.style.fill : node.style.color);
  const doubt = doubtAbout(node, above);
  if (doubt || !colour) return { line, doubt: doubt ?? 'its letters have no one colour' };

  // The best pixels of a whole line's box may be those of a border beside it.
  const shown = paintedPart(node, countsHalo ? letters : box);
  const ink = fade(colour, opacityOf(node));
  const pixels = shown && above.length === 0 ? readPixels(shown) : undefined;
  const backdrops = pixels ? backdropsIn(pixels, ink, rank) : [];
  const surface = compositeOf(node, TRANSPARENT);
  const isSurface = (backdrop: Colour) => differenceOf(backdrop, surface) < SAME_COLOUR;
  const isPlain =
    strangers.length === above.length &&
    hasPlainAncestry(node, paintedPart(node, letters)) &&
    !(countsHalo && node.style['text-shadow'] !== 'none');
  // Styles do not tell of a dark canvas or a native control's face, so the pixels have to agree.
  const isSettled = pixels ? (isPlain ? backdrops.some(isSurface) : backdrops.every(isSurface)) : isPlain;
  if (isSettled) {
    const painted = compositeOf(node, colour);
    return { line, ratio: contrastOf(painted, surface), ink: painted, backdrop: surface, source: 'styles' };
  }
  backdrops.sort((a, b) => contrastOf(ink, a) - contrastOf(ink, b));
  const backdrop = backdrops[spared] ?? backdrops.at(-1);
  if (!backdrop) return { line, doubt: 'it stands on a picture, and the screenshot does not show it' };
  if (fadesWithBackground(node)) return { line, doubt: 'it fades together with its background' };
  return { line, ratio: contrastOf(ink, backdrop), ink, backdrop, source: 'pixels' };
}
