// run.json: what was captured, with which settings, and where its evidence lies.
import { z } from 'zod';
import { policySchema } from './settings.js';
import { boxSchema, runPathSchema, sizeSchema, widthsSchema } from './shapes.js';
import { playSchema, walkSchema } from './walk.js';

export const RUN_VERSION = 1;

export const screenshotSchema = z.object({
  path: runPathSchema,
  /** The part of the page that the picture shows, in CSS pixels. */
  area: boxSchema,
  /** Picture pixels per CSS pixel. */
  scale: z.number(),
});
export type Screenshot = z.infer<typeof screenshotSchema>;

const BLOCKER_KINDS = [
  'navigation_failed',
  'http_error',
  'auth',
  'download',
  'not_ready',
  'crashed',
  'capture_failed',
  /** A step of a journey could not be carried out as written. */
  'runner_issue',
  /** The step's stored files cannot be read. */
  'damaged',
] as const;

/** Why a page could not be audited. */
const blockerSchema = z.object({ kind: z.enum(BLOCKER_KINDS), note: z.string(), next: z.string() });
export type Blocker = z.infer<typeof blockerSchema>;

/** Something that was not seen or judged. `note` says what and why, in a sentence. */
export const gapSchema = z.object({ kind: z.string(), note: z.string() });
export type Gap = z.infer<typeof gapSchema>;

/** The kind of gap that stands for pages which a fault kept a search from finding. */
export const UNREACHED = 'unreached';

/** Whether pages that were asked for are missing: they were blocked, or could not be found. */
export const lacksPages = ({ steps, notSeen = [] }: Pick<Run, 'steps' | 'notSeen'>): boolean =>
  steps.some(({ outcome }) => outcome === 'blocked') || notSeen.some(({ kind }) => kind === UNREACHED);

/** Marks a step as another step's page under other conditions: at another width, with longer labels, or with its requests failing or delayed. */
const variantSchema = z.object({
  kind: z.enum(['sweep', 'long-text', 'fault-errors', 'fault-slow']),
  /** The name of the step that it varies. */
  of: z.string(),
  /** By fingerprint, the faults that the step was captured to show. Others are not reported from it. */
  faults: z.record(z.string(), z.object({ widths: widthsSchema.optional() })).optional(),
});
export type Variant = z.infer<typeof variantSchema>;

/** One state of one screen. A page at one viewport is a journey of one step. */
const stepSchema = z.object({
  /** Unique in the run, and the stem of the step's files. */
  name: z.string(),
  /** The place in its journey, from 0. */
  index: z.int(),
  /** The address as requested; a `file:` URL for a local file. */
  url: z.string(),
  /** Where the browser ended up. */
  finalUrl: z.string().optional(),
  /** The page's identity on any host: path, query and hash route. */
  route: z.string(),
  viewport: sizeSchema,
  action: z.object({ kind: z.string(), target: z.string().optional() }),
  variant: variantSchema.optional(),
  /** The checks that change the page to look at it were allowed to. */
  probed: z.literal(true).optional(),
  /** Of a step in a journey. */
  play: playSchema.optional(),
  /** `skipped` follows a failed step of a journey. A step that the app failed is `seen`. */
  outcome: z.enum(['seen', 'blocked', 'skipped']),
  blocker: blockerSchema.optional(),
  /** Milliseconds per stage. */
  timings: z.record(z.string(), z.number()),
  /** The whole page, top to bottom: one picture, or tiles when it is very tall. */
  screenshots: z.array(screenshotSchema),
  /** In a journey: the page just before the action. */
  screenshotsBefore: z.array(screenshotSchema).optional(),
  /** In a journey, on request: the window afterwards, at a high density. */
  highRes: screenshotSchema.optional(),
  files: z.object({
    snapshot: runPathSchema.optional(),
    /** In a journey: the snapshot just before the action. */
    before: runPathSchema.optional(),
    aria: runPathSchema.optional(),
    axe: runPathSchema.optional(),
    /** Console and network events, and the answers to the checks' requests. */
    events: runPathSchema.optional(),
  }),
  /** What happened on the way, such as a dismissed dialog. */
  notes: z.array(z.string()),
  notSeen: z.array(gapSchema),
});
export type Step = z.infer<typeof stepSchema>;

const shardSchema = z.object({
  index: z.int().min(1),
  count: z.int().min(1),
  /** A digest of all that the shards together set out to audit. */
  plan: z.string(),
  /** For each of the shard's steps, the place of its page or walk in that plan. */
  places: z.array(z.int()),
});
export type Shard = z.infer<typeof shardSchema>;

export const runSchema = z.object({
  format: z.literal('uxray-run'),
  version: z.literal(RUN_VERSION),
  id: z.string(),
  /** ISO-8601. Ignore rules expire by this date, whenever the run is evaluated. */
  startedAt: z.iso.datetime(),
  /** Absent while the run is being captured, and after an interruption. */
  finishedAt: z.iso.datetime().optional(),
  tool: z.object({ uxray: z.string(), browser: z.string().optional(), platform: z.string() }),
  /** As resolved, without secrets. */
  settings: policySchema.loose(),
  /** Of a run that `uxray diff` made: no check but the regression check applies. */
  changesOnly: z.literal(true).optional(),
  /** Of one part of a run that `--shard` split. `uxray merge` makes the whole. */
  shard: shardSchema.optional(),
  /** Milliseconds per stage of the whole run. Each step has its own too. */
  timings: z.record(z.string(), z.number()).optional(),
  /** What was left out before any page was opened, such as the pages beyond a limit. */
  notSeen: z.array(gapSchema).optional(),
  walks: z.array(walkSchema).optional(),
  steps: z.array(stepSchema),
});
export type Run = z.infer<typeof runSchema>;
