// What the checks made of a run. Reports and front doors read this, never the evidence.

import type { Comparison } from './baseline.js';
import type { Finding } from './finding.js';
import type { Judgement } from './judged.js';
import type { Gap, Run } from './run.js';
import type { ScoreSummary } from './scores.js';
import type { IgnoreRule } from './settings.js';
import type { Severity, SeverityCounts, Verdict } from './severity.js';

export type Outcome = 'passed' | 'failed' | 'inapplicable' | 'undecided' | 'errored' | 'skipped';

/** A gap, once, with the names of the steps that have it. */
export interface RunGap extends Gap {
  steps: string[];
}

export interface Evaluation {
  verdict: Verdict;
  counts: SeverityCounts;
  findings: Finding[];
  /** Findings that an ignore rule left out. */
  ignored: { fingerprint: string; checkId: string; locator: string; reason: string }[];
  /** Ignore rules past their date, which no longer hold. */
  expired: IgnoreRule[];
  /** Everything that was not seen or judged, other than blocked steps. */
  notSeen: RunGap[];
  /** By step name, then check id. A check that is switched off is absent. */
  outcomes: Record<string, Record<string, Outcome>>;
  /** Present when the run has a baseline. */
  baseline?: Comparison;
}

/** A run with its evaluation, as its folder holds them. */
export interface StoredResult extends Evaluation {
  run: Run;
  /** Absolute. */
  runDir: string;
  /** Absolute. */
  findingsPath: string;
}

/** What `audit`, `demo` and `evaluate` return. */
export interface AuditResult extends StoredResult {
  /** Of report.html. Absolute. */
  reportPath: string;
  checksApplied: number;
  /** Present when the run has journeys. */
  scores?: ScoreSummary;
  /** Present when a judge was asked, or its stored answers were used. */
  judge?: Judgement;
  /** Present when `failOn` is set. */
  gate?: { failOn: Severity; tripped: boolean; newOnly?: true; failOnModel?: true };
}

export type Progress =
  /** A `lasting` status is worth reading after the work has moved on. */
  | { kind: 'status'; text: string; lasting?: boolean }
  | { kind: 'step'; done: number; total: number; url: string; viewport: string; blocked: boolean };
