// All that the report's page is told about a run. It travels inside the file, beside the code that reads it.
import type { Comparison } from '../../core/baseline.js';
import type { Reading } from '../../core/criteria.js';
import type { Evaluation } from '../../core/evaluation.js';
import type { Finding, Occurrence } from '../../core/finding.js';
import type { Box, Size } from '../../core/geometry.js';
import type { Blocker } from '../../core/run.js';
import type { Loss } from '../../core/scores.js';

/** The ids of the elements that hold the data and the pictures. */
export const DATA_ID = 'uxray-data';
export const pictureId = (index: number): string => `uxray-picture-${index}`;

export interface Picture extends Size {
  /** The index of the element that holds it, or its address beside the file. */
  source: number | string;
}

/** A picture by its path in the run, and a part of it in its pixels. */
export interface Shot {
  screenshot?: string;
  box?: Box;
}

/** A step of the run. */
export interface Screen {
  name: string;
  /** The short name of its page. */
  page: string;
  url: string;
  viewport: string;
  /** Picture pixels per CSS pixel. */
  scale: number;
  /** Of a page that is wider than its window: where the window ends, in picture pixels. */
  edgeX?: number;
  /** What sets it apart from its page as loaded, such as a step of a journey. */
  state?: string;
  isInJourney: boolean;
  /** The page from top to bottom. */
  tiles: string[];
  blocker?: Blocker;
}

export interface Sighting
  extends Shot,
    Pick<Occurrence, 'selector' | 'frames' | 'measured' | 'widths' | 'baseline'> {
  /** An index into `screens`. */
  screen: number;
}

export interface ShownFinding
  extends Pick<
    Finding,
    | 'fingerprint'
    | 'checkId'
    | 'severity'
    | 'category'
    | 'source'
    | 'rule'
    | 'summary'
    | 'description'
    | 'recommendation'
    | 'locator'
    | 'wcag'
    | 'cause'
    | 'status'
    | 'newBecause'
  > {
  /** The worst one first. */
  sightings: Sighting[];
}

export interface Frame extends Shot {
  screen: number;
  /** From 1. */
  number: number;
  text: string;
  status: 'pass' | 'fail' | 'skip';
  failure?: string;
  durationMs: number;
}

export interface Film {
  walk: string;
  journey: string;
  persona?: { key: string; name: string; description: string };
  frames: Frame[];
}

export interface ScorePoint {
  runId: string;
  overall: number;
  /** By persona key. */
  personas: Record<string, number>;
}

export interface Scores {
  /** Oldest first. The last is this run's. */
  trend: ScorePoint[];
  /** `walk` is the one that the score rests on, which may be another persona's. */
  experiences: { persona: string; score: number; walk: string | null; losses: Omit<Loss, 'cause'>[] }[];
  notJudged: string[];
}

export interface ShownCriterion {
  id: string;
  text: string;
  weight: number;
  threshold: number;
  /** Absent when it was not graded. */
  earned?: number;
  needsJudge: boolean;
  remarks: string[];
  looks: { screen: string; viewport?: string; absence?: string; screenshot?: string; readings: Reading[] }[];
}

export interface Grading {
  decision: 'PASS' | 'REJECT' | 'N/A';
  /** A sentence each. */
  reasoning: string[];
  criteria: ShownCriterion[];
}

export interface RunView extends Pick<Evaluation, 'verdict' | 'counts' | 'ignored' | 'expired'> {
  runId: string;
  startedAt: string;
  /** The site or folder that was audited. */
  subject: string;
  tool: string;
  changesOnly: boolean;
  lacksPages: boolean;
  screens: Screen[];
  /** In the order in which they are shown. */
  findings: ShownFinding[];
  notSeen: { note: string; screens: number[] }[];
  notes: { note: string; screens: number[] }[];
  baseline?: Comparison;
  films: Film[];
  scores?: Scores;
  grading?: Grading;
}

export interface ReportData extends RunView {
  /** By path in the run. */
  pictures: Record<string, Picture>;
  /** How many pictures the file lacks, by reason. */
  leftOut: { overBudget: number; unreadable: number };
}
