import { z } from 'zod';
import { causeSchema } from './cause.js';
import { compareSeverity, SEVERITIES } from './severity.js';
import { boxSchema, widthsSchema } from './shapes.js';
import { compareText } from './text.js';
import { FAULTS } from './walk.js';

export const CATEGORIES = [
  'layout',
  'typography',
  'imagery',
  'state',
  'hierarchy',
  'charts',
  'viewport',
  'accessibility',
  'console',
  'flow',
  'platform',
  'regression',
] as const;
export type Category = (typeof CATEGORIES)[number];

/** Named numbers and values behind a finding. Names carry their unit, as in `overflowPx`. */
const measuredSchema = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));
export type Measured = z.infer<typeof measuredSchema>;

const occurrenceSchema = z.object({
  /** The address as requested. */
  url: z.string(),
  viewport: z.string(),
  step: z.int(),
  /** In a journey: the id of the walk that `step` counts in. */
  walk: z.string().optional(),
  /** For Playwright's `locator()`, inside the iframes that `frames` selects. */
  selector: z.string().optional(),
  frames: z.array(z.string()),
  screenshot: z.string().optional(),
  /** In pixels of `screenshot`. */
  box: boxSchema.optional(),
  measured: measuredSchema.optional(),
  widths: widthsSchema.optional(),
  /** Set when the fault shows only under `--stress`. */
  stress: z.literal('text').optional(),
  /** Set when it was seen in a replay under `--fault`. */
  fault: z.enum(FAULTS).optional(),
  /** Of a regression: the same place in the run's copy of the baseline's screenshot. */
  baseline: z.object({ screenshot: z.string().optional(), box: boxSchema.optional() }).optional(),
  /** Of a regression: that place, cut from the two screenshots. */
  crops: z.object({ before: z.string(), after: z.string() }).optional(),
});
export type Occurrence = z.infer<typeof occurrenceSchema>;

/** The fields of a `v1` line, which every later rubric keeps. */
export const findingRecordSchema = z.object({
  run_id: z.string(),
  rubric_version: z.string(),
  severity: z.enum(SEVERITIES),
  check: z.string(),
  fingerprint: z.string(),
  evidence_path: z.string(),
  suggested_priority: z.enum(SEVERITIES),
  scope: z.string(),
  checkId: z.string(),
  locator: z.string(),
  title: z.string(),
  description: z.string(),
  recommendation: z.string(),
});
export type FindingRecord = z.infer<typeof findingRecordSchema>;

export const findingSchema = findingRecordSchema.extend({
  category: z.enum(CATEGORIES),
  source: z.enum(['measured', 'axe', 'model']),
  /** The rule that was broken, the same for all findings of this `checkId`. */
  rule: z.string(),
  /** One sentence on what was measured at the worst occurrence. */
  summary: z.string(),
  wcag: z.array(z.string()).optional(),
  measured: measuredSchema.optional(),
  cause: causeSchema.optional(),
  widths: widthsSchema.optional(),
  /** In a run with a baseline. */
  status: z.enum(['new', 'known']).optional(),
  /** Why a finding that the baseline has is new all the same: it is on another page, or rated worse. */
  newBecause: z.enum(['spread', 'worse']).optional(),
  /** The worst one first. */
  occurrences: z.array(occurrenceSchema),
});
export type Finding = z.infer<typeof findingSchema>;

/** The first line of a findings file. */
export const findingsHeaderSchema = z.object({
  _meta: z.literal(true),
  rubric_version: z.string(),
  run_id: z.string(),
  evaluated_at: z.string(),
  checks_applied: z.int(),
  findings_count: z.int(),
  collisions: z.int(),
});
export type FindingsHeader = z.infer<typeof findingsHeaderSchema>;

/** The order of a findings file. */
export function compareFindings(a: FindingRecord, b: FindingRecord): number {
  return (
    compareSeverity(a.severity, b.severity) ||
    compareText(a.check, b.check) ||
    compareText(a.fingerprint, b.fingerprint)
  );
}
