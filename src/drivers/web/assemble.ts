// Joins the documents of a page and its frames into one snapshot, in the top page's coordinates.
import type { Box, Size } from '../../core/geometry.js';
import { LIMITS } from '../../core/limits.js';
import { type NodeFlag, SNAPSHOT_VERSION, type Snapshot, type SnapshotNode } from '../../core/snapshot.js';
import { STYLE_NAMES, type Style } from '../../core/styles.js';
import { truncate } from '../../core/text.js';
import { sidesOf } from '../../facts/style.js';
import type { RawDocument, RawLayout, RawNode } from './dom-snapshot.js';
import type { ElementState } from './in-page/states.js';

const MAX_VALUE_LENGTH = 500;
/** Their text is code or fallback, never shown. */
const SILENT_TAGS = new Set(['script', 'style', 'noscript', 'template', 'textarea']);
const PSEUDO_ORDER: Record<string, number> = { '::marker': -2, '::before': -1, '::after': 1 };

export interface FrameCapture {
  document: RawDocument;
  /** By backend node id. */
  states: Map<number | undefined, ElementState>;
  /** The frames inside this one, by the backend node id of their element. */
  frames: Map<number, FrameCapture>;
}

/** Where a snapshot's node lives in the browser. */
export interface NodeAddress {
  frameId: string;
  backendNodeId: number;
}

type Place = (box: Box) => Box;
type Visit = { raw: RawNode; parent: number; frame: FrameCapture; place: Place; port?: Box };

const round = (px: number): number => Math.round(px * 100) / 100 || 0;
const rounded = ({ x, y, w, h }: Box): Box => ({ x: round(x), y: round(y), w: round(w), h: round(h) });

const holdsSecret = ({ tag, attrs }: RawNode): boolean =>
  tag === 'input' &&
  (/^(password|hidden)$/i.test(attrs.type ?? '') || /password/.test(attrs.autocomplete ?? ''));

function attrsOf(raw: RawNode, clean: (text: string) => string): SnapshotNode['attrs'] {
  const kept = Object.entries(raw.attrs).filter(([name]) => {
    if (name === 'value') return !holdsSecret(raw);
    if (raw.tag === 'meta' && name === 'content') return raw.attrs.name === 'viewport';
    return name !== 'nonce' && name !== 'srcdoc';
  });
  return kept.length > 0 ? Object.fromEntries(kept.map(([name, value]) => [name, clean(value)])) : undefined;
}

function flagsOf(raw: RawNode, state: ElementState | undefined): NodeFlag[] | undefined {
  const flags = [
    ...(state?.flags ?? []),
    ...(['checked', 'clickable', 'sealed'] as const).filter((flag) => raw[flag]),
  ];
  return flags.length > 0 ? flags : undefined;
}

/** The padding box, and the scale that transforms give the element. */
function portOf({ box, client, offset }: RawLayout): { port: Box; scale: number } {
  // `offsetWidth` is rounded, so a difference of under a pixel is no transform.
  const scale = offset.w > 0 && Math.abs(box.w - offset.w) > 1 ? box.w / offset.w : 1;
  const port = {
    x: box.x + client.x * scale,
    y: box.y + client.y * scale,
    w: client.w * scale,
    h: client.h * scale,
  };
  return { port, scale };
}

function scrollOf(layout: RawLayout, style: Partial<Style>, place: Place): SnapshotNode['scroll'] {
  const clips =
    style['overflow-x'] || style['overflow-y'] || /paint|strict|content/.test(style.contain ?? '');
  const isInlineBox = style.display === 'inline' && layout.client.w + layout.client.h === 0;
  if (!clips || isInlineBox) return undefined;
  const { port, scale } = portOf(layout);
  const [left = 0, top = 0, w = 0, h = 0] = Object.values(layout.scroll).map((px) => px * scale);
  // Where content grows leftwards or upwards, the scroll position counts down from 0.
  const fromRight = left < 0 || (style.direction === 'rtl') !== (style['flex-direction'] === 'row-reverse');
  const fromBottom = top < 0 || style['flex-direction'] === 'column-reverse';
  const x = port.x - left + (fromRight ? port.w - w : 0);
  const y = port.y - top + (fromBottom ? port.h - h : 0);
  return { port: place(port), content: place({ x, y, w, h }) };
}

/** All that a document can be scrolled to, in its own coordinates. */
function areaOf({ root, content }: RawDocument, window: Size): Box {
  const html = root?.layout?.style() ?? {};
  const body = root?.children.find((child) => child.tag === 'body')?.layout?.style() ?? html;
  const isLocked = /hidden|clip/.test(html['overflow-x'] ?? body['overflow-x'] ?? '');
  const w = isLocked ? window.width : Math.max(content.w, window.width);
  return {
    x: body.direction === 'rtl' ? window.width - w : 0,
    y: 0,
    w,
    h: Math.max(content.h, window.height),
  };
}

/** The visit of a frame's root, whose document is shown in the content box of the element `layout`. */
function frameVisit(frame: FrameCapture, layout: RawLayout, outer: Place, parent: number): Visit | undefined {
  const { root, scroll } = frame.document;
  const { port, scale } = portOf(layout);
  const padding = sidesOf(layout.style().padding ?? '0px');
  const place: Place = ({ x, y, w, h }) =>
    outer({
      x: port.x + (padding.left + x - scroll.x) * scale,
      y: port.y + (padding.top + y - scroll.y) * scale,
      w: w * scale,
      h: h * scale,
    });
  const w = layout.client.w - padding.left - padding.right;
  const h = layout.client.h - padding.top - padding.bottom;
  return root && { raw: root, parent, frame, place, port: { ...scroll, w, h } };
}

function childrenOf(raw: RawNode): RawNode[] {
  const isKept = ({ tag, text, layout }: RawNode) => {
    if (tag === '#text') return !SILENT_TAGS.has(raw.tag) && (layout !== undefined || text.trim() !== '');
    return !tag.startsWith('::') || (layout !== undefined && tag !== '::first-letter');
  };
  return raw.children.filter(isKept).sort((a, b) => (PSEUDO_ORDER[a.tag] ?? 0) - (PSEUDO_ORDER[b.tag] ?? 0));
}

function textOf(
  { tag, text, layout }: RawNode,
  place: Place,
  redact: (text: string) => string,
): Partial<SnapshotNode> {
  const shown = layout?.text || text;
  if (!shown || !/^[#:]/.test(tag)) return {};
  if (shown.trim() === '') return tag === '#text' ? { text: ' ', box: undefined } : {};
  const safe = redact(text);
  return {
    // A text-transform would hide a secret from the search for it.
    text: safe === text ? redact(shown) : safe,
    source: text && text !== shown ? safe : undefined,
    lines: layout?.lines.map((line) => ({ ...line, ...place(line) })),
  };
}

/** The host of the shadow tree that holds a slot. A slotted ancestor is a short cut past another host's tree. */
function hostOfSlot(nodes: readonly SnapshotNode[], slot: number): number {
  let at = slot;
  for (let node = nodes[at]; node; node = nodes[at]) {
    at = node.slotted?.host ?? node.parent;
    if (!node.slotted && nodes[at]?.flags?.includes('shadow-host')) return at;
  }
  return slot;
}

export function assemble(top: FrameCapture, viewport: Size, redact: (text: string) => string) {
  const nodes: SnapshotNode[] = [];
  const addresses: NodeAddress[] = [];
  const styles: Snapshot['styles'] = [];
  const styleIndexes = new Map<string, number>();
  const clean = (text: string) => truncate(redact(text), MAX_VALUE_LENGTH);

  const styleIndexOf = (layout: RawLayout, frameId: string): number => {
    const key = frameId + layout.styleKey;
    if (!styleIndexes.has(key)) {
      const style = layout.style();
      const image = style['background-image'];
      styleIndexes.set(key, styles.push(image ? { ...style, 'background-image': clean(image) } : style) - 1);
    }
    return styleIndexes.get(key) ?? 0;
  };

  const { root, url, title, scroll } = top.document;
  const stack: Visit[] = root ? [{ raw: root, parent: -1, frame: top, place: rounded }] : [];
  for (let visit = stack.pop(); visit && nodes.length < LIMITS.pageNodes; visit = stack.pop()) {
    const { raw, parent, frame, place, port } = visit;
    const { layout, backendNodeId } = raw;
    const { frameId } = frame.document;
    const state = frame.states.get(backendNodeId);
    const style = layout && raw.tag !== '#text' ? styleIndexOf(layout, frameId) : undefined;
    const value = state?.value ?? raw.value;
    const frameArea = port && areaOf(frame.document, { width: port.w, height: port.h });
    const ownScroll =
      layout && style !== undefined && parent >= 0 ? scrollOf(layout, styles[style] ?? {}, place) : undefined;
    const index = nodes.length;
    nodes.push({
      parent,
      tag: raw.tag,
      attrs: attrsOf(raw, clean),
      box: layout && place(layout.box),
      style,
      layer: layout?.layer,
      scroll: frameArea ? { port: place(port), content: place(frameArea) } : ownScroll,
      value: value && holdsSecret(raw) ? '•' : value && clean(value),
      image: state?.image && { ...state.image, url: clean(state.image.url) },
      slotted: state?.slottedNth ? { host: hostOfSlot(nodes, parent), nth: state.slottedNth } : undefined,
      flags: flagsOf(raw, state),
      ...textOf(raw, place, redact),
    });
    addresses.push({ frameId, backendNodeId });

    const inner = frame.frames.get(backendNodeId);
    const innerVisit =
      inner && layout && layout.box.w * layout.box.h > 0 && frameVisit(inner, layout, place, index);
    if (innerVisit) stack.push(innerVisit);
    else
      for (const child of childrenOf(raw).reverse()) stack.push({ raw: child, parent: index, frame, place });
  }

  const area = areaOf(top.document, viewport);
  const snapshot: Snapshot = {
    version: SNAPSHOT_VERSION,
    url: redact(url),
    title: redact(title),
    viewport,
    area,
    scroll,
    nodes,
    styles,
    properties: STYLE_NAMES,
  };
  return { snapshot, addresses };
}
