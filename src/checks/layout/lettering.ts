// The letters that a person is meant to read, line by line.
import { memoise } from '../../core/collections.js';
import { contrastOf } from '../../core/colour.js';
import type { Box } from '../../core/geometry.js';
import { surfaceOf, textColourOf } from '../../facts/colours.js';
import { nearest } from '../../facts/dom.js';
import type { Page, PageNode } from '../../facts/page.js';
import { isTilted } from '../../facts/paint.js';
import { spatialIndex } from '../../facts/spatial.js';
import { hasOwnBox } from '../../facts/style.js';
import { inkOf, isReadable, type TextLine, type TextRun, textRunsOf } from '../../facts/text.js';
import { isVisible } from '../../facts/visibility.js';

export interface Lettering {
  node: PageNode;
  text: string;
  fontSizePx: number;
  /** The band that nearly every letter fills. */
  box: Box;
}

/** Ascenders and descenders may reach between those of a neighbour without touching them. */
const SPARSE_EDGE_EM = 0.1;
const WATERMARK = { alpha: 0.3, contrast: 1.6, fontSizePx: 32 };
const ICON_FONT = /^[^,]*(icon|symbols|awesome)/i;

export const isIconFont = ({ style }: PageNode): boolean => ICON_FONT.test(style['font-family']);

/** Drawings, formulas and ruby place their letters by rules of their own. */
const notationAround = nearest(
  ({ tag, attrs }) =>
    /^(svg|math|mjx-container|rt)$/.test(tag) || /\b(katex|mathjax)/i.test(attrs.class ?? ''),
);

export const loopAround = nearest(({ flags }) => flags.includes('looping'));

/** The element whose lines the node is set in. */
export const blockAround = nearest((node) => hasOwnBox(node) && node.style.display !== 'inline');

/** Words on a level line that stands still, so that the boxes of its lines say where its letters are. */
export const isPlainText = ({ node, text }: TextRun): boolean =>
  isReadable(text) &&
  !isIconFont(node) &&
  node.style['writing-mode'] === 'horizontal-tb' &&
  !isTilted(node) &&
  !notationAround(node) &&
  !loopAround(node);

export function isWatermark({ node, fontSizePx }: TextRun): boolean {
  const colour = textColourOf(node);
  if (colour.a < WATERMARK.alpha) return !node.style['background-clip'].includes('text');
  return (
    fontSizePx >= WATERMARK.fontSizePx &&
    contrastOf(colour, surfaceOf(node)) < WATERMARK.contrast &&
    !isLight(node)
  );
}

/** White letters stand on a picture, which the colours of the boxes around them do not tell. */
const isLight = ({ style }: PageNode): boolean => style.color === 'rgb(255, 255, 255)';

/** Spaces that `white-space` keeps take room and draw nothing. */
function bandOf(line: TextLine, { node, fontSizePx }: TextRun): Box {
  const ink = inkOf(line, fontSizePx);
  const edgePx = Math.min(fontSizePx * SPARSE_EDGE_EM, ink.h / 4);
  const { text } = line;
  const spacePx = node.style['white-space'].startsWith('pre') ? ink.w / text.length : 0;
  const x = ink.x + (text.length - text.trimStart().length) * spacePx;
  const w = ink.w - (text.length - text.trim().length) * spacePx;
  return { x, y: ink.y + edgePx, w, h: ink.h - 2 * edgePx };
}

export const letteringOf = memoise((page: Page): Lettering[] =>
  textRunsOf(page)
    .filter((run) => isPlainText(run) && isVisible(run.node) && !isWatermark(run))
    .flatMap((run) =>
      run.lines
        .filter(({ text }) => isReadable(text))
        .map((line) => ({
          node: run.node,
          text: line.text,
          fontSizePx: run.fontSizePx,
          box: bandOf(line, run),
        })),
    ),
);

const searchOf = memoise((page: Page) => spatialIndex(letteringOf(page), ({ box }) => box));

export const letteringIn = (page: Page, box: Box): Lettering[] => searchOf(page)(box);
