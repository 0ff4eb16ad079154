import {
  type Colour,
  contrastOf,
  differenceOf,
  fade,
  parseColour,
  TRANSPARENT,
  toHex,
} from '../../core/colour.js';
import { areaOf, type Box, centreOf } from '../../core/geometry.js';
import { quote } from '../../core/text.js';
import { nearest, svgAround } from '../../facts/dom.js';
import type { Page, PageNode } from '../../facts/page.js';
import { isCovered, isOpaque, paintsOver } from '../../facts/paint.js';
import { inputTypeOf } from '../../facts/roles.js';
import { meetingOf, moveTogether } from '../../facts/spatial.js';
import { fontSizeOf } from '../../facts/style.js';
import { inkOf } from '../../facts/text.js';
import { isMasked, isSuppressed, opacityOf, paintedPart, reachablePart } from '../../facts/visibility.js';
import type { Ask } from '../check.js';
import { backdropsIn, boxesAround, compositeOf, hasPlainAncestry, strangersIn } from './backdrop.js';
import { failed, type Measurement, passed, unmeasured } from './reading.js';

/** In OKLab: the rounding of a blended colour to whole channels. */
const SAME_COLOUR = 0.01;
/** Text for screen readers alone is left a pixel or two. */
const SMALLEST_SIDE_PX = 3;
const LINE_PER_FONT_SIZE = 1.15;
const WORDLESS_INPUTS = /^(checkbox|radio|range|color|image)$/;

interface Line {
  node: PageNode;
  text: string;
  box: Box;
}
type Sample = { line: Line } & (
  | { ratio: number; ink: Colour; backdrop: Colour; source: 'styles' | 'pixels' }
  | { doubt: string }
);

/** A field's value has no text node. It is taken to run along the field's middle. */
function valueLineOf(node: PageNode): Line[] {
  const { box, value } = node;
  if (!box || !value?.trim() || WORDLESS_INPUTS.test(inputTypeOf(node) ?? '')) return [];
  const h = Math.min(box.h, fontSizeOf(node) * LINE_PER_FONT_SIZE);
  return [{ node, text: value, box: { ...box, y: centreOf(box).y - h / 2, h } }];
}

/** However faint: the text that other checks pass over as invisible has the worst contrast of all. */
function linesOf(node: PageNode): Line[] {
  if (node.style.visibility !== 'visible' || opacityOf(node) === 0 || isSuppressed(node)) return [];
  const lines = node.lines?.map(({ start, length, ...box }) => {
    return { node, box, text: node.text?.slice(start, start + length) ?? '' };
  });
  return (lines ?? valueLineOf(node)).filter(({ text, box }) => {
    const part = reachablePart(node, box);
    return text.trim() && part && Math.min(part.w, part.h) >= SMALLEST_SIDE_PX && !isCovered(node, box);
  });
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

function sampleOf(line: Line, ask: Ask): Sample {
  const { node, box } = line;
  const letters = inkOf(line, fontSizeOf(node));
  // A neighbour that only grazes the line, or meets a part that is cut off, is neither its backdrop nor its cover.
  const strangers = strangersIn(node, letters).filter(
    (other) => areaOf(meetingOf(node, other, letters)) > letters.h,
  );
  const above = strangers.filter((other) => paintsOver(other, node));
  const colour = parseColour(svgAround(node) ? node.style.fill : node.style.color);
  const doubt = doubtAbout(node, above);
  if (doubt || !colour) return { line, doubt: doubt ?? 'its letters have no one colour' };

  const shown = paintedPart(node, box);
  const ink = fade(colour, opacityOf(node));
  const pixels = shown && above.length === 0 ? ask('pixels', { box: shown }) : undefined;
  const backdrops = pixels ? backdropsIn(pixels, ink) : [];
  const surface = compositeOf(node, TRANSPARENT);
  const isSurface = (backdrop: Colour) => differenceOf(backdrop, surface) < SAME_COLOUR;
  const isPlain = strangers.length === above.length && hasPlainAncestry(node, paintedPart(node, letters));
  // Styles do not tell of a dark canvas or a native control's face, so the pixels have to agree.
  const isSettled = pixels ? (isPlain ? backdrops.some(isSurface) : backdrops.every(isSurface)) : isPlain;
  if (isSettled) {
    const painted = compositeOf(node, colour);
    return { line, ratio: contrastOf(painted, surface), ink: painted, backdrop: surface, source: 'styles' };
  }
  const [backdrop] = backdrops.sort((a, b) => contrastOf(ink, a) - contrastOf(ink, b));
  if (!backdrop) return { line, doubt: 'it stands on a picture, and the screenshot does not show it' };
  return { line, ratio: contrastOf(ink, backdrop), ink, backdrop, source: 'pixels' };
}

/** Every line of text in the elements has a WCAG contrast ratio of at least `min`. */
export function measureContrast(
  page: Page,
  elements: readonly PageNode[],
  selector: string,
  min: number,
  ask: Ask,
): Measurement {
  const owners = new Set(elements);
  const ownerAround = nearest((node) => owners.has(node));
  const samples = page.nodes
    .filter(ownerAround)
    .flatMap(linesOf)
    .map((line) => sampleOf(line, ask));
  const [worst] = samples.filter((sample) => 'ratio' in sample).sort((a, b) => a.ratio - b.ratio);
  const open = samples.find((sample) => 'doubt' in sample);

  if (open && !(worst && worst.ratio < min)) {
    return unmeasured(
      `The contrast of ${quote(open.line.text)} in ${selector} cannot be measured: ${open.doubt}.`,
    );
  }
  if (!worst) return failed(`${selector} shows no text.`);
  const { ratio, ink, backdrop, source, line } = worst;
  // Rounded down, so that 4.499 does not read as the 4.5 that it fails.
  const lowest = `The lowest contrast in ${selector} is ${Math.floor(ratio * 100 + 1e-9) / 100}:1`;
  const summary = `${lowest} (${quote(line.text)}, ${toHex(ink)} on ${toHex(backdrop)}, from ${source}); the least is ${min}:1.`;
  return ratio >= min ? passed(summary) : failed(summary);
}
