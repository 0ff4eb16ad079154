// Moves the focus with real key presses, and counts them.
import { plural } from '../../../core/text.js';
import { countInside } from '../../../facts/dom.js';
import { labelOf } from '../../../facts/names.js';
import { isFrame, type PageNode } from '../../../facts/page.js';
import { controlsOf } from '../../../facts/targets/controls.js';
import { arrowsLeadFrom, arrowsTowards } from '../../../facts/targets/keyboard.js';
import { addressKey, type LiveSnapshot } from '../snapshot.js';
import { call, callForElements, type World } from '../worlds.js';
import { type Actor, elementBehind, nodeAt } from './actor.js';
import { StepError } from './step-error.js';

/** A date field or a video keeps the focus while Tab goes through its parts. */
const MOST_PARTS = 12;
/** Ends the search in a feed that grows as the focus moves down it. */
const MOST_PRESSES = 2000;

interface Stop {
  /** Empty while nothing has the focus. */
  key: string;
  /** The focused element, then the item that it points to. One that is newer than the snapshot is left out. */
  nodes: PageNode[];
}

/** One search for a target. */
export interface Trip {
  actor: Actor;
  live: LiveSnapshot;
  target: PageNode;
  isGoal(stop: PageNode): boolean;
}

export async function pressKey({ tab, effort }: Actor, key: string): Promise<void> {
  await tab.page.keyboard.press(key);
  effort.keys += 1;
}

async function readStop(trip: Trip, world: World = trip.live.worlds[0]): Promise<Stop> {
  const { live, target } = trip;
  const handle = elementBehind(live, target);
  const stops = await (target.flags.includes('sealed') && handle.world === world
    ? callForElements(world, 'focusStops', handle)
    : callForElements(world, 'focusStops'));
  const keys = stops.map(([backendNodeId]) => addressKey({ frameId: world.frameId, backendNodeId }));
  const nodes = keys.flatMap((key) => nodeAt(live, key) ?? []);
  const frameRoot = nodes.find(isFrame)?.children.find((child) => child.root === child);
  const inner = frameRoot && (await readStop(trip, elementBehind(live, frameRoot).world));
  return inner?.key ? inner : { key: keys.join(), nodes };
}

/** Many widgets move the focus only once they have drawn again. */
async function readStopAfterFrame(trip: Trip): Promise<Stop> {
  await call(trip.live.worlds[0], 'nextFrame');
  return readStop(trip);
}

const isAtGoal = ({ isGoal }: Trip, { nodes }: Stop): boolean => nodes.some(isGoal);
const isAtGroup = ({ target }: Trip, { nodes }: Stop): boolean =>
  nodes.some((node) => arrowsLeadFrom(node, target));

/** Tries each arrow key until the focus is at the goal, stays where it is or comes round. */
async function arrowToGoal(trip: Trip, start: Stop): Promise<Stop> {
  let stop = start;
  for (const arrow of arrowsTowards(trip.target, start.nodes.at(-1) ?? trip.target)) {
    for (const seen = new Set<string>(); !seen.has(stop.key) && seen.size < MOST_PRESSES; ) {
      seen.add(stop.key);
      await pressKey(trip.actor, arrow);
      stop = await readStopAfterFrame(trip);
      if (isAtGoal(trip, stop)) return stop;
    }
  }
  return stop;
}

/** A closed shadow root does not tell which of its controls has the focus. */
const partsOf = (holder: PageNode | undefined): number =>
  MOST_PARTS + (holder ? countInside(controlsOf(holder.page), holder) : 0);

function unreachable({ target }: Trip, why: string): StepError {
  return new StepError({
    kind: 'keyboard-unreachable',
    reason: `The keyboard cannot reach ${labelOf(target)}: ${why}.`,
    next: 'Make it a button, link or field that Tab stops at, and let the focus leave every control before it.',
  });
}

/**
 * Presses Tab, or Shift+Tab for a target further up, until the focus is at the goal. Arrow keys may already
 * choose what they pass, so with `until: 'group'` it stops where they would take over.
 */
export async function moveFocus(trip: Trip, until: 'group' | 'goal'): Promise<void> {
  let stop = await readStop(trip);
  const tabKey = (stop.nodes[0]?.index ?? 0) > trip.target.last ? 'Shift+Tab' : 'Tab';
  const seen = new Set<string>();
  let hasTriedArrows = false;
  for (let presses = 0, stays = 0; !isAtGoal(trip, stop); presses++) {
    if (!hasTriedArrows && isAtGroup(trip, stop)) {
      if (until === 'group') return;
      hasTriedArrows = true;
      stop = await arrowToGoal(trip, stop);
      continue;
    }
    await pressKey(trip.actor, tabKey);
    const last = stop;
    stop = await readStop(trip);
    // The focus takes a moment to pass from one process to another, and so does a script that sends it on.
    const isUnsure =
      stop.key === last.key || stop.nodes.length === 0 || stop.nodes.some(isFrame) || seen.has(stop.key);
    if (isUnsure) stop = await readStopAfterFrame(trip);
    if (isAtGoal(trip, stop)) return;

    stays = stop.key === last.key ? stays + 1 : 0;
    const [holder] = stop.nodes;
    if (stays > partsOf(holder))
      throw unreachable(trip, holder ? `the focus is trapped in ${labelOf(holder)}` : 'Tab stops nowhere');
    if (presses >= MOST_PRESSES) throw unreachable(trip, `${MOST_PRESSES} presses of Tab did not get there`);
    if (stop.key === '' || stays > 0) continue;
    if (seen.has(stop.key)) throw unreachable(trip, `Tab goes round ${plural(seen.size, 'stop')} without it`);
    seen.add(stop.key);
  }
}
