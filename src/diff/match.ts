// Pairs the parts of two versions of a page. Classes and ids only ever break ties.
import { groupBy } from '../core/collections.js';
import { closest, type Page, type PageNode } from '../facts/page.js';
import { align, type Couple, exactKey } from './align.js';
import { allPartsOf, partsOf } from './parts.js';
import { onlyPartOf, signatureOf } from './signature.js';

export interface Pair {
  before: PageNode;
  after: PageNode;
}

export interface Matching {
  before: Page;
  after: Page;
  /** In the order of the newer page. */
  pairs: Pair[];
  /** For a node of either page. */
  pairOf(node: PageNode): Pair | undefined;
  /** The pair of the nearest ancestor that has one. */
  pairAround(node: PageNode): Pair | undefined;
}

function likenessOf(one: PageNode, other: PageNode): number {
  const signs = [
    one.tag === other.tag,
    one.tag === other.tag && one.attrs.class === other.attrs.class,
    one.attrs.id === other.attrs.id,
    signatureOf(one).shape === signatureOf(other).shape,
    signatureOf(one).look === signatureOf(other).look,
    partsOf(one).length === partsOf(other).length,
  ];
  return signs.filter(Boolean).length;
}

/** Of a part and what it merely wraps, the one that is most like `other`. */
function bestWithin(top: PageNode, other: PageNode): { node: PageNode; likeness: number } {
  let best = { node: top, likeness: likenessOf(top, other) };
  for (let node = onlyPartOf(top); node; node = onlyPartOf(node)) {
    const likeness = likenessOf(node, other);
    if (likeness > best.likeness) best = { node, likeness };
  }
  return best;
}

function pastWrappers([before, after]: Couple): Couple {
  const isPlain = signatureOf(before).shape === signatureOf(after).shape || /^(html|body)$/.test(after.tag);
  if (isPlain) return [before, after];
  const [old, now] = [bestWithin(before, after), bestWithin(after, before)];
  return old.likeness > now.likeness ? [old.node, after] : [before, now.node];
}

export function matchPages(before: Page, after: Page): Matching {
  const byNode = new Map<PageNode, Pair>();
  const isFree = (node: PageNode) => !byNode.has(node);
  const descend = (top: Couple) => {
    const pending = [top];
    for (let couple = pending.pop(); couple; couple = pending.pop()) {
      const [old, now] = pastWrappers(couple);
      const pair = { before: old, after: now };
      if (!isFree(old) || !isFree(now)) continue;
      byNode.set(old, pair).set(now, pair);
      for (const inner of align(partsOf(old), partsOf(now))) pending.push(inner);
    }
  };
  if (before.nodes[0] && after.nodes[0]) descend([before.nodes[0], after.nodes[0]]);

  // What is left over on both sides, and equal, went to another parent.
  const straysOf = (page: Page) =>
    groupBy(
      allPartsOf(page).filter((node) => isFree(node) && signatureOf(node).content !== 0),
      exactKey,
    );
  const arrivals = straysOf(after);
  const isTop = (node: PageNode) => node.parent !== undefined && !isFree(node.parent);
  for (const [key, [old, ...others]] of straysOf(before)) {
    const [now, ...rivals] = arrivals.get(key) ?? [];
    if (now && others.length + rivals.length === 0 && (isTop(old) || isTop(now))) descend([old, now]);
  }

  return {
    before,
    after,
    pairs: allPartsOf(after).flatMap((node) => byNode.get(node) ?? []),
    pairOf: (node) => byNode.get(node),
    pairAround(node) {
      const holder = closest(node.parent, (at) => byNode.has(at));
      return holder && byNode.get(holder);
    },
  };
}
