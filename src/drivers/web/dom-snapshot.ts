// Reads one document out of the columns that Chromium's `DOMSnapshot.captureSnapshot` returns.
import type { CDPSession } from 'playwright-core';
import type { Box, Point } from '../../core/geometry.js';
import { INITIAL_STYLE, STYLE_NAMES, type Style } from '../../core/styles.js';

const ELEMENT_NODE = 1;
const TEXT_NODE = 3;
const SVG_TEXT_TAGS = new Set(['text', 'tspan', 'textpath']);

export interface RawLayout {
  box: Box;
  layer: number;
  /** Equal for equal styles within one document, and cheap to compare. */
  styleKey: string;
  style(): Partial<Style>;
  /** `clientLeft`, `clientTop`, `clientWidth` and `clientHeight`. */
  client: Box;
  /** `scrollLeft`, `scrollTop`, `scrollWidth` and `scrollHeight`. */
  scroll: Box;
  /** The size before transforms. */
  offset: Box;
  text: string;
  lines: (Box & { start: number; length: number })[];
}

export interface RawNode {
  backendNodeId: number;
  tag: string;
  attrs: Record<string, string>;
  /** Of a text node, as authored. */
  text: string;
  value: string | undefined;
  checked: boolean;
  clickable: boolean;
  sealed: boolean;
  layout: RawLayout | undefined;
  children: RawNode[];
}

export interface RawDocument {
  frameId: string;
  url: string;
  title: string;
  scroll: Point;
  content: { w: number; h: number };
  root: RawNode | undefined;
}

const capture = (cdp: CDPSession) =>
  cdp.send('DOMSnapshot.captureSnapshot', {
    computedStyles: STYLE_NAMES,
    includePaintOrder: true,
    includeDOMRects: true,
  });

type Columns = Awaited<ReturnType<typeof capture>>['documents'][number];
type StringAt = (index: number | undefined) => string;

const boxOf = ([x = 0, y = 0, w = 0, h = 0]: number[] = []): Box => ({ x, y, w, h });

function styleOf(values: number[], stringAt: StringAt): Partial<Style> {
  const entries = STYLE_NAMES.map((name, index) => [name, stringAt(values[index])] as const);
  return Object.fromEntries(entries.filter(([name, value]) => value && value !== INITIAL_STYLE[name]));
}

/** By node index. A pseudo-element has a row for its box and one for each piece of its text. */
function readLayouts({ layout, textBoxes }: Columns, stringAt: StringAt): Map<number, RawLayout> {
  const layouts = new Map<number, RawLayout>();
  const textStarts: number[] = [];
  for (const [row, nodeIndex] of layout.nodeIndex.entries()) {
    const values = layout.styles[row] ?? [];
    const entry = layouts.get(nodeIndex) ?? {
      box: boxOf(layout.bounds[row]),
      layer: layout.paintOrders?.[row] ?? 0,
      styleKey: values.join(),
      style: () => styleOf(values, stringAt),
      client: boxOf(layout.clientRects?.[row]),
      scroll: boxOf(layout.scrollRects?.[row]),
      offset: boxOf(layout.offsetRects?.[row]),
      text: '',
      lines: [],
    };
    textStarts[row] = entry.text.length;
    entry.text += stringAt(layout.text[row]);
    layouts.set(nodeIndex, entry);
  }
  for (const [index, row] of textBoxes.layoutIndex.entries()) {
    const start = (textStarts[row] ?? 0) + (textBoxes.start[index] ?? 0);
    const line = { ...boxOf(textBoxes.bounds[index]), start, length: textBoxes.length[index] ?? 0 };
    layouts.get(layout.nodeIndex[row] ?? -1)?.lines.push(line);
  }
  return layouts;
}

function readDocument(columns: Columns, stringAt: StringAt): RawDocument {
  const { nodes } = columns;
  const layouts = readLayouts(columns, stringAt);
  const rareStrings = (rare?: { index: number[]; value: number[] }) =>
    new Map(rare?.index.map((node, place) => [node, stringAt(rare.value[place])]));
  const values = new Map([...rareStrings(nodes.inputValue), ...rareStrings(nodes.textValue)]);
  const shadowTypes = rareStrings(nodes.shadowRootType);
  const checked = new Set(nodes.inputChecked?.index);
  const clickable = new Set(nodes.isClickable?.index);

  const read = new Map<number, RawNode>();
  let root: RawNode | undefined;
  for (const [index, type] of (nodes.nodeType ?? []).entries()) {
    if (type !== ELEMENT_NODE && type !== TEXT_NODE) continue;
    const pairs = nodes.attributes?.[index] ?? [];
    const attrs: Record<string, string> = {};
    for (let at = 0; at < pairs.length; at += 2) attrs[stringAt(pairs[at])] = stringAt(pairs[at + 1]);
    const node: RawNode = {
      backendNodeId: nodes.backendNodeId?.[index] ?? 0,
      tag: stringAt(nodes.nodeName?.[index]).toLowerCase(),
      attrs,
      text: stringAt(nodes.nodeValue?.[index]),
      value: values.get(index),
      checked: checked.has(index),
      clickable: clickable.has(index),
      sealed: shadowTypes.get(index) === 'closed',
      layout: layouts.get(index),
      children: [],
    };
    read.set(index, node);
    const parent = read.get(nodes.parentIndex?.[index] ?? -1);
    parent?.children.push(node);
    // Chromium applies the scale of a drawing twice to the lines of its text, which never wraps.
    if (node.layout?.lines.length && SVG_TEXT_TAGS.has(parent?.tag ?? ''))
      node.layout.lines = [{ ...node.layout.box, start: 0, length: node.layout.text.length }];
    root ??= node;
  }
  return {
    frameId: stringAt(columns.frameId),
    url: stringAt(columns.documentURL),
    title: stringAt(columns.title),
    scroll: { x: columns.scrollOffsetX ?? 0, y: columns.scrollOffsetY ?? 0 },
    content: { w: columns.contentWidth ?? 0, h: columns.contentHeight ?? 0 },
    root,
  };
}

/** Every document in the session's process, its own frame's first. */
export async function captureDocuments(cdp: CDPSession): Promise<RawDocument[]> {
  const { documents, strings } = await capture(cdp);
  return documents.map((columns) => readDocument(columns, (index) => strings[index ?? -1] ?? ''));
}
