// What a judge made of a run's screens, apart from its findings.
import type { JudgeSummary, JudgeUsage } from './judge.js';

export const DROP_REASONS = ['outside', 'blank', 'masked', 'contradicted', 'misquoted', 'repeated'] as const;
export type DropReason = (typeof DROP_REASONS)[number];

/** A kind of defect that a model may name. */
export interface DefectKind {
  id: string;
  /** What to look for, in the words that the model gets. */
  sign: string;
  /** What a claim of this kind is about, when a box could mean several elements. */
  about?: 'picture' | 'page';
  /** The checks that report the same fault by measuring. */
  measuredBy?: readonly string[];
  /** Where their silence refutes a claim: anywhere, or only outside pictures, into which they cannot see. */
  refuted?: 'anywhere' | 'outside-pictures';
  /** Those of them whose undecided cases a crop of the element can settle. */
  settles?: readonly string[];
}

/** An element on which a check ended undecided. */
export interface Doubt {
  ruleId: string;
  /** An index into the step's snapshot, or -1 when it is about no element. */
  node: number;
  /** The note of the gap that it leaves. */
  note: string;
}

export interface Settled {
  step: string;
  checkId: string;
  locator: string;
  answer: 'fail' | 'pass' | 'cannot_tell';
}

export interface Tally {
  /** Claims that did not become findings. */
  dropped: Record<DropReason, number>;
  settled: Settled[];
}

export interface Judgement extends JudgeSummary, Tally {
  /** What all commands together have spent on these findings, where `usage` is this command's share. */
  spent: Omit<JudgeUsage, 'reused'>;
}

/** A model's finding trips a gate only when the user asks for that. */
export const isGating = ({ source }: { source?: string }, failOnModel = false): boolean =>
  failOnModel || source !== 'model';
