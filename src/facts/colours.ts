// The colours that styles give a node. Pictures are unknown here: for those, ask for pixels.
import { memoise } from '../core/collections.js';
import { blend, type Colour, coloursIn, fade, parseColour, TRANSPARENT, WHITE } from '../core/colour.js';
import type { Style } from '../core/styles.js';
import { handedDown } from './dom.js';
import type { PageNode } from './page.js';
import { hasOwnBox, sidesOf } from './style.js';
import { opacityOf } from './visibility.js';

function meanOf(colours: readonly Colour[]): Colour {
  const alpha = colours.reduce((sum, { a }) => sum + a, 0);
  const mean = (channel: 'r' | 'g' | 'b') =>
    colours.reduce((sum, colour) => sum + colour[channel] * colour.a, 0) / alpha;
  return alpha > 0 ? { r: mean('r'), g: mean('g'), b: mean('b'), a: alpha / colours.length } : TRANSPARENT;
}

const fillOfStyle = memoise((style: Style): Colour => {
  if (style['background-clip'].includes('text')) return TRANSPARENT;
  const image = style['background-image'];
  const gradient =
    image.includes('gradient(') && !image.includes('url(') ? meanOf(coloursIn(image)) : TRANSPARENT;
  return blend(gradient, parseColour(style['background-color']) ?? TRANSPARENT);
});

const inkOfStyle = memoise((style: Style): Colour => parseColour(style.color) ?? TRANSPARENT);

/** The node's own background, with a gradient as its mean colour, and faded by every opacity around it. */
export const fillOf = (node: PageNode): Colour =>
  hasOwnBox(node) ? fade(fillOfStyle(node.style), opacityOf(node)) : TRANSPARENT;

export const textColourOf = (node: PageNode): Colour => fade(inkOfStyle(node.style), opacityOf(node));

export const hasBackgroundPicture = (node: PageNode): boolean =>
  hasOwnBox(node) && node.style['background-image'].includes('url(');

/** The opaque colour under the node's content: its own background over those of its ancestors. */
export const surfaceOf = handedDown<Colour>(
  (node) => node.parent,
  (node, beneath = WHITE) => blend(fillOf(node), beneath),
);

/** The opaque colour that the node itself stands on. */
export const backdropOf = (node: PageNode): Colour => (node.parent ? surfaceOf(node.parent) : WHITE);

/** The colour of each side that has a visible border. */
export function bordersOf(node: PageNode): Partial<Record<'top' | 'right' | 'bottom' | 'left', Colour>> {
  if (!hasOwnBox(node) || node.style['border-width'] === '0px') return {};
  const widths = sidesOf(node.style['border-width']);
  const [top, right = top, bottom = top, left = right] = coloursIn(node.style['border-color']);
  const sides = Object.entries({ top, right, bottom, left }) as [keyof typeof widths, Colour | undefined][];
  return Object.fromEntries(sides.filter(([side, colour]) => widths[side] > 0 && colour && colour.a > 0));
}
