// What styles alone can tell of a focus indicator. They may prove that there is one, and never that there is none.
import type { Box } from '../../../../../core/geometry.js';
import { channelsOf, clipOf, isOpaque, lineOf } from './sight.js';

/** How far, from 0 to 255, a ring has to differ in one channel from what lies behind it to need no picture. */
const CLEAR_DIFFERENCE = 24;
const THINNEST_SHADOW_PX = 1;

export interface Trim {
  outline: string;
  shadow: string;
  fill: string;
  ink: string;
  lines: string;
}

export function trimOf(element: Element): Trim {
  const style = getComputedStyle(element);
  const hasOutline = style.outlineStyle !== 'none' && style.outlineWidth !== '0px';
  return {
    outline: hasOutline ? `${style.outlineStyle} ${style.outlineWidth} ${style.outlineColor}` : '',
    shadow: style.boxShadow,
    fill: style.backgroundColor,
    ink: style.color,
    lines: `${style.borderColor} ${style.textDecorationLine}`,
  };
}

function standsOut(colour: string, element: Element, isInset = false): boolean {
  const behind = lineOf(element).slice(isInset ? 0 : 1);
  const surface = behind.find((at) => isOpaque(at) || getComputedStyle(at).backgroundImage !== 'none');
  const style = surface && getComputedStyle(surface);
  if (style && style.backgroundImage !== 'none') return false;
  const [ring, ground] = [channelsOf(colour), channelsOf(style?.backgroundColor ?? 'rgb(255, 255, 255)')];
  if (!ring || !ground) return false;
  const differences = [0, 1, 2].map((at) => Math.abs((ring[at] ?? 0) - (ground[at] ?? 0)) * (ring[3] ?? 1));
  return Math.max(...differences) >= CLEAR_DIFFERENCE;
}

/** Whether the top or the bottom of a ring that starts `offsetPx` outside the box is let through. */
function hasRoom(element: Element, box: Box, offsetPx: number): boolean {
  const { y, h } = clipOf(element);
  return [box.y - offsetPx - 1, box.y + box.h + offsetPx + 1].some((edge) => edge >= y && edge <= y + h);
}

/** `doubtful` is a ring that may be clipped, or lost against its background. */
export function ringOf(element: Element, box: Box, now: Trim, before?: Trim): 'clear' | 'doubtful' | 'none' {
  const hasOutline = now.outline !== '' && now.outline !== before?.outline;
  if (hasOutline) {
    const { outlineStyle, outlineColor, outlineOffset } = getComputedStyle(element);
    const offsetPx = Number.parseFloat(outlineOffset);
    const isUnderChild =
      offsetPx < 0 && [...element.children].some((child) => getComputedStyle(child).position !== 'static');
    // The browser's own ring has two colours, and straddles the edge of the box.
    const isClear =
      outlineStyle === 'auto'
        ? channelsOf(outlineColor)?.[3] !== 0 && hasRoom(element, box, offsetPx - 1)
        : !isUnderChild && standsOut(outlineColor, element, offsetPx < 0) && hasRoom(element, box, offsetPx);
    if (isClear) return 'clear';
  }
  const shadows = before ? now.shadow.split(/,(?![^(]*\))/) : [];
  const added = shadows.filter((shadow) => shadow !== 'none' && !before?.shadow.includes(shadow.trim()));
  const isRing = (shadow: string) =>
    Number(/([\d.-]+)px$/.exec(shadow)?.[1]) >= THINNEST_SHADOW_PX && standsOut(shadow, element);
  if (added.some(isRing) && hasRoom(element, box, 0)) return 'clear';
  return hasOutline || added.length > 0 ? 'doubtful' : 'none';
}

/** A caret shows where the focus is, and so does the marked part of a date. */
export function showsCaret(element: Element): boolean {
  // uxray itself hides the caret of the field that had the focus, with an animation.
  const isHiddenByUs = element
    .getAnimations()
    .some(({ effect }) => effect instanceof KeyframeEffect && effect.getKeyframes()[0]?.caretColor);
  return (
    element.matches(':read-write') &&
    (isHiddenByUs || channelsOf(getComputedStyle(element).caretColor)?.[3] !== 0)
  );
}

/** Whether its own words have been underlined, or they or their background have clearly taken another colour. */
export function isRecoloured(element: Element, now: Trim, before?: Trim): boolean {
  const differ = (a: string, b = a) => {
    const [one, other] = [channelsOf(a), channelsOf(b)];
    if (one?.[3] !== 1 || other?.[3] !== 1) return false;
    return one.some((value, at) => Math.abs(value - (other[at] ?? value)) >= CLEAR_DIFFERENCE);
  };
  const hasWords = [...element.childNodes].some((node) => node instanceof Text && node.data.trim() !== '');
  const isPlain = getComputedStyle(element).backgroundImage === 'none';
  const isUnderlined = now.lines.endsWith('underline') && before?.lines.endsWith('none') === true;
  return (
    hasWords && (isUnderlined || (isPlain && differ(now.fill, before?.fill)) || differ(now.ink, before?.ink))
  );
}
