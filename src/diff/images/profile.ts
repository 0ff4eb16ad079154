// A picture reduced to what aligning its rows needs: one brightness for every few pixels of each row.
import type { Raster } from '../../core/requests.js';
import { colourAt, lumaOf } from './raster.js';

const CELL_PX = 8;
/** Rows are compared in pieces, so that what differs in one leaves the others their say. */
export const PIECE_CELLS = 8;
/** Compression moves a cell's mean by about this many levels. */
const GRAIN = 2;
/** A column at the side is fixed when it is this much less restless than the most restless one. */
const FIXED_RATIO = 0.25;

export interface Profile {
  rows: number;
  columns: number;
  levels: Uint8Array;
  /** Each cell less the one above it. Blank rows of any colour are zero, so they fit anywhere and prove nothing. */
  edges: Int16Array;
  /** The strength of each row's edges. */
  weights: Float64Array;
}

/** Without the grain. */
export const strengthOf = (edge = 0): number => Math.max(0, Math.abs(edge) - GRAIN);

function levelsOf(raster: Raster, columns: number): Uint8Array {
  const levels = new Uint8Array(columns * raster.height);
  for (let y = 0, at = 0; y < raster.height; y++) {
    for (let left = 0; left < columns * CELL_PX; left += CELL_PX, at++) {
      let sum = 0;
      for (let x = left; x < left + CELL_PX; x++) sum += lumaOf(colourAt(raster, x, y));
      levels[at] = Math.round(sum / CELL_PX);
    }
  }
  return levels;
}

function profileOf(levels: Uint8Array, columns: number): Profile {
  const rows = levels.length / columns;
  const edges = new Int16Array(levels.length);
  const weights = new Float64Array(rows);
  for (let row = 1, at = columns; row < rows; row++) {
    for (let column = 0; column < columns; column++, at++) {
      edges[at] = (levels[at] ?? 0) - (levels[at - columns] ?? 0);
      weights[row] = (weights[row] ?? 0) + strengthOf(edges[at]);
    }
  }
  return { rows, columns, levels, edges, weights };
}

/** For each column, the share of its edges that the other picture lacks at the same place. */
function restlessnessOf(was: Profile, now: Profile): number[] {
  const shared = Math.min(was.edges.length, now.edges.length);
  return Array.from({ length: now.columns }, (_, column) => {
    let lacking = 0;
    let all = 1;
    for (let at = column; at < shared; at += now.columns) {
      lacking += strengthOf((was.edges[at] ?? 0) - (now.edges[at] ?? 0));
      all += Math.abs(was.edges[at] ?? 0) + Math.abs(now.edges[at] ?? 0);
    }
    return lacking / all;
  });
}

/** The pictures are equally wide. Fixed sidebars are blanked, or they would outvote the content that moved. */
export function profilesOf(before: Raster, after: Raster): { was: Profile; now: Profile } {
  const columns = Math.ceil(after.width / CELL_PX);
  const [was, now] = [
    profileOf(levelsOf(before, columns), columns),
    profileOf(levelsOf(after, columns), columns),
  ];
  const restlessness = restlessnessOf(was, now);
  const least = FIXED_RATIO * restlessness.reduce((a, b) => Math.max(a, b));
  const first = restlessness.findIndex((share) => share >= least);
  const last = restlessness.findLastIndex((share) => share >= least);
  const withoutSides = ({ levels }: Profile) => {
    for (let at = 0; at < levels.length; at += columns)
      levels.fill(0, at, at + first).fill(0, at + last + 1, at + columns);
    return profileOf(levels, columns);
  };
  return { was: withoutSides(was), now: withoutSides(now) };
}
