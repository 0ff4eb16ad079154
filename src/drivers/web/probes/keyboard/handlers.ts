// Which elements respond to what: by the browser's own list of listeners, and by what libraries keep.
import { z } from 'zod';
import { memoise } from '../../../../core/collections.js';
import type { Handled } from '../../../../core/probes/keyboard.js';
import { matchAll } from '../../../../facts/match.js';
import { isInside, type PageNode, pageOf } from '../../../../facts/page.js';
import { nodeAt } from '../../journey/actor.js';
import { addressKey, handleOf, type LiveSnapshot } from '../../snapshot.js';
import { inPageScript } from '../../tab.js';
import { ifFrameAnswers, type World } from '../../worlds.js';

const KINDS: [RegExp, Handled][] = [
  [/^(click|(mouse|pointer)(down|up))$/, 'click'],
  [/^key/, 'key'],
  [/^(mouse|pointer)(enter|over)$/, 'hover'],
  [/^focus(in)?$/, 'focus'],
  [/^(blur|focusout)$/, 'blur'],
];
const OTHER_KEYS = /\bEsc|["'`]Tab\b|\b(meta|ctrl)Key\b|==\s*(27|9)\b|\b(27|9)\s*==/;
const WORKING_KEYS = /Enter|Space|\b(13|32)\b|["'`] ["'`]/i;
/** As in `event.target.closest('.card')`. With a `!` before it, it is about clicks elsewhere. */
const DELEGATION = /(?<![!\w.?$])[\w.?$]+\.(?:closest|matches)\((["'`])([^`$]+?)\1\)/g;
const LEAVES = /\blocation(\.href)?\s*=[^=]|\blocation\.(assign|replace)\(|\.submit\(\)|\bwindow\.open\(/;
const GROUP = 'uxray-handlers';

const entriesSchema = z.array(z.tuple([z.int(), z.string(), z.int(), z.string().nullable()]));

interface Listener {
  node: PageNode;
  type: string;
  count: number;
  source?: string;
}

let script: Promise<string> | undefined;

async function listenersIn(live: LiveSnapshot, world: World, root: PageNode): Promise<Listener[]> {
  const { cdp, frameId } = world;
  // With no context named, the element is the page's own.
  const { backendNodeId } = handleOf(live, root.index) ?? {};
  const { object } = await cdp.send('DOM.resolveNode', { backendNodeId, objectGroup: GROUP });
  const run = async (body: string, serialization: 'deep' | 'idOnly' = 'idOnly') => {
    const { result } = await cdp.send('Runtime.callFunctionOn', {
      functionDeclaration: `function () { ${body} }`,
      objectId: object.objectId,
      objectGroup: GROUP,
      silent: true,
      serializationOptions: { serialization, maxDepth: 1 },
    });
    return result;
  };
  const listOn = async (target: string, depth?: number) => {
    const { objectId = '' } = await run(`return ${target};`);
    return (await cdp.send('DOMDebugger.getEventListeners', { objectId, depth, pierce: depth !== undefined }))
      .listeners;
  };
  script ??= inPageScript('handlers');
  const [inDocument, onWindow, kept] = await Promise.all([
    listOn('document', -1),
    listOn('window'),
    run(`const uxray = {}; ${await script}; return uxray.handlersIn(document);`, 'deep'),
  ]);
  const [json, ...nodes]: [{ value?: string }?, ...{ value?: { backendNodeId?: number } }[]] =
    kept.deepSerializedValue?.type === 'array' ? kept.deepSerializedValue.value : [];
  const { node: document } = await cdp.send('DOM.describeNode', {
    objectId: (await run('return document;')).objectId,
  });
  await cdp.send('Runtime.releaseObjectGroup', { objectGroup: GROUP });

  const at = (id: number | undefined) =>
    id === undefined || id === document.backendNodeId
      ? root
      : nodeAt(live, addressKey({ frameId, backendNodeId: id }));
  const native = [...inDocument, ...onWindow].map(({ backendNodeId: id, type, handler }) => ({
    node: at(id),
    type,
    count: 1,
    source: handler?.description,
  }));
  const ofLibraries = (entriesSchema.safeParse(JSON.parse(json?.value ?? '[]')).data ?? []).map(
    ([place, type, count, source]) => ({
      node: at(nodes[place]?.value?.backendNodeId),
      type,
      count,
      source: source ?? undefined,
    }),
  );
  return [...native, ...ofLibraries].flatMap(({ node, ...rest }) => (node ? { node, ...rest } : []));
}

function kindOf({ type, source = '' }: Listener): Handled | undefined {
  if (type === 'change') return LEAVES.test(source) ? 'leaving-change' : undefined;
  const kind = KINDS.find(([types]) => types.test(type))?.[1];
  return kind === 'key' && OTHER_KEYS.test(source) && !WORKING_KEYS.test(source) ? 'other-key' : kind;
}

function delegatesOf({ node, source = '' }: Listener): PageNode[] {
  return [...source.matchAll(DELEGATION)].flatMap(([, , selector = '']) => {
    try {
      return matchAll(node.page, selector).filter((el) => el !== node && isInside(el, node));
    } catch {
      // The string was no selector that we can read.
      return [];
    }
  });
}

export const handlersOf = memoise(async (live: LiveSnapshot): Promise<Record<number, Handled[]>> => {
  const roots = pageOf(live.snapshot).elements.filter((el) => el.root === el);
  const listeners: Listener[] = [];
  for (const root of roots) {
    const world = handleOf(live, root.index)?.world;
    const found = world && listenersIn(live, world, root);
    listeners.push(...((await (root.parent && found ? ifFrameAnswers(found) : found)) ?? []));
  }
  const counts = new Map<string, number>();
  const keyOf = (listener: Listener) => `${listener.node.index} ${listener.type} ${kindOf(listener)}`;
  for (const listener of listeners)
    counts.set(keyOf(listener), (counts.get(keyOf(listener)) ?? 0) + listener.count);

  const handlers: Record<number, Handled[]> = {};
  const note = ({ index }: PageNode, kind: Handled) => {
    handlers[index] = [...new Set([...(handlers[index] ?? []), kind])].sort();
  };
  for (const listener of listeners) {
    const kind = kindOf(listener);
    if (kind && (counts.get(keyOf(listener)) ?? 0) > 0) note(listener.node, kind);
    if (listener.type === 'click') for (const el of delegatesOf(listener)) note(el, 'delegated-click');
  }
  return handlers;
});
