// Elements that play the same part in like siblings: a column's cells, the titles of cards, a menu's links.
import { groupBy } from '../core/collections.js';
import { nthOfType } from './dom.js';
import { childElementsOf, classesOf, type PageNode } from './page.js';
import { roleOf } from './roles.js';
import { hasOwnText } from './wording.js';

/** How far below its item a part may lie. */
const MAX_DEPTH = 7;

export interface Peer {
  element: PageNode;
  /** The sibling that is the element or holds it. */
  item: PageNode;
  /** From the item down to the element, both included. */
  path: PageNode[];
}

export type Peers = [Peer, ...Peer[]];

/** Authors write the class of a component first, and those of its variants and states after it. */
export function kindOf(el: PageNode): string {
  if (roleOf(el) === 'row') return `row of ${childElementsOf(el).length}`;
  return el.tag === 'li' || el.tag === 'td' ? el.tag : `${el.tag}.${classesOf(el)[0] ?? ''}`;
}

const stepTo = (el: PageNode): string => `${el.tag}:${nthOfType(el)}`;

/** The elements of `item` along a peer's path, as far as it has them. */
export function follow(item: PageNode, { path }: Peer): PageNode[] {
  const found = [item];
  for (const step of path.slice(1).map(stepTo)) {
    const next = childElementsOf(found.at(-1) ?? item).find((child) => stepTo(child) === step);
    if (!next) break;
    found.push(next);
  }
  return found;
}

/** A bare `span` around all of a text is how editors style it. It does not change the part that the text plays. */
function partOf(el: PageNode): PageNode {
  const { parent, tag, attrs } = el;
  const isBare = (tag === 'span' || tag === 'font') && !attrs.class;
  return isBare && parent && childElementsOf(parent).length === 1 && !hasOwnText(parent)
    ? partOf(parent)
    : el;
}

/** The sets of at least `least` peers among `elements`. An element may be in several, one for each level. */
export function peersAmong(elements: readonly PageNode[], least: number): Peers[] {
  const placed = elements.flatMap((element) => {
    const places = [];
    let path = [partOf(element)] as [PageNode, ...PageNode[]];
    let route = kindOf(path[0]);
    for (let item = path[0]; item.parent && path.length <= MAX_DEPTH; item = item.parent) {
      places.push({ key: `${item.parent.index} ${kindOf(item)} ${route}`, peer: { element, item, path } });
      route = `${stepTo(item)} ${route}`;
      path = [item.parent, ...path];
    }
    return places;
  });
  return [...groupBy(placed, ({ key }) => key).values()]
    .filter((set) => set.length >= least)
    .map(([first, ...rest]) => [first.peer, ...rest.map(({ peer }) => peer)]);
}

/** Splits members into those that share the commonest value and the rest, if the first are twice as many. */
export function oddOnesOut<T>(
  members: readonly T[],
  valueFor: (member: T) => unknown,
): { usual: [T, ...T[]]; odd: T[] } | undefined {
  const [usual, ...others] = [...groupBy(members, valueFor).values()].sort((a, b) => b.length - a.length);
  const odd = others.flat();
  return usual && others.length === 1 && usual.length >= 2 * odd.length ? { usual, odd } : undefined;
}
