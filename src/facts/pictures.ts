// Where a page draws pictures, and what their pixels hold.
import { memoise } from '../core/collections.js';
import type { Box } from '../core/geometry.js';
import { urlsIn } from '../core/pictures.js';
import type { Raster } from '../core/requests.js';
import { handedDown } from './dom.js';
import type { Page, PageNode } from './page.js';
import { hasOwnBox, sidesOf } from './style.js';
import { isVisible } from './visibility.js';

/** A bend in brightness, out of 255, that is more than a gradient or the noise of compression. */
const LEAST_BEND = 12;
/** Along each side. A larger picture is sampled. */
const MAX_SAMPLES = 120;

export const backgroundUrlsOf = (node: PageNode): string[] => urlsIn(node.style['background-image']);

/** Visible elements and pseudo-elements with a picture for a background. */
export const backgroundsOf = memoise((page: Page): PageNode[] =>
  page.nodes.filter(
    (node) => hasOwnBox(node) && node.style['background-image'].includes('url(') && isVisible(node),
  ),
);

/** The box inside the borders and the padding, where a replaced element draws. */
export function contentBoxOf({ box, style }: PageNode): Box | undefined {
  const [border, padding] = [sidesOf(style['border-width']), sidesOf(style.padding)];
  const [left, top] = [border.left + padding.left, border.top + padding.top];
  const [right, bottom] = [border.right + padding.right, border.bottom + padding.bottom];
  return box && { x: box.x + left, y: box.y + top, w: box.w - left - right, h: box.h - top - bottom };
}

function turnsItself({ style: { transform, rotate } }: PageNode): boolean {
  const terms = transform.match(/(?<=[(,] ?)[-\d.e]+/g)?.map(Number) ?? [];
  // Of a flat matrix, the second and third terms turn and skew. Of one in 3D, all but the diagonal and the shift do.
  const places = terms.length > 6 ? [1, 2, 3, 4, 6, 7, 8, 9] : [1, 2];
  return !/^(none|0deg)$/.test(rotate) || places.some((place) => Math.abs(terms[place] ?? 0) > 1e-6);
}

/** Rotated or skewed, so that its box says little about its shape. */
export const isTurned = handedDown<boolean>(
  (node) => node.parent,
  (node, outer) => outer || (hasOwnBox(node) && turnsItself(node)),
);

export const isBlurred = handedDown<boolean>(
  (node) => node.parent,
  (node, outer) => outer || /blur\((?!0px)/.test(node.style.filter),
);

export interface Texture {
  /** The share of places with an edge or a spot, in the direction that has fewer. Stripes and gradients have none. */
  detail: number;
  /** How many colours the samples have. Pixel art, codes and flat drawings have few. */
  colours: number;
}

/** `stridePx` is the size on screen of one pixel of the file. Places inside `ignored` boxes are passed over. */
export function textureOf(
  raster: Raster,
  stridePx: { x: number; y: number },
  ignored: readonly Box[],
): Texture {
  const { width, height, data } = raster;
  const channel = (x: number, y: number, offset: number) => data[4 * (y * width + x) + offset] ?? 0;
  const bends = (x: number, y: number, dx: number, dy: number) =>
    [0, 1, 2].some(
      (c) =>
        Math.abs(2 * channel(x, y, c) - channel(x - dx, y - dy, c) - channel(x + dx, y + dy, c)) >=
        LEAST_BEND,
    );
  const [dx, dy] = [Math.max(2, Math.round(stridePx.x)), Math.max(2, Math.round(stridePx.y))];
  const isIgnored = (x: number, y: number) =>
    ignored.some(
      (box) => x > box.x - dx && x < box.x + box.w + dx && y > box.y - dy && y < box.y + box.h + dy,
    );

  const colours = new Set<number>();
  let [places, across, down] = [0, 0, 0];
  for (let y = dy; y < height - dy; y += Math.ceil(height / MAX_SAMPLES)) {
    for (let x = dx; x < width - dx; x += Math.ceil(width / MAX_SAMPLES)) {
      if (isIgnored(x, y)) continue;
      places += 1;
      if (bends(x, y, dx, 0)) across += 1;
      if (bends(x, y, 0, dy)) down += 1;
      colours.add((channel(x, y, 0) << 16) | (channel(x, y, 1) << 8) | channel(x, y, 2));
    }
  }
  return { detail: Math.min(across, down) / (places || 1), colours: colours.size };
}
