import { type Box, bottomOf, intersect, translate } from '../../core/geometry.js';
import type { Difference, ImageChange } from '../../core/image-change.js';
import type { NoiseFloor } from '../../core/noise.js';
import type { Raster } from '../../core/requests.js';
import { alignRows, type RowRun } from './align.js';
import { describe } from './describe.js';
import { THRESHOLDS } from './floors.js';
import { boundsOf } from './raster.js';
import { readBands } from './read-bands.js';
import { joinMoves, readRegions } from './read-regions.js';
import { regionsIn, type Scene } from './regions.js';
import { sharedPart } from './widths.js';

/** A band's border and compression reach this far into the rows beside it. */
const SEAM_PX = 4;

export interface ImageDiffOptions {
  floor: NoiseFloor;
  /** Nothing counts inside these, in either picture. */
  masks?: readonly Box[];
}

function changesIn(scene: Scene, runs: readonly RowRun[]): Difference[] {
  const bands = readBands(scene, runs);
  const seams = bands.filter(({ scope }) => scope === 'band').map(({ box }) => box);
  const isSeam = (box: Box) =>
    seams.some((seam) => box.y >= seam.y - SEAM_PX && bottomOf(box) <= bottomOf(seam) + SEAM_PX);
  const regions = runs
    .filter(({ kind }) => kind === 'kept')
    .flatMap((run) =>
      readRegions(
        scene,
        regionsIn(scene, run).filter((box) => !isSeam(box)),
        run.y - run.wasY,
      ),
    );
  const isSlight = ({ kind, shift }: Difference) =>
    kind === 'moved' && shift && Math.max(Math.abs(shift.x), Math.abs(shift.y)) < scene.thresholds.minMovePx;
  return joinMoves(scene, [...bands, ...regions]).filter((change) => !isSlight(change));
}

/** A height that follows from a band or a move is no news of its own. */
function resizingOf(
  before: Raster,
  after: Raster,
  changes: readonly Difference[],
  minPx: number,
): Difference[] {
  const isExplained = changes.some(({ scope }) => scope !== 'region');
  const growth = Math.max(
    Math.abs(after.width - before.width),
    isExplained ? 0 : Math.abs(after.height - before.height),
  );
  return growth < minPx
    ? []
    : [{ kind: 'resized', scope: 'picture', box: boundsOf(after), was: boundsOf(before) }];
}

/** What differs between two screenshots of any sizes, from the top down. */
export function diffImages(
  before: Raster,
  after: Raster,
  { floor, masks = [] }: ImageDiffOptions,
): ImageChange[] {
  const [was, now] = [sharedPart(before, after), sharedPart(after, before)];
  const scene = {
    before: was.part,
    after: now.part,
    thresholds: THRESHOLDS[floor],
    masks: masks.map((mask) => translate(mask, -now.left, 0)),
  };
  const within = (raster: Raster, box: Box) => intersect(box, boundsOf(raster)) ?? box;
  const changes = changesIn(scene, alignRows(was.part, now.part))
    .map((change) => ({
      ...change,
      box: within(after, translate(change.box, now.left, 0)),
      ...(change.was && { was: within(before, translate(change.was, was.left, 0)) }),
    }))
    .sort((a, b) => a.box.y - b.box.y || a.box.x - b.box.x);
  return [...resizingOf(before, after, changes, scene.thresholds.minMovePx), ...changes].map((change) => ({
    ...change,
    description: describe(change, before, after),
  }));
}
