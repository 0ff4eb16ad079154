// signal-report.yaml. One schema reads other tools' reports and validates uxray's on the way out.

import { z } from 'zod';
import type { JudgeSummary } from './judge.js';
import type { Judgement } from './judged.js';
import type { NoiseFloor } from './noise.js';
import { SEVERITIES, type Severity } from './severity.js';

const SIGNAL_TYPES = [
  'anomaly',
  'regression',
  'a11y_violation',
  'ux_issue',
  'error',
  'data_interpretation',
] as const;
export type SignalType = (typeof SIGNAL_TYPES)[number];

const count = z.int().min(0);
const text = z.string().min(1);

/** In the picture's own pixels. */
const bboxSchema = z.looseObject({
  screenshot: text,
  x: count,
  y: count,
  w: z.int().min(1),
  h: z.int().min(1),
  note: z.string().optional(),
});
export type Bbox = z.infer<typeof bboxSchema>;

const evidenceSchema = z
  .looseObject({
    steps: z.array(count),
    screenshots: z.array(z.string()),
    bboxes: z.array(bboxSchema).optional(),
  })
  .refine(
    ({ screenshots, bboxes = [] }) => bboxes.every(({ screenshot }) => screenshots.includes(screenshot)),
    {
      path: ['bboxes'],
      message: 'A box names a screenshot that the signal does not cite',
    },
  );

const signalSchema = z.looseObject({
  type: z.enum(SIGNAL_TYPES),
  severity: z.enum(SEVERITIES),
  title: text,
  description: text,
  evidence: evidenceSchema,
  tags: z.array(z.string()),
  /** uxray's addition, when the description is a model's: what was measured, in uxray's own words. */
  measured: z.object({ description: text, severity: z.enum(SEVERITIES), worded_by: text }).optional(),
});
export type Signal = z.infer<typeof signalSchema>;

/** A model's words may raise a measured change's severity, but trip a gate only with `failOnModel`. */
export const gatedSeverityOf = ({ severity, measured }: Signal, failOnModel: boolean): Severity =>
  failOnModel ? severity : (measured?.severity ?? severity);

export const signalReportSchema = z.looseObject({
  trace_id: text,
  timestamp: text,
  signals: z.array(signalSchema),
  summary: z.looseObject({
    total_signals: count,
    by_severity: z.object({ critical: count, high: count, medium: count, low: count }),
    recommendation: text,
  }),
  /** Only when a model ran. */
  reflect_meta: z
    .looseObject({
      default_model: z.string(),
      escalated_model: z.string(),
      by_step: z.record(z.string(), z.looseObject({ model: z.string(), reason: z.string() })),
    })
    .optional(),
  /** uxray's addition to the format: what the signals do not cover, in sentences. */
  not_judged: z.array(z.string()).optional(),
});
export type SignalReport = z.infer<typeof signalReportSchema>;

export interface TraceComparison {
  signals: Signal[];
  meta: { pairsCount: number; addedCount: number; missingCount: number; noiseFloor: NoiseFloor };
}

/** What `diffTraces` returns. Paths are absolute. */
export interface TraceDiff extends TraceComparison {
  before: string;
  after: string;
  /** The signals again, under the name that gates read. */
  findings: Signal[];
  warnings: string[];
  outPath?: string;
  judge?: JudgeSummary;
}

/** What `promoteTrace` returns. Paths are absolute. */
export interface Promotion {
  tracePath: string;
  dir: string;
  promoted: { index: number; path: string }[];
  skipped: { index: number; reason: 'no screenshot path' | 'screenshot file not found' }[];
  warnings: string[];
}

/** What `reflect` returns. Paths are absolute. */
export interface ReflectResult {
  report: SignalReport;
  reportPath: string;
  trace: { path: string; session: string; stepCount: number; durationMs: number };
  /** Of a trace that uxray wrote: its run, and the traces of that run's other walks. */
  run?: { dir: string; otherTraces: string[] };
  /** Present when a judge was asked, or its stored answers were used. */
  judge?: Judgement;
  /** Present when a baseline was named. */
  comparison?: TraceComparison['meta'];
  /** Gaps in the trace, and files that could not be read. */
  warnings: string[];
  /** Present when `failOn` is set. */
  gate?: { failOn: Severity; tripped: boolean };
}
