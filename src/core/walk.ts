// What a run records of a journey. A walk is one journey, at one viewport, for one persona or for none.
import { z } from 'zod';
import { personaSchema } from './persona.js';

export const FAULTS = ['errors', 'slow'] as const;
export type Fault = (typeof FAULTS)[number];

export const walkSchema = z.object({
  /** Unique in the run, and safe as a file name. */
  id: z.string().regex(/^[\p{L}\p{N}_-][\p{L}\p{N}._-]*$/u),
  journey: z.object({
    id: z.string(),
    name: z.string(),
    tags: z.array(z.string()),
    /** From the working folder. */
    file: z.string(),
    stepCount: z.int(),
  }),
  persona: personaSchema.optional(),
  startedAt: z.iso.datetime(),
  finishedAt: z.iso.datetime().optional(),
});
export type Walk = z.infer<typeof walkSchema>;

/** What a step cost the person. Text that had to be typed is not counted in `keys`; Tab and Enter are. */
const effortSchema = z.object({ clicks: z.int(), keys: z.int(), confirmations: z.int() });
export type Effort = z.infer<typeof effortSchema>;
export const NO_EFFORT: Effort = { clicks: 0, keys: 0, confirmations: 0 };

const FAILURE_KINDS = [
  'target-missing',
  'target-ambiguous',
  /** It is there, but disabled, covered or the wrong kind of thing. */
  'target-unusable',
  /** The keyboard cannot reach it or cannot work it. */
  'keyboard-unreachable',
  'expectation-unmet',
  'navigation-failed',
  'unreadable',
  'runner-error',
] as const;

const failureSchema = z.object({
  kind: z.enum(FAILURE_KINDS),
  /** A sentence. */
  reason: z.string(),
  /** What to do about it. */
  next: z.string(),
  /** For a missing or ambiguous target, the nearest things on the page. */
  candidates: z.array(z.string()).optional(),
});
export type StepFailure = z.infer<typeof failureSchema>;

/** The failure with its candidates worked into its reason, for places that show one sentence. */
export function withCandidates(failure: StepFailure): StepFailure {
  const { candidates = [], reason } = failure;
  const isNew = candidates.some((candidate) => !reason.includes(candidate));
  return isNew ? { ...failure, reason: `${reason} Nearest: ${candidates.join(', ')}.` } : failure;
}

/** These say nothing about the app: uxray could not carry the step out as written. */
export const isRunnerIssue = ({ kind }: StepFailure): boolean =>
  kind === 'unreadable' || kind === 'target-ambiguous' || kind === 'runner-error';

/** How one step of a journey went. After a failure the rest are skipped. */
export const playSchema = z.object({
  /** The id of its walk. */
  walk: z.string(),
  /** As written, without secrets. */
  text: z.string(),
  status: z.enum(['pass', 'fail', 'skip']),
  failure: failureSchema.optional(),
  /** From the action until the page was at rest. */
  durationMs: z.number(),
  effort: effortSchema,
  /** The address before the action, when that led to another. */
  from: z.string().optional(),
  /** The element acted on, as an index into the step's `before` snapshot. */
  node: z.int().optional(),
  /** The locator of the element acted on, when that opened a modal dialog. */
  opener: z.string().optional(),
  /** The name that a `screen` step gave this state. */
  screen: z.string().optional(),
  /** The main heading afterwards, which tells the screens of one route apart. */
  heading: z.string().optional(),
  /** The main heading before the action, when that led to another. */
  fromHeading: z.string().optional(),
});
export type Play = z.infer<typeof playSchema>;
