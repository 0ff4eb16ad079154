// Visual criteria, what was measured of them on each screen, and the verdict.
import { z } from 'zod';
import { boxSchema, runPathSchema } from './shapes.js';

export type Assertion =
  | { kind: 'contrast'; selector: string; min: number }
  | { kind: 'in-view'; selector: string; min: number }
  | { kind: 'color-only'; selector: string; color: string }
  | { kind: 'no-finding'; check: string };

export interface Criterion {
  id: string;
  weight: number;
  /** The lowest passing score. */
  threshold: number;
  text: string;
  /** None stands for every screen that is known. */
  screens: string[];
  asserts: Assertion[];
  /** False when the asserts alone decide. */
  needsJudge: boolean;
}

/** What one assert found on one screen. */
const readingSchema = z.object({
  kind: z.string(),
  status: z.enum(['passed', 'failed', 'unmeasured']),
  /** A sentence with the measurement, or with the reason why there is none. */
  summary: z.string(),
});
export type Reading = z.infer<typeof readingSchema>;

/** One criterion on one screen, at one viewport. */
const lookSchema = z.object({
  screen: z.string(),
  /** Set when the screen was seen at several. */
  viewport: z.string().optional(),
  /** Why the screen does not exist. */
  absence: z.string().optional(),
  picture: z
    .object({
      /** The run's own screenshot. */
      path: runPathSchema,
      /** Its copy, from the epic's folder under the screenshot root. */
      savedAs: z.string(),
      /** What the window showed, in the picture's pixels, when that is not all of it. */
      window: boxSchema.optional(),
      /** The page goes on below the picture. */
      isCut: z.boolean(),
    })
    .optional(),
  readings: z.array(readingSchema),
});
export type Look = z.infer<typeof lookSchema>;

export const SHEET_VERSION = 1;

/** criteria.json: all that a verdict depends on, but for the judge's answers. */
export const sheetSchema = z.object({
  version: z.literal(SHEET_VERSION),
  commit: z.string().optional(),
  epic: z.int().optional(),
  criteria: z.array(
    z.object({
      id: z.string(),
      weight: z.int(),
      threshold: z.int(),
      text: z.string(),
      needsJudge: z.boolean(),
      looks: z.array(lookSchema),
    }),
  ),
});
export type Sheet = z.infer<typeof sheetSchema>;
export type MeasuredCriterion = Sheet['criteria'][number];

/** What a judge made of one look, or a clause on why it made nothing of it. */
export type Opinion = { earned: number; remark: string } | { why: string };

export interface CriterionScore {
  criterion: string;
  weight: number;
  threshold: number;
  earned: number;
  /** False when `earned` is 0 only because the criterion could not be judged or measured. */
  graded: boolean;
}

export interface CriterionFinding {
  criterion: string;
  screen: string;
  source: 'measured' | 'model';
  text: string;
}

export type VisualVerdict =
  | { decision: 'N/A'; reason: string }
  | {
      decision: 'PASS' | 'REJECT';
      commit?: string;
      epic?: number;
      scores: CriterionScore[];
      findings: CriterionFinding[];
      /** A sentence each. */
      reasoning: string[];
    };

/** What both forms of a written verdict tell. The short one has only `earned` of each score, and no findings. */
export interface WrittenVerdict {
  decision: VisualVerdict['decision'];
  reason?: string;
  commit?: string;
  epic?: number;
  scores: { criterion: string; earned: number; weight?: number; threshold?: number }[];
  findings: Omit<CriterionFinding, 'source'>[];
  reasoning?: string;
}

/** Criteria that cannot be graded as written. The message is the detail of the verdict's reason. */
export class InvalidCriteria extends Error {
  override readonly name = 'InvalidCriteria';
}
