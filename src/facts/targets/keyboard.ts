// How the keyboard gets to a target, and which key works it.
import { elementById, nearest } from '../dom.js';
import { textOf } from '../names.js';
import { closest, descendantsOf, isInside, isPageRoot, type PageNode } from '../page.js';
import { inputTypeOf, roleOf, wordSet } from '../roles.js';
import { addressOf, clickableAround, isOperable, rowAround } from './controls.js';

const ACROSS = wordSet('grid menubar tablist toolbar');
const DOWNWARD = wordSet('listbox menu radiogroup tree treegrid');

export const groupAround = nearest((el) => ACROSS.has(roleOf(el) ?? '') || DOWNWARD.has(roleOf(el) ?? ''));
const formAround = nearest((el) => el.tag === 'form');
const isNativeRadio = (el: PageNode): boolean => inputTypeOf(el) === 'radio';

export function isTabStop(el: PageNode): boolean {
  const { tabindex, href } = el.attrs;
  if (tabindex !== undefined) return Number(tabindex) >= 0;
  return /^(button|input|select|summary|textarea)$/.test(el.tag) || href !== undefined;
}

/** Whether a key pressed with the focus on `stop` works the target. */
export function standsFor(stop: PageNode, target: PageNode): boolean {
  if (stop === target) return true;
  if (addressOf(target) !== undefined) return addressOf(stop) === addressOf(target);
  if (isOperable(target) && isTabStop(target)) return false;
  // A wrapper and the one control that it wraps say the same.
  if (isInside(stop, target)) return textOf(stop) === textOf(target);
  if (isOperable(target) || !isInside(target, stop)) return false;
  // A scroll pane or a whole dialog can have the focus too, but does nothing for what it holds.
  return (
    stop === clickableAround(target) ||
    textOf(stop) === textOf(target) ||
    (isTabStop(stop) && stop.flags.includes('clickable'))
  );
}

/** Whether the focus on `stop` can show what a pointer over the target shows, as `:focus-within` does. */
export function isWithinReachOf(stop: PageNode, target: PageNode): boolean {
  const holdsStop = (el: PageNode) => descendantsOf(el).some(isTabStop);
  const holder = isTabStop(target) ? target : (rowAround(target) ?? closest(target, holdsStop));
  const isNear =
    holder &&
    !isPageRoot(holder) &&
    (holder === rowAround(target) || holder === target || holder === target.parent);
  return standsFor(stop, target) || (isNear === true && isInside(stop, holder));
}

/** Whether arrow keys, and not Tab, lead on from `stop` to the target. */
export function arrowsLeadFrom(stop: PageNode, target: PageNode): boolean {
  if (isNativeRadio(target) && target.attrs.name) {
    return (
      isNativeRadio(stop) && stop.attrs.name === target.attrs.name && formAround(stop) === formAround(target)
    );
  }
  const group = groupAround(target);
  if (!group || isTabStop(target)) return false;
  if (isInside(stop, group)) return true;
  const { 'aria-controls': controls = '', 'aria-owns': owns = '', 'aria-expanded': expanded } = stop.attrs;
  const owned = `${controls} ${owns}`.split(/\s+/).flatMap((id) => elementById(stop, id) ?? []);
  const opensGroup = owned.length > 0 ? owned.some((el) => isInside(group, el)) : expanded === 'true';
  return opensGroup && /^(listbox|menu)$/.test(roleOf(group) ?? '');
}

/** The arrow keys to try, likeliest first. */
export function arrowsTowards(target: PageNode, from: PageNode): string[] {
  const group = groupAround(target);
  const orientation = group?.attrs['aria-orientation'];
  const isAcross = orientation ? orientation === 'horizontal' : group && ACROSS.has(roleOf(group) ?? '');
  const onward = isAcross ? ['ArrowRight', 'ArrowDown'] : ['ArrowDown', 'ArrowRight'];
  const back = isAcross ? ['ArrowLeft', 'ArrowUp'] : ['ArrowUp', 'ArrowLeft'];
  const isBehind = from.index > target.index && (!group || isInside(from, group));
  return isBehind ? [...back, ...onward] : [...onward, ...back];
}

/** The browser turns a key into a click on these. On anything else the page has to listen for keys itself. */
export const isWorkedByBrowser = (el: PageNode): boolean =>
  /^(button|input|select|summary|textarea)$/.test(el.tag) || el.attrs.href !== undefined;

export const keyThatWorks = (el: PageNode): string =>
  /^(checkbox|radio|switch)$/.test(roleOf(el) ?? '') || /^(checkbox|radio)$/.test(inputTypeOf(el) ?? '')
    ? 'Space'
    : 'Enter';
