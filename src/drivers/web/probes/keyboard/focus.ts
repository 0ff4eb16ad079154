// Presses a key, and follows the focus through frames and shadow roots.
import { type Box, translate } from '../../../../core/geometry.js';
import type { Place } from '../../../../core/probes/keyboard.js';
import { isFrame, type PageNode } from '../../../../facts/page.js';
import type { Doubt } from '../../in-page/probes/keyboard/stop.js';
import { nodeAt } from '../../journey/actor.js';
import { addressKey, handleOf, type LiveSnapshot } from '../../snapshot.js';
import type { Tab } from '../../tab.js';
import { call, callForElements, ifFrameAnswers, type World } from '../../worlds.js';

const SHIFT = 8;

export interface Focus {
  /** Empty when nothing in the page has the focus. */
  key: string;
  node?: PageNode;
  place: Place;
  /** In the window, as are the boxes of `doubt`. */
  box: Box;
  /** Where the content of a frame starts. */
  corner: [number, number];
  cover?: PageNode;
  doubt?: Doubt;
  /** From the top frame inwards, each with the scroll positions that it can recall. */
  views: { world: World; view: number; scrolled: string }[];
  /** It got the focus, and a script took that away again. */
  dropped?: PageNode;
  /** A script moved the focus. */
  isScripted: boolean;
  /** The page took the key, or gave the focus to something. Otherwise it may have moved inside a date field. */
  isHeld: boolean;
  triedToLeave: boolean;
}

/** All the presses travel together. The page drops those that come after a stop which we have to see. */
export async function press({ cdp, page }: Tab, key: string, times = 1): Promise<void> {
  if (key !== 'Tab' && key !== 'Shift+Tab') return page.keyboard.press(key);
  const event = { key: 'Tab', code: 'Tab', windowsVirtualKeyCode: 9, modifiers: key === 'Tab' ? 0 : SHIFT };
  const types = Array.from({ length: times }, () => ['rawKeyDown', 'keyUp'] as const).flat();
  await Promise.all(types.map((type) => cdp.send('Input.dispatchKeyEvent', { type, ...event })));
}

const NO_FOCUS: Focus = {
  key: '',
  place: 'shown',
  box: { x: 0, y: 0, w: 0, h: 0 },
  corner: [0, 0],
  views: [],
  isScripted: false,
  isHeld: false,
  triedToLeave: false,
};

/** One for each press that has been taken since the last reading. */
export async function readStops(live: LiveSnapshot, world: World, patienceMs: number): Promise<Focus[]> {
  const stops: Focus[] = [];
  for (const [backendNodeId, reading] of await callForElements(world, 'readFocus', patienceMs)) {
    const key = addressKey({ frameId: world.frameId, backendNodeId });
    const [node, focus] = [nodeAt(live, key), stops.at(-1)];
    if (reading.as === 'press') stops.push({ ...NO_FOCUS, ...reading });
    else if (reading.as !== 'focused') Object.assign(focus ?? {}, { [reading.as]: node });
    else {
      const { view, scrolled, ...measured } = reading;
      Object.assign(focus ?? {}, measured, { key, node, views: [{ world, view, scrolled }] });
    }
  }
  return stops;
}

async function readFrame(live: LiveSnapshot, world: World, patienceMs: number): Promise<Focus> {
  const focus = (await readStops(live, world, patienceMs)).at(-1) ?? NO_FOCUS;
  if (!focus.node || !isFrame(focus.node)) return focus;

  const root = focus.node.children.find((child) => child.root === child);
  const innerWorld = root && handleOf(live, root.index)?.world;
  const inner = innerWorld && (await ifFrameAnswers(readInner(live, world, innerWorld, patienceMs)));
  if (!inner?.key) return { ...focus, doubt: undefined, dropped: inner?.dropped, isHeld: false };
  const move = (inFrame: Box) => translate(inFrame, ...focus.corner);
  const isShown = focus.place === 'shown';
  return {
    ...inner,
    place: isShown ? inner.place : focus.place,
    cover: isShown ? inner.cover : focus.cover,
    box: move(inner.box),
    doubt: inner.doubt && { ...inner.doubt, related: inner.doubt.related.map(move) },
    views: [...focus.views, ...inner.views],
    // A focus that comes from another process names no device.
    isScripted: inner.isScripted && innerWorld?.cdp === world.cdp,
  };
}

async function readInner(live: LiveSnapshot, outer: World, inner: World, patienceMs: number): Promise<Focus> {
  if (inner.cdp !== outer.cdp) await call(outer, 'nextFrame');
  return readFrame(live, inner, patienceMs);
}

/** After a single press. */
export async function readFocus(live: LiveSnapshot, patienceMs: number): Promise<Focus> {
  const [top] = live.worlds;
  const first = await readFrame(live, top, patienceMs);
  const isNearFrame = first.node
    ? isFrame(first.node) || first.views.length > 1
    : !first.key && !first.dropped;
  if (!isNearFrame || live.worlds.every(({ cdp }) => cdp === top.cdp)) return first;
  // The focus takes a moment to pass from one process to another.
  await call(top, 'nextFrame');
  const second = await readFrame(live, top, 0);
  return second.key === first.key ? first : second;
}
