// Pairs the children of two paired parts, from the surest evidence to the weakest.
import { groupBy } from '../core/collections.js';
import { lastingIdOf, testIdOf } from '../facts/lasting.js';
import { classesOf, descendantsOf, type PageNode } from '../facts/page.js';
import { roleOf } from '../facts/roles.js';
import { partsOf } from './parts.js';
import { onlyPartOf, signatureOf, tokenOf } from './signature.js';

export type Couple = [before: PageNode, after: PageNode];
type Key = (node: PageNode) => string | number | undefined;

/** Of the smaller one's words and pictures, the share that two parts must have in common. */
const MIN_SHARED = 0.3;
/** Wrappers around several siblings seldom come in more layers than this. */
const MAX_UNWRAPPINGS = 3;

const contentKey: Key = (node) => signatureOf(node).content || undefined;
export const exactKey: Key = (node) => `${signatureOf(node).content} ${signatureOf(node).shape}`;
const lookKey: Key = (node) => `${exactKey(node)} ${signatureOf(node).look}`;
const classKey: Key = (node) => `${node.tag} ${classesOf(node).sort()}`;
const roleKey: Key = (node) => `${node.tag} ${roleOf(node)}`;
const nameKey: Key = (node) => {
  const name = testIdOf(node)?.value ?? lastingIdOf(node) ?? node.attrs.name;
  return name && `${node.tag} ${name}`;
};
const frameKey: Key = (node) =>
  node.box && `${node.tag} ${Math.round(node.box.w)} ${Math.round(node.box.h)} ${partsOf(node).length}`;

class Alignment {
  readonly partners = new Map<PageNode, PageNode>();
  readonly couples: Couple[] = [];

  constructor(
    private before: PageNode[],
    private after: PageNode[],
  ) {}

  private isFree = (node: PageNode): boolean => !this.partners.has(node);
  private rest = (): [PageNode[], PageNode[]] => [
    this.before.filter(this.isFree),
    this.after.filter(this.isFree),
  ];

  isOpen = (): boolean => this.couples.length < Math.min(this.before.length, this.after.length);

  private join(before: PageNode, after: PageNode): void {
    this.partners.set(before, after).set(after, before);
    this.couples.push([before, after]);
  }

  /** The common start and end, which is what finds the one odd row among identical ones. */
  byEnds(key: Key): void {
    for (const isFromEnd of [false, true]) {
      const [before, after] = this.rest().map((nodes) => (isFromEnd ? nodes.reverse() : nodes));
      for (const [place, old] of (before ?? []).entries()) {
        const now = after?.[place];
        if (!now || key(old) !== key(now)) break;
        this.join(old, now);
      }
    }
  }

  /** Where nothing came or went, what stands in the same place is the same thing. */
  byPlace(key: Key): void {
    if (this.before.length !== this.after.length) return;
    for (const [place, old] of this.before.entries()) {
      const now = this.after[place];
      if (now && this.isFree(old) && this.isFree(now) && key(old) === key(now)) this.join(old, now);
    }
  }

  byKey(key: Key, { isUnique = false } = {}): void {
    const [before, after] = this.rest();
    const candidates = groupBy(after, key);
    for (const [value, olds] of groupBy(before, key)) {
      const nows = value === undefined ? [] : (candidates.get(value) ?? []);
      if (isUnique && olds.length + nows.length !== 2) continue;
      for (const [place, old] of olds.entries()) if (nows[place]) this.join(old, nows[place]);
    }
  }

  /** As `byKey`, but only between the same two paired neighbours. */
  inGaps(key: Key): void {
    const gaps = new Map<PageNode, number>();
    for (const nodes of [this.before, this.after]) {
      let gap = -1;
      for (const node of nodes) {
        const partner = this.partners.get(node);
        if (partner) gap = (nodes === this.before ? node : partner).index;
        else gaps.set(node, gap);
      }
    }
    this.byKey((node) => (key(node) === undefined ? undefined : `${gaps.get(node)} ${key(node)}`));
  }

  /** By the words and pictures that only one candidate on each side holds. */
  bySharedContent(): void {
    const [before, after] = this.rest();
    const sizes = new Map<PageNode, number>();
    const ownersOf = (nodes: PageNode[]) => {
      const owners = new Map<string, PageNode | undefined>();
      for (const node of nodes) {
        const tokens = new Set(descendantsOf(node).map(tokenOf).filter(Boolean));
        for (const token of tokens) owners.set(token, owners.has(token) ? undefined : node);
      }
      for (const node of owners.values()) if (node) sizes.set(node, (sizes.get(node) ?? 0) + 1);
      return owners;
    };
    const [olds, nows] = [ownersOf(before), ownersOf(after)];
    const votes = [...olds].flatMap(([token, old]): Couple[] => {
      const now = nows.get(token);
      return old && now ? [[old, now]] : [];
    });
    const ballots = [...groupBy(votes, ([old, now]) => `${old.index} ${now.index}`).values()];
    for (const ballot of ballots.sort((a, b) => b.length - a.length)) {
      const [[old, now]] = ballot;
      const isEnough = ballot.length > MIN_SHARED * Math.min(sizes.get(old) ?? 0, sizes.get(now) ?? 0);
      // One word in common may be chance, as among figures that all changed.
      const isSure = ballot.length > 1 || before.length !== after.length;
      if (isEnough && isSure && this.isFree(old) && this.isFree(now)) this.join(old, now);
    }
  }

  /** Replaces a part by its children where these are the other side's siblings. */
  unwrap(): boolean {
    const [before, after] = this.rest();
    const opened = (nodes: PageNode[], others: PageNode[]) => {
      const wanted = new Set(others.map(contentKey).filter(Boolean));
      return nodes.flatMap((node) => {
        if (!this.isFree(node) || wanted.has(contentKey(node))) return [node];
        let inner = node;
        for (let only = onlyPartOf(inner); only; only = onlyPartOf(inner)) inner = only;
        const isWrapper = others.length > 1 && partsOf(inner).some((part) => wanted.has(contentKey(part)));
        return isWrapper && !others.some((other) => isTwin(node, other)) ? partsOf(inner) : [node];
      });
    };
    const count = this.before.length + this.after.length;
    [this.before, this.after] = [opened(this.before, after), opened(this.after, before)];
    return this.before.length + this.after.length > count;
  }
}

const isTwin = (one: PageNode, other: PageNode): boolean =>
  Boolean(one.attrs.class) && one.attrs.class === other.attrs.class && one.tag === other.tag;

export function align(before: PageNode[], after: PageNode[]): Couple[] {
  const inOrder = before.flatMap((old, place): Couple[] => {
    const now = after[place];
    return now && exactKey(old) === exactKey(now) ? [[old, now]] : [];
  });
  if (inOrder.length === Math.max(before.length, after.length)) return inOrder;

  const alignment = new Alignment(before, after);
  const byEquality = () => {
    alignment.byEnds(lookKey);
    alignment.byEnds(exactKey);
    alignment.byKey(exactKey, { isUnique: true });
    alignment.byPlace(exactKey);
    alignment.byKey(exactKey);
    alignment.byKey(contentKey);
  };
  byEquality();
  for (let round = 0; round < MAX_UNWRAPPINGS && alignment.isOpen() && alignment.unwrap(); round++)
    byEquality();
  if (!alignment.isOpen()) return alignment.couples;

  alignment.byKey(nameKey, { isUnique: true });
  alignment.bySharedContent();
  for (const key of [classKey, frameKey, roleKey]) alignment.inGaps(key);
  return alignment.couples;
}
