// A snapshot holds used values: `margin: auto` is a length there, and changes when the room around it does.
import { memoise } from '../core/collections.js';
import type { StyleName } from '../core/styles.js';
import type { Matching, Pair } from './match.js';
import { partsOf } from './parts.js';
import { fourOf, isScaled } from './style-values.js';

type Axis = 'w' | 'h';

/** Layout is exact to a 64th of a pixel, and boxes are stored to a hundredth. */
export const JITTER_PX = 0.1;

export const growthOn = ({ before, after }: Pair, axis: Axis): number =>
  (after.box?.[axis] ?? 0) - (before.box?.[axis] ?? 0);
const isResizedOn = (pair: Pair, axis: Axis): boolean => Math.abs(growthOn(pair, axis)) > JITTER_PX;

/** The axes on which the room inside a holder, or the share that its children take, is another. */
const unsettledIn = memoise((matching: Matching) =>
  memoise((holder: Pair): Axis[] => {
    const children = [...partsOf(holder.before), ...partsOf(holder.after)].map(matching.pairOf);
    const isRelaid =
      partsOf(holder.before).length !== partsOf(holder.after).length ||
      (['padding', 'gap', 'display', 'border-width'] as const).some(
        (name) => holder.before.style[name] !== holder.after.style[name],
      );
    return (['w', 'h'] as const).filter(
      (axis) => isRelaid || [holder, ...children].some((pair) => !pair || isResizedOn(pair, axis)),
    );
  }),
);

/** Whether a property's new value may be an effect of another change, or is surely no cause. */
export function mayBeUsedValue(property: StyleName, pair: Pair, matching: Matching): boolean | 'surely' {
  const [old, now] = [pair.before.style[property], pair.after.style[property]];
  const holder = matching.pairAround(pair.after);
  const isResized = isResizedOn(pair, 'w') || isResizedOn(pair, 'h');
  if (!holder) return false;
  if (/^m(in|ax)-/.test(property)) {
    // Becoming a flex item turns a minimum of 0 into `auto`.
    const isDefault = [old, now].every((value) => value === 'auto' || value === '0px');
    return isResizedOn(pair, property.endsWith('width') ? 'w' : 'h') ? isDefault : 'surely';
  }
  switch (property) {
    case 'display':
      // The children of a flex or grid container are blocks.
      return (
        pair.before.parent?.style.display !== pair.after.parent?.style.display &&
        /flex|grid/.test(`${pair.before.parent?.style.display} ${pair.after.parent?.style.display}`) &&
        'surely'
      );
    case 'transform':
      return isResized && [old, now].every((value) => value !== 'none');
    case 'padding':
      return isScaled(old, now, (holder.after.box?.w ?? 1) / (holder.before.box?.w ?? 1));
    case 'inset':
      if (pair.before.style.position !== pair.after.style.position) return 'surely';
      return pair.after.style.position !== 'relative';
    case 'margin': {
      const [olds, nows] = [fourOf(old), fourOf(now)];
      const axes = olds.flatMap((side, place): Axis[] =>
        side === nows[place] ? [] : [place % 2 ? 'w' : 'h'],
      );
      const canFillHeight =
        /flex|grid/.test(holder.after.style.display) || /absolute|fixed/.test(pair.after.style.position);
      return axes.every(
        (axis) => (axis === 'w' || canFillHeight) && unsettledIn(matching)(holder).includes(axis),
      );
    }
    default:
      return false;
  }
}
