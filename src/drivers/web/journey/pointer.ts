// The mouse and the finger. They land on a point that shows the target, and hit whatever is there.
import type { Point } from '../../../core/geometry.js';
import { labelOf } from '../../../facts/names.js';
import { overlayOf } from '../../../facts/overlays.js';
import { ancestorsOf, isInside, type PageNode } from '../../../facts/page.js';
import { isField } from '../../../facts/roles.js';
import {
  controlAround,
  controlOfLabel,
  isOperable,
  labelAround,
  modalOver,
} from '../../../facts/targets/controls.js';
import type { Target } from '../../../facts/targets/find.js';
import { addressKey, type LiveSnapshot } from '../snapshot.js';
import type { Tab } from '../tab.js';
import { call, callForElements, type World } from '../worlds.js';
import { type Actor, elementBehind, locatorFor, NotYet, nodeAt, unusable } from './actor.js';

/** Where the target is, and then elsewhere in the window, out from under a sticky bar. */
const PLACES = [undefined, 'center', 'end', 'start'] as const;
/** A wrapper no more than this many times as high as its field is part of the field. */
const WRAPPER_HEIGHTS = 2.5;

interface Spot {
  /** In the window. */
  point: Point;
  hit: PageNode | undefined;
}

/** Whether a click on `hit` goes to the target. */
function reaches(hit: PageNode, { node, face = node }: Target): boolean {
  const control = controlAround(hit);
  // A link inside a label or a card takes the click for itself.
  if (control && !isInside(node, control) && !isInside(control, node)) return false;
  if (isInside(hit, node) || isInside(hit, face)) return true;
  const label = labelAround(hit);
  if (label && controlOfLabel(label) === node) return true;
  // Text may let clicks through to what holds it, and slotted text counts as its host.
  if (isInside(node, hit) && (!isOperable(node) || hit.flags.includes('shadow-host'))) return true;
  const { parent, box } = node;
  const isWrapped = parent?.box && box && parent.box.h <= box.h * WRAPPER_HEIGHTS;
  return isField(node) && isWrapped === true && isInside(hit, parent);
}

async function spotsOn(tab: Tab, live: LiveSnapshot, face: PageNode): Promise<Spot[]> {
  const spotsIn = ({ frameId }: World, hits: [number | undefined, Point][]) =>
    hits.map(([backendNodeId, point]) => ({
      point,
      hit: nodeAt(live, addressKey({ frameId, backendNodeId })),
    }));
  const handle = elementBehind(live, face);
  const spots = spotsIn(handle.world, await callForElements(handle.world, 'probeElement', handle));
  const frame = ancestorsOf(face).findLast((at) => at.root === at && at.parent)?.parent;
  if (!frame) return spots;

  const inFrame = await call(handle.world, 'cornerOf', handle);
  const inWindow = (await locatorFor(tab, face).boundingBox()) ?? inFrame;
  const moved = spots.map(({ point: { x, y }, hit }) => ({
    hit,
    point: { x: x + inWindow.x - inFrame.x, y: y + inWindow.y - inFrame.y },
  }));
  const [top] = live.worlds;
  const outer = spotsIn(
    top,
    await callForElements(
      top,
      'elementsAt',
      moved.map(({ point }) => point),
    ),
  );
  const innerAt = ({ x, y }: Point) => moved.find(({ point }) => point.x === x && point.y === y);
  return outer.map((spot) => (spot.hit === frame && innerAt(spot.point)) || spot);
}

export function coveredError(node: PageNode, hit: PageNode | undefined): NotYet {
  const overlay = hit && overlayOf(hit)?.node;
  const cover = modalOver(node) ?? (overlay && !isInside(node, overlay) ? overlay : hit);
  if (!cover || isInside(node, cover)) {
    const reason = `${labelOf(node)} ${cover ? 'takes no clicks' : 'cannot be brought into view'}.`;
    return new NotYet(unusable(reason, 'Add the step that makes it available, or mend the page.'));
  }
  const reason = `${labelOf(node)} is covered by ${labelOf(cover)}.`;
  return new NotYet(unusable(reason, 'Add a step that closes what covers it, or mend the page.'));
}

/** Brings the target into view and gives a point on it. Throws `NotYet` when all of it is covered. */
export async function aim(tab: Tab, live: LiveSnapshot, target: Target): Promise<Point> {
  const { node, face = node } = target;
  const handle = elementBehind(live, face);
  let cover: PageNode | undefined;
  for (const place of PLACES) {
    if (place) await call(handle.world, 'bringIntoView', handle, place);
    // Events for a frame in another process are routed by what was last drawn.
    if (place) await call(live.worlds[0], 'followScripts', 1);
    if (place && face.root.parent) await call(live.worlds[0], 'nextFrame');
    const spots = await spotsOn(tab, live, face);
    const good = spots.filter(({ hit }) => hit && reaches(hit, target));
    const spot = good.find(({ hit }) => hit && controlAround(hit) === controlAround(face)) ?? good[0];
    if (spot) return spot.point;
    cover = spots[0]?.hit ?? cover;
  }
  throw coveredError(node, cover);
}

export async function clickAt({ tab, input, effort }: Actor, { x, y }: Point, clickCount = 1): Promise<void> {
  effort.clicks += clickCount;
  if (input === 'mouse') return tab.page.mouse.click(x, y, { clickCount });
  for (let tap = 0; tap < clickCount; tap++) await tab.page.touchscreen.tap(x, y);
}
