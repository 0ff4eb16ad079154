// The layout of one screen, as plain data. It belongs to no browser: any driver may fill it.
// Boxes are in CSS pixels from the page's origin, for nodes inside frames too.
import { z } from 'zod';
import { boxSchema, pointSchema, sizeSchema } from './shapes.js';
import type { Style } from './styles.js';

export const SNAPSHOT_VERSION = 1;

const scrollSchema = z.object({
  /** The padding box: what an element that clips lets through. */
  port: boxSchema,
  /** All that the element holds, at its present scroll position. */
  content: boxSchema,
});

const imageSchema = z.object({
  url: z.string(),
  /** `empty` is an image with no source. */
  state: z.enum(['loaded', 'broken', 'pending', 'empty']),
  /** The natural size, which a `srcset` density has already divided. */
  width: z.number(),
  height: z.number(),
});

const NODE_FLAGS = [
  'checked',
  'focused',
  /** Has a listener for clicks or the like, or is a link. */
  'clickable',
  /** In the top layer as a modal dialog. */
  'modal',
  /** An open popover. */
  'popover',
  /** Has an animation that never ends, held at its start for the capture. */
  'looping',
  'shadow-host',
  /** Inside a closed shadow root, where no selector reaches. */
  'sealed',
  'masked',
] as const;
export type NodeFlag = (typeof NODE_FLAGS)[number];

const nodeSchema = z.object({
  /** The index of the parent in the rendered tree, or -1. A frame's root is a child of its iframe. */
  parent: z.int(),
  /** Lower case: `div`, `#text`, `::before`, `::marker`. */
  tag: z.string(),
  attrs: z.record(z.string(), z.string()).optional(),
  /** Of a text node or a pseudo-element, after `text-transform`. */
  text: z.string().optional(),
  /** Of a text node, as authored, when that differs from `text`. */
  source: z.string().optional(),
  /** The border box, after transforms. Absent when the node is not rendered. */
  box: boxSchema.optional(),
  /** One per line of `text`, with the part of the text that it holds. */
  lines: z.array(boxSchema.extend({ start: z.int(), length: z.int() })).optional(),
  /** An index into `styles`. Text takes its parent's. */
  style: z.int().optional(),
  /** The paint layer. A higher one is painted later; frames count on their own. */
  layer: z.int().optional(),
  /** Of a frame's root, and of an element whose `overflow` is not `visible`. */
  scroll: scrollSchema.optional(),
  /** What a form control shows. Never a password. */
  value: z.string().optional(),
  image: imageSchema.optional(),
  /** Of an element shown through a slot: its real parent, and its `nth-of-type` place there. */
  slotted: z.object({ host: z.int(), nth: z.int() }).optional(),
  flags: z.array(z.enum(NODE_FLAGS)).optional(),
});
export type SnapshotNode = z.infer<typeof nodeSchema>;

/** Any name is taken: a later uxray may add properties without a new version, and this one passes them over. */
const styleSchema: z.ZodType<Partial<Style>, Partial<Style>> = z.record(z.string(), z.string());

export const snapshotSchema = z.object({
  version: z.literal(SNAPSHOT_VERSION),
  url: z.string(),
  title: z.string(),
  viewport: sizeSchema,
  /** All that can be scrolled to. On a right-to-left page `x` may be negative. */
  area: boxSchema,
  scroll: pointSchema,
  /** In the order of a depth-first walk. */
  nodes: z.array(nodeSchema),
  /** Each distinct computed style once. A property at its initial value is left out. */
  styles: z.array(styleSchema),
  /** The properties that were read, so that one added later is not taken to have had its initial value. */
  properties: z.array(z.string()).optional(),
});
export type Snapshot = z.infer<typeof snapshotSchema>;
