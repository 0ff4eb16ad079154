// Where two aligned pictures differ, as a few regions.
import { type Box, bottomOf, contains, inflate, intersect, translate, union } from '../../core/geometry.js';
import type { Raster } from '../../core/requests.js';
import type { RowRun } from './align.js';
import { colourAt, distanceOf, pixelsWhere } from './raster.js';
import { compareTile, type Pair, type Spot, TILE_PX, tilesOf } from './tile.js';

/** Differences this close are one: the words of a line, and the lines of a paragraph. */
const NEAR_PX = 16;
/** More than this are no list to read, so ever wider gaps are bridged. */
const MAX_REGIONS = 16;
const CARET = { maxWidthPx: 3, minHeightPx: 9, maxHeightPx: 120, minSlenderness: 6 };

export interface Scene extends Pair {
  masks: readonly Box[];
}

/** Whether what `raster` shows in `tile` is at the same place in the other picture, as a fixed sidebar is. */
export function staysPut(scene: Scene, raster: Raster, tile: Box): boolean {
  if (bottomOf(tile) <= Math.min(scene.before.height, scene.after.height))
    return !compareTile(scene, tile, 0);
  // Where the other picture has ended, only a backdrop can be said to go on.
  return !pixelsWhere(
    tile,
    (x, y) => distanceOf(colourAt(raster, x, y), colourAt(raster, x, tile.y)) > scene.thresholds.levels,
  );
}

export const isMasked = ({ masks }: Scene, box: Box): boolean =>
  masks.some((mask) => contains(mask, box, TILE_PX));

function spotIn(scene: Scene, tile: Box, dy: number): Spot | undefined {
  const spot = compareTile(scene, tile, dy);
  if (!spot || isMasked(scene, spot.box) || isMasked(scene, translate(spot.box, 0, -dy))) return undefined;
  const isFixed =
    dy !== 0 && staysPut(scene, scene.after, tile) && staysPut(scene, scene.before, translate(tile, 0, -dy));
  return isFixed ? undefined : spot;
}

/** `items` come from the top down, so a region that they have left behind is finished. */
function cluster<T>(
  items: Iterable<T>,
  nearPx: number,
  spotOf: (item: T, open: readonly Spot[]) => Spot | undefined,
): Spot[] {
  const finished: Spot[] = [];
  let open: Spot[] = [];
  for (const item of items) {
    const spot = spotOf(item, open);
    if (!spot) continue;
    const reach = inflate(spot.box, nearPx);
    let merged = spot;
    open = open.filter((region) => {
      if (intersect(region.box, reach))
        merged = { box: union(merged.box, region.box), count: merged.count + region.count };
      else if (bottomOf(region.box) < reach.y - TILE_PX) finished.push(region);
      else return true;
      return false;
    });
    open.push(merged);
  }
  return [...finished, ...open].sort((a, b) => a.box.y - b.box.y);
}

/** A tile inside a region that already counts can add nothing, so most of a large change is never compared. */
const clustersIn = (scene: Scene, { y, wasY, rows }: RowRun): Spot[] =>
  cluster(tilesOf({ x: 0, y, w: scene.after.width, h: rows }), NEAR_PX, (tile, open) =>
    open.some(({ box, count }) => count >= scene.thresholds.minPixels && contains(box, tile))
      ? undefined
      : spotIn(scene, tile, y - wasY),
  );

/** A region that grew around another takes it in. */
function mergeFully(regions: Spot[], nearPx: number): Spot[] {
  const fewer = cluster(regions, nearPx, (region) => region);
  return fewer.length < regions.length ? mergeFully(fewer, nearPx) : regions;
}

const isCaret = ({ w, h }: Box): boolean =>
  w <= CARET.maxWidthPx &&
  h >= Math.max(CARET.minHeightPx, w * CARET.minSlenderness) &&
  h <= CARET.maxHeightPx;

/** The boxes, in `after`, of what differs in a kept run of rows. */
export function regionsIn(scene: Scene, run: RowRun): Box[] {
  let regions = mergeFully(clustersIn(scene, run), NEAR_PX).filter(
    ({ box, count }) => count >= scene.thresholds.minPixels && !isCaret(box),
  );
  for (let nearPx = 2 * NEAR_PX; regions.length > MAX_REGIONS; nearPx *= 2)
    regions = mergeFully(regions, nearPx);
  return regions.map(({ box }) => box);
}
