// Whether two computed values look different, and how to say so.
import { blend, COMPUTED_COLOUR, type Colour, coloursIn, differenceOf, toHex } from '../core/colour.js';
import type { StyleName } from '../core/styles.js';
import { truncate } from '../core/text.js';
import type { Floor } from './floors.js';

const NUMBER = /-?\d*\.?\d+(?:e[-+]?\d+)?/g;
const ADDRESS = /url\("(?:[^"\\]|\\.)*(?:"\)|$)/g;
/** Computed lengths are rounded, so that a value that follows another does so only nearly. */
const ROUNDING_PX = 0.06;
/** Small steps in these show, or add up along a line. */
const FINE_STEPS: Partial<Record<StyleName, number>> = {
  'font-size': 0.25,
  'letter-spacing': 0.05,
  'border-width': 0.5,
  'outline-width': 0.5,
  'box-shadow': 0.5,
  'text-shadow': 0.5,
};

const numbersIn = (value: string): number[] =>
  (value.replace(COMPUTED_COLOUR, '').match(NUMBER) ?? []).map(Number);
const skeletonOf = (value: string): string => value.replace(COMPUTED_COLOUR, 'c').replace(NUMBER, '0');

/** A shorthand of one to four values, as four. */
export function fourOf(value: string): string[] {
  const [top = '', right = top, bottom = top, left = right] = value.match(/[^\s(]+(?:\([^)]*\))?/g) ?? [];
  return [top, right, bottom, left];
}

/** Whether every number of a value grew by `ratio` or stayed. */
export function isScaled(old: string, now: string, ratio: number): boolean {
  if (
    ratio === 1 ||
    skeletonOf(old) !== skeletonOf(now) ||
    `${old.match(COMPUTED_COLOUR)}` !== `${now.match(COMPUTED_COLOUR)}`
  )
    return false;
  const grown = numbersIn(now);
  return numbersIn(old).every(
    (px, place) => px === grown[place] || Math.abs(px * ratio - (grown[place] ?? 0)) < ROUNDING_PX,
  );
}

/** `behind` is the colour that the values are painted over. Addresses are left to the pixels. */
export function looksDifferent(
  property: StyleName,
  values: [string, string],
  behind: Colour,
  floor: Floor,
): boolean {
  const [old = '', now = ''] = values.map((value) => value.replace(ADDRESS, 'url()'));
  if (skeletonOf(old) !== skeletonOf(now)) return true;
  const [colours, numbers] = [coloursIn(now), numbersIn(now)];
  const isRecoloured = coloursIn(old).some(
    (colour, place) =>
      differenceOf(blend(colour, behind), blend(colours[place] ?? colour, behind)) >= floor.colour,
  );
  const step = /px/.test(old) ? (FINE_STEPS[property] ?? 1) * floor.lengthPx : floor.opacity;
  return (
    isRecoloured ||
    numbersIn(old).some((number, place) => Math.abs(number - (numbers[place] ?? 0)) >= step - 1e-6)
  );
}

function hexOf(css: string): string {
  const [colour] = coloursIn(css);
  if (!colour || colour.a === 0) return colour ? 'transparent' : css;
  return colour.a < 1 ? `${toHex(colour)} at ${Math.round(colour.a * 100)}%` : toHex(colour);
}

export const valueInWords = (value: string): string =>
  truncate(
    value
      .replace(ADDRESS, 'a picture')
      .replace(COMPUTED_COLOUR, hexOf)
      .replace(/\d+\.\d{3,}/g, (number) => `${Number(Number(number).toFixed(2))}`),
    80,
  );

const NOUNS: Partial<Record<StyleName, string>> = {
  color: 'text colour',
  'background-color': 'background colour',
  'background-image': 'background',
  'border-color': 'border colour',
  'border-width': 'border',
  'border-radius': 'corner radius',
  'box-shadow': 'shadow',
  'outline-style': 'outline',
  'outline-color': 'outline colour',
  'font-family': 'typeface',
  'text-align': 'text alignment',
  'text-decoration-line': 'text decoration',
  'text-decoration-color': 'underline colour',
  'accent-color': 'accent colour',
  'list-style-type': 'list marker',
  inset: 'offset',
};
/** Things that an element has or lacks. */
const FEATURES =
  /^(box-shadow|text-shadow|background-(color|image)|border-(width|radius)|outline-style|text-decoration-line)$/;
const NOTHING = /^(none|0px|transparent)$/;
const SIDED = /^(margin|padding|inset|border-(width|color|style))$/;
const SIDES = ['top', 'right', 'bottom', 'left'];

/** The one side of a shorthand that changed, if only one did. */
function sideOf(property: StyleName, old: string, now: string) {
  const [olds, nows] = [fourOf(old), fourOf(now)];
  const [place, ...others] = [0, 1, 2, 3].filter((side) => olds[side] !== nows[side]);
  if (!SIDED.test(property) || place === undefined || others.length > 0) return undefined;
  return { side: SIDES[place], old: olds[place] ?? '', now: nows[place] ?? '' };
}

export function restylingInWords(property: StyleName, old: string, now: string): string {
  const part = sideOf(property, old, now);
  const [from, to] = [valueInWords(part?.old ?? old), valueInWords(part?.now ?? now)];
  const noun =
    (part ? `${part.side} ` : '') + (NOUNS[property] ?? property.replace(/^-webkit-/, '').replace(/-/g, ' '));
  const feature = property === 'border-radius' ? 'rounded corners' : noun;
  if (FEATURES.test(property) && NOTHING.test(to)) return `lost its ${feature} (${from})`;
  if (FEATURES.test(property) && NOTHING.test(from)) {
    return `gained ${feature.endsWith('s') ? '' : /^[aeiou]/.test(feature) ? 'an ' : 'a '}${feature} (${to})`;
  }
  return `changed its ${noun} from ${from} to ${to}`;
}

/** One colour swapped for another is one token, whichever property holds it and however see-through. */
export function tokenFor(property: StyleName, old: string, now: string): string {
  const [olds, nows] = [coloursIn(old), coloursIn(now)];
  const swaps = olds.flatMap((colour, place) => {
    const other = nows[place];
    return other && colour.a * other.a > 0 && toHex(colour) !== toHex(other)
      ? [`${toHex(colour)} to ${toHex(other)}`]
      : [];
  });
  const part = sideOf(property, old, now);
  if (swaps[0] && skeletonOf(old) === skeletonOf(now)) return `colour ${swaps[0]}`;
  if (property === 'font-family') return `${property} to ${valueInWords(now)}`;
  return `${property} ${valueInWords(part?.old ?? old)} to ${valueInWords(part?.now ?? now)}`;
}
