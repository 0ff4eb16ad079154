// Computed values as numbers.
import type { Sides } from '../core/geometry.js';
import type { PageNode } from './page.js';

/** A length in pixels; 0 for `auto`, `normal` and the like. */
export const px = (value: string | undefined): number => Number.parseFloat(value ?? '') || 0;

/** The four sides of a shorthand such as `padding` or `border-width`. */
export function sidesOf(shorthand: string): Sides {
  const [top = 0, right = top, bottom = top, left = right] = shorthand.split(' ').map(px);
  return { top, right, bottom, left };
}

export const fontSizeOf = (node: PageNode): number => px(node.style['font-size']);

/** Text and `display: contents` carry their parent's style, but its effects belong to the parent alone. */
export const hasOwnBox = (node: PageNode): boolean => node.box !== undefined && node.tag !== '#text';
