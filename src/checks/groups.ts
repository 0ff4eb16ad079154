// Findings that stand for several elements. Their locators must outlast the coming and going of members.

import { groupBy } from '../core/collections.js';
import { LIMITS } from '../core/limits.js';
import { keyPart } from '../facts/descriptor.js';
import { formAround } from '../facts/fields.js';
import { semanticClassesOf } from '../facts/lasting.js';
import { locatorOf } from '../facts/locator.js';
import { closest, isInside, isPageRoot, type PageNode } from '../facts/page.js';
import { isLandmark, roleOf } from '../facts/roles.js';
import { isMasked } from '../facts/visibility.js';
import { landmarkAround } from './around.js';

export type Group<T = PageNode> = [T, ...T[]];

/** Failures elsewhere are dropped, so such a node must neither count in a group nor speak for it. */
export const isAudited = (node: PageNode): boolean =>
  !isMasked(node) && (node.box?.y ?? 0) < LIMITS.pageHeightPx;

export const groupsOf = (elements: readonly PageNode[], keyOf: (el: PageNode) => string): Group[] => [
  ...groupBy(elements.filter(isAudited), keyOf).values(),
];

/** The locator for a habit, which one change mends everywhere: a finding for each region and not for each element. */
export function regionOf(node: PageNode): string {
  const landmark = landmarkAround(node);
  return landmark ? locatorOf(landmark) : 'body';
}

/** Such as `div.chip`, where the elements share a class that says what they are. */
export function componentOf([first, ...rest]: Group): string | undefined {
  const name = semanticClassesOf(first).find((own) =>
    rest.every((el) => semanticClassesOf(el).includes(own)),
  );
  return name && `${first.tag}.${name}`;
}

/** One element, or the repeats of one. */
export const shareLocator = ([first, ...rest]: Group): boolean =>
  rest.every((el) => locatorOf(el) === locatorOf(first));

/** Such as `#app`, which holds most of any page. */
const isShell = (el: PageNode): boolean => !isLandmark(el) && 2 * (el.last - el.index) > el.page.nodes.length;

/** The nearest place around them all that has a name. Every page has a `main`, where unrelated faults would meet. */
export function placeOf(group: readonly PageNode[]): string | undefined {
  const holder = closest(group[0]?.parent, (outer) => group.every((el) => isInside(el, outer)));
  const place = closest(holder, (outer) => isLandmark(outer) || isPageRoot(outer) || keyPart(outer) !== '');
  const holdsAll = !place || isPageRoot(place) || roleOf(place) === 'main' || isShell(place);
  return holdsAll ? undefined : locatorOf(place);
}

/** For elements that one piece of markup makes. Undefined where their own locator serves. */
export function locatorOfGroup(group: Group): string | undefined {
  const place = shareLocator(group) ? undefined : placeOf(group);
  return componentOf(group) ?? (place && `${place} › ${group[0].tag}`);
}

/** The locator for a fault that the fields of one form share. Fields outside a form go by their region. */
export function locatorOfForm(field: PageNode): string {
  const form = formAround(field);
  return form ? locatorOf(form) : regionOf(field);
}
