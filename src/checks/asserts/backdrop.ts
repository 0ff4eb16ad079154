// What a piece of text stands on: by the styles around it, and by the pixels.
import { blend, type Colour, contrastOf, fade, parseColour, TRANSPARENT, WHITE } from '../../core/colour.js';
import { type Box, contains } from '../../core/geometry.js';
import type { Raster } from '../../core/requests.js';
import { fillOf } from '../../facts/colours.js';
import { ancestorsOf, areNested, isPageRoot, type PageNode } from '../../facts/page.js';
import { nodesIn } from '../../facts/spatial.js';
import { hasOwnBox } from '../../facts/style.js';

/** Even heavy letters, with their soft edges, touch less of their line than this. */
const MOST_INK_SHARE = 0.6;
const PICTURES = /^(img|video|canvas|svg|iframe|object|embed)$/;

/** The node and its ancestors that have a box, innermost first. */
export const boxesAround = (node: PageNode): PageNode[] => [node, ...ancestorsOf(node)].filter(hasOwnBox);

const backgroundOf = ({ style }: PageNode): Colour => parseColour(style['background-color']) ?? TRANSPARENT;

/** How `colour` comes out when painted in the node. An opacity fades text and background as one. */
export function compositeOf(node: PageNode, colour: Colour): Colour {
  const layers = boxesAround(node).reduce(
    (top, at) => fade(blend(top, backgroundOf(at)), Number(at.style.opacity)),
    colour,
  );
  return blend(layers, WHITE);
}

/** Whatever paints in `box` and is neither around the node nor in it. */
export const strangersIn = (node: PageNode, box: Box): PageNode[] =>
  nodesIn(node.page, box).filter(
    (other) =>
      hasOwnBox(other) &&
      !areNested(other, node) &&
      (PICTURES.test(other.tag) || fillOf(other).a > 0 || other.style['background-image'] !== 'none'),
  );

/** Whether plain colours of its ancestors are all that shows behind the node. `shown` is its painted part. */
export function hasPlainAncestry(node: PageNode, shown: Box | undefined): boolean {
  const around = boxesAround(node);
  for (const [place, at] of around.entries()) {
    if (at.style['background-image'] !== 'none' || at.tag === 'svg') return false;
    const { a: alpha } = backgroundOf(at);
    const spillsOut = shown && at.box && !isPageRoot(at) && !contains(at.box, shown, 1);
    if (alpha > 0 && spillsOut) return false;
    if (alpha === 1 && around.slice(place).every(({ style }) => style.opacity === '1')) return true;
  }
  return true;
}

/**
 * The colour behind each square of a line of text. Of a square's pixels, those most like the ink are its
 * letters, so the least contrasting of the rest stands for it. Where the backdrop is itself like the ink,
 * it outnumbers the letters and is still found.
 */
export function backdropsIn({ width, height, data }: Raster, ink: Colour): Colour[] {
  const squares = Math.max(1, Math.round(width / height));
  return Array.from({ length: squares }, (_, square) => {
    const [left, right] = [square, square + 1].map((edge) => Math.round((edge * width) / squares));
    const pixels = [];
    for (let y = 0; y < height; y++) {
      for (let x = left ?? 0; x < (right ?? 0); x++) {
        const [r = 0, g = 0, b = 0] = data.subarray((y * width + x) * 4, (y * width + x + 1) * 4);
        const colour = { r, g, b, a: 1 };
        pixels.push({ colour, ratio: contrastOf({ ...ink, a: 1 }, colour) });
      }
    }
    pixels.sort((a, b) => a.ratio - b.ratio);
    return pixels[Math.floor(pixels.length * MOST_INK_SHARE)]?.colour ?? [];
  }).flat();
}
