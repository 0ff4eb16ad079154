import { clampRgb, converter, parse } from 'culori';

/** sRGB channels from 0 to 255, and alpha from 0 to 1. */
export interface Colour {
  r: number;
  g: number;
  b: number;
  a: number;
}

export const WHITE: Colour = { r: 255, g: 255, b: 255, a: 1 };
export const TRANSPARENT: Colour = { r: 0, g: 0, b: 0, a: 0 };

const toRgb = converter('rgb');
const toOklch = converter('oklch');
const toOklab = converter('oklab');
const asCulori = ({ r, g, b }: Colour) => ({ mode: 'rgb' as const, r: r / 255, g: g / 255, b: b / 255 });

/** Any CSS colour, clamped to sRGB. Undefined for what is no colour, such as `none` or `url(#fade)`. */
export function parseColour(css: string): Colour | undefined {
  const parsed = parse(css.trim());
  if (!parsed) return undefined;
  const { r, g, b, alpha = 1 } = clampRgb(toRgb(parsed));
  return { r: r * 255, g: g * 255, b: b * 255, a: alpha };
}

/** A colour as computed values write it. */
export const COMPUTED_COLOUR = /\b(?:rgba?|(?:ok)?l(?:ab|ch)|color)\([^()]*\)/g;

/** The colours in a computed value that holds several, such as a gradient or `border-color`. */
export function coloursIn(value: string): Colour[] {
  return (value.match(COMPUTED_COLOUR) ?? []).flatMap((css) => parseColour(css) ?? []);
}

/** `top` painted over `bottom`. */
export function blend(top: Colour, bottom: Colour): Colour {
  const a = top.a + bottom.a * (1 - top.a);
  const mix = (channel: 'r' | 'g' | 'b') =>
    (top[channel] * top.a + bottom[channel] * bottom.a * (1 - top.a)) / (a || 1);
  return { r: mix('r'), g: mix('g'), b: mix('b'), a };
}

export const fade = (colour: Colour, opacity: number): Colour => ({ ...colour, a: colour.a * opacity });

/** WCAG's relative luminance. */
export function luminanceOf({ r, g, b }: Colour): number {
  const linear = (channel: number) =>
    channel <= 10.31 ? channel / 255 / 12.92 : ((channel / 255 + 0.055) / 1.055) ** 2.4;
  return 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b);
}

/** WCAG's ratio, from 1 to 21, of `top` painted over an opaque `bottom`. */
export function contrastOf(top: Colour, bottom: Colour): number {
  const [one, other] = [luminanceOf(blend(top, bottom)) + 0.05, luminanceOf(bottom) + 0.05];
  return Math.max(one, other) / Math.min(one, other);
}

/** In OKLCH: lightness from 0 to 1, chroma from 0 (grey) to about 0.3, and hue in degrees. */
export function toneOf(colour: Colour): { lightness: number; chroma: number; hue: number } {
  const { l, c, h = 0 } = toOklch(asCulori(colour));
  return { lightness: l, chroma: c, hue: h };
}

/** The distance in OKLab. About 0.02 is just noticeable; black to white is 1. */
export function differenceOf(one: Colour, other: Colour): number {
  const [p, q] = [toOklab(asCulori(one)), toOklab(asCulori(other))];
  return Math.hypot(p.l - q.l, p.a - q.a, p.b - q.b);
}

export const toHex = ({ r, g, b }: Colour): string =>
  `#${[r, g, b].map((channel) => Math.round(channel).toString(16).padStart(2, '0')).join('')}`;
