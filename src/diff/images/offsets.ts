// By how much rows may have moved. Pieces of rows vote, so that a sidebar or a changed word spoils only its own piece.
import { PIECE_CELLS, type Profile } from './profile.js';

/** Coarse enough that anti-aliasing leaves most digests alone. */
const DIGEST_STEP_LEVELS = 12;
/** A piece that is commoner than this, such as a table's rule, says nothing of where it went. */
const MAX_TWINS = 12;
const MAX_OFFSETS = 32;

/** Of a piece of two rows. 0 when the piece is blank. */
function digestOf({ edges, columns }: Profile, row: number, firstCell: number): number {
  let digest = 0;
  let hasEdge = false;
  const start = row * columns;
  for (let at = start + firstCell; at < start + Math.min(columns, firstCell + PIECE_CELLS); at++) {
    hasEdge ||= Math.abs(edges[at] ?? 0) > DIGEST_STEP_LEVELS / 2;
    digest = Math.imul(digest, 31) + Math.round((edges[at] ?? 0) / DIGEST_STEP_LEVELS);
    digest = Math.imul(digest, 131) + Math.round((edges[at + columns] ?? 0) / DIGEST_STEP_LEVELS);
  }
  return hasEdge ? digest : 0;
}

/** Descending, and always with those at which the pictures start and end. */
export function likelyOffsets(was: Profile, now: Profile): number[] {
  const votes = new Map<number, number>();
  for (let cell = 0; cell < now.columns; cell += PIECE_CELLS) {
    const rowsByDigest = new Map<number, number[]>();
    for (let row = 0; row < was.rows - 1; row++) {
      const digest = was.weights[row] ? digestOf(was, row, cell) : 0;
      if (digest && !rowsByDigest.get(digest)?.push(row)) rowsByDigest.set(digest, [row]);
    }
    for (let row = 0; row < now.rows - 1; row++) {
      const twins = (now.weights[row] && rowsByDigest.get(digestOf(now, row, cell))) || [];
      if (twins.length > MAX_TWINS) continue;
      for (const twin of twins) votes.set(row - twin, (votes.get(row - twin) ?? 0) + 1 / twins.length);
    }
  }
  const favourites = [...votes].sort(([, a], [, b]) => b - a).slice(0, MAX_OFFSETS);
  return [...new Set([0, now.rows - was.rows, ...favourites.map(([offset]) => offset)])].sort(
    (a, b) => b - a,
  );
}
