// What the gaps of an alignment mean. One that holds something is a band; a blank one moved what follows it.
import { type Box, contains, translate, union, unionOf } from '../../core/geometry.js';
import type { Difference } from '../../core/image-change.js';
import type { Raster } from '../../core/requests.js';
import type { RowRun } from './align.js';
import { INK_LEVELS } from './ink.js';
import { colourAt, distanceOf, pixelsWhere } from './raster.js';
import { isMasked, type Scene, staysPut } from './regions.js';
import { tilesOf } from './tile.js';

/** Rounding a fractional layout adds and drops single rows. */
const ROUNDING_ROWS = 1;

/** The box around the pixels that differ from the row which `blankYOf` names for them, without what stayed put. */
function contentOf(scene: Scene, raster: Raster, y: number, rows: number, blankYOf: (row: number) => number) {
  let content: Box | undefined;
  for (const tile of tilesOf({ x: 0, y, w: raster.width, h: rows })) {
    if (content && contains(content, tile)) continue;
    const ink = pixelsWhere(
      tile,
      (x, row) => distanceOf(colourAt(raster, x, row), colourAt(raster, x, blankYOf(row))) > INK_LEVELS,
    );
    const isShared = tile.y + tile.h <= Math.min(scene.before.height, scene.after.height);
    if (ink && !isMasked(scene, ink.box) && !(isShared && staysPut(scene, raster, tile)))
      content = union(content ?? ink.box, ink.box);
  }
  return content;
}

function bandOf(scene: Scene, { kind, y, wasY, rows }: RowRun): Box | undefined {
  const [raster, top] = kind === 'added' ? [scene.after, y] : [scene.before, wasY];
  // Space that only goes on from the row above, or leads to the row below, is blank.
  const neighbours = [top - 1, top + rows].filter((row) => row >= 0 && row < raster.height);
  const contents = neighbours.map((blankY) => contentOf(scene, raster, top, rows, () => blankY));
  const content = contents.includes(undefined) ? undefined : unionOf(contents.flatMap((box) => box ?? []));
  return content && { ...content, y: top, h: rows };
}

const isGap = ({ kind, rows }: RowRun): boolean => kind !== 'kept' && rows > ROUNDING_ROWS;

function readGap(scene: Scene, gap: RowRun, below: readonly RowRun[]): Difference | undefined {
  const { before, after, thresholds } = scene;
  const [next] = below;
  const offset = gap.y - gap.wasY;
  const shift = { x: 0, y: gap.kind === 'added' ? gap.rows : -gap.rows };
  // In a window of fixed height, what moves pushes rows over the bottom edge or draws them in.
  const isOverflow = !next && offset * shift.y < 0 && before.height === after.height;
  if (isOverflow) return undefined;

  const band = bandOf(scene, gap);
  if (band && band.w * band.h >= thresholds.minPixels) {
    const common = { scope: 'band' as const, ...(next && offset + shift.y !== 0 && { shift }) };
    if (gap.kind === 'added') return { kind: 'added', box: band, ...common };
    return {
      kind: 'removed',
      box: { ...band, y: Math.min(gap.y, after.height - 1), h: 1 },
      was: band,
      ...common,
    };
  }

  const moved = offset + shift.y;
  if (!next || Math.min(gap.rows, Math.abs(moved)) < thresholds.minMovePx) return undefined;
  const end = below.find(isGap)?.y ?? after.height;
  const box = contentOf(scene, after, next.y, end - next.y, (row) => row - 1);
  return (
    box && { kind: 'moved', scope: 'rows', box, was: translate(box, 0, -moved), shift: { x: 0, y: moved } }
  );
}

export const readBands = (scene: Scene, runs: readonly RowRun[]): Difference[] =>
  runs.flatMap((run, at) => (isGap(run) && readGap(scene, run, runs.slice(at + 1))) || []);
