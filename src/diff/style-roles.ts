// What each property does, and when a change to it can be seen.
import { memoise } from '../core/collections.js';
import { FIRST_STYLE_NAMES, STYLE_NAMES, type Style, type StyleName } from '../core/styles.js';
import type { Page, PageNode } from '../facts/page.js';
import { px } from '../facts/style.js';
import type { Pair } from './match.js';
import { drawsBox, hasBorder, hasOutline, hasShadow, isPicture, isWidget } from './parts.js';
import { fourOf } from './style-values.js';

const names = (...list: StyleName[]): ReadonlySet<StyleName> => new Set(list);

/** Inherited, and judged where there is text to show them. */
export const TEXT_PAINT = names('color', 'text-shadow');
export const TEXT_SHAPE = names(
  'font-family',
  'font-size',
  'font-weight',
  'font-style',
  'letter-spacing',
  'word-spacing',
  'text-transform',
);
export const TEXT_LAYOUT = names(
  'line-height',
  'text-align',
  'text-indent',
  'white-space',
  'direction',
  'writing-mode',
);
export const INHERITED = names(
  ...TEXT_PAINT,
  ...TEXT_SHAPE,
  ...TEXT_LAYOUT,
  'accent-color',
  'list-style-type',
);

/** Seen only by what they move. */
export const BOX_LAYOUT = names(
  'display',
  'position',
  'inset',
  'float',
  'margin',
  'padding',
  'gap',
  'order',
  'vertical-align',
  'flex-direction',
  'flex-wrap',
  'justify-content',
  'align-items',
  'align-self',
  'max-width',
  'max-height',
  'min-width',
  'min-height',
  'translate',
  '-webkit-line-clamp',
);
export const TRANSFORMS = names('transform', 'rotate', 'scale');

/** Whether these show depends on what there is to cut, cover or place. */
export const UNSURE = names(
  'z-index',
  'overflow-x',
  'overflow-y',
  'clip-path',
  'mask-image',
  'text-overflow',
  'backdrop-filter',
  'filter',
  'background-size',
  'background-position',
  'background-clip',
  'object-fit',
  'object-position',
);

/** What a browser or a design system draws around the field that has the focus. */
export const FOCUS_RING = /^(outline-|border-color|box-shadow)/;

const either = ({ before, after }: Pair, test: (node: PageNode) => boolean) => test(before) || test(after);
const both = ({ before, after }: Pair, test: (style: Style) => boolean) =>
  test(before.style) && test(after.style);
const isUnderlined = (style: Style) => style['text-decoration-line'] !== 'none';

/** The properties that paint a box, each with the condition on which it does. */
export const BOX_PAINT: Partial<Record<StyleName, (pair: Pair) => boolean>> = {
  opacity: () => true,
  'background-color': () => true,
  'background-image': () => true,
  'border-width': (pair) => either(pair, ({ style }) => hasBorder(style)),
  'border-style': (pair) => both(pair, hasBorder),
  'border-color': (pair) => both(pair, (style) => style['border-width'] !== '0px'),
  'border-radius': (pair) => either(pair, (node) => drawsBox(node) || node.scroll !== undefined),
  'box-shadow': (pair) => either(pair, ({ style }) => hasShadow(style)),
  'outline-style': (pair) => either(pair, ({ style }) => hasOutline(style)),
  'outline-width': (pair) => both(pair, hasOutline),
  'outline-color': (pair) => both(pair, hasOutline),
  'text-decoration-line': ({ after }) => !isPicture(after),
  'text-decoration-style': (pair) => both(pair, isUnderlined),
  'text-decoration-color': (pair) => both(pair, isUnderlined),
  'list-style-type': (pair) => both(pair, ({ display }) => display === 'list-item'),
  'accent-color': ({ after }) =>
    isWidget(after) &&
    (after.flags.includes('checked') || after.attrs.type === 'range' || after.tag === 'progress'),
};

const heldBy = memoise((page: Page) => new Set(page.snapshot.properties ?? FIRST_STYLE_NAMES));

/** The properties that both snapshots hold. */
export const sharedProperties = (before: Page, after: Page): StyleName[] =>
  STYLE_NAMES.filter((name) => heldBy(before).has(name) && heldBy(after).has(name));

/** The two values of a pair, without what cannot show: sides that have no border, and radii past a full curve. */
export function paintedValues(property: StyleName, { before, after }: Pair): [string, string] {
  const [old = '', now = ''] = [before, after].map(({ style, box }) => {
    const value = style[property];
    if (property === 'border-color' || property === 'border-style') {
      const widths = [before, after].map((node) => fourOf(node.style['border-width']));
      return fourOf(value)
        .filter((_, side) => widths.every((sides) => px(sides[side]) > 0))
        .join(' ');
    }
    if (property === 'border-radius' && box && !value.includes('/')) {
      const [short, radii] = [Math.min(box.w, box.h), fourOf(value)];
      const lengths = radii.map((radius) => (radius.endsWith('%') ? (px(radius) * short) / 100 : px(radius)));
      const limit = new Set(radii).size === 1 ? short / 2 : short;
      return lengths.map((length) => `${Math.min(length, limit)}px`).join(' ');
    }
    if (property === 'letter-spacing' && value === 'normal') return '0px';
    return property === 'border-width' ? fourOf(value).join(' ') : value;
  });
  return [old, now];
}
