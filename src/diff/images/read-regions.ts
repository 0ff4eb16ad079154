// What happened in each region: it appeared, vanished, moved, changed size or colour, or just changed.
import { type Box, contains, translate } from '../../core/geometry.js';
import type { Difference } from '../../core/image-change.js';
import type { Raster } from '../../core/requests.js';
import { backgroundOf, commonest, inkIn, shapeAt } from './ink.js';
import { boundsOf, colourAt, crop, distanceOf, hexOf } from './raster.js';
import type { Scene } from './regions.js';
import { compareTile, tilesOf } from './tile.js';

/** Anti-aliasing blurs an outline by this much. */
const SLACK_PX = 2;
/** One colour became another when this share of the differing pixels say so. */
const RECOLOURED_SHARE = 0.5;
/** The strokes of text are mostly blends, so it is recoloured when this share of its ink lies as before. */
const SAME_INK_SHARE = 0.9;
/** A block, such as a button, is of one colour to this share. */
const FILLED_SHARE = 0.7;
const COLOURS = 2 ** 24;

const isSameSize = (a: Box, b: Box) => Math.max(Math.abs(a.w - b.w), Math.abs(a.h - b.h)) <= SLACK_PX;

function looksAlike({ before, after, thresholds }: Scene, was: Box, box: Box): boolean {
  if (!isSameSize(was, box)) return false;
  const size = { w: Math.min(was.w, box.w), h: Math.min(was.h, box.h) };
  const pair = {
    before: crop(before, { ...was, ...size }),
    after: crop(after, { ...box, ...size }),
    thresholds,
  };
  for (const tile of tilesOf(boundsOf(pair.after))) if (compareTile(pair, tile, 0)) return false;
  return true;
}

function recolouring(
  { before, after, thresholds }: Scene,
  box: Box,
  dy: number,
  background: number,
): Difference['colour'] {
  const { value, share } = commonest([box], (x, y) => {
    const [from, to] = [colourAt(before, x, y - dy), colourAt(after, x, y)];
    return distanceOf(from, to) > thresholds.levels ? from * COLOURS + to : undefined;
  });
  if (share >= RECOLOURED_SHARE)
    return { from: hexOf(Math.floor(value / COLOURS)), to: hexOf(value % COLOURS) };

  let [both, wasInk, nowInk, boldest, from, to] = [0, 0, 0, 0, 0, 0];
  for (let y = box.y; y < box.y + box.h; y++) {
    for (let x = box.x; x < box.x + box.w; x++) {
      const was = colourAt(before, x, y - dy);
      const now = colourAt(after, x, y);
      const a = distanceOf(was, background);
      const b = distanceOf(now, background);
      both += a * b;
      wasInk += a * a;
      nowInk += b * b;
      if (a + b > boldest) [boldest, from, to] = [a + b, was, now];
    }
  }
  const isSameInk = both ** 2 >= SAME_INK_SHARE * wasInk * nowInk && distanceOf(from, to) > thresholds.levels;
  return isSameInk ? { from: hexOf(from), to: hexOf(to) } : undefined;
}

function fillOf(raster: Raster, box: Box): number | undefined {
  const { value, share } = commonest([box], (x, y) => colourAt(raster, x, y));
  return share >= FILLED_SHARE ? value : undefined;
}

/** The same shape in another place or size. Only its rim differs, so the region may be a small part of it. */
function reshaping(scene: Scene, region: Box, dy: number, background: number): Difference | undefined {
  const wasRegion = translate(region, 0, -dy);
  const [wasSeed, seed] = [
    shapeAt(scene.before, wasRegion, background),
    shapeAt(scene.after, region, background),
  ];
  const was = wasSeed ?? (seed && shapeAt(scene.before, translate(seed, 0, -dy), background));
  const box = seed ?? (wasSeed && shapeAt(scene.after, translate(wasSeed, 0, dy), background));
  if (!was || !box) return undefined;
  const shift = { x: box.x - was.x, y: box.y - was.y };
  if ((shift.x !== 0 || shift.y !== dy) && looksAlike(scene, was, box))
    return { kind: 'moved', scope: 'region', box, was, shift };
  const fill = fillOf(scene.after, box);
  const isSameBlock = fill !== undefined && fill !== background && fill === fillOf(scene.before, was);
  return isSameBlock && !isSameSize(was, box) ? { kind: 'resized', scope: 'region', box, was } : undefined;
}

function readRegion(scene: Scene, box: Box, dy: number): Difference {
  const was = translate(box, 0, -dy);
  const background = backgroundOf(scene.after, box);
  const reshaped = reshaping(scene, box, dy, background);
  if (reshaped) return reshaped;
  const [hadInk, hasInk] = [inkIn(scene.before, was, background), inkIn(scene.after, box, background)];
  if (hasInk && !hadInk) return { kind: 'added', scope: 'region', box };
  if (hadInk && !hasInk) return { kind: 'removed', scope: 'region', box, was };
  // What is only recoloured may gain or lose a fill, but it does not leave its place.
  const wasInk = hadInk && translate(hadInk, 0, dy);
  const isInPlace =
    !wasInk || !hasInk || contains(wasInk, hasInk, SLACK_PX) || contains(hasInk, wasInk, SLACK_PX);
  const colour = isInPlace ? recolouring(scene, box, dy, background) : undefined;
  return { kind: 'changed', scope: 'region', box, was, ...(colour && { colour }) };
}

/** `regions` are in rows that lay `dy` higher in `before`. */
export function readRegions(scene: Scene, regions: readonly Box[], dy: number): Difference[] {
  const changes = new Map<Box, Difference>();
  const explained = new Set<Box>();
  for (const region of regions) {
    if (explained.has(region)) continue;
    const change = readRegion(scene, region, dy);
    changes.set(region, change);
    if (!change.was || (change.kind !== 'moved' && change.kind !== 'resized')) continue;
    // The far edge and the label of a button that moved are regions too.
    const places = [change.box, translate(change.was, 0, dy)];
    for (const other of regions) {
      if (other === region || !places.some((place) => contains(place, other, SLACK_PX))) continue;
      explained.add(other);
      changes.delete(other);
    }
  }
  return [...changes.values()];
}

/** What vanished in one place and appeared in another has moved. */
export function joinMoves(scene: Scene, changes: readonly Difference[]): Difference[] {
  // A band has blank rows around what it holds, and not the same ones in both places.
  const contentOf = (raster: Raster, box: Box) => inkIn(raster, box, backgroundOf(raster, box)) ?? box;
  const removed = new Map(
    changes.flatMap((change) =>
      change.kind === 'removed' && change.was ? [[change, contentOf(scene.before, change.was)]] : [],
    ),
  );
  const joined = changes.flatMap((change): Difference[] => {
    if (change.kind !== 'added') return removed.has(change) ? [] : [change];
    const box = contentOf(scene.after, change.box);
    const [source, was] = [...removed].find(([, content]) => looksAlike(scene, content, box)) ?? [];
    if (!source || !was) return [change];
    removed.delete(source);
    const scope = change.scope === 'band' ? 'rows' : change.scope;
    return [{ kind: 'moved', scope, box, was, shift: { x: box.x - was.x, y: box.y - was.y } }];
  });
  return [...joined, ...removed.keys()];
}
