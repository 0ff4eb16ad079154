// Measures the stop that a press of Tab has led to.
import type { Box } from '../../../../../core/geometry.js';
import type { Place } from '../../../../../core/probes/keyboard.js';
import { rectOf } from '../dom.js';
import { isRecoloured, ringOf, showsCaret, trimOf } from './ring.js';
import { focusStyleOf } from './rules.js';
import { isSizeable, lineOf, type Sight } from './sight.js';
import { viewOf, type Watch } from './watch.js';

const MOST_CHANGED = 12;

/** What a picture has to settle. */
export interface Doubt {
  /** Equal for controls that look alike with the focus. */
  kind: string;
  hasRing: boolean;
  rule?: string;
  /** A script has changed the page, and may not have finished. */
  isScripted: boolean;
  /** Where else the indicator may be. */
  related: Box[];
}

/** Scroll positions that `recallView` can go back to. */
interface View {
  view: number;
  /** Equal for equal positions. */
  scrolled: string;
}

export type FocusReading =
  | ({ as: 'focused'; place: Place; box: Box; corner: [number, number]; doubt?: Doubt } & View)
  | { as: 'cover' | 'dropped' }
  | { as: 'press'; isScripted: boolean; isHeld: boolean; triedToLeave: boolean };

function doubtOf(current: Watch, element: Element, sight: Sight): Doubt | undefined {
  const isInSight = sight.place === 'shown';
  if (
    sight.place === 'covered' ||
    (isInSight && (showsCaret(element) || element.matches('audio,video,iframe')))
  )
    return undefined;
  const trim = trimOf(element);
  const before = current.trims.get(element);
  const ring = ringOf(element, sight.box, trim, before);
  if (sight.isOnTop && (ring === 'clear' || isRecoloured(element, trim, before))) return undefined;

  const line = lineOf(element);
  const isRestyled = (at: Element) =>
    current.trims.has(at) && JSON.stringify(current.trims.get(at)) !== JSON.stringify(trimOf(at));
  const labels = element instanceof HTMLInputElement ? [...(element.labels ?? [])] : [];
  const others = [...line.slice(1).filter(isRestyled), ...[...current.press.caused].slice(0, MOST_CHANGED)];
  const standIns = isInSight || element.matches('input,select,textarea') ? [element.nextElementSibling] : [];
  const related = [...labels, ...standIns, ...others]
    .flatMap((at) => (at ? rectOf(at) : []))
    .filter(isSizeable);
  const names = line
    .slice(0, 2)
    .map((at) => `${at.localName}#${at.id}.${at.getAttribute('class')}`)
    .join();
  const { selectors, remover } = current.styles.get(names) ?? focusStyleOf(element);
  current.styles.set(names, { selectors, remover });
  // Controls whose styles change alike, under the same rules, have the same result.
  const isUnchanged = JSON.stringify(trim) === JSON.stringify(before);
  const change = isUnchanged ? [] : [before, trim, element.firstElementChild?.localName];
  const isByRules = selectors && before && others.length + labels.length === 0;
  const make = isByRules ? [change, selectors, remover] : [names.replace(/#[^.]*/g, ''), trim, selectors];
  return {
    kind: JSON.stringify([
      make,
      element instanceof HTMLInputElement && element.type,
      sight.place,
      ring,
      others.length > 0,
    ]),
    hasRing: ring !== 'none',
    rule: ring === 'none' && isInSight ? remover : undefined,
    isScripted: current.press.caused.size > 0,
    related,
  };
}

function rememberView({ views, tree }: Watch, element: Element): View {
  const view = viewOf([...lineOf(element), document.scrollingElement ?? document.documentElement]);
  const scrolled = [...view].flatMap(([at, [x, y]]) =>
    x || y ? `${tree.elements.indexOf(at)} ${x} ${y}` : [],
  );
  return { view: views.push(view) - 1, scrolled: scrolled.join() };
}

export type Readings = [Element | null, FocusReading][];

/** What the last key set off, and then where the focus is. */
export function measureStop(current: Watch, focused?: { element: Element; sight: Sight }): Readings {
  const { reached, isScripted, key, triedToLeave = false } = current.press;
  const isHeld = reached.length > 0 || key?.defaultPrevented === true;
  const press: Readings[number] = [null, { as: 'press', isScripted, isHeld, triedToLeave }];
  if (!focused) return reached[0] ? [press, [reached[0], { as: 'dropped' }]] : [press];
  const { element, sight } = focused;
  const { place, box, cover } = sight;
  const { paddingLeft, paddingTop } = getComputedStyle(element);
  const corner: [number, number] = [
    box.x + element.clientLeft + Number.parseFloat(paddingLeft),
    box.y + element.clientTop + Number.parseFloat(paddingTop),
  ];
  const doubt = doubtOf(current, element, sight);
  const readings: Readings = [
    press,
    [element, { as: 'focused', place, box, corner, doubt, ...rememberView(current, element) }],
  ];
  return cover ? [...readings, [cover, { as: 'cover' }]] : readings;
}
