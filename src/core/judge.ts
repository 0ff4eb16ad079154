// What is put to a model, and what comes back.
import type { z } from 'zod';

export const PROVIDERS = ['anthropic', 'openai', 'agent'] as const;
export type Provider = (typeof PROVIDERS)[number];

/** The rungs of the model ladder. They are one model when it is pinned, and for `openai` and `agent`. */
export type Tier = 'default' | 'escalated';

/** The largest image that a model sees unshrunk. A token is a patch of 28 by 28 pixels. */
export interface ImageLimits {
  longEdgePx: number;
  tokens: number;
}

export interface Question<T> {
  /** A few words for people, such as `criterion legible`. */
  purpose: string;
  tier?: Tier;
  /** Our own words. Nothing from a page belongs here. */
  instructions: string;
  /** Page text and measurements, sent as quoted data. A port, time or run id in here defeats the cache. */
  data?: Record<string, unknown>;
  /** Each within `limitsFor(tier)`, as `viewsOf` makes them. */
  images: readonly { label: string; png: Uint8Array }[];
  /** An object with fixed keys. Prefer `.nullable()` to `.optional()`, which strict servers cannot enforce. */
  schema: z.ZodType<T>;
}

export type Judged<T> =
  | { status: 'answered'; answer: T; model: string }
  | { status: 'open'; id: string }
  | { status: 'failed'; reason: string };

/** What this process spent. It differs when a job is run again, so it is no part of any finding. */
export interface JudgeUsage {
  calls: number;
  inputTokens: number;
  outputTokens: number;
  /** Answers that came from the job's folder or the cache. */
  reused: number;
}

export interface OpenQuestion {
  id: string;
  purpose: string;
  /** What was wrong with the answer that it was given. */
  problem?: string;
}

export interface JudgeSummary {
  provider: Provider;
  /** The job's `judge/` folder. */
  folder: string;
  usage: JudgeUsage;
  /** The models whose answers were used. */
  models: string[];
  open: OpenQuestion[];
  failures: { purpose: string; reason: string }[];
}

/** What `uxray judge apply` runs again to merge answers: a command and its plain options. No secrets. */
export interface Rerun {
  command: string;
  [option: string]: unknown;
}

export interface Judge {
  provider: Provider;
  /** Never throws. Ask many at once if you like: the judge paces them. */
  ask<T>(question: Question<T>): Promise<Judged<T>>;
  limitsFor(tier?: Tier): ImageLimits;
  modelFor(tier?: Tier): string;
  usage(): JudgeUsage;
  /** Waits for what was asked, and records the job. Without it nothing can be replayed or applied. */
  close(): Promise<JudgeSummary>;
}
