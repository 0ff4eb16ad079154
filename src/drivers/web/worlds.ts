// Our code runs in an isolated world of each frame. It shares the page's DOM but none of its JavaScript, so
// the page can neither see it nor break it by replacing built-ins.
import type { CDPSession, Frame } from 'playwright-core';
import { memoise } from '../../core/collections.js';
import { ifInTime } from '../deadline.js';
import type * as api from './in-page/api.js';
import { inPageScript, type Tab } from './tab.js';

/** A frame of another site has a process of its own, which can hang while the page lives on. */
const FRAME_DEADLINE_MS = 5000;

type Exports = typeof api;
type Api = { [K in keyof Exports]: Extract<Exports[K], (...args: never[]) => unknown> };
type Returned<K extends keyof Api> = Awaited<ReturnType<Api[K]>>;
type Tagging = { [K in keyof Api]: Returned<K> extends [Element | null, unknown][] ? K : never }[keyof Api];
/** An element, as the browser's protocol names it. */
export type NodeHandle = { backendNodeId: number };
type Sent<Args> = { [I in keyof Args]: Args[I] extends Element ? NodeHandle : Args[I] };

export interface World {
  cdp: CDPSession;
  frameId: string;
  parentFrameId: string | undefined;
  url: string;
  contextId: number;
}

interface Known {
  sessions: WeakMap<Frame, Promise<CDPSession | undefined>>;
  /** By frame and document. */
  worlds: Map<string, Promise<World>>;
  /** The top frame's, while it is the only frame and has not navigated. */
  lone?: Promise<World>;
  forget(frame: Frame): void;
}

let script: Promise<string> | undefined;

const knownOf = memoise((tab: Tab): Known => {
  const sessions: Known['sessions'] = new WeakMap();
  const known: Known = {
    sessions,
    worlds: new Map(),
    forget(frame) {
      sessions.delete(frame);
      known.lone = undefined;
    },
  };
  // A navigation may move a frame to another process.
  tab.page.on('framenavigated', known.forget);
  return known;
});

/** For a page that outlives its tab. */
export function leaveWorlds(tab: Tab): void {
  tab.page.off('framenavigated', knownOf(tab).forget);
}

function resultOf<T>(reply: {
  result: T;
  exceptionDetails?: { text: string; exception?: { description?: string } };
}): T {
  const failure = reply.exceptionDetails;
  if (failure) throw new Error(failure.exception?.description ?? failure.text);
  return reply.result;
}

export async function runScript({ cdp, contextId }: World, source: string): Promise<void> {
  resultOf(await cdp.send('Runtime.evaluate', { expression: `${source};undefined`, contextId }));
}

async function enter(cdp: CDPSession, frame: { id: string; parentId?: string; url: string }): Promise<World> {
  const created = await cdp.send('Page.createIsolatedWorld', { frameId: frame.id, worldName: 'uxray' });
  const world = {
    cdp,
    frameId: frame.id,
    parentFrameId: frame.parentId,
    url: frame.url,
    contextId: created.executionContextId,
  };
  script ??= inPageScript('world');
  await runScript(world, await script);
  return world;
}

/** One pending world per frame of the session's process, the session's own frame first. */
async function enterSession(known: Known, cdp: CDPSession): Promise<Promise<World>[]> {
  const trees = [(await cdp.send('Page.getFrameTree')).frameTree];
  for (const tree of trees) trees.push(...(tree.childFrames ?? []));
  return trees.map(({ frame }) => {
    const key = `${frame.id} ${frame.loaderId} ${frame.url}`;
    const world = known.worlds.get(key) ?? enter(cdp, frame);
    known.worlds.set(key, world);
    world.catch(() => known.worlds.delete(key));
    return world;
  });
}

/** The result of work in a child frame, or undefined when the frame goes away or does not answer. */
export function ifFrameAnswers<T>(work: Promise<T>, ms = FRAME_DEADLINE_MS): Promise<T | undefined> {
  return ifInTime(work, ms);
}

/** The document or the element that was being read has been replaced. */
export const isRace = (error: unknown): boolean =>
  /context|navigated|No frame|no node|does not belong|uxray is not defined/i.test(String(error)) &&
  !/has been closed/.test(String(error));

const noFrameError = (): Error => new Error('The page has no frame.');

/** The top frame's world, then that of every frame that answers. */
export async function worldsOf(tab: Tab): Promise<[World, ...World[]]> {
  const known = knownOf(tab);
  if (tab.page.frames().length === 1) {
    // Most pages are one frame, and asking the browser so each time would be a tenth of all calls.
    known.lone ??= enterSession(known, tab.cdp).then(([top]) => top ?? Promise.reject(noFrameError()));
    return [
      await known.lone.catch((error) => {
        known.lone = undefined;
        throw error;
      }),
    ];
  }
  const [top, ...local] = await enterSession(known, tab.cdp);
  if (!top) throw noFrameError();
  const frames = tab.page.frames().filter((frame) => frame.parentFrame());
  // When all frames are in the page's own process, no other session is needed.
  const remote = (frames.length > local.length ? frames : []).map(async (frame) => {
    // Playwright refuses a session for a frame that shares its parent's process.
    const session =
      known.sessions.get(frame) ??
      tab.page
        .context()
        .newCDPSession(frame)
        .catch(() => undefined);
    known.sessions.set(frame, session);
    const cdp = await session;
    return cdp ? enterSession(known, cdp) : [];
  });
  const pending = [
    ...local,
    ...(await Promise.all(remote.map((work) => ifFrameAnswers(work)))).flatMap((worlds) => worlds ?? []),
  ];
  const children = await Promise.all(pending.map((world) => ifFrameAnswers(world)));
  return [await top, ...children.filter((world) => world !== undefined)];
}

/** Runs `work` in every frame. Only a failure in the top frame is an error. */
export async function inEveryFrame<T>(tab: Tab, work: (world: World) => Promise<T>): Promise<[T, ...T[]]> {
  const [top, ...children] = await worldsOf(tab);
  const [first, ...rest] = await Promise.all([
    work(top),
    ...children.map((world) => ifFrameAnswers(work(world))),
  ]);
  return [first, ...rest.filter((result) => result !== undefined)];
}

const isHandle = (value: unknown): value is NodeHandle => value instanceof Object && 'backendNodeId' in value;

async function argumentsFor({ cdp, contextId }: World, args: readonly unknown[]) {
  return Promise.all(
    args.map(async (value) => {
      if (!isHandle(value)) return { value };
      const { backendNodeId } = value;
      const { object } = await cdp.send('DOM.resolveNode', { backendNodeId, executionContextId: contextId });
      return { objectId: object.objectId };
    }),
  );
}

/** Calls a function of `in-page/api.ts`. Arguments and the result travel as JSON, elements as handles. */
export async function call<K extends keyof Api>(
  world: World,
  name: K,
  ...args: Sent<Parameters<Api[K]>>
): Promise<Returned<K>> {
  const reply = await world.cdp.send('Runtime.callFunctionOn', {
    // One string crosses the protocol much faster than a tree of values.
    functionDeclaration: `async (...args) => JSON.stringify([await uxray.${name}(...args)])`,
    executionContextId: world.contextId,
    arguments: await argumentsFor(world, args),
    awaitPromise: true,
  });
  return JSON.parse(resultOf(reply).value)[0];
}

/** Like `call`, for a function that returns `[element, data]` pairs. Each element comes back as its id. */
export async function callForElements<K extends Tagging>(
  world: World,
  name: K,
  ...args: Sent<Parameters<Api[K]>>
): Promise<[backendNodeId: number | undefined, data: Returned<K>[number][1]][]> {
  const reply = await world.cdp.send('Runtime.callFunctionOn', {
    // Deep serialisation names many elements in one call, but each only the first time that it meets it.
    functionDeclaration: `async (...args) => {
      const places = new Map();
      const placeOf = (element) => places.get(element) ?? places.set(element, places.size).size - 1;
      const pairs = (await uxray.${name}(...args)).map(([element, data]) => [placeOf(element), data]);
      return [JSON.stringify(pairs), ...places.keys()];
    }`,
    executionContextId: world.contextId,
    arguments: await argumentsFor(world, args),
    awaitPromise: true,
    serializationOptions: { serialization: 'deep', maxDepth: 1 },
  });
  const [json, ...elements]: [{ value: string }, ...{ value?: NodeHandle }[]] =
    resultOf(reply).deepSerializedValue?.value ?? [];
  const pairs: [number, Returned<K>[number][1]][] = JSON.parse(json.value);
  return pairs.map(([place, data]) => [elements[place]?.value?.backendNodeId, data]);
}
