// mobile-mcp's flat list of what is on a screen.
import { z } from 'zod';
import { type Box, centreOf, contains, type Size } from '../../core/geometry.js';
import { readReply } from './replies.js';

export interface NativeElement {
  /** XCUITest's type without its prefix, such as `Button`. */
  type: string;
  /** What people read or hear. Never the identifier. */
  label: string;
  identifier: string;
  /** Its `label`, `name` and `text`, as listed. */
  names: string[];
  value: string;
  /** In points. */
  box: Box;
  focused: boolean;
  selected: boolean;
  checked: boolean;
  disabled: boolean;
}

const words = z
  .union([z.string(), z.number(), z.boolean()])
  .nullish()
  .transform((value) => String(value ?? '').trim());
const flag = z.boolean().nullish();

const listSchema = z.array(
  z.object({
    type: words,
    text: words,
    label: words,
    name: words,
    value: words,
    identifier: words,
    coordinates: z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() }),
    focused: flag,
    selected: flag,
    checked: flag,
    enabled: flag,
  }),
);

export function readElements(reply: string): NativeElement[] {
  return readReply(reply, listSchema, 'mobile_list_elements_on_screen')
    .filter(({ coordinates }) => coordinates.width > 0 && coordinates.height > 0)
    .map(
      ({ type, text, label, name, value, identifier, coordinates: { x, y, width, height }, ...state }) => ({
        type: type.replace(/^XCUIElementType/, ''),
        // XCUITest's `name` is the identifier where there is one.
        label: label || text || (name === identifier ? '' : name),
        identifier,
        names: [label, name, text].filter(Boolean),
        value: type.endsWith('SecureTextField') ? '' : value,
        box: { x, y, w: width, h: height },
        focused: state.focused === true,
        selected: state.selected === true,
        checked: state.checked === true,
        disabled: state.enabled === false,
      }),
    );
}

export const boxOf = ({ width, height }: Size): Box => ({ x: 0, y: 0, w: width, h: height });

/** The list also holds what has been scrolled out of sight. */
export const isOnScreen = ({ box }: NativeElement, screen: Size): boolean =>
  contains(boxOf(screen), { ...centreOf(box), w: 0, h: 0 });
