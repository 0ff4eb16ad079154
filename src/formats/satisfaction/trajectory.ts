// `trajectory-<scenario id>.json`. Both dialects are read; dialect A is written.
import { basename } from 'node:path';
import { z } from 'zod';
import { UserError } from '../../core/errors.js';
import type { AttemptStep } from '../../core/scores.js';
import { collapseSpace } from '../../core/text.js';
import { readJson } from '../../io/json.js';
import { misfitOf } from '../../io/misfit.js';

export const TRAJECTORY_FILE = /^trajectory-(.+)\.json$/;

type Status = AttemptStep['status'];

const DIALECT_A = { pass: 'success', fail: 'failed', skip: 'skipped' } as const;
const STATUSES = new Map<string, Status>(
  (['pass', 'fail', 'skip'] as const).flatMap((status) => [
    [status, status],
    [DIALECT_A[status], status],
  ]),
);

/** Dialect A writes "" where B writes null or nothing. */
const text = z
  .union([z.string(), z.number()], 'expected text')
  .nullish()
  .transform((value) => String(value ?? '').trim() || undefined);
const word = text.transform((value) => value?.toLowerCase());
const amount = text
  .transform((value) => value && Number(value))
  .pipe(z.number('expected a number').min(0).optional());

const stepSchema = z.object({
  step_number: amount.pipe(z.int().optional()),
  step_text: text,
  status: word
    .transform((value) => STATUSES.get(value ?? ''))
    .pipe(z.enum(['pass', 'fail', 'skip'], `expected one of ${[...STATUSES.keys()].join(', ')}`)),
  failure_reason: text,
  failure_category: word,
  before_screenshot: text,
  after_screenshot: text,
  page_summary: text,
  duration_ms: amount,
});

const trajectorySchema = z.object({
  scenario_id: text,
  scenario_file: text,
  status: word,
  steps: z.array(stepSchema),
});

export interface TrajectoryStep {
  number: number;
  text: string;
  status: Status;
  reason?: string;
  /** Whom the runner blames: `app`, `runner` or `interpretation`. */
  category?: string;
  /** As written. */
  before?: string;
  after?: string;
  summary?: string;
  durationMs: number;
}

export interface Trajectory {
  scenarioId: string;
  scenarioFile?: string;
  status?: string;
  steps: TrajectoryStep[];
}

export const scenarioIdInName = (path: string): string => basename(path).replace(TRAJECTORY_FILE, '$1');

export async function readTrajectory(path: string): Promise<Trajectory> {
  const { data, error } = trajectorySchema.safeParse(await readJson(path));
  if (!data) {
    throw new UserError('invalid-trajectory', {
      message: `${path} is not a trajectory.`,
      reason: misfitOf(error).reason,
      next: 'Mend the file, or run the scenario again.',
    });
  }
  const numbers = data.steps.map(({ step_number }, index) => step_number ?? index + 1);
  // A number must name one step, and 0 stands for the whole scenario.
  const isInOrder = numbers.every((number, index) => number > (numbers[index - 1] ?? 0));
  return {
    scenarioId: data.scenario_id ?? scenarioIdInName(path),
    scenarioFile: data.scenario_file,
    status: data.status,
    steps: data.steps.map((step, index) => ({
      number: (isInOrder && numbers[index]) || index + 1,
      text: collapseSpace(step.step_text ?? ''),
      status: step.status,
      reason: step.failure_reason && collapseSpace(step.failure_reason),
      category: step.failure_category,
      before: step.before_screenshot,
      after: step.after_screenshot,
      summary: step.page_summary,
      durationMs: step.duration_ms ?? 0,
    })),
  };
}

export interface Recording extends Pick<Trajectory, 'scenarioId' | 'scenarioFile'> {
  status: 'completed' | 'execution_failed' | 'aborted';
  startedAt: string;
  completedAt: string;
  steps: (TrajectoryStep & { actionTaken: string })[];
}

export function trajectoryDocument({
  scenarioId,
  scenarioFile,
  status,
  startedAt,
  completedAt,
  steps,
}: Recording) {
  const durations = steps
    .filter((step) => step.status !== 'skip')
    .map(({ durationMs }) => Math.round(durationMs));
  return {
    scenario_id: scenarioId,
    scenario_file: scenarioFile ?? '',
    started_at: startedAt,
    completed_at: completedAt,
    status,
    steps: steps.map((step) => ({
      step_number: step.number,
      step_text: step.text,
      status: DIALECT_A[step.status],
      action_taken: step.actionTaken,
      before_screenshot: step.before ?? '',
      after_screenshot: step.after ?? '',
      page_summary: step.summary ?? '',
      failure_reason: step.reason ?? null,
      duration_ms: Math.round(step.durationMs),
    })),
    performance: {
      total_duration_ms: Date.parse(completedAt) - Date.parse(startedAt),
      step_durations_ms: durations,
    },
  };
}
