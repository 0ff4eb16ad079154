// An element's lasting identity, such as `main › table "Orders" › row › cell "Actions" › button "Edit"`.
// It feeds fingerprints, which users store: docs/locators.md says what may change one.
import { groupBy, memoise } from '../core/collections.js';
import { digestOf, MAX_LOCATOR_LENGTH } from '../core/fingerprint.js';
import { descriptorOf, hostDescriptorOf, keyPart, repeatDescriptorOf } from './descriptor.js';
import { handedDown } from './dom.js';
import { semanticClassesOf } from './lasting.js';
import { elementOf, isElement, isFrame, type Page, type PageNode } from './page.js';
import { endingsFor, QUALIFIERS, QUALIFIERS_IN_REPEATS, QUALIFIERS_OF_REPEATS } from './qualifiers.js';
import {
  holderOf,
  isWrapper,
  MIN_LIKE_SIBLINGS,
  type Repeat,
  repeatItemOf,
  repeatOf,
  sizeOf,
} from './repeats.js';
import { isCell, isControl, isLandmark, isTable, roleOf, wordSet } from './roles.js';
import { authoredNameOf, hasOwnText } from './wording.js';

const SEPARATOR = ' › ';
const KEPT_HEAD_LENGTH = 60;
const DIGEST_DIGITS = 12;
const GROUPS = wordSet(
  'figure form group list listbox menu menubar radiogroup tablist tabpanel toolbar tree',
);

/** Something that needs a locator of its own: an element, a run of twins, or the items of a repeat. */
interface Claim {
  /** The first element, which speaks for all. */
  el: PageNode;
  owners: (PageNode | Repeat)[];
  path: string;
}

/** Too long a locator loses its middle to a digest of the whole, so that different ones stay different. */
function fit(locator: string): string {
  if (locator.length <= MAX_LOCATOR_LENGTH) return locator;
  const points = Array.from(locator);
  if (points.length <= MAX_LOCATOR_LENGTH) return locator;
  const gap = `…${digestOf(locator, DIGEST_DIGITS)}…`;
  const tail = points.slice(KEPT_HEAD_LENGTH + gap.length - MAX_LOCATOR_LENGTH);
  return [...points.slice(0, KEPT_HEAD_LENGTH), gap, ...tail].join('');
}

const join = (...steps: (string | undefined)[]): string => fit(steps.filter(Boolean).join(SEPARATOR));

/** The step that an element adds to the locators of all that it holds. Most add none. */
function contextStepOf(el: PageNode): string | undefined {
  const role = roleOf(el) ?? '';
  const isNamedGroup = GROUPS.has(role) && (authoredNameOf(el) || keyPart(el));
  const isPlace = isLandmark(el) || isTable(el) || isFrame(el) || role.endsWith('dialog');
  if (isPlace || isNamedGroup || (isCell(el) && repeatItemOf(el))) return descriptorOf(el);
  return el.flags.includes('shadow-host') && el.tag.includes('-') ? hostDescriptorOf(el) : undefined;
}

/** A row or list item is the step that its repeat stands for. A card is inside that step, as are its wrappers. */
const isOwnStep = (el: PageNode): boolean => (repeatOf(el)?.kind ?? 'item') !== 'item';

/** The steps down to and including an element, from the start of its item or of the page. */
const contextInside = handedDown<string>(
  (el) => (repeatOf(el) ? undefined : el.parent),
  (el, above) => (isOwnStep(el) ? '' : join(above, contextStepOf(el))),
);
const contextAbove = ({ parent }: PageNode): string | undefined => parent && contextInside(parent);

const itemAbove = ({ parent }: PageNode): PageNode | undefined => parent && repeatItemOf(parent);

/** Small like siblings that nothing lasting tells apart, such as stars, tags or numbered lines, are repeats too. */
function twinKeyOf(el: PageNode): string | undefined {
  const [className] = semanticClassesOf(el);
  const role = roleOf(el);
  const isMarked = repeatItemOf(el)
    ? className !== undefined || role === 'link' || role === 'img'
    : descriptorOf(el) !== (role ?? el.tag);
  const mayRepeat = role === 'link' ? repeatItemOf(el) : !isControl(el) && !isCell(el);
  return isMarked && mayRepeat && sizeOf(el) <= 1 ? `${holderOf(el)?.index} ${className}` : undefined;
}

function areTwins(elements: PageNode[]): boolean {
  const followsLast = (el: PageNode, place: number) => el.index > (elements[place - 1]?.last ?? -1);
  return elements.length >= MIN_LIKE_SIBLINGS && elements.every(followsLast);
}

function claimsOf(elements: PageNode[]): Claim[] {
  const byPath = groupBy(elements, (el) => join(repeatOf(el) ? '' : contextAbove(el), descriptorOf(el)));
  return [...byPath].flatMap(([path, alike]) => {
    const groups = alike.length > 1 ? [...groupBy(alike, (el) => twinKeyOf(el) ?? el).values()] : [alike];
    return groups.flatMap((group): Claim[] =>
      areTwins(group)
        ? [{ el: group[0], owners: group, path }]
        : group.map((el) => ({ el, owners: [el], path })),
    );
  });
}

const rankOf = (el: PageNode): number => (isControl(el) || hasOwnText(el) ? 0 : isWrapper(el) ? 2 : 1);

/** In page order, except that containers and wrappers yield: a new wrapper must not take a locator over. */
const byPrecedence = ({ el: a }: Claim, { el: b }: Claim): number =>
  rankOf(a) - rankOf(b) || a.last - b.last || b.index - a.index;

const contentsOf = memoise((page: Page) => ({
  elements: groupBy(
    page.elements.filter((el) => !isOwnStep(el)),
    repeatItemOf,
  ),
  firstItems: groupBy(
    page.elements.filter((el) => repeatOf(el)?.items[0] === el),
    itemAbove,
  ),
}));

/** Distinct paths for what lies directly in an item, or in no item. Each item is settled alone, and alike. */
function settlePaths(page: Page, item: PageNode | undefined): Map<PageNode | Repeat, string> {
  const { elements, firstItems } = contentsOf(page);
  const repeats = (firstItems.get(item) ?? []).flatMap((el): Claim[] => {
    const repeat = repeatOf(el);
    return repeat ? [{ el, owners: [repeat], path: join(contextAbove(el), repeatDescriptorOf(repeat)) }] : [];
  });
  const paths = new Map<PageNode | Repeat, string>();
  for (const [path, rivals] of groupBy(
    [...repeats, ...claimsOf(elements.get(item) ?? [])],
    (claim) => claim.path,
  )) {
    const areRepeats = rivals.every(({ owners }) => owners.every((owner) => 'items' in owner));
    const qualifiers = item ? QUALIFIERS_IN_REPEATS : areRepeats ? QUALIFIERS_OF_REPEATS : QUALIFIERS;
    const endings = endingsFor(areRepeats ? rivals : rivals.sort(byPrecedence), qualifiers);
    for (const [{ owners }, ending] of endings) for (const owner of owners) paths.set(owner, path + ending);
  }
  return paths;
}

const pathsInPage = memoise((page: Page) => settlePaths(page, undefined));
const pathsInItem = memoise((item: PageNode) => settlePaths(item.page, item));
const pathsIn = (page: Page, item: PageNode | undefined) => (item ? pathsInItem(item) : pathsInPage(page));

const locatorOfItem = handedDown<string>(itemAbove, (item, above) =>
  join(above, pathsIn(item.page, itemAbove(item)).get(repeatOf(item) ?? item)),
);

/** Different elements of a page get different locators, unless they are repeats of one component. */
export function locatorOf(node: PageNode): string {
  const el = isElement(node) ? node : elementOf(node);
  const item = repeatItemOf(el);
  return join(item && locatorOfItem(item), pathsIn(el.page, item).get(el));
}
