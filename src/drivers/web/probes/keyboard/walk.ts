// Presses Tab from stop to stop, and records what a person at the keyboard would meet.
import type {
  CoveredStop,
  FocusEffect,
  FocusLoop,
  TabStop,
  TabWalk,
} from '../../../../core/probes/keyboard.js';
import { isFixed } from '../../../../facts/clipping.js';
import { modalOf, overlaysOf } from '../../../../facts/overlays.js';
import { isInside, isPageRoot, type Page, pageOf } from '../../../../facts/page.js';
import { isVisible } from '../../../../facts/visibility.js';
import { isRace } from '../../journey/actor.js';
import { call, ifFrameAnswers } from '../../worlds.js';
import { areaAround, keep, type Scene, shoot } from './camera.js';
import { findExit } from './exits.js';
import { type Focus, press, readFocus } from './focus.js';
import { handlersOf } from './handlers.js';
import { type Album, compareLooks, lookAt, newAlbum } from './looks.js';

const MOST_STOPS = 300;
/** Bars hide stops on any screen of a page alike, so the last few screens are enough. */
const MOST_STOPS_BACK = 80;
/** A date field, a video or a closed shadow root keeps the focus while Tab goes through its parts. */
const MOST_PARTS = 60;
const BUDGET_MS = 20_000;
/** How long a timer may take to pull the focus back: after a blur handler, and once one has been seen to. */
const PATIENCE_MS = { quick: 120, full: 700 };

interface Walker extends Scene {
  album: Album;
  covered: CoveredStop[];
  effects: TabWalk['effects'];
  /** What the browser has opened since the last stop. */
  opened: FocusEffect[];
  deadline: number;
}

interface Lap {
  stops: TabStop[];
  loop?: Focus[];
  isScripted: boolean;
  isCutShort: boolean;
}

async function record(walker: Walker, focus: Focus, key: FocusLoop['key']): Promise<TabStop> {
  const { tab, covered, album } = walker;
  const node = focus.node?.index ?? -1;
  const cover = focus.cover?.index;
  if (focus.place === 'covered' && cover !== undefined && !covered.some((stop) => stop.node === node)) {
    const area = covered.every((stop) => stop.cover !== cover) && areaAround(tab, [focus.box]);
    const picture = area ? await keep(walker, await shoot(tab, area), focus.box) : undefined;
    covered.push({ node, cover, key, picture });
  }
  const look = key === 'Tab' && node >= 0 ? await lookAt(walker, album, focus) : undefined;
  return { node, place: focus.place, look };
}

function noteEffects({ effects, opened }: Walker, { node, dropped, triedToLeave }: Focus): void {
  const happened = [...opened.splice(0), ...(triedToLeave ? (['navigation'] as const) : [])];
  const [subject, effect] = [dropped ?? node, dropped ? 'dropped' : happened[0]] as const;
  if (subject && effect && effects.every((known) => known.node !== subject.index))
    effects.push({ node: subject.index, effect });
}

/** Goes once round from wherever the focus is. The stops are then put in order from the page's edge. */
async function lap(walker: Walker, key: FocusLoop['key'], isPatient: boolean, most: number): Promise<Lap> {
  const { tab, live } = walker;
  const handlers = await handlersOf(live);
  const seen: Focus[] = [];
  const stops: TabStop[] = [];
  let [edge, stays, isScripted] = [-1, 0, false];
  let last: Focus | undefined;
  const result = (rest: Partial<Lap>): Lap => ({
    stops: [...stops.slice(Math.max(edge, 0)), ...stops.slice(0, Math.max(edge, 0))],
    isScripted,
    isCutShort: false,
    ...rest,
  });
  for (
    let presses = 0;
    stops.length < most && presses < 3 * most && Date.now() < walker.deadline;
    presses++
  ) {
    await press(tab, key);
    const hasBlurHandler = handlers[last?.node?.index ?? -1]?.includes('blur');
    const focus = await readFocus(
      live,
      isPatient ? PATIENCE_MS.full : hasBlurHandler ? PATIENCE_MS.quick : 0,
    );
    isScripted ||= focus.isScripted;
    noteEffects(walker, focus);
    stays = focus.key === last?.key ? stays + 1 : 0;
    last = focus;
    if (focus.dropped && stays < MOST_PARTS) continue;
    if (!focus.key) {
      if (edge >= 0) return result({});
      edge = stops.length;
      continue;
    }
    if (stays > 0 && !focus.isHeld && stays < MOST_PARTS) continue;
    const again = seen.findIndex((earlier) => earlier.key === focus.key);
    if (again >= 0 && again < edge) return result({});
    // Tab leaves a frame by way of the frame itself.
    if (again >= 0 && stays === 0 && focus.node && focus.node.tag === 'iframe' && !focus.isHeld) continue;
    if (again >= 0) return result({ loop: seen.slice(again), isCutShort: stays >= MOST_PARTS });
    seen.push(focus);
    stops.push(await record(walker, focus, key));
  }
  return result({ isCutShort: true });
}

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

async function describeLoop(walker: Walker, { loop, stops, isCutShort }: Lap, key: FocusLoop['key']) {
  if (!loop || isCutShort) return undefined;
  const nodes = loop.map(({ node }) => node?.index ?? -1);
  const modal = modalOf(pageOf(walker.live.snapshot))?.node;
  // Escape would close a modal dialog, which is meant to hold the focus.
  if (modal && loop.some(({ node }) => node && isInside(node, modal))) return { nodes, key, failedExits: [] };
  const keys = new Set(loop.map((focus) => focus.key));
  const limits = { stops: Math.max(stops.length, MOST_STOPS_BACK), patienceMs: PATIENCE_MS.full };
  return { nodes, key, ...(await findExit(walker, keys, key, limits)) };
}

async function walk(walker: Walker): Promise<Pick<TabWalk, 'stops' | 'loop' | 'isCutShort'>> {
  const { live } = walker;
  const page = pageOf(live.snapshot);
  const handlers = await handlersOf(live);
  const handles = (kinds: RegExp, isOwn: boolean) =>
    page.elements.some(
      (el) => !(isOwn && isPageRoot(el)) && handlers[el.index]?.some((kind) => kinds.test(kind)),
    );

  let forward = await lap(walker, 'Tab', false, MOST_STOPS);
  // A quick walk can outrun a timer that pulls the focus back.
  const isUnsure =
    !forward.loop &&
    !forward.isCutShort &&
    (forward.isScripted ||
      (await call(live.worlds[0], 'isFocusPulledBack', handles(/blur/, true) ? PATIENCE_MS.full : 0)));
  if (isUnsure) {
    const patient = await lap(walker, 'Tab', true, MOST_STOPS);
    if (patient.loop) forward = { ...forward, loop: patient.loop, isCutShort: patient.isCutShort };
  }
  const { stops, isCutShort } = forward;
  if (forward.loop || isCutShort)
    return { stops, isCutShort, loop: await describeLoop(walker, forward, 'Tab') };

  const mayHoldKeys = stops.some(({ node }) => handlers[node]?.some((kind) => /other-key|blur/.test(kind)));
  if (!hasBarAtTop(page) && !mayHoldKeys && !isUnsure) return { stops, isCutShort };
  const backward = await lap(walker, 'Shift+Tab', isUnsure, MOST_STOPS_BACK);
  return { stops, isCutShort, loop: await describeLoop(walker, backward, 'Shift+Tab') };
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
