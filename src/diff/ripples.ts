// Movement spreads: a box that grows moves its siblings and grows its parent. A ripple is all that one push reached.
import { groupBy } from '../core/collections.js';
import { type Box, type Point, unionOf } from '../core/geometry.js';
import { countBefore } from '../facts/dom.js';
import { closest, type PageNode } from '../facts/page.js';
import type { Change } from './change.js';
import type { Matching, Pair } from './match.js';
import { isWritten } from './parts.js';
import type { Wording } from './texts.js';
import { growthOn, JITTER_PX } from './used-values.js';

/** How an element's box changed, apart from being carried along by its holder. */
export interface Motion extends Box {
  pair: Pair;
  /** It is the element's words that moved within it. */
  isOfText?: boolean;
}

export interface Ripple {
  /** In page order. */
  motions: Motion[];
  causes: Change[];
}

export const extentOf = ({ x, y, w, h }: Box): number => Math.max(...[x, y, w, h].map(Math.abs));
export const isResize = ({ w, h }: Box): boolean => Math.max(Math.abs(w), Math.abs(h)) > JITTER_PX;

export const textBoxOf = (runs: PageNode[] = []): Box | undefined =>
  unionOf(runs.filter(isWritten).flatMap((run) => run.box ?? []));

export function deltaOf(old: Box | undefined, now: Box | undefined, carried: Point): Box {
  if (!old || !now) return { x: 0, y: 0, w: 0, h: 0 };
  return { x: now.x - old.x - carried.x, y: now.y - old.y - carried.y, w: now.w - old.w, h: now.h - old.h };
}

export const STILL: Point = { x: 0, y: 0 };
export const shiftOf = ({ before, after }: Pair): Point => deltaOf(before.box, after.box, STILL);

const sharesEdge = (inner?: Box, outer?: Box): boolean =>
  inner !== undefined &&
  outer !== undefined &&
  Math.min(Math.abs(inner.y - outer.y), Math.abs(inner.y + inner.h - outer.y - outer.h)) <= JITTER_PX;

export function ripplesOf(
  matching: Matching,
  wordings: ReadonlyMap<Pair, Wording>,
  changes: Change[],
): Ripple[] {
  const { pairs, pairOf } = matching;
  const boxedPairOf = (node: PageNode) => {
    const pair = pairOf(node);
    return pair?.before.box && pair.after.box ? pair : undefined;
  };
  const nearestPair = (from: PageNode | undefined, test = (_: PageNode) => true) => {
    const node = closest(from, (at) => boxedPairOf(at) !== undefined && test(at));
    return node && pairOf(node);
  };
  const holderOf = (pair: Pair) => nearestPair(pair.after.parent);

  // Each element stands for the layout of its content. Those whose layouts bear on each other are joined.
  const leaders = new Map<Pair, Pair>();
  const leaderOf = (pair: Pair): Pair => {
    let leader = pair;
    for (let next = leaders.get(leader); next; next = leaders.get(leader)) leader = next;
    if (leader !== pair) leaders.set(pair, leader);
    return leader;
  };
  const join = (inner: Pair, outer: Pair | undefined) => {
    if (outer && leaderOf(inner) !== leaderOf(outer)) leaders.set(leaderOf(inner), leaderOf(outer));
  };

  /** How far the origin of a holder's content went, which scrolling moves too. */
  const carriedBy = (holder: Pair | undefined): Point => {
    const [old, now] = [holder?.before.scroll, holder?.after.scroll];
    if (!holder || !old || !now) return holder ? shiftOf(holder) : STILL;
    return deltaOf(old.content, now.content, deltaOf(old.port, now.port, shiftOf(holder)));
  };
  const [oldView, newView] = [matching.before.viewport, matching.after.viewport];

  const seats = new Map<Motion | Change, Pair>();
  for (const pair of pairs.filter(({ after }) => boxedPairOf(after))) {
    const holder = holderOf(pair);
    const { position, display } = pair.after.style;
    const anchor =
      position === 'absolute'
        ? nearestPair(pair.after.parent, ({ style, parent }) => style.position !== 'static' || !parent)
        : undefined;
    const carriers = [carriedBy(holder), ...(anchor ? [carriedBy(anchor)] : [])];
    if (/fixed|sticky/.test(position)) carriers.push(deltaOf(oldView, newView, STILL));
    const [delta] = carriers
      .map((carried) => deltaOf(pair.before.box, pair.after.box, carried))
      .sort((a, b) => extentOf(a) - extentOf(b));

    if (delta && extentOf(delta) > JITTER_PX) {
      seats.set({ ...delta, pair }, holder ?? pair);
      if (isResize(delta)) join(pair, holder);
      if (holder && anchor) join(holder, anchor);
      // The cells of a column share their width across rows that stay as they are.
      if (holder && display === 'table-cell' && Math.abs(growthOn(pair, 'w')) > JITTER_PX) {
        join(
          holder,
          nearestPair(holder.after, ({ style }) => /^(inline-)?table$/.test(style.display)),
        );
      }
    }
    const wording = wordings.get(pair);
    const text = wording && deltaOf(textBoxOf(wording.before), textBoxOf(wording.after), carriedBy(pair));
    if (text && extentOf(text) > JITTER_PX) seats.set({ ...text, pair, isOfText: true }, pair);
  }

  const stirred = [...new Set(seats.values())].map(({ after }) => after).sort((a, b) => a.index - b.index);
  for (const change of changes) {
    const seat = change.push && nearestPair(change.node);
    if (!seat) continue;
    seats.set(change, seat);
    const isOwn = seat.after === change.node;
    if (isOwn && change.push?.reach !== 'content') join(seat, holderOf(seat));
    if (change.push?.reach === 'heirs') {
      const heirs = stirred.slice(
        countBefore(stirred, seat.after.index),
        countBefore(stirred, seat.after.last + 1),
      );
      for (const heir of heirs) join(pairOf(heir) ?? seat, seat);
    }
    if (change.kind === 'text' || (change.isNoise && change.push?.reach === 'content')) continue;
    // A margin at the edge of its parent passes through, and moves the parent instead.
    let [inner, outer]: [Partial<Pair>, Pair | undefined] =
      isOwn && change.kind !== 'removed'
        ? [seat, holderOf(seat)]
        : [{ before: change.was, after: isOwn ? undefined : change.node }, seat];
    while (
      outer &&
      (sharesEdge(inner.before?.box, outer.before.box) || sharesEdge(inner.after?.box, outer.after.box))
    ) {
      if (/flex|grid/.test(outer.after.style.display)) break;
      [inner, outer] = [outer, holderOf(outer)];
      join(seat, outer);
    }
  }

  return [...groupBy(seats, ([, seat]) => leaderOf(seat)).values()].map((entries) => {
    const items = entries.map(([item]) => item);
    return {
      motions: items.filter((item) => 'pair' in item),
      causes: items.filter((item) => 'kind' in item),
    };
  });
}
