// Takes the layout snapshot of a tab, and says what it leaves out.
import { uniqueBy } from '../../core/collections.js';
import { LIMITS } from '../../core/limits.js';
import type { Gap } from '../../core/run.js';
import type { Snapshot } from '../../core/snapshot.js';
import { plural, quote } from '../../core/text.js';
import { matchAll } from '../../facts/match.js';
import { type Page, type PageNode, pageOf } from '../../facts/page.js';
import { isVisible } from '../../facts/visibility.js';
import { assemble, type FrameCapture, type NodeAddress } from './assemble.js';
import { captureDocuments } from './dom-snapshot.js';
import type { Tab } from './tab.js';
import {
  call,
  callForElements,
  ifFrameAnswers,
  inEveryFrame,
  type NodeHandle,
  type World,
  worldsOf,
} from './worlds.js';

/** A snapshot whose nodes can still be reached in the open page. */
export interface LiveSnapshot {
  snapshot: Snapshot;
  notSeen: Gap[];
  /** The top frame's first. */
  worlds: [World, ...World[]];
  /** By node index. */
  addresses: NodeAddress[];
}

export const addressKey = (address: Partial<NodeAddress> | undefined): string =>
  `${address?.frameId} ${address?.backendNodeId}`;

/** The live element behind a node of the snapshot. */
export function handleOf(
  { worlds, addresses }: LiveSnapshot,
  node: number,
): (NodeHandle & { world: World }) | undefined {
  const address = addresses[node];
  const world = worlds.find(({ frameId }) => frameId === address?.frameId);
  return address && world && { world, backendNodeId: address.backendNodeId };
}

/** Teaches the tab's redactor the secrets that the page holds now. */
export async function learnSecrets(tab: Tab): Promise<void> {
  for (const { name, value, httpOnly } of await tab.page.context().cookies()) {
    tab.secrets.consider(httpOnly ? 'session' : name, value);
  }
  for (const { passwords, named } of await inEveryFrame(tab, (world) => call(world, 'readValuables'))) {
    for (const password of passwords) tab.secrets.add(password);
    for (const [name, value] of named) tab.secrets.consider(name, value);
  }
}

async function captureFrames(worlds: LiveSnapshot['worlds']): Promise<FrameCapture> {
  const [top] = worlds;
  const lenient = <T>(world: World, work: Promise<T>) => (world === top ? work : ifFrameAnswers(work));
  const sessions = uniqueBy(worlds, (world) => world.cdp);
  const [documents, states] = await Promise.all([
    Promise.all(sessions.map((world) => lenient(world, captureDocuments(world.cdp)))),
    Promise.all(worlds.map((world) => lenient(world, callForElements(world, 'elementStates')))),
  ]);

  const captures = new Map<string | undefined, FrameCapture>();
  for (const [index, { frameId }] of worlds.entries()) {
    const document = documents.flat().find((candidate) => candidate?.frameId === frameId);
    // A frame that failed to load holds the browser's error page, which is not the app's.
    if (!document || (index > 0 && document.url.startsWith('chrome-error:'))) continue;
    captures.set(frameId, { document, states: new Map(states[index]), frames: new Map() });
  }
  for (const { frameId, parentFrameId } of worlds) {
    const parent = worlds.find((world) => world.frameId === parentFrameId);
    const capture = captures.get(frameId);
    const owner =
      parent && capture && (await ifFrameAnswers(parent.cdp.send('DOM.getFrameOwner', { frameId })));
    if (owner) captures.get(parentFrameId)?.frames.set(owner.backendNodeId, capture);
  }
  const page = captures.get(top.frameId);
  if (!page) throw new Error('The page navigated while it was being captured.');
  return page;
}

function frameGap(frame: PageNode): Gap | undefined {
  const name = quote(frame.attrs.src ?? frame.attrs.title ?? 'inline', 100);
  if (!isVisible(frame)) return { kind: 'frame', note: `The frame ${name} is hidden.` };
  const isLoaded = frame.children.some((child) => child.root === child);
  return isLoaded ? undefined : { kind: 'frame', note: `The frame ${name} did not load or did not answer.` };
}

function gapsOf(page: Page, masked: number): Gap[] {
  const frames = page.elements.filter(
    ({ tag, attrs }) => /^i?frame$/.test(tag) && (attrs.src || attrs.title),
  );
  const gaps = frames.flatMap((frame) => frameGap(frame) ?? []);
  if (masked > 0) gaps.push({ kind: 'mask', note: `${plural(masked, 'masked element')} went unchecked.` });
  if (page.nodes.length >= LIMITS.pageNodes) {
    gaps.push({
      kind: 'limit',
      note: `Only the first ${LIMITS.pageNodes} nodes were measured, which is the limit.`,
    });
  }
  return gaps;
}

/** Flags masked elements and blanks their text, which is as noisy or as private as their pixels. */
function applyMasks(snapshot: Snapshot, masked: readonly PageNode[]): Snapshot {
  if (masked.length === 0) return snapshot;
  const nodes = [...snapshot.nodes];
  const blank = (text: string | undefined) => text?.replace(/\S/g, '•');
  for (const { index, last } of masked) {
    for (const [offset, node] of nodes.slice(index, last + 1).entries()) {
      const flags = offset === 0 ? [...(node.flags ?? []), 'masked' as const] : node.flags;
      nodes[index + offset] = {
        ...node,
        flags,
        text: blank(node.text),
        source: undefined,
        value: blank(node.value),
      };
    }
  }
  return { ...snapshot, nodes };
}

/** Locators are made from the authored text, so they must not see what we changed it to. */
function restoreSources({ nodes }: Snapshot, originals: ReadonlyMap<string, string>): void {
  for (const node of nodes) {
    node.source = originals.get(node.source ?? node.text ?? '') ?? node.source;
    const label = originals.get(node.attrs?.value ?? '');
    if (label) node.attrs = { ...node.attrs, value: label };
  }
}

export async function takeSnapshot(tab: Tab): Promise<LiveSnapshot> {
  await learnSecrets(tab);
  const worlds = await worldsOf(tab);
  const { snapshot: bare, addresses } = assemble(
    await captureFrames(worlds),
    tab.viewport,
    tab.secrets.redactPage,
  );
  if (tab.originalTexts) restoreSources(bare, tab.originalTexts);
  const masked = [...new Set(tab.settings.mask.flatMap((selector) => matchAll(pageOf(bare), selector)))];
  const snapshot = applyMasks(bare, masked);
  return { snapshot, worlds, addresses, notSeen: gapsOf(pageOf(snapshot), masked.length) };
}
