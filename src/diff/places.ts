// Rules such as `li + li` and `:nth-child(odd)` restyle the siblings of whatever comes, goes or changes places.
import { groupBy, memoise } from '../core/collections.js';
import type { StyleName } from '../core/styles.js';
import type { PageNode } from '../facts/page.js';
import { type Change, noiseAt } from './change.js';
import { partsOf } from './parts.js';

const BY_PLACE: StyleName[] = [
  'margin',
  'padding',
  'border-width',
  'border-radius',
  'background-color',
  'box-shadow',
];

/** What the items of a list had, and their children, since a stripe is often set on the cells of a row. */
const valuesIn = memoise((list: PageNode): Set<string> => {
  const styles = partsOf(list).flatMap((item) => [item, ...partsOf(item)].map(({ style }) => style));
  return new Set([...new Set(styles)].flatMap((style) => BY_PLACE.map((name) => `${name} ${style[name]}`)));
});

/** Turns into noise each style that an item only took over from a sibling. */
export function withoutStylesOfPlace(structural: Change[], styles: Change[]): Change[] {
  const lists = new Set(structural.map(({ kind, node }) => (kind === 'removed' ? node : node.parent)));
  return styles.map((change) => {
    const { node, was, properties } = change;
    const name = BY_PLACE.find((property) => property === properties?.[0]);
    const levels = [
      [node.parent, was?.parent],
      [node.parent?.parent, was?.parent?.parent],
    ];
    const isTakenOver =
      name &&
      levels.some(
        ([list, old]) =>
          list &&
          old &&
          lists.has(list) &&
          valuesIn(old).has(`${name} ${node.style[name]}`) &&
          isListItem(node, list),
      );
    return isTakenOver ? noiseAt(node, was, 'neighbours') : change;
  });
}

const tagsIn = memoise((list: PageNode) => groupBy(partsOf(list), ({ tag }) => tag));

/** Whether the node is one of several like children of `list`, or a cell of one. */
function isListItem(node: PageNode, list: PageNode): boolean {
  if (node.parent !== list) return node.style.display === 'table-cell';
  return partsOf(list).length === 1 || (tagsIn(list).get(node.tag)?.length ?? 0) > 1;
}
