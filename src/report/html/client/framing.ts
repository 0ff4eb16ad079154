// Which part of a screenshot a crop shows.
import { type Box, centreOf, type Size } from '../../../core/geometry.js';

/** Enough of the surroundings to know the place, in CSS pixels. */
const MARGIN_PX = 28;

export interface Framing {
  /** Width over height. */
  aspect: number;
  /** In CSS pixels. A small fault is not blown up beyond this. */
  minWidthPx: number;
  /** Picture pixels per CSS pixel. */
  scale: number;
}

/** A picture that is smaller than the window is centred in it. */
const within = (start: number, length: number, room: number): number =>
  length >= room ? (room - length) / 2 : Math.min(Math.max(start, 0), room - length);

export function windowWidth(
  picture: Size,
  box: Box | undefined,
  { aspect, minWidthPx, scale }: Framing,
): number {
  const margins = 2 * MARGIN_PX * scale;
  const needed = box ? Math.max(box.w + margins, (box.h + margins) * aspect) : picture.width;
  return Math.max(Math.min(needed, picture.width), minWidthPx * scale);
}

/** Around `box`, or at the top of the picture. Of a box that is too tall, the top is shown. */
export function windowOn(
  picture: Size,
  box: Box | undefined,
  framing: Framing,
  w = windowWidth(picture, box, framing),
): Box {
  const h = w / framing.aspect;
  const centre = box ? centreOf(box) : { x: 0, y: 0 };
  const top = box && box.h > h ? box.y - MARGIN_PX * framing.scale : centre.y - h / 2;
  return { x: within(centre.x - w / 2, w, picture.width), y: within(top, h, picture.height), w, h };
}
