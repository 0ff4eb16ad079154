// A short CSS selector that finds one element with Playwright's `locator()`, after a reload too.
import { memoise } from '../core/collections.js';
import { countInside, domChildrenOf, domParentOf, handedDown, isShadowTop, nthOfType } from './dom.js';
import { isWordLike, lastingClassesOf, lastingIdOf, lastingKey, testIdOf } from './lasting.js';
import { HAS_PARENT_ELEMENT } from './match.js';
import { elementOf, isElement, type PageNode } from './page.js';
import { wordSet } from './roles.js';

export interface ElementAddress {
  selector: string;
  /** The selectors of the enclosing frames, outermost first. */
  frames: string[];
}

const MAX_VALUE_LENGTH = 60;
const TELLING_ATTRIBUTES = [
  'name',
  'aria-label',
  'for',
  'alt',
  'title',
  'placeholder',
  'href',
  'src',
  'type',
  'role',
];
/** One more of these may appear at any time, so being the only one today means little. */
const COMMON_TAGS = wordSet('a b div g i li p path span td tr');

const escapeCode = (char: string): string => `\\${char.codePointAt(0)?.toString(16)} `;
const escapeName = (name: string): string =>
  name.replace(/^\d|[^\w\u00a0-\uffff-]/g, (char) =>
    /[\d\s\p{Cc}]/u.test(char) ? escapeCode(char) : `\\${char}`,
  );
const attributeSelector = (name: string, value: string): string =>
  `[${name}="${value.replace(/["\\]/g, '\\$&').replace(/\p{Cc}/gu, escapeCode)}"]`;

function isLastingValue(name: string, value: string): boolean {
  if (!value || value.length > MAX_VALUE_LENGTH || /[\d\p{Cc}]|redacted/iu.test(value)) return false;
  if (name === 'for') return isWordLike(value);
  if (name === 'href' || name === 'src') return !/[?:]|^#?$/.test(value) && !/[a-z][A-Z].*\./.test(value);
  return lastingKey(value) === value;
}

/** Selectors without combinators that match the element, best first. */
const handlesOf = memoise((el: PageNode): string[] => {
  const tag = escapeName(el.tag);
  const testId = testIdOf(el);
  const id = lastingIdOf(el);
  const attributes = TELLING_ATTRIBUTES.flatMap((name) => {
    const value = el.attrs[name] ?? '';
    return isLastingValue(name, value) ? [tag + attributeSelector(name, value)] : [];
  });
  // `row-12` is the same row after a reload; `row-8f2c` may not be.
  const hasLastingTestId = testId && !/\d[a-z]|[a-z]\d+[a-z]|\d{5}|[:«]r/i.test(testId.value);
  return [
    ...(hasLastingTestId ? [attributeSelector(testId.attribute, testId.value)] : []),
    ...(id ? [`#${id}`] : []),
    ...attributes,
    ...lastingClassesOf(el).map((name) => `${tag}.${name}`),
    tag,
  ];
});

/** All that might match a handle. Quirks mode and some attributes ignore case, so the keys do too. */
function keysOf(el: PageNode): Set<string> {
  const tag = escapeName(el.tag);
  const keys = [tag];
  for (const [name, value] of Object.entries(el.attrs)) {
    if (name === 'id') keys.push(`#${value}`);
    else if (name === 'class') keys.push(...value.split(/\s+/).map((word) => `${tag}.${word}`));
    else if (/^data-(test|cy|qa)/.test(name)) keys.push(attributeSelector(name, value));
    else if (TELLING_ATTRIBUTES.includes(name)) keys.push(tag + attributeSelector(name, value));
  }
  return new Set(keys.map((key) => key.toLowerCase()));
}

const indexOfDocument = memoise((root: PageNode) => {
  const index = new Map<string, PageNode[]>();
  for (const el of root.page.nodes.slice(root.index, root.last + 1)) {
    if (el.root !== root || !isElement(el) || el.flags.includes('sealed')) continue;
    for (const key of keysOf(el)) {
      const matches = index.get(key);
      if (matches) matches.push(el);
      else index.set(key, [el]);
    }
  }
  return index;
});

const matchesOf = (el: PageNode, handle: string): PageNode[] =>
  indexOfDocument(el.root).get(handle.toLowerCase()) ?? [];

const uniqueHandleOf = memoise((el: PageNode): string | undefined =>
  handlesOf(el).find((handle) => !COMMON_TAGS.has(handle) && matchesOf(el, handle).length === 1),
);

/** An ancestor in which `handle` matches only `el`: the nearest that has a handle of its own, or else the widest. */
function scopeFor(el: PageNode, handle: string): PageNode | undefined {
  const matches = matchesOf(el, handle);
  let widest: PageNode | undefined;
  for (let at = domParentOf(el); at; at = domParentOf(at)) {
    if (countInside(matches, at) > 1) break;
    if (uniqueHandleOf(at)) return at;
    widest = at;
  }
  return widest;
}

const placeOf = (el: PageNode): string => `${escapeName(el.tag)}:nth-of-type(${nthOfType(el)})`;

const sharedPlacesIn = memoise((host: PageNode): Set<string> => {
  const children = domChildrenOf(host);
  const inShadow = new Set(children.filter(isShadowTop).map(placeOf));
  return new Set(children.filter((el) => el.slotted && inShadow.has(placeOf(el))).map(placeOf));
});

const tagCountsIn = memoise((parent: PageNode) => {
  const counts = new Map<string, number>();
  for (const { tag } of domChildrenOf(parent)) counts.set(tag, (counts.get(tag) ?? 0) + 1);
  return counts;
});

function childStep(el: PageNode, parent: PageNode): string {
  const place = placeOf(el);
  if (!parent.flags.includes('shadow-host'))
    return tagCountsIn(parent).get(el.tag) === 1 ? escapeName(el.tag) : place;
  if (!sharedPlacesIn(parent).has(place)) return place;
  return place + (el.slotted ? HAS_PARENT_ELEMENT : `:not(${HAS_PARENT_ELEMENT})`);
}

/** The end of an element's selector, and the ancestor whose selector goes before it. */
const lastStepOf = memoise((el: PageNode): { step: string; from?: PageNode } => {
  const unique = uniqueHandleOf(el);
  const parent = domParentOf(el);
  if (unique || !parent) return { step: unique ?? ':root' };
  for (const handle of handlesOf(el)) {
    const from = COMMON_TAGS.has(handle) ? undefined : scopeFor(el, handle);
    if (from) return { step: ` ${handle}`, from };
  }
  return { step: ` > ${childStep(el, parent)}`, from: parent };
});

const selectorInDocument = handedDown<string>(
  (el) => lastStepOf(el).from,
  (el, before = '') => before + lastStepOf(el).step,
);

/** The host of the outermost closed shadow root around the node, if any. A closed root hides its frames too. */
const sealedHostOf = handedDown<PageNode | undefined>(
  (node) => domParentOf(node) ?? node.parent,
  (node, host) => host ?? (node.flags.includes('sealed') ? node.parent : undefined),
);

/** Text has the address of its element, and what a closed shadow root hides has that of the host. */
export function selectorOf(node: PageNode): ElementAddress {
  const own = isElement(node) ? node : elementOf(node);
  const el = sealedHostOf(own) ?? own;
  const frames = [];
  for (let frame = el.root.parent; frame; frame = frame.root.parent)
    frames.unshift(selectorInDocument(frame));
  return { selector: selectorInDocument(el), frames };
}
