// Repeats of one component: table rows, list items, and three or more like containers side by side.
import { groupBy, median, memoise } from '../core/collections.js';
import { countInside, firstInside, handedDown, nearest } from './dom.js';
import { lastingIdOf, lastingKey, semanticClassesOf, testIdOf } from './lasting.js';
import { childElementsOf, isFrame, type Page, type PageNode } from './page.js';
import {
  isCell,
  isChoice,
  isControl,
  isField,
  isHeading,
  isLandmark,
  isTable,
  roleOf,
  wordSet,
} from './roles.js';
import { authoredNameOf, authoredTextNodesOf, authoredTextOf, hasOwnText } from './wording.js';

export interface Repeat {
  kind: 'row' | 'listitem' | 'item';
  /** In page order. An `item` includes the wrappers that hold nothing else. */
  items: [PageNode, ...PageNode[]];
}

export const MIN_LIKE_SIBLINGS = 3;
/** How many times more or less than the typical item an item may hold. */
const MAX_SIZE_RATIO = 2;
/** What items must agree on. Wrappers and marks of emphasis are left out, as they vary with the data. */
const SHAPE_TAGS = [
  ...wordSet(
    'a button canvas dl form h1 h2 h3 h4 h5 h6 iframe img input ol p pre select svg table textarea ul video',
  ),
];
const NEVER_ITEMS = wordSet(
  'body dialog fieldset form head label ol p select svg table tbody tfoot thead tr ul',
);

export const tableAround = nearest(isTable);

/** A plain element that holds one other and nothing else. */
export const isWrapper = (el: PageNode): boolean =>
  childElementsOf(el).length === 1 && !roleOf(el) && !hasOwnText(el) && !isFrame(el) && el.tag !== 'svg';

const wrappedBy = (el: PageNode): PageNode | undefined =>
  isWrapper(el) ? childElementsOf(el)[0] : undefined;

/** What is left of an element without its wrappers. */
const coreOf = handedDown<PageNode>(wrappedBy, (el, core) => core ?? el);

/** The nearest ancestor that is more than a wrapper. */
export const holderOf = handedDown<PageNode | undefined>(
  ({ parent }) => (parent && isWrapper(parent) ? parent : undefined),
  (el, holder) => holder ?? el.parent,
);

const picturesAndControlsOf = memoise((page: Page) =>
  page.elements.filter((el) => el.tag === 'img' || isControl(el)),
);
const fieldsOf = memoise((page: Page) => page.elements.filter(isField));

/** How many pieces of text, images and controls an element holds. */
export function sizeOf(el: PageNode): number {
  const own = el.tag === 'img' || isControl(el) ? 1 : 0;
  return (
    countInside(authoredTextNodesOf(el.page), el) + countInside(picturesAndControlsOf(el.page), el) - own
  );
}

/** For each node, a bit for each of `SHAPE_TAGS` that it is or holds. */
const shapesOf = memoise((page: Page): Uint32Array => {
  const bits = new Map(SHAPE_TAGS.map((tag, place) => [tag, 1 << place]));
  const shapes = new Uint32Array(page.nodes.length);
  for (const { index, tag, parent } of page.elements.toReversed()) {
    const shape = (shapes[index] ?? 0) | (bits.get(tag) ?? 0);
    shapes[index] = shape;
    if (parent) shapes[parent.index] = (shapes[parent.index] ?? 0) | shape;
  }
  return shapes;
});
const shapeOf = (el: PageNode): number => shapesOf(el.page)[el.index] ?? 0;

function canBeItem(core: PageNode): boolean {
  if (NEVER_ITEMS.has(core.tag) || isLandmark(core) || isHeading(core) || isCell(core)) return false;
  if (roleOf(core) === 'row' || roleOf(core) === 'rowgroup') return false;
  if (core.tag === 'section' && semanticClassesOf(core).length === 0) return false;
  // A link may be a whole card. Other controls are each their own thing.
  return (!isControl(core) || roleOf(core) === 'link') && sizeOf(core) >= 2;
}

const firstWordOf = (text = ''): string => /^[\p{L}#]*/u.exec(lastingKey(text))?.[0] ?? '';

/** The rows of a form look alike, but ask for different things. */
function questionIn(el: PageNode): string {
  const field = firstInside(fieldsOf(el.page), el);
  if (!field) return '';
  if (field.attrs.name) return lastingKey(field.attrs.name);
  if (isChoice(field)) return lastingIdOf(field) ?? 'choice';
  // A field with no name of any kind is known by the one piece of text beside it.
  const label = authoredNameOf(field) || (sizeOf(el) === 2 ? authoredTextOf(el) : '');
  return lastingIdOf(field) ?? firstWordOf(label);
}

/** The innermost class among an element and what it wraps, as `card` for `.card-body`. */
export const componentClassOf = handedDown<string | undefined>(
  wrappedBy,
  (el, inner) => inner ?? semanticClassesOf(el)[0]?.replace(/[-_]+(body|content|inner)$/, ''),
);

function familyOf(el: PageNode): string {
  const core = coreOf(el);
  const identity = firstWordOf(testIdOf(el)?.value ?? lastingIdOf(el) ?? lastingIdOf(core));
  return [core.tag, roleOf(core), componentClassOf(el), identity, questionIn(core)].join(' ');
}

/** Splits siblings of one family by what they hold. */
function likeGroupsIn(family: PageNode[]): PageNode[][] {
  const byShape = [...groupBy(family, shapeOf).values()].sort((a, b) => b.length - a.length);
  const [commonest] = byShape;
  if (!commonest) return [];
  // Items that share a class may differ by one optional part, such as a picture.
  const isLenient = commonest.length > 1 && componentClassOf(commonest[0]) !== undefined;
  const groups = groupBy(family, (el) => {
    const difference = shapeOf(el) ^ shapeOf(commonest[0]);
    return isLenient && (difference & (difference - 1)) === 0 ? shapeOf(commonest[0]) : shapeOf(el);
  });
  return Array.from(groups.values(), (group) => {
    const typical = median(group.map(sizeOf)) ?? 0;
    return group.filter((el) => Math.max(sizeOf(el) / typical, typical / sizeOf(el)) <= MAX_SIZE_RATIO);
  });
}

function isBodyRow(el: PageNode): boolean {
  if (roleOf(el) !== 'row' || el.parent?.tag === 'thead' || el.parent?.tag === 'tfoot') return false;
  return !childElementsOf(el).some((cell) => roleOf(cell) === 'columnheader');
}

const isListItem = (el: PageNode): boolean => el.tag === 'li' || roleOf(el) === 'listitem';

const repeatsByItem = memoise((page: Page): Map<PageNode, Repeat> => {
  const repeats = new Map<PageNode, Repeat>();
  const add = (kind: Repeat['kind'], [first, ...rest]: PageNode[]) => {
    if (!first) return;
    const repeat: Repeat = { kind, items: [first, ...rest] };
    for (const item of repeat.items) repeats.set(item, repeat);
  };

  const rows = groupBy(page.elements.filter(isBodyRow), (row) => tableAround(row) ?? row.parent);
  for (const items of rows.values()) add('row', items);
  const listItems = page.elements.filter((el) => isListItem(el) && !repeats.has(el));
  const listAround = ({ parent }: PageNode) => (parent && isWrapper(parent) ? holderOf(parent) : parent);
  for (const items of groupBy(listItems, listAround).values()) add('listitem', items);

  for (const parent of page.elements) {
    const children = childElementsOf(parent);
    if (children.length < MIN_LIKE_SIBLINGS) continue;
    const candidates = children.filter(
      (el) => !repeats.has(coreOf(el)) && !repeats.has(el) && canBeItem(coreOf(el)),
    );
    for (const family of groupBy(candidates, familyOf).values()) {
      for (const items of likeGroupsIn(family)) if (items.length >= MIN_LIKE_SIBLINGS) add('item', items);
    }
  }
  return repeats;
});

/** The repeat of which the element is an item. */
export const repeatOf = (el: PageNode): Repeat | undefined => repeatsByItem(el.page).get(el);

/** The items of the repeat of which the element is one, itself included. Otherwise the element alone. */
export const likeSiblingsOf = (el: PageNode): PageNode[] => repeatOf(el)?.items ?? [el];

/** The innermost item of a repeat that is the node or holds it. */
export const repeatItemOf = handedDown<PageNode | undefined>(
  (node) => node.parent,
  (node, item) => (repeatOf(node) ? node : item),
);
