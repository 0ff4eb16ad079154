// What a piece of text stands on: by the styles around it, and by the pixels.
import { blend, type Colour, contrastOf, fade, parseColour, TRANSPARENT, WHITE } from '../core/colour.js';
import { type Box, contains } from '../core/geometry.js';
import type { Raster } from '../core/requests.js';
import { fillOf } from './colours.js';
import { isPicture } from './edges.js';
import { ancestorsOf, areNested, isPageRoot, type PageNode } from './page.js';
import { nodesIn } from './spatial.js';
import { hasOwnBox } from './style.js';

interface Swatch {
  colour: Colour;
  count: number;
}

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
      (isPicture(other) || fillOf(other).a > 0 || other.style['background-image'] !== 'none'),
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

/** The colours in the columns from `left` up to `right`, each with its number of pixels. */
function paletteOf({ width, height, data }: Raster, left = 0, right = width): Swatch[] {
  const counts = new Map<number, number>();
  for (let y = 0; y < height; y++) {
    for (let at = (y * width + left) * 4; at < (y * width + right) * 4; at += 4) {
      const rgb = ((data[at] ?? 0) << 16) | ((data[at + 1] ?? 0) << 8) | (data[at + 2] ?? 0);
      counts.set(rgb, (counts.get(rgb) ?? 0) + 1);
    }
  }
  return Array.from(counts, ([rgb, count]) => ({
    colour: { r: rgb >> 16, g: (rgb >> 8) & 255, b: rgb & 255, a: 1 },
    count,
  }));
}

/**
 * The colour behind each square of a line of text. A square's pixels are ranked by their contrast with the ink,
 * which puts its letters first, and the one at `rank` (from 0 to 1) stands for it. Where the backdrop is itself
 * like the ink, it outnumbers the letters and is still found.
 */
export function backdropsIn(pixels: Raster, ink: Colour, rank: number): Colour[] {
  const { width, height } = pixels;
  const squares = Math.max(1, Math.round(width / height));
  return Array.from({ length: squares }, (_, square) => {
    const [left = 0, right = 0] = [square, square + 1].map((edge) => Math.round((edge * width) / squares));
    const ranked = paletteOf(pixels, left, right)
      .map((swatch) => ({ ...swatch, ratio: contrastOf({ ...ink, a: 1 }, swatch.colour) }))
      .sort((a, b) => a.ratio - b.ratio);
    let toPass = Math.floor((right - left) * height * rank);
    for (const { colour, count } of ranked) {
      toPass -= count;
      if (toPass < 0) return colour;
    }
    return [];
  }).flat();
}

/** The colour that most of the pixels have, with its share of them, and the one that stands out most from it. */
export function figureIn(pixels: Raster): { ground: Colour; share: number; figure: Colour } | undefined {
  const palette = paletteOf(pixels);
  if (palette.length === 0) return undefined;
  const { colour: ground, count } = palette.reduce((most, next) => (next.count > most.count ? next : most));
  const { colour: figure } = palette
    .map(({ colour }) => ({ colour, ratio: contrastOf(colour, ground) }))
    .reduce((most, next) => (next.ratio > most.ratio ? next : most));
  return { ground, share: count / (pixels.width * pixels.height), figure };
}
