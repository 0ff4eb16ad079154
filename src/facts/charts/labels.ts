// Labels as turned rectangles. The upright boxes of slanted labels overlap although their letters do not.
import type { ChartLabel } from '../../core/charts.js';
import { type Box, fromSides, type Point } from '../../core/geometry.js';
import { collapseSpace } from '../../core/text.js';
import { handedDown } from '../dom.js';
import { closest, type PageNode } from '../page.js';
import { fontSizeOf, hasOwnBox, px } from '../style.js';

/** The height of capitals and digits. */
const INK_EM = 0.72;
/** From a font's ascent to its descent. */
const LINE_EM = 1.15;
const UPRIGHT = { angle: 0, scale: 1 };

function viewBoxScaleOf({ tag, attrs, box, parent }: PageNode): number {
  const [, , w = 0, h = 0] = (attrs.viewBox ?? '')
    .trim()
    .split(/[\s,]+/)
    .map(Number);
  // The box of an inner `svg` is that of its content.
  if (tag !== 'svg' || !box || !(w * h > 0) || closest(parent, (at) => at.tag === 'svg')) return 1;
  return Math.min(box.w / w, box.h / h);
}

/** How far a node is turned, in radians, and scaled. */
export const poseOf = handedDown<typeof UPRIGHT>(
  (node) => node.parent,
  (node, outer = UPRIGHT) => {
    if (!hasOwnBox(node)) return outer;
    const [a = 1, b = 0] = /\((.*)\)/.exec(node.style.transform)?.[1]?.split(',').map(Number) ?? [];
    const isVertical = node.tag === 'text' && node.style['writing-mode'] !== 'horizontal-tb';
    const degrees = px(node.style.rotate) + (isVertical ? 90 : 0);
    return {
      angle: outer.angle + Math.atan2(b, a) + (degrees * Math.PI) / 180,
      // The box of a surface already includes the transforms around it.
      scale:
        (node.tag === 'svg' && node.attrs.viewBox ? 1 : outer.scale * Math.hypot(a, b)) *
        viewBoxScaleOf(node),
    };
  },
);

/** The label whose upright box is `box`. */
export function labelIn(node: PageNode, box: Box, text: string, block: number): ChartLabel {
  const { angle, scale } = poseOf(node);
  const fontPx = fontSizeOf(node) * scale;
  const [cos, sin] = [Math.abs(Math.cos(angle)), Math.abs(Math.sin(angle))];
  const length = cos > sin ? (box.w - fontPx * LINE_EM * sin) / cos : (box.h - fontPx * LINE_EM * cos) / sin;
  const centre = { x: box.x + box.w / 2, y: box.y + box.h / 2 };
  return { text: collapseSpace(text), centre, length: Math.max(0, length), fontPx, angle, block };
}

/** Half the extent of a label's letters along a direction. */
function reachOf({ length, fontPx, angle }: ChartLabel, direction: number): number {
  const turn = angle - direction;
  return (length * Math.abs(Math.cos(turn)) + fontPx * INK_EM * Math.abs(Math.sin(turn))) / 2;
}

/** The upright box around a label's letters. */
export function boundsOf(label: ChartLabel): Box {
  const { x, y } = label.centre;
  const [across, down] = [reachOf(label, 0), reachOf(label, Math.PI / 2)];
  return fromSides({ left: x - across, right: x + across, top: y - down, bottom: y + down });
}

/** The shortest move that would part two labels; 0 or less when they are apart. */
export function overlapOf(one: ChartLabel, other: ChartLabel): number {
  const apart: Point = { x: one.centre.x - other.centre.x, y: one.centre.y - other.centre.y };
  const directions = [one.angle, other.angle].flatMap((angle) => [angle, angle + Math.PI / 2]);
  return Math.min(
    ...directions.map(
      (direction) =>
        reachOf(one, direction) +
        reachOf(other, direction) -
        Math.abs(apart.x * Math.cos(direction) + apart.y * Math.sin(direction)),
    ),
  );
}

/** Digits with their sign and separators, and nothing else. */
export const isBareNumber = (text: string): boolean => /^[-−+]?\p{Nd}[\p{Nd}.,'’٫٬\s]*$/u.test(text);

/** A number with at most a short unit before or after it. */
export const isAmount = (text: string): boolean =>
  /^[-−+(]?([^\p{L}\p{Nd}]{0,2}|\p{Lu}{1,2}\p{Sc} ?|\p{Lu}{3} )[-−]?\p{Nd}[\p{Nd}.,'’٫٬\s]*[^\p{Nd}]{0,5}$/u.test(
    text,
  );
