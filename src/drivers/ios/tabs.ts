// Finds tabs among a screen's elements, and tells whether one has rendered.
import { groupBy, uniqueBy } from '../../core/collections.js';
import { centreOf, contains, type Size, unionOf } from '../../core/geometry.js';
import { isOnScreen, type NativeElement } from './elements.js';

/** A tab bar that is not listed as one lies below this share of the screen's height. */
const BAR_FROM_SHARE = 0.85;
const MIN_TABS = 2;
/** Beside a spinner, this many labels are only a title and a word such as "Loading". */
const MAX_LABELS_WHILE_LOADING = 3;

const middleOf = ({ box }: NativeElement): number => centreOf(box).y;
const isSpinner = ({ type }: NativeElement): boolean => type === 'ActivityIndicator';
export const tabNameOf = ({ label, identifier }: NativeElement): string => label || identifier;

/** The tabs, from left to right. */
export function tabBarOf(elements: readonly NativeElement[], screen: Size): NativeElement[] {
  const shown = elements.filter((element) => isOnScreen(element, screen));
  const bar = shown.find(({ type }) => type === 'TabBar');
  const buttons = shown.filter(
    (element) =>
      /^(Button|Tab)$/.test(element.type) &&
      tabNameOf(element) &&
      (bar ? contains(bar.box, element.box, 1) : middleOf(element) >= screen.height * BAR_FROM_SHARE),
  );
  // Content scrolls on under the bar, so the fullest row counts, and then the lowest.
  const [row = []] = [...groupBy(buttons, (button) => Math.round(middleOf(button))).values()].sort(
    (a, b) => b.length - a.length || middleOf(b[0]) - middleOf(a[0]),
  );
  const tabs = uniqueBy(row, tabNameOf).sort((a, b) => a.box.x - b.box.x);
  return bar || tabs.length >= MIN_TABS ? tabs : [];
}

/** By identifier, then by label, name or text. Of several, the lowest on the screen. */
export function findTab(name: string, among: readonly NativeElement[]): NativeElement | undefined {
  const isName = (text: string) => text !== '' && text.toLowerCase() === name.trim().toLowerCase();
  const lowestFirst = among.toSorted((a, b) => middleOf(b) - middleOf(a));
  return (
    lowestFirst.find(({ identifier }) => isName(identifier)) ??
    lowestFirst.find(({ names }) => names.some(isName))
  );
}

/** Why the screen is not yet that of `tab`, or undefined once it is. */
export function delayOf(
  tab: NativeElement,
  elements: readonly NativeElement[],
  screen: Size,
): string | undefined {
  const tabs = tabBarOf(elements, screen);
  const isTab = (other: NativeElement) => tabNameOf(other) === tabNameOf(tab);
  const selected = tabs.find((other) => other.selected);
  if (selected && !isTab(selected) && tabs.some(isTab)) return 'another tab is still selected';

  const bar = unionOf(tabs.map(({ box }) => box)) ?? tab.box;
  const content = elements.filter(
    (element) => isOnScreen(element, screen) && !contains(element.box, bar) && !contains(bar, element.box),
  );
  if (content.length === 0) return 'it is still empty';
  const labels = new Set(content.filter((element) => !isSpinner(element) && element.label).map(tabNameOf));
  return content.some(isSpinner) && labels.size <= MAX_LABELS_WHILE_LOADING
    ? 'it still shows a spinner'
    : undefined;
}
