// A sequence diff of two pictures' rows. Rows are rarely equal to the byte, so it finds the cheapest alignment
// in place of the longest common one, and stays linear by trying only the likely offsets.
import type { Raster } from '../../core/requests.js';
import { likelyOffsets } from './offsets.js';
import { PIECE_CELLS, type Profile, profilesOf, strengthOf } from './profile.js';

/** About one word's worth of edges: an offset has to explain more than that. */
const GAP_COST = 1200;
/** Between blank rows, only this puts a gap where the colours say it is. */
const ROW_COST = 0.5;
/** Where all else is equal, a gap lies between lines of text and not through one. */
const CUT_COST = 10;
/** Pieces are alike only when they fit this many times better than they fit a blank one. */
const MIN_FIT = 3;

/** Rows from `y` in `after` and from `wasY` in `before`. An added or removed run is in one picture only. */
export interface RowRun {
  kind: 'kept' | 'added' | 'removed';
  y: number;
  wasY: number;
  rows: number;
}

/** Unlike rows cost all their edges, however they happen to overlap. */
function matchCost(was: Profile, wasRow: number, now: Profile, row: number): number {
  const { columns } = now;
  const hasEdges = was.weights[wasRow] || now.weights[row];
  let cost = 0;
  let tinted = 0;
  for (let first = 0; first < columns; first += PIECE_CELLS) {
    let misfit = 0;
    let weight = 0;
    for (let cell = first; cell < first + PIECE_CELLS && cell < columns; cell++) {
      const a = wasRow * columns + cell;
      const b = row * columns + cell;
      const tint = strengthOf((was.levels[a] ?? 0) - (now.levels[b] ?? 0));
      if (tint > 0) tinted++;
      if (!hasEdges) continue;
      misfit += Math.max(tint, strengthOf((was.edges[a] ?? 0) - (now.edges[b] ?? 0)));
      weight += strengthOf(was.edges[a]) + strengthOf(now.edges[b]);
    }
    cost += Math.min(MIN_FIT * misfit, weight);
  }
  return cost + (ROW_COST * tinted) / columns;
}

/** Leaving rows out costs as much as matching them with blank ones, so a gap wins only by what it lines up. */
function skipCosts({ weights }: Profile): (from: number, to: number) => number {
  const sums = new Float64Array(weights.length + 1);
  for (const [row, weight] of weights.entries()) sums[row + 1] = (sums[row] ?? 0) + weight + ROW_COST;
  const cutAt = (row: number) => (weights[row - 1] && weights[row] ? CUT_COST : 0);
  const cuts = sums.map((_, row) => cutAt(row));
  return (from, to) => (sums[to] ?? 0) - (sums[from] ?? 0) + (cuts[from] ?? 0) + (cuts[to] ?? 0);
}

/** For each row of `after` and each offset, the offset that the cheapest way there came from. */
function cheapestWays(was: Profile, now: Profile, offsets: readonly number[]): Uint8Array {
  const count = offsets.length;
  const costs = new Float64Array((now.rows + 1) * count).fill(Number.POSITIVE_INFINITY);
  const origins = new Uint8Array(costs.length);
  const [skipWas, skipNow] = [skipCosts(was), skipCosts(now)];
  // A picture that grew may simply have grown at its end, and a window's overflow belongs there.
  const lastToll = was.rows === now.rows ? GAP_COST - 4 * CUT_COST : 0;
  const costAt = (y: number, lane: number) =>
    y < 0 ? Number.POSITIVE_INFINITY : (costs[y * count + lane] ?? Number.POSITIVE_INFINITY);

  for (let y = 0; y <= now.rows; y++) {
    for (let lane = 0; lane < count; lane++) {
      const offset = offsets[lane] ?? 0;
      const wasY = y - offset;
      if (wasY < 0 || wasY > was.rows) continue;
      let best = y === 0 && wasY === 0 ? 0 : costAt(y - 1, lane);
      if (y > 0 && wasY > 0) best += matchCost(was, wasY - 1, now, y - 1);
      let origin = lane;
      const toll = y === now.rows && wasY === was.rows ? lastToll : GAP_COST;
      for (let other = 0; other < count; other++) {
        const added = offset - (offsets[other] ?? 0);
        const reached = costAt(y - Math.max(0, added), other);
        if (reached + toll >= best) continue;
        const cost = reached + skipNow(y - Math.max(0, added), y) + skipWas(wasY + Math.min(0, added), wasY);
        if (cost + toll >= best) continue;
        best = cost + toll;
        origin = other;
      }
      costs[y * count + lane] = best;
      origins[y * count + lane] = origin;
    }
  }
  return origins;
}

/** From the top down. The pictures are equally wide. */
export function alignRows(before: Raster, after: Raster): RowRun[] {
  const { was, now } = profilesOf(before, after);
  const offsets = likelyOffsets(was, now);
  const origins = cheapestWays(was, now, offsets);

  const runs: RowRun[] = [];
  let [y, wasY] = [now.rows, was.rows];
  while (y > 0 || wasY > 0) {
    const origin = origins[y * offsets.length + offsets.indexOf(y - wasY)] ?? 0;
    const added = y - wasY - (offsets[origin] ?? 0);
    const kind = added === 0 ? 'kept' : added > 0 ? 'added' : 'removed';
    const rows = Math.abs(added) || 1;
    if (kind !== 'removed') y -= rows;
    if (kind !== 'added') wasY -= rows;
    const below = runs.at(-1);
    if (below?.kind === kind) Object.assign(below, { y, wasY, rows: below.rows + rows });
    else runs.push({ kind, y, wasY, rows });
  }
  return runs.reverse();
}
