import { uniqueBy } from '../../core/collections.js';
import { type Colour, coloursIn, differenceOf, parseColour, TRANSPARENT } from '../../core/colour.js';
import { plural } from '../../core/text.js';
import { bordersOf } from '../../facts/colours.js';
import { nearest, svgAround } from '../../facts/dom.js';
import { labelOf } from '../../facts/names.js';
import { elementOf, type Page, type PageNode } from '../../facts/page.js';
import { wordSet } from '../../facts/roles.js';
import { hasOwnBox } from '../../facts/style.js';
import { textRunOf } from '../../facts/text.js';
import { isDrawn, isVisible, reachablePart } from '../../facts/visibility.js';
import { failed, type Measurement, passed } from './reading.js';

/** In OKLab. Nobody tells two colours apart that are closer. */
const JUST_NOTICEABLE = 0.02;
/** A thinner coat is a tint, and reads as another colour. */
const LEAST_ALPHA = 0.5;
const MAX_NAMED = 3;
const SHAPES = wordSet('circle ellipse line path polygon polyline rect text tspan use');

/** By what they paint. */
function paintsOf(node: PageNode): Record<string, Colour[]> {
  const { style } = node;
  const isDrawing = svgAround(node) !== undefined;
  const showsText = !isDrawing && (textRunOf(node) !== undefined || Boolean(node.value));
  const text = showsText ? coloursIn(style.color) : [];
  if (!hasOwnBox(node)) return { text };
  const isShape = isDrawing && SHAPES.has(node.tag);
  return {
    text,
    background: coloursIn(`${style['background-color']} ${style['background-image']}`),
    border: Object.values(bordersOf(node)),
    shadow: coloursIn(style['box-shadow']),
    fill: isShape && node.tag !== 'line' ? coloursIn(style.fill) : [],
    stroke: isShape ? coloursIn(style.stroke) : [],
  };
}

/** A rule of one pixel is too thin to count as visible elsewhere, yet it shows its colour. */
const shows = (node: PageNode): boolean =>
  isVisible(node) ||
  (isDrawn(node) && Math.max(reachablePart(node)?.w ?? 0, reachablePart(node)?.h ?? 0) > 2);

/** No style paints the colour, other than on the elements and what they hold. Pictures are not looked into. */
export function measureColorOnly(
  page: Page,
  elements: readonly PageNode[],
  selector: string,
  color: string,
): Measurement {
  const wanted = parseColour(color) ?? TRANSPARENT;
  const isWanted = (colour: Colour) =>
    colour.a >= LEAST_ALPHA && differenceOf(colour, wanted) < JUST_NOTICEABLE;
  const owners = new Set(elements);
  const ownerAround = nearest((node) => owners.has(node));
  const uses = page.nodes
    .filter((node) => !ownerAround(node) && shows(node))
    .flatMap((node) =>
      Object.entries(paintsOf(node))
        .filter(([, colours]) => colours.some(isWanted))
        .map(([part]) => ({ part, element: elementOf(node) })),
    );
  const strays = uniqueBy(uses, ({ element }) => element);
  if (strays.length === 0) return passed(`No style paints ${color} outside ${selector}.`);
  const named = strays.slice(0, MAX_NAMED).map(({ part, element }) => `the ${part} of ${labelOf(element)}`);
  const more = strays.length > MAX_NAMED ? ', and more' : '';
  return failed(
    `${color} is on ${plural(strays.length, 'element')} outside ${selector}: ${named.join(', ')}${more}.`,
  );
}
