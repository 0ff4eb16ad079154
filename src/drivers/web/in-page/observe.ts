// Records what one document does after an action.
import { CAUSES_EVENTS, type Causes } from './observe-causes.js';
import {
  busySignsIn,
  elementOf,
  isLive,
  isResponse,
  isToast,
  ownTextOf,
  shows,
  showsInWindow,
} from './observe-signs.js';
import { elementAt, focusedElement, walkTree } from './roots.js';

/** A change that holds more elements is new content, and no message. */
const LARGEST_MESSAGE_ELEMENTS = 40;
const LONGEST_TEXT = 300;
const MAX_TEXTS = 200;
const MAX_CHANGED = 300;
const EFFECT_OF_EVENT = {
  copy: 'clipboard',
  cut: 'clipboard',
  invalid: 'validation',
  scroll: 'scroll',
  volumechange: 'media',
  seeking: 'media',
};

/** Times are epoch milliseconds. */
export interface Reading extends Causes {
  respondedAt?: number;
  /** Each short text that has appeared. */
  texts: { text: string; isToast: boolean; isShowing: boolean }[];
  announcements: string[];
  wasBusy: boolean;
  isBusy: boolean;
  shift?: { at: number; distancePx: number };
}

export type Landmark = 'focused' | 'under-pointer' | 'busy' | `text ${string}`;

interface Recording {
  stopped: AbortController;
  roots: Set<Document | ShadowRoot>;
  changed: Set<Element>;
  /** What was there before the action. */
  oldSigns: Set<Element>;
  oldTexts: string;
  texts: Map<string, { element: Element; isToast: boolean }>;
  announcements: Set<string>;
  effects: Set<string>;
  respondedAt?: number;
  wasBusy: boolean;
  focused?: Element;
  press?: { target: Element; x: number; y: number; box: DOMRect; leftAt?: number };
}

let current: Recording | undefined;

const newSignsOf = ({ roots, oldSigns }: Recording): Element[] =>
  busySignsIn(roots).filter((sign) => !oldSigns.has(sign));

function noteText(recording: Recording, element: Element): void {
  const { texts, oldTexts, announcements } = recording;
  const text = ownTextOf(element);
  if (!text || text.length > LONGEST_TEXT || texts.size + announcements.size >= MAX_TEXTS) return;
  if (oldTexts.includes(`\n${text}\n`) || element.matches('style, script, textarea, :read-write')) return;
  if (isLive(element)) announcements.add(text);
  if (!texts.has(text) && shows(element)) texts.set(text, { element, isToast: isToast(element) });
}

function followPress({ press }: Recording): void {
  if (!press) return;
  const { top, right, bottom, left } = press.target.getBoundingClientRect();
  const isUnder = press.x >= left && press.x <= right && press.y >= top && press.y <= bottom;
  press.leftAt = isUnder ? undefined : (press.leftAt ?? Date.now());
}

function sample(recording: Recording, changed: Iterable<Element>): void {
  for (const element of changed) {
    const parts = [element, ...element.querySelectorAll('*')];
    if (parts.length <= LARGEST_MESSAGE_ELEMENTS) for (const part of parts) noteText(recording, part);
  }
  recording.wasBusy ||= newSignsOf(recording).length > 0;
  followPress(recording);
}

function noteMutations(recording: Recording, records: MutationRecord[]): void {
  if (!dispatchEvent(new Event(CAUSES_EVENTS.background, { cancelable: true }))) return;
  const responses = records.slice(0, MAX_CHANGED).filter(isResponse);
  if (responses.length > 0 || records.length > MAX_CHANGED) recording.respondedAt ??= Date.now();
  const nodes = responses.flatMap(({ type, target, addedNodes }) =>
    type === 'childList' ? [...addedNodes] : target,
  );
  const changed = new Set(nodes.slice(0, MAX_CHANGED).flatMap((node) => elementOf(node) ?? []));
  for (const element of changed) if (recording.changed.size < MAX_CHANGED) recording.changed.add(element);
  sample(recording, changed);
}

function listen(recording: Recording, target: Element | undefined): void {
  const options = { capture: true, passive: true, signal: recording.stopped.signal };
  const observer = new MutationObserver((records) => noteMutations(recording, records));
  options.signal.addEventListener('abort', () => observer.disconnect());
  for (const root of recording.roots) {
    observer.observe(root, {
      subtree: true,
      childList: true,
      attributeOldValue: true,
      characterDataOldValue: true,
    });
    for (const [type, effect] of Object.entries(EFFECT_OF_EVENT)) {
      root.addEventListener(type, () => recording.effects.add(effect), options);
    }
    for (const type of ['input', 'toggle', 'reset']) {
      root.addEventListener(type, () => (recording.respondedAt ??= Date.now()), options);
    }
  }
  // By now a mouse has moved the focus, and no handler of the page has.
  addEventListener('click', () => (recording.focused = focusedElement()), { ...options, once: true });
  const notePress = ({ clientX: x, clientY: y }: PointerEvent) => {
    if (target) recording.press = { target, x, y, box: target.getBoundingClientRect() };
  };
  addEventListener('pointerdown', notePress, { ...options, once: true });
}

function begin(target: Element | undefined): Recording {
  current?.stopped.abort();
  const { roots, elements } = walkTree();
  const shownTexts = elements.map((element) => {
    const text = ownTextOf(element);
    return text && text.length <= LONGEST_TEXT && shows(element) ? text : '';
  });
  const recording: Recording = {
    stopped: new AbortController(),
    roots: new Set(roots),
    changed: new Set(),
    oldSigns: new Set(busySignsIn(roots)),
    oldTexts: `\n${shownTexts.filter(Boolean).join('\n')}\n`,
    texts: new Map(),
    announcements: new Set(),
    effects: new Set(),
    wasBusy: false,
    focused: focusedElement(),
  };
  current = recording;
  listen(recording, target);
  dispatchEvent(new Event(CAUSES_EVENTS.mark));
  return recording;
}

export function startRecording(): void {
  begin(undefined);
}

export function startRecordingAt(target: Element): void {
  begin(target);
}

/** In a document that the action has loaded, where every spinner is the action's doing. */
export function startRecordingArrival(): void {
  begin(undefined).oldSigns.clear();
}

function askCauses(): Causes {
  let causes: Causes = { pendingMs: [], fired: [], polledUrls: [], effects: [] };
  const hear = (event: Event) => {
    if (event instanceof CustomEvent) causes = JSON.parse(event.detail);
  };
  addEventListener(CAUSES_EVENTS.tell, hear);
  dispatchEvent(new Event(CAUSES_EVENTS.ask));
  removeEventListener(CAUSES_EVENTS.tell, hear);
  return causes;
}

function shiftOf({ press }: Recording): Reading['shift'] {
  if (press?.leftAt === undefined || !showsInWindow(press.target)) return undefined;
  const { x, y } = press.target.getBoundingClientRect();
  return { at: press.leftAt, distancePx: Math.round(Math.hypot(x - press.box.x, y - press.box.y)) };
}

/** Null in a document other than the one in which the recording began. */
export function readRecording(): Reading | null {
  const recording = current;
  if (!recording) return null;
  // What has changed may only now have come into sight.
  sample(recording, recording.changed);
  const causes = askCauses();
  return {
    ...causes,
    effects: [...causes.effects, ...recording.effects],
    respondedAt: recording.respondedAt,
    texts: [...recording.texts].map(([text, { element, isToast }]) => ({
      text,
      isToast,
      isShowing: shows(element) && ownTextOf(element) === text,
    })),
    announcements: [...recording.announcements],
    wasBusy: recording.wasBusy,
    isBusy: newSignsOf(recording).length > 0,
    shift: shiftOf(recording),
  };
}

/** Ends the recording, and names the elements that it is about. */
export function stopRecording(): [Element | null, Landmark][] {
  const recording = current;
  if (!recording) return [];
  recording.stopped.abort();
  current = undefined;
  const { focused, press, texts } = recording;
  return [
    [focused ?? null, 'focused'],
    [press ? elementAt(document, press) : null, 'under-pointer'],
    [newSignsOf(recording)[0] ?? null, 'busy'],
    ...[...texts].map(([text, { element }]): [Element, Landmark] => [element, `text ${text}`]),
  ];
}
