// Presses Tab from stop to stop, and records what a person at the keyboard would meet.

import type { FocusLoop, TabWalk } from '../../../../core/probes/keyboard.js';
import { isFixed } from '../../../../facts/clipping.js';
import { isInDialog } from '../../../../facts/dialogs.js';
import { overlaysOf } from '../../../../facts/overlays.js';
import { type Page, pageOf } from '../../../../facts/page.js';
import { isVisible } from '../../../../facts/visibility.js';
import { call, ifFrameAnswers, isRace } from '../../worlds.js';
import type { Scene } from './camera.js';
import { findExit } from './exits.js';
import { handlersOf } from './handlers.js';
import { type Lap, lap, PATIENCE_MS, type Walker } from './lap.js';
import { compareLooks, newAlbum } from './looks.js';

const MOST_STOPS = 300;
/** Bars hide stops on any screen of a page alike, so the last few screens are enough. */
const MOST_STOPS_BACK = 80;
const BUDGET_MS = 20_000;

/** Going backwards, the browser scrolls no further than to bring a stop under a bar at the top. */
function hasBarAtTop(page: Page): boolean {
  const isAbove = ({ box }: Page['nodes'][number]) => box !== undefined && box.w > box.h;
  const scrolls =
    page.snapshot.area.h > page.viewport.h ||
    page.elements.some(({ scroll }) => scroll && scroll.content.h > scroll.port.h + 1);
  return (
    scrolls &&
    overlaysOf(page).some(
      ({ kind, node }) =>
        kind === 'bar' &&
        isVisible(node) &&
        isAbove(node) &&
        (!isFixed(node) || (node.box?.y ?? 0) < page.viewport.y + page.viewport.h / 2),
    )
  );
}

async function endOf(
  walker: Walker,
  { loop, stops, isCutShort }: Lap,
  key: FocusLoop['key'],
): Promise<Pick<TabWalk, 'loop' | 'isCutShort'>> {
  if (!loop || isCutShort) return { isCutShort: isCutShort && key === 'Tab' };
  const nodes = loop.map(({ node }) => node?.index ?? -1);
  // Escape would close a dialog, or answer it, and a dialog is meant to hold the focus.
  if (loop.some(({ node }) => node && isInDialog(node)))
    return { loop: { nodes, key, failedExits: [] }, isCutShort: false };
  const limits = { stops: Math.max(stops.length, MOST_STOPS_BACK), patienceMs: PATIENCE_MS.full };
  const exits = await findExit(walker, loop, key, limits);
  return { loop: exits && { nodes, key, ...exits }, isCutShort: !exits };
}

async function walk(walker: Walker): Promise<Pick<TabWalk, 'stops' | 'loop' | 'isCutShort'>> {
  const { live } = walker;
  const page = pageOf(live.snapshot);
  const handlers = await handlersOf(live);
  const hearsBlur = Object.values(handlers).some((kinds) => kinds.includes('blur'));

  let forward = await lap(walker, 'Tab', false, MOST_STOPS);
  // A quick walk can outrun a timer that pulls the focus back.
  const patienceMs = forward.isScripted || hearsBlur ? PATIENCE_MS.full : 0;
  const isPulledBack = await call(live.worlds[0], 'isFocusPulledBack', patienceMs);
  const isUnsure = !forward.isCutShort && (forward.isScripted || isPulledBack);
  if (isUnsure) {
    const patient = await lap(walker, 'Tab', true, MOST_STOPS);
    if (patient.loop || forward.loop)
      forward = { ...forward, loop: patient.loop, isCutShort: patient.isCutShort };
  }
  const { stops, isCutShort } = forward;
  if (forward.loop || isCutShort) return { stops, ...(await endOf(walker, forward, 'Tab')) };

  const mayHoldKeys = stops.some(({ node }) => handlers[node]?.some((kind) => /other-key|blur/.test(kind)));
  if (!hasBarAtTop(page) && !mayHoldKeys && !isUnsure) return { stops, isCutShort };
  const backward = await lap(walker, 'Shift+Tab', isUnsure, MOST_STOPS_BACK);
  return { stops, ...(await endOf(walker, backward, 'Shift+Tab')) };
}

export async function walkByTab(scene: Scene): Promise<TabWalk | undefined> {
  const { tab, live } = scene;
  const walker: Walker = Object.assign(scene, {
    album: newAlbum(),
    covered: [],
    effects: [],
    opened: [],
    deadline: Date.now() + BUDGET_MS,
  });
  const inEachFrame = (name: 'startTabWalk' | 'endTabWalk') =>
    Promise.all(live.worlds.map((world) => ifFrameAnswers(call(world, name), BUDGET_MS)));
  const noteDialog = () => walker.opened.push('dialog');
  const notePopup = () => walker.opened.push('popup');
  // Read first, since the walk adds listeners of its own.
  await handlersOf(live);
  tab.cdp.on('Page.javascriptDialogOpening', noteDialog).on('Page.windowOpen', notePopup);
  await Promise.all([tab.cdp.send('Page.enable'), inEachFrame('startTabWalk')]);
  try {
    const walked = await walk(walker);
    await compareLooks(walker, walker.album);
    return { ...walked, looks: walker.album.looks, covered: walker.covered, effects: walker.effects };
  } catch (error) {
    // The page has gone, by a navigation that could not be held back.
    if (isRace(error)) return undefined;
    throw error;
  } finally {
    tab.cdp.off('Page.javascriptDialogOpening', noteDialog).off('Page.windowOpen', notePopup);
    await inEachFrame('endTabWalk');
  }
}
