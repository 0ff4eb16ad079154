// The widths at which media queries change a page's layout.

export const SWEEP_WIDTHS = { narrowest: 320, widest: 1400 } as const;

/** Media queries take an em as the browser's default font size, whatever the page sets. */
const EM_PX = 16;
const LENGTH = String.raw`(\d*\.?\d+)(px|r?em)`;
const COLON_FORM = new RegExp(String.raw`(min|max)-(?:device-)?width\s*:\s*${LENGTH}`, 'g');
const LENGTH_LAST = new RegExp(String.raw`width\s*([<>]=?)\s*${LENGTH}`, 'g');
const LENGTH_FIRST = new RegExp(String.raw`${LENGTH}\s*([<>]=?)\s*(?:device-)?width`, 'g');

/** Each width at which a query holds otherwise than one pixel narrower, ascending. */
export function breakpointsIn(queries: readonly string[]): number[] {
  const text = queries.join('\n').toLowerCase();
  const startOf = (flipsAtValue: boolean, value = '', unit = '') => {
    const px = Number(value) * (unit === 'px' ? 1 : EM_PX);
    return flipsAtValue ? Math.ceil(px) : Math.floor(px) + 1;
  };
  const starts = [
    ...[...text.matchAll(COLON_FORM)].map(([, side, ...length]) => startOf(side === 'min', ...length)),
    ...[...text.matchAll(LENGTH_LAST)].map(([, sign, ...length]) =>
      startOf(sign === '>=' || sign === '<', ...length),
    ),
    ...[...text.matchAll(LENGTH_FIRST)].map(([, value, unit, sign]) =>
      startOf(sign === '<=' || sign === '>', value, unit),
    ),
  ];
  return [...new Set(starts)].sort((a, b) => a - b);
}
