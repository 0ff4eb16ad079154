// What a journey ran into, whoever recorded it, and what that costs each persona.
import type { JudgeSummary } from './judge.js';
import type { Effort } from './walk.js';

export const SCORES_NOTICE =
  'Scores count friction by a fixed formula. They are not a survey of real people.';

export const ISSUE_SEVERITIES = ['high', 'medium', 'low'] as const;
export type IssueSeverity = (typeof ISSUE_SEVERITIES)[number];
export const ISSUE_TYPES = [
  'ux-friction',
  'missing-feedback',
  'accessibility',
  'performance',
  'error-handling',
] as const;
export type IssueType = (typeof ISSUE_TYPES)[number];
export const CLASSIFICATIONS = ['app_issue', 'runner_issue', 'scenario_issue'] as const;
export type Classification = (typeof CLASSIFICATIONS)[number];

/** What personas mind to different degrees. */
export const CONCERNS = ['clarity', 'access', 'legibility', 'speed', 'breakage'] as const;
export type Concern = (typeof CONCERNS)[number];

/** A problem that one attempt ran into. */
export interface Trouble {
  /** The same for the same problem in another attempt. */
  key: string;
  /** From 1. The whole scenario is 0. */
  step: number;
  severity: IssueSeverity;
  type: IssueType;
  concern: Concern;
  classification: Classification;
  description: string;
  /** It is why its step failed. */
  isFailure?: boolean;
  /** A model saw it through the eyes of this persona, who alone pays for it. Absent when it was measured. */
  opinion?: { model: string; persona: string; impact: string };
}

export interface AttemptStep {
  /** From 1. */
  number: number;
  text: string;
  status: 'pass' | 'fail' | 'skip';
  /** The step asks for a pause, so its duration says nothing about the app. */
  isPause: boolean;
  durationMs: number;
  effort: Effort;
  /** Pictures that exist, from the run's folder, with forward slashes. */
  before?: string;
  after?: string;
  /** Of the page after the step. */
  summary?: string;
  /** Why it failed. */
  reason?: string;
}

/** One pass through a scenario: a walk of ours, or another tool's trajectory. */
export interface Attempt {
  /** The id of the walk, in a run of ours. */
  walk?: string;
  /** The key of the persona whose conditions were enforced. */
  persona?: string;
  /** It ran with a mouse, at full speed and without zoom, so it can stand in for any persona's. */
  isPlain: boolean;
  isSlowNetwork: boolean;
  steps: AttemptStep[];
  troubles: Trouble[];
  /** The step that ended it early, or 0 when no step did. Absent when it was finished. */
  stoppedAt?: number;
}

export interface Scenario {
  id: string;
  title: string;
  attempts: [Attempt, ...Attempt[]];
  /** The prose of its Markdown file, which only a model can weigh. */
  brief?: { context: string; expected: string[]; edgeCases: string[] };
}

export interface Issue extends Omit<Trouble, 'key' | 'concern' | 'isFailure' | 'opinion'> {
  scenarioId: string;
  /** The key of the persona who suffers most. */
  persona: string;
  personaImpact: string;
  /** The model whose opinion it is. Absent when it was measured. */
  model?: string;
}

/** Points that a persona lost at a step. */
export interface Loss {
  step: number;
  points: number;
  cause: 'unfinished' | 'issue' | 'effort';
  reason: string;
}

/** How one scenario went for one persona. The score is 100 less the losses. */
export interface Experience {
  persona: string;
  score: number;
  isFinished: boolean;
  walk?: string;
  /** False when an attempt without the persona's conditions stood in. */
  isOwnWalk: boolean;
  losses: Loss[];
}

export interface ScenarioScore {
  id: string;
  title: string;
  score: number;
  stepsPassed: number;
  stepCount: number;
  experiences: Experience[];
  worstStep?: AttemptStep;
}

export interface PersonaScore {
  key: string;
  name: string;
  score: number;
  keyFinding: string;
}

export interface Judgement {
  overallScore: number;
  personas: PersonaScore[];
  scenarios: ScenarioScore[];
  /** Worst first. */
  issues: Issue[];
  /** Sentences: which journeys were not finished, by whom, and whether the app is at fault. */
  unfinished: string[];
  /** Sentences. */
  notJudged: string[];
}

/** How many of a model's issues were dropped, by reason. */
export type Dropped = Record<'noSuchStep' | 'repeated' | 'contradicted', number>;

/** What `score` returns. */
export interface ScoreSummary extends Judgement {
  runId: string;
  /** Absolute. */
  runDir: string;
  /** Absolute. */
  reportPath: string;
  /** When it was scored. */
  timestamp: string;
  previous?: { runId: string; score: number };
  /** Inputs that were missing or malformed, and left out. */
  warnings: string[];
  judge?: JudgeSummary & { dropped: Dropped };
}

export const isAppIssue = ({ classification }: Pick<Trouble, 'classification'>): boolean =>
  classification === 'app_issue';

/** The description, marked when it is a model's opinion. */
export const describeIssue = ({ description, model }: Pick<Issue, 'description' | 'model'>): string =>
  model === undefined ? description : `(model) ${description}`;

/** Such as `sign-up step 3`. */
export const placeOfIssue = ({ scenarioId, step }: Pick<Issue, 'scenarioId' | 'step'>): string =>
  `${scenarioId} step ${step}`;
