// Another tool's trajectory as an attempt: from its failures, page summaries, durations and pictures.
import { uniqueBy } from '../../core/collections.js';
import type { Finding } from '../../core/finding.js';
import type { Attempt, AttemptStep, Trouble } from '../../core/scores.js';
import { quote, truncate } from '../../core/text.js';
import { blameFor, faultInSummary } from './blame.js';
import { troubleOf } from './finding-troubles.js';
import { waitOf } from './formula.js';
import { parsePageSummary } from './page-summary.js';
import type { Trajectory, TrajectoryStep } from './trajectory.js';

const MAX_REASON_LENGTH = 300;

const CLICK =
  /^(?:(?:(?:double|right)[- ]?)?(?:click|tap)|select|choose|tick|untick|uncheck|toggle|confirm)\b/i;
const KEY = /^(?:press|hit|tab)\b/i;
const PAUSE = /^wait\b/i;

function stepOf(step: TrajectoryStep, previous: TrajectoryStep | undefined): AttemptStep {
  const { number, text, status, durationMs, before, after, summary, reason } = step;
  const isInModal = Boolean(parsePageSummary(previous?.summary)?.modals);
  const confirms =
    /^confirm\b/i.test(text) || (CLICK.test(text) && isInModal && /\b(?:confirm|yes|ok)\b/i.test(text));
  const effort = {
    clicks: Number(CLICK.test(text)),
    keys: Number(KEY.test(text)),
    confirmations: Number(confirms),
  };
  return {
    number,
    text,
    status,
    isPause: PAUSE.test(text),
    durationMs,
    effort,
    before,
    after,
    summary,
    reason,
  };
}

/** A runner that gives up does so after the last of several failures. The first of them is the cause. */
function stoppedAtOf({ steps, status = 'completed' }: Trajectory): number | undefined {
  const rest = steps.slice(steps.findLastIndex((step) => step.status === 'pass') + 1);
  if (rest.length > 0) return rest.find((step) => step.status === 'fail')?.number ?? 0;
  const gotToTheEnd =
    status === 'completed' || (status === 'execution_failed' && steps.some((step) => step.status === 'fail'));
  return steps.length > 0 && gotToTheEnd ? undefined : 0;
}

function failuresOf(
  trajectory: Trajectory,
  promises: readonly string[],
  measured: readonly Trouble[],
): Trouble[] {
  const stoppedAt = stoppedAtOf(trajectory);
  return trajectory.steps.flatMap((step, index): Trouble[] => {
    if (step.status !== 'fail') return [];
    const previous = trajectory.steps[index - 1];
    const measuredFault = measured.find((fault) =>
      [step.number, previous?.number].includes(fault.step),
    )?.description;
    const blame = blameFor(step, { previous, promises, measuredFault });
    if (!blame) return [];
    const reason = truncate(step.reason ?? 'no reason is given', MAX_REASON_LENGTH).replace(/\.$/, '');
    const blocksGoal = blame.classification === 'app_issue' && step.number === stoppedAt;
    return [
      {
        key: `failure:${index}`,
        step: step.number,
        severity: blocksGoal ? 'high' : blame.classification === 'app_issue' ? 'medium' : 'low',
        type: 'ux-friction',
        concern: 'breakage',
        classification: blame.classification,
        description: `The step ${quote(step.text, 100)} failed (${reason}). ${blame.because}`,
        isFailure: true,
      },
    ];
  });
}

/** An action that the runner counts as done, but that led from a working page to a broken one. */
function brokenPagesOf({ steps }: Trajectory): Trouble[] {
  return steps.flatMap(({ number, text, status, summary }, index): Trouble[] => {
    const fault = status === 'pass' && faultInSummary(summary);
    if (!fault || fault === faultInSummary(steps[index - 1]?.summary)) return [];
    return [
      {
        key: `page:${index}`,
        step: number,
        severity: 'medium',
        type: 'error-handling',
        concern: 'clarity',
        classification: 'app_issue',
        description: `The step ${quote(text, 100)} led nowhere. ${fault}`,
      },
    ];
  });
}

function slowStepOf(step: AttemptStep): Trouble[] {
  const wait = waitOf(step, false);
  if (!wait) return [];
  return [
    {
      key: `slow:${step.number}`,
      step: step.number,
      severity: wait.severity,
      type: 'performance',
      concern: 'speed',
      classification: 'app_issue',
      description: `The step ${quote(step.text, 100)} was slow: it took ${wait.text}.`,
    },
  ];
}

/** A trajectory that ends early with no failed step: the runner stopped, or the app never loaded. */
export function unexplainedStop(description: string): Trouble {
  return {
    key: 'stop',
    step: 0,
    severity: 'low',
    type: 'ux-friction',
    concern: 'breakage',
    classification: 'runner_issue',
    description,
    isFailure: true,
  };
}

/** `findings` are those of the trajectory's pictures; an occurrence's `step` is a step's number. */
export function foreignAttempt(
  trajectory: Trajectory,
  { promises, findings }: { promises: readonly string[]; findings: readonly Finding[] },
): Attempt {
  const steps = trajectory.steps.map((step, index) => stepOf(step, trajectory.steps[index - 1]));
  const measured = findings.flatMap((finding) =>
    finding.occurrences.map(({ step }) => troubleOf(finding, step)),
  );
  const hasPassed = ({ step }: Trouble) =>
    steps.some(({ number, status }) => number === step && status === 'pass');
  const stoppedAt = stoppedAtOf(trajectory);
  const how =
    steps.length === 0
      ? 'recorded no steps, so the app may never have loaded'
      : 'stopped with no failed step';
  const troubles = [
    ...failuresOf(trajectory, promises, measured),
    ...uniqueBy(
      measured.filter(hasPassed).sort((a, b) => a.step - b.step),
      ({ key }) => key,
    ),
    ...brokenPagesOf(trajectory).filter(({ step }) => !measured.some((fault) => fault.step === step)),
    ...steps.flatMap(slowStepOf),
    ...(stoppedAt === 0
      ? [unexplainedStop(`The runner ${how} (status: ${trajectory.status ?? 'none'}).`)]
      : []),
  ];
  return { isPlain: true, isSlowNetwork: false, steps, troubles, stoppedAt };
}
