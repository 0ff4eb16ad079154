// Puts a page under strain, finds the text that suffers, and puts the page back.
import type { Box } from '../../../../core/geometry.js';
import type { Restyling } from '../../../../core/probes/zoom.js';
import { calmAnimations } from '../motion.js';
import { walkTree } from '../roots.js';
import { parentOf } from './dom.js';
import { restyle } from './zoom/restyling.js';
import { findTroubles, type Trouble, type Troubles } from './zoom/screening.js';

/** What scripts switch when they fold a menu for a small window, and often do not switch back. */
const SWITCHES = ['class', 'hidden', 'open', 'aria-expanded', 'aria-hidden'];

let before: Troubles | undefined;
let undos: (() => void)[] = [];

function keepScrolling(elements: readonly Element[]): () => void {
  const scrolled = elements.filter((element) => element.scrollTop !== 0 || element.scrollLeft !== 0);
  const places = new Map(scrolled.map((at) => [at, { top: at.scrollTop, left: at.scrollLeft }]));
  return () => {
    for (const element of elements) {
      const { top = 0, left = 0 } = places.get(element) ?? {};
      if (element.scrollTop !== top || element.scrollLeft !== left)
        element.scrollTo({ top, left, behavior: 'instant' });
    }
  };
}

function keepSwitches(roots: readonly Node[]): () => void {
  const records: MutationRecord[] = [];
  const observer = new MutationObserver((more) => {
    for (const record of more) records.push(record);
  });
  for (const root of roots)
    observer.observe(root, { subtree: true, attributeFilter: SWITCHES, attributeOldValue: true });
  return () => {
    const all = records.concat(observer.takeRecords());
    observer.disconnect();
    for (const { target, attributeName: name, oldValue } of all.reverse()) {
      if (!(target instanceof Element) || !name) continue;
      if (oldValue === null) target.removeAttribute(name);
      else target.setAttribute(name, oldValue);
    }
    if (all.length > 0) calmAnimations();
  };
}

/** Remembers how the page is, until `endStrain`. */
export function beginStrain(restyling: Restyling | null): void {
  const { roots, elements } = walkTree();
  before ??= findTroubles();
  const scrollBack = keepScrolling(elements);
  undos = [restyling ? restyle(restyling) : keepSwitches(roots), scrollBack];
}

export function endStrain(): void {
  for (const undo of undos.splice(0)) undo();
}

function newlyTroubled(kinds: readonly Trouble[]): Text[] {
  const now = findTroubles();
  return kinds.flatMap((kind) => [...now[kind]].filter((text) => !before?.[kind].has(text)));
}

export const hasNewTrouble = (kinds: Trouble[]): boolean => newlyTroubled(kinds).length > 0;

/** In one task, so that a page that is unharmed is never painted under strain. One that is harmed stays so. */
export function tryRestyling(restyling: Restyling, kinds: Trouble[]): boolean {
  beginStrain(restyling);
  const isHarmed = hasNewTrouble(kinds);
  if (!isHarmed) endStrain();
  return isHarmed;
}

/** Scrolls the panes around the first troubled text to it. Returns where on the page such text is. */
export function showTrouble(kinds: Trouble[]): Box[] {
  const holders = newlyTroubled(kinds).flatMap((text) => parentOf(text) ?? []);
  const [first] = holders;
  for (let pane = first; first && pane && pane !== document.body; pane = parentOf(pane)) {
    if (!/auto|scroll/.test(getComputedStyle(pane).overflowY)) continue;
    const [port, box] = [pane.getBoundingClientRect(), first.getBoundingClientRect()];
    if (box.bottom > port.bottom)
      pane.scrollBy({ top: box.top - port.top - port.height / 3, behavior: 'instant' });
  }
  const rects = holders.map((holder) => holder.getBoundingClientRect());
  return rects.map(({ x, y, width: w, height: h }) => ({ x: x + scrollX, y: y + scrollY, w, h }));
}
