// One round of Tab or Shift+Tab through the page.
import type {
  CoveredStop,
  FocusEffect,
  FocusLoop,
  TabStop,
  TabWalk,
} from '../../../../core/probes/keyboard.js';
import { isFrame, isPageRoot, pageOf } from '../../../../facts/page.js';
import { handleOf } from '../../snapshot.js';
import { call, ifFrameAnswers } from '../../worlds.js';
import { areaAround, keep, type Scene, shoot } from './camera.js';
import { type Focus, press, readFocus, readStops } from './focus.js';
import { handlersOf } from './handlers.js';
import { type Album, lookAt } from './looks.js';

/** A date field, a video or a closed shadow root keeps the focus while Tab goes through its parts. */
const MOST_PARTS = 60;
/** Presses that follow a stop which we have to see are wasted, so a batch grows only while none is. */
const BATCH = { least: 2, most: 8 };
/** With more elements that handle the focus, keys are sent one at a time. */
const MOST_WARY = 60;
/** How long a timer may take to pull the focus back: after a blur handler, and once one has been seen to. */
export const PATIENCE_MS = { quick: 120, full: 700 };

export interface Walker extends Scene {
  album: Album;
  covered: CoveredStop[];
  effects: TabWalk['effects'];
  /** What the browser has opened since the last stop. */
  opened: FocusEffect[];
  deadline: number;
}

export interface Lap {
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

/** Each stop that `key` leads to. The last of a batch is the one that still has the focus. */
async function* stopsBy(walker: Walker, key: FocusLoop['key'], isPatient: boolean): AsyncGenerator<Focus> {
  const { tab, live } = walker;
  const [top, ...frames] = live.worlds;
  const handlers = await handlersOf(live);
  const { elements } = pageOf(live.snapshot);
  const wary = elements.filter(
    (el) => !isPageRoot(el) && handlers[el.index]?.some((kind) => /focus|blur/.test(kind)),
  );
  // Keys that are on their way cannot be called back from another frame.
  const mayHurry = !isPatient && wary.length <= MOST_WARY && !elements.some((el) => isFrame(el) && el.box);
  const handles = mayHurry ? wary.flatMap(({ index }) => handleOf(live, index) ?? []) : [];
  await Promise.all([
    call(top, 'startLap', ...handles),
    ...frames.map((world) => ifFrameAnswers(call(world, 'startLap'))),
  ]);
  let presses = BATCH.least;
  for (let last: Focus | undefined; Date.now() < walker.deadline; ) {
    const hasBlurHandler = handlers[last?.node?.index ?? -1]?.includes('blur');
    const isBatch = mayHurry && !hasBlurHandler && last?.isHeld !== false;
    await press(tab, key, isBatch ? presses : 1);
    const patienceMs = isPatient ? PATIENCE_MS.full : hasBlurHandler ? PATIENCE_MS.quick : 0;
    const stops = isBatch ? await readStops(live, top, 0) : [await readFocus(live, patienceMs)];
    presses = stops.length < presses ? BATCH.least : Math.min(2 * presses, BATCH.most);
    last = stops.at(-1);
    if (last) noteEffects(walker, last);
    yield* stops;
  }
}

/** Nothing has the focus at the page's edge, but neither where a widget swaps its input. The edge is the longest way back. */
function fromEdge(stops: TabStop[], gaps: readonly number[]): TabStop[] {
  const wayBack = (gap: number) => (stops.at(gap - 1)?.node ?? 0) - (stops[gap % stops.length]?.node ?? 0);
  const [edge = 0] = gaps.toSorted((a, b) => wayBack(b) - wayBack(a));
  return [...stops.slice(edge), ...stops.slice(0, edge)];
}

/** Goes once round from wherever the focus is. The stops are then put in order from the page's edge. */
export async function lap(
  walker: Walker,
  key: FocusLoop['key'],
  isPatient: boolean,
  most: number,
): Promise<Lap> {
  const seen: Focus[] = [];
  const stops: TabStop[] = [];
  const gaps: number[] = [];
  let [stays, presses, isScripted, lastKey] = [0, 0, false, 'none'];
  const result = (rest: Partial<Lap>): Lap => ({
    stops: fromEdge(stops, gaps),
    isScripted,
    isCutShort: false,
    ...rest,
  });
  for await (const focus of stopsBy(walker, key, isPatient)) {
    if (stops.length >= most || ++presses > most * MOST_PARTS) break;
    isScripted ||= focus.isScripted;
    stays = focus.key === lastKey ? stays + 1 : 0;
    lastKey = focus.key;
    if (focus.dropped && stays < MOST_PARTS) continue;
    if (!focus.key) {
      if (stays > 1) return result({});
      gaps.push(stops.length);
      continue;
    }
    if (stays > 0 && !focus.isHeld && stays < MOST_PARTS) continue;
    const again = seen.findIndex((earlier) => earlier.key === focus.key);
    if (again >= 0 && again < (gaps.at(-1) ?? 0)) return result({});
    // A frame with nothing focused inside is passed on the way in, and again on the way out.
    if (again >= 0 && stays === 0 && focus.node && isFrame(focus.node)) continue;
    if (again >= 0) return result({ loop: seen.slice(again), isCutShort: stays >= MOST_PARTS });
    seen.push(focus);
    stops.push(await record(walker, focus, key));
  }
  return result({ isCutShort: true });
}
