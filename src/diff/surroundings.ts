// What else shows in an element's pixels: the things behind it and on it.
import { memoise } from '../core/collections.js';
import { type Box, inflate, translate } from '../core/geometry.js';
import { handedDown } from '../facts/dom.js';
import { isInside, type Page, type PageNode } from '../facts/page.js';
import { backgroundUrlsOf } from '../facts/pictures.js';
import { spatialIndex } from '../facts/spatial.js';
import type { Change } from './change.js';
import type { Matching, Pair } from './match.js';
import { drawingPartsOf, hasOutline, hasShadow, isLooping } from './parts.js';
import { deltaOf, extentOf, shiftOf } from './ripples.js';
import { JITTER_PX } from './used-values.js';

export interface Surroundings {
  /** It changed, or it never rests. */
  isMarked(node: PageNode): boolean;
  /** What it stands on was repainted, or has moved beneath it. */
  hasNewGround(pair: Pair): boolean;
  /** What overlaps it and is changed, restless or carried elsewhere, in the newer page's coordinates. */
  disturbancesOn(pair: Pair): Box[];
}

/** Shadows and outlines reach about this far past a box. */
const SPILL_PX = 24;

/** The files that a node shows, whatever their host. */
export const sourceOf = (node: PageNode): string =>
  [node.image?.url ?? node.attrs.poster ?? '', ...backgroundUrlsOf(node)]
    .join()
    .replace(/https?:\/\/[^/]*/g, '');

export const isFilm = (node: PageNode): boolean =>
  node.tag === 'video' ||
  (node.tag !== '#text' &&
    /\.(gif|apng)\b|data:image\/gif/i.test(node.image?.url ?? node.style['background-image']));

const reachOf = ({ box, style }: PageNode): Box | undefined =>
  box && inflate(box, hasShadow(style) || hasOutline(style) ? SPILL_PX : 1);

export function surroundingsOf(matching: Matching, changes: Change[]): Surroundings {
  const { pairOf, pairAround } = matching;
  const pages = [matching.before, matching.after];
  const restless = pages.flatMap(({ nodes }) =>
    nodes.filter(
      (node) =>
        isLooping(node) || isFilm(node) || node.flags.includes('masked') || node.flags.includes('focused'),
    ),
  );
  const changed = changes.flatMap(({ node, was, kind }) => (kind === 'removed' ? [was] : [node, was]));
  const marked = new Set([...changed, ...restless].filter((node) => node !== undefined));
  const repainted = new Set(
    changes
      .filter(({ kind, push }) => /style|picture/.test(kind) && !push?.isLayoutOnly)
      .map(({ node }) => node),
  );
  const isRepainted = handedDown<boolean>(
    (node) => node.parent,
    (node, outer) => outer || repainted.has(node),
  );
  const searchOf = memoise((page: Page) =>
    spatialIndex(
      [...new Set([...drawingPartsOf(page), ...[...marked].filter((node) => node.page === page)])],
      reachOf,
    ),
  );
  const slidesUnder = (other: Pair, pair: Pair) =>
    extentOf(deltaOf(other.before.box, other.after.box, shiftOf(pair))) > JITTER_PX;

  function disturbs(other: PageNode, pair: Pair): boolean {
    const partner = pairOf(other);
    return marked.has(other) || !partner || isRepainted(partner.after) || slidesUnder(partner, pair);
  }

  return {
    isMarked: (node) => marked.has(node),
    hasNewGround(pair) {
      for (let outer = pairAround(pair.after); outer; outer = pairAround(outer.after)) {
        if (
          outer.after.style['background-image'] !== 'none' &&
          (slidesUnder(outer, pair) || isFilm(outer.after))
        )
          return true;
      }
      return isRepainted(pair.after);
    },
    disturbancesOn(pair) {
      const { x, y } = shiftOf(pair);
      const on = (node: PageNode) =>
        (node.box ? searchOf(node.page)(node.box) : [])
          .filter((other) => !isInside(node, other) && disturbs(other, pair))
          .flatMap((other) => reachOf(other) ?? []);
      return [...on(pair.before).map((box) => translate(box, x, y)), ...on(pair.after)];
    },
  };
}
