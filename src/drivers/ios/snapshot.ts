// A native screen as a snapshot. It has roles, labels, values and boxes in points, and no styles.
import { groupBy } from '../../core/collections.js';
import { areaOf, contains, type Size } from '../../core/geometry.js';
import { type NodeFlag, SNAPSHOT_VERSION, type Snapshot, type SnapshotNode } from '../../core/snapshot.js';
import { boxOf, type NativeElement } from './elements.js';
import { tabBarOf } from './tabs.js';

/** The checks that are sound on such a snapshot. The others need styles, or to know what scrolls. */
export const NATIVE_CHECKS: readonly string[] = ['leaked-value', 'garbled-text'];

/** Frames are listed in whole points. */
const ROUNDING_PT = 1;

const ROLES = new Map(
  Object.entries({
    ActivityIndicator: 'progressbar',
    Alert: 'alertdialog',
    Button: 'button',
    Cell: 'listitem',
    CollectionView: 'list',
    Image: 'img',
    Link: 'link',
    NavigationBar: 'banner',
    ProgressIndicator: 'progressbar',
    SearchField: 'searchbox',
    SecureTextField: 'textbox',
    Sheet: 'dialog',
    Slider: 'slider',
    Switch: 'switch',
    Tab: 'tab',
    TabBar: 'tablist',
    Table: 'list',
    TextField: 'textbox',
    TextView: 'textbox',
    Toggle: 'switch',
    Toolbar: 'toolbar',
  }),
);
const FIELD = /^(textbox|searchbox)$/;
const CONTROL = /^(button|link|tab|switch|slider|textbox|searchbox)$/;
const CAPTIONED = /^(button|link|tab)$/;

const holdsOthers = ({ type }: NativeElement): boolean =>
  !/^(StaticText|Image|\w+Field|TextView|Slider|\w+Indicator)$/.test(type);

/** The smallest element around it. Of two with one box, the first listed holds the second. */
function holderOf(element: NativeElement, largestFirst: readonly NativeElement[]): NativeElement | undefined {
  return largestFirst
    .slice(0, largestFirst.indexOf(element))
    .findLast((other) => holdsOthers(other) && contains(other.box, element.box, ROUNDING_PT));
}

function nodeOf(element: NativeElement, role: string, parent: number): SnapshotNode {
  const { type, label, identifier, value, box, selected, disabled } = element;
  const isChecked = element.checked || (role === 'switch' && /^(1|true)$/.test(value));
  const attrs = Object.entries({
    role,
    'aria-label': role && label,
    'aria-checked': role === 'switch' && String(isChecked),
    'aria-selected': selected && 'true',
    'aria-disabled': disabled && 'true',
    'data-testid': identifier,
    'data-type': type,
  }).filter((entry): entry is [string, string] => Boolean(entry[1]));
  const flags: NodeFlag[] = [];
  if (CONTROL.test(role)) flags.push('clickable');
  if (isChecked) flags.push('checked');
  if (element.focused) flags.push('focused');
  return {
    parent,
    tag: FIELD.test(role) ? 'input' : 'div',
    attrs: Object.fromEntries(attrs),
    box,
    ...(value && { value }),
    ...(flags.length > 0 && { flags }),
  };
}

export function snapshotOf(
  elements: readonly NativeElement[],
  screen: Size,
  { url, title }: Pick<Snapshot, 'url' | 'title'>,
): Snapshot {
  const area = boxOf(screen);
  const tabs = new Set(tabBarOf(elements, screen));
  const largestFirst = elements.toSorted((a, b) => areaOf(b.box) - areaOf(a.box));
  const held = groupBy(elements, (element) => holderOf(element, largestFirst));
  const nodes: SnapshotNode[] = [
    { parent: -1, tag: 'html', box: area, style: 0, scroll: { port: area, content: area } },
    { parent: 0, tag: 'body', box: area },
  ];

  const hasTextInside = (element: NativeElement): boolean =>
    held.get(element)?.some((inner) => inner.type === 'StaticText' || hasTextInside(inner)) ?? false;
  const add = (element: NativeElement, parent: number): void => {
    const { type, label, value, box } = element;
    const role = tabs.has(element) ? 'tab' : (ROLES.get(type) ?? '');
    const index = nodes.push(nodeOf(element, role, parent)) - 1;
    const text =
      type === 'StaticText' ? label || value : CAPTIONED.test(role) && !hasTextInside(element) && label;
    if (text)
      nodes.push({
        parent: index,
        tag: '#text',
        text,
        box,
        lines: [{ ...box, start: 0, length: text.length }],
      });
    for (const inner of held.get(element) ?? []) add(inner, index);
  };
  for (const element of held.get(undefined) ?? []) add(element, 1);

  return {
    version: SNAPSHOT_VERSION,
    url,
    title,
    viewport: screen,
    area,
    scroll: { x: 0, y: 0 },
    nodes,
    styles: [{}],
  };
}
