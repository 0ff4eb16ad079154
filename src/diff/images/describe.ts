// Changes in plain words.
import { type Box, centreOf, type Point, type Size } from '../../core/geometry.js';
import type { Difference } from '../../core/image-change.js';

/** A box that spans this share of the picture has no side. */
const SPANNING_SHARE = 2 / 3;

const sizeOf = ({ w, h }: Box): string => `${w}x${h} px`;

function placeOf(box: Box, { width, height }: Size): string {
  const { x, y } = centreOf(box);
  const third = (share: number) => Math.min(2, Math.floor(share * 3));
  const row = box.h < height * SPANNING_SHARE && ['top', '', 'bottom'][third(y / height)];
  const column = box.w < width * SPANNING_SHARE && ['left', '', 'right'][third(x / width)];
  const name = [row, column].filter(Boolean).join(' ');
  return `${name ? `at the ${name}` : 'in the middle'} (x ${box.x}, y ${box.y})`;
}

function wayOf({ x, y }: Point): string {
  const ways = [
    y && `${Math.abs(y)} px ${y > 0 ? 'down' : 'up'}`,
    x && `${Math.abs(x)} px ${x > 0 ? 'right' : 'left'}`,
  ];
  return ways.filter(Boolean).join(' and ');
}

function eventOf({ kind, scope, box, was = box, shift, colour }: Difference): string {
  if (kind === 'moved' && shift) return `moved ${wayOf(shift)}`;
  if (kind === 'resized') return `changed size from ${sizeOf(was)} to ${sizeOf(box)}`;
  if (kind === 'changed') return colour ? `changed colour from ${colour.from} to ${colour.to}` : 'changed';
  if (scope === 'band') return kind === 'added' ? 'was inserted' : 'was removed';
  return kind === 'added' ? 'appeared' : 'vanished';
}

/** What happened comes first, since a title keeps only the start. */
export function describe(change: Difference, before: Size, after: Size): string {
  const { kind, scope, box, was = box, shift } = change;
  if (scope === 'picture') return `The picture ${eventOf(change)}.`;
  const [shown, picture] = kind === 'removed' ? [was, before] : [box, after];
  const subject = { region: 'An area', band: 'A band', rows: 'Content' }[scope];
  const size = kind === 'resized' ? ',' : `: ${sizeOf(shown)}`;
  const rest = scope === 'band' && shift ? ` What is below it moved ${wayOf(shift)}.` : '';
  return `${subject} ${eventOf(change)}${size} ${placeOf(shown, picture)}.${rest}`;
}
