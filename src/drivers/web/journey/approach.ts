// Finds a target and moves the pointer or the focus to it.

import type { Point } from '../../../core/geometry.js';
import { quote } from '../../../core/text.js';
import { labelOf } from '../../../facts/names.js';
import { type Page, type PageNode, pageOf } from '../../../facts/page.js';
import { isDisabled, roleOf } from '../../../facts/roles.js';
import { faceOf, isChecked, modalOver, takesFiles } from '../../../facts/targets/controls.js';
import { findTargets, type Query, type Target } from '../../../facts/targets/find.js';
import { isWithinReachOf, keyThatWorks, standsFor } from '../../../facts/targets/keyboard.js';
import { describeRivals, nearestTargets } from '../../../facts/targets/nearest.js';
import type { LiveSnapshot } from '../snapshot.js';
import { addNote, type Tab } from '../tab.js';
import { call, isRace } from '../worlds.js';
import {
  type Actor,
  elementBehind,
  keepTrying,
  keyOf,
  look,
  NotYet,
  nodeAt,
  TARGET_PATIENCE_MS,
  unusable,
} from './actor.js';
import { moveFocus, pressKey, type Trip } from './keyboard.js';
import { aim, clickAt, coveredError } from './pointer.js';
import { StepError } from './step-error.js';

/** A target with the pointer or the focus at it. */
export interface Approached extends Target {
  live: LiveSnapshot;
  /** With the keyboard, takes the last steps within a group. Otherwise clicks. */
  enter(): Promise<void>;
  /** Clicks, taps, or presses the key that works it. */
  activate(clickCount?: number): Promise<void>;
}

export interface Errand {
  /** Throws `NotYet` while the page has no target that will do. */
  find(page: Page, live: LiveSnapshot): Target;
  /** Only to be over it, for which it may be disabled, and the focus need only be near. */
  isHover?: boolean;
}

export function missingError(page: Page, { target, role, purpose }: Query): NotYet {
  return new NotYet({
    kind: 'target-missing',
    reason: `${role ? `No ${role}` : 'Nothing'} on the page matches ${quote(target)}.`,
    next: 'Use the words that the page shows, or add the step that brings it up.',
    candidates: nearestTargets(page, target, purpose),
  });
}

export function soleOf(targets: readonly Target[], words: string): Target | undefined {
  if (targets.length <= 1) return targets[0];
  throw new StepError({
    kind: 'target-ambiguous',
    reason: `${quote(words)} matches ${targets.length} things on the page.`,
    next: 'Use more of its words, say what kind of thing it is, or give css=… as the target.',
    candidates: describeRivals(targets.map(({ node }) => node)),
  });
}

export function findOne(page: Page, query: Query): Target {
  const target = soleOf(findTargets(page, query), query.target);
  if (!target) throw missingError(page, query);
  return target;
}

/** The page's own words have their secrets taken out, so the words to look for must too. */
export const queryFor = (tab: Tab, query: Query): Query => ({
  ...query,
  target: tab.secrets.redactPage(query.target),
});

const tripTo = (actor: Actor, live: LiveSnapshot, target: PageNode, isHover = false): Trip => ({
  actor,
  live,
  target,
  isGoal: (stop) => (isHover ? isWithinReachOf : standsFor)(stop, target),
});

async function focusNear(trip: Trip): Promise<void> {
  const { actor, live, target } = trip;
  const modal = modalOver(target);
  if (modal?.flags.includes('modal')) throw coveredError(target, modal);
  try {
    await moveFocus(trip, 'group');
  } catch (error) {
    // A modal is right to keep the focus, and a target that was drawn anew could not have been recognised.
    if (error instanceof StepError && modal) throw coveredError(target, modal);
    if (error instanceof StepError && !nodeAt(await look(actor.tab), keyOf(live, target)))
      throw new NotYet(error.failure);
    throw error;
  }
  const handle = elementBehind(live, faceOf(target) ?? target);
  await call(handle.world, 'bringIntoView', handle, 'nearest');
}

async function moveTo(
  actor: Actor,
  live: LiveSnapshot,
  target: Target,
  isHover?: boolean,
): Promise<Point | undefined> {
  if (actor.input === 'keyboard') {
    await focusNear(tripTo(actor, live, target.node, isHover));
    return undefined;
  }
  if (!target.face && takesFiles(target.node)) return undefined;
  const point = await aim(actor.tab, live, target);
  if (actor.input === 'mouse') await actor.tab.page.mouse.move(point.x, point.y);
  return point;
}

function byKeyboard(trip: Trip): Pick<Approached, 'enter' | 'activate'> {
  const { actor, live, target } = trip;
  const enter = () => moveFocus(trip, 'goal');
  const activate = async () => {
    await enter();
    const handle = elementBehind(live, target);
    const isChosenByArrows =
      roleOf(target) === 'radio' && !isChecked(target) && (await call(handle.world, 'isTicked', handle));
    if (!isChosenByArrows) await pressKey(actor, keyThatWorks(target));
  };
  return { enter, activate };
}

function byPointer(actor: Actor, live: LiveSnapshot, target: Target, lastSeenAt: Point | undefined) {
  const activate = async (clickCount?: number) => {
    // It may have moved since. If it has been drawn anew, or its own tooltip covers it, the old point is right.
    const point = await aim(actor.tab, live, target).catch((error) => {
      if (lastSeenAt && (error instanceof NotYet || isRace(error))) return lastSeenAt;
      throw error;
    });
    await clickAt(actor, point, clickCount);
  };
  return { enter: () => activate(), activate };
}

async function followInSameTab(tab: Tab, live: LiveSnapshot, node: PageNode): Promise<void> {
  const handle = elementBehind(live, node);
  if (node.tag === 'a' && (await call(handle.world, 'keepInTab', handle)))
    addNote(tab, `${labelOf(node)} opens a new tab. It was followed in the same one.`);
}

/** Waits for a target that can be used, and goes to it. The snapshot is taken once there. */
export function approach(actor: Actor, { find, isHover }: Errand): Promise<Approached> {
  const { tab } = actor;
  return keepTrying(tab, TARGET_PATIENCE_MS, async () => {
    const first = await look(tab);
    const found = find(pageOf(first.snapshot), first);
    if (!isHover && isDisabled(found.node))
      throw new NotYet(unusable(`${labelOf(found.node)} is disabled.`, 'Add the step that enables it.'));
    const point = await moveTo(actor, first, found, isHover);
    await call(first.worlds[0], 'nextFrame');

    const live = await look(tab);
    const node = nodeAt(live, keyOf(first, found.node)) ?? find(pageOf(live.snapshot), live).node;
    const face = faceOf(node) ?? (found.face && nodeAt(live, keyOf(first, found.face)));
    if (!face && !takesFiles(node))
      throw new NotYet(unusable(`${labelOf(node)} is not visible.`, 'Add the step that shows it.'));
    if (!isHover) await followInSameTab(tab, live, node);
    const hands =
      actor.input === 'keyboard'
        ? byKeyboard(tripTo(actor, live, node, isHover))
        : byPointer(actor, live, { node, face }, point);
    return { live, node, face, ...hands };
  });
}

/** `approach` for the usual case. `vet` throws when what was found will not do. */
export function approachQuery(
  actor: Actor,
  query: Query,
  vet?: (node: PageNode) => void,
): Promise<Approached> {
  const find = (page: Page) => {
    const target = findOne(page, queryFor(actor.tab, query));
    vet?.(target.node);
    return target;
  };
  return approach(actor, { find, isHover: query.purpose === 'hover' });
}

export const wrongKindError = (node: PageNode, lack: string): NotYet =>
  new NotYet(
    unusable(`${labelOf(node)} ${lack}.`, 'Name the field by its label, or use another kind of step.'),
  );
