// What later runs are compared with: pages as they looked, and the findings that each had.
import { z } from 'zod';
import type { NoiseFloor } from './noise.js';
import { screenshotSchema } from './run.js';
import { SEVERITIES } from './severity.js';
import { runPathSchema, sizeSchema } from './shapes.js';

export const BASELINE_VERSION = 1;

const knownFindingSchema = z.object({
  fingerprint: z.string(),
  checkId: z.string(),
  check: z.string(),
  severity: z.enum(SEVERITIES),
  locator: z.string(),
  /** Of an accessibility finding that fails no A or AA criterion, which the preset `wcag-aa` would not show. */
  beyondAa: z.literal(true).optional(),
  /** The variant of the page that showed it. Absent when the page itself did. */
  under: z.enum(['sweep', 'long-text', 'fault-errors', 'fault-slow']).optional(),
});
export type KnownFinding = z.infer<typeof knownFindingSchema>;

/** What changes a page's looks without any change to the page. */
export const conditionsSchema = z.object({
  browser: z.string().optional(),
  platform: z.string(),
  colorScheme: z.string().default('light'),
  locale: z.string().default('en-US'),
  deviceScale: z.number().default(1),
  mask: z.array(z.string()).default([]),
});
export type Conditions = z.infer<typeof conditionsSchema>;

/** What pairs a step with its like in another run. */
const placeSchema = z.object({
  route: z.string(),
  viewport: sizeSchema,
  /** In a journey this pairs, and not the route, which may hold a generated id. */
  journey: z.object({ id: z.string(), persona: z.string().optional(), step: z.string() }).optional(),
  /** From 2, for a further step that is alike in all the above. */
  repeat: z.int().optional(),
});
export type Place = z.infer<typeof placeSchema>;

const pageSchema = placeSchema.extend({
  conditions: conditionsSchema,
  snapshot: runPathSchema,
  screenshots: z.array(screenshotSchema).min(1),
  /** How many parts of the page, such as frames, could not be seen. */
  blindSpots: z.int().optional(),
  findings: z.array(knownFindingSchema),
});
export type BaselinePage = z.infer<typeof pageSchema>;

/** baseline.json of an accepted baseline. */
export const baselineFileSchema = z.object({
  format: z.literal('uxray-baseline'),
  version: z.literal(BASELINE_VERSION),
  pages: z.array(pageSchema),
});

/** What a run keeps of its baseline. Only the pages that it set out to compare have their files. */
export const usedBaselineSchema = z.object({
  version: z.literal(BASELINE_VERSION),
  /** For people: the baseline's name, or its run's id. */
  name: z.string(),
  pages: z.array(
    pageSchema.partial({ snapshot: true, screenshots: true }).extend({
      /** The name of the run's step that it pairs with. */
      step: z.string().optional(),
    }),
  ),
});
export type UsedBaseline = z.infer<typeof usedBaselineSchema>;
export type UsedPage = UsedBaseline['pages'][number];

/** A finding of the baseline that this run does not have. */
export interface GoneFinding extends Omit<KnownFinding, 'check' | 'under'> {
  /** Where it was. */
  pages: string[];
}

/** A run beside its baseline. */
export interface Comparison {
  name: string;
  noiseFloor: NoiseFloor;
  counts: { new: number; known: number; fixed: number };
  fixed: GoneFinding[];
  /** Not found, and not proved fixed: the run did not look, or could not tell, somewhere that they were. */
  unconfirmed: GoneFinding[];
  /** Seen now, and not in the baseline. */
  newPages: string[];
  /** In the baseline, and not seen now. */
  unseenPages: string[];
  warnings: string[];
}

/** Pages are named as people would say them, such as `/cart at 375x667`. */
interface BaselineChange {
  name: string;
  dir: string;
  /** The pages that the command was not about. */
  kept: string[];
}

export interface Acceptance extends BaselineChange {
  runDir: string;
  added: string[];
  updated: string[];
  unchanged: string[];
  /** Pages that the run did not see. */
  leftOut: { page: string; outcome: 'blocked' | 'skipped'; reason: string }[];
  isGitIgnored: boolean;
}

export interface Pruning extends BaselineChange {
  runDir?: string;
  removed: string[];
  dryRun: boolean;
}

export interface BaselineSummary {
  name: string;
  dir: string;
  pages: string[];
  knownFindings: number;
  /** Browser versions and platforms. */
  takenWith: string[];
  problem?: string;
}
