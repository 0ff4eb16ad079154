// What changed between two versions of a page, by cause.
import type { NoiseFloor } from '../core/noise.js';
import { countBefore } from '../facts/dom.js';
import type { Page } from '../facts/page.js';
import type { Change } from './change.js';
import { FLOORS } from './floors.js';
import { type Explanation, fold } from './fold.js';
import { lookThrough, type ReadPixels } from './look.js';
import { type Matching, matchPages } from './match.js';
import { withMovement } from './movement.js';
import { withPixels } from './pixels.js';
import { withoutStylesOfPlace } from './places.js';
import { styleChanges } from './restyle.js';
import { comingsAndGoings, hidings, reorderings } from './structure.js';
import { textChanges, wordingsOf } from './texts.js';

/** All that the two snapshots tell. It is kept apart so that it is not redone while pixels are fetched. */
export interface Comparison {
  matching: Matching;
  changes: Change[];
  floor: NoiseFloor;
}

/** Whatever else differs in an element that appeared or was hidden is part of that. */
function outside(hidden: Change[], changes: Change[]): Change[] {
  const tops = hidden.map(({ node }) => node);
  return changes.filter(({ node }) => node.index > (tops[countBefore(tops, node.index + 1) - 1]?.last ?? -1));
}

export function compareSnapshots(before: Page, after: Page, floor: NoiseFloor): Comparison {
  const matching = matchPages(before, after);
  const { wordings, wrappers } = wordingsOf(matching);
  const hidden = hidings(matching);
  const structural = [...comingsAndGoings(matching, wrappers), ...reorderings(matching)];
  const found = [
    ...structural,
    ...textChanges(matching, wordings),
    ...withoutStylesOfPlace(structural, styleChanges(matching, wordings, FLOORS[floor])),
  ];
  const changes = withMovement(matching, wordings, [...hidden, ...outside(hidden, found)], FLOORS[floor]);
  return { matching, changes, floor };
}

export const explain = ({ matching, changes, floor }: Comparison, read: ReadPixels): Explanation[] =>
  fold(withPixels(matching, changes, lookThrough(read, floor)));
