// What the cascade needs to know about CSS properties.
import type { Style } from '../../../../core/styles.js';

const INHERITED = new RegExp(
  `^(${[
    'color|visibility|direction|writing-mode|cursor|pointer-events|fill|stroke|image-rendering',
    'font-.+|line-height|line-break|letter-spacing|list-style-.+|white-space-.+|word-.+|overflow-wrap|hyphens',
    'text-(align.*|anchor|indent|transform|shadow|wrap-.+)|-webkit-text-fill-color',
    'border-collapse|-webkit-border-.+-spacing',
  ].join('|')})$`,
);

export const isInherited = (longhand: string): boolean => INHERITED.test(longhand);

/** Values that leave a matter to the browser or the content, and so explain no fault. */
const NEUTRAL = /^(auto|none|normal|100%|visible|static|initial|unset|revert|revert-layer)$/;
/** The longhands of `white-space: normal`. */
const NEUTRAL_WHITE_SPACE = /^(white-space-collapse: collapse|text-wrap-mode: wrap)$/;
const ZERO = /^0[a-z%]*$/;
const ZERO_BY_DEFAULT = /^(margin|padding|min)-|^(letter-spacing|word-spacing|text-indent)$/;
/** For these, `none` takes something away. */
const TAKEN_AWAY = /^(display|pointer-events|outline-style)$/;

export function isNeutral(longhand: string, value: string): boolean {
  if (value === 'none' && TAKEN_AWAY.test(longhand)) return false;
  if (ZERO.test(value)) return ZERO_BY_DEFAULT.test(longhand);
  return NEUTRAL.test(value) || NEUTRAL_WHITE_SPACE.test(`${longhand}: ${value}`);
}

/** The start and end sides of each logical axis. */
function sidesOf(style: Style): Record<'inline' | 'block', string[]> {
  const mode = style['writing-mode'];
  const isHorizontal = mode.startsWith('horizontal');
  const inline = isHorizontal ? ['left', 'right'] : ['top', 'bottom'];
  const block = isHorizontal
    ? ['top', 'bottom']
    : mode.endsWith('rl')
      ? ['right', 'left']
      : ['left', 'right'];
  return { inline: style.direction === 'rtl' ? inline.toReversed() : inline, block };
}

/** The physical longhand that a longhand stands for on an element with this style. */
export function physicalNameOf(longhand: string, style: Style): string {
  if (!/inline|block/.test(longhand)) return longhand;
  const sides = sidesOf(style);
  const isAcross = (axis: keyof typeof sides) => sides[axis].includes('left');
  return longhand
    .replace(/(inline|block)-size$/, (_, axis) => (isAcross(axis) ? 'width' : 'height'))
    .replace(/(?<=^overflow-)(inline|block)$/, (_, axis) => (isAcross(axis) ? 'x' : 'y'))
    .replace(
      /(inline|block)-(start|end)/,
      (_, axis: keyof typeof sides, end) => `${sides[axis][end === 'start' ? 0 : 1]}`,
    )
    .replace(/^inset-/, '');
}
