// A walk of ours, as an attempt to score and as a trajectory for other tools.
import { join, posix } from 'node:path';
import type { Finding } from '../../core/finding.js';
import { PLAIN_CONDITIONS } from '../../core/persona.js';
import type { Run, Step } from '../../core/run.js';
import type { Attempt, AttemptStep, Trouble } from '../../core/scores.js';
import type { Snapshot } from '../../core/snapshot.js';
import { quote } from '../../core/text.js';
import { isRunnerIssue, NO_EFFORT, type StepFailure, type Walk, withCandidates } from '../../core/walk.js';
import { stepsOfWalk, walkFolder } from '../../core/walk-folder.js';
import { nameOf } from '../../facts/names.js';
import { pageOf } from '../../facts/page.js';
import { isField, roleOf } from '../../facts/roles.js';
import { visibleElementsOf } from '../../facts/visibility.js';
import { unexplainedStop } from '../../formats/satisfaction/foreign-attempt.js';
import { formatPageSummary } from '../../formats/satisfaction/page-summary.js';
import type { Recording } from '../../formats/satisfaction/trajectory.js';
import { orWarn, type Warn } from '../../formats/satisfaction/warnings.js';
import { kindOfPath } from '../../io/read.js';
import { readEvidence } from '../../store/evidence.js';
import { type Contact, contactOf, troublesMet } from './met-findings.js';

export interface WalkedRun {
  runDir: string;
  run: Run;
  findings: readonly Finding[];
}

/** How the format's runners begin a reason, which its readers go by. */
const REASON_OPENINGS: Partial<Record<StepFailure['kind'], string>> = {
  'target-missing': 'Element not found: ',
  'expectation-unmet': 'Verification target not found: ',
  unreadable: 'Could not interpret step: ',
};

function summaryOf(snapshot: Snapshot): string {
  const elements = visibleElementsOf(pageOf(snapshot));
  const withRole = (...roles: string[]) =>
    elements.filter((element) => roles.includes(roleOf(element) ?? ''));
  const buttons = withRole('button');
  return formatPageSummary({
    title: snapshot.title,
    buttonCount: buttons.length,
    buttons: buttons.map(nameOf).filter(Boolean),
    inputs: elements.filter(isField).length,
    modals: withRole('dialog', 'alertdialog').length,
    panels: withRole('tabpanel', 'complementary').length,
  });
}

/** A step whose page was lost has no failure of its own, only a blocker. A damaged one was walked all the same. */
const statusOf = ({ play, blocker }: Step): AttemptStep['status'] =>
  blocker && blocker.kind !== 'damaged' ? 'fail' : (play?.status ?? 'skip');

const reasonOf = ({ play, blocker }: Step): string =>
  play?.failure ? withCandidates(play.failure).reason : (blocker?.note ?? 'No reason was recorded.');

function failureOf(step: Step): Trouble {
  const failure = step.play?.failure;
  const isApp = failure !== undefined && !isRunnerIssue(failure);
  const isKeyboard = failure?.kind === 'keyboard-unreachable';
  const advice = isApp ? '' : ` ${failure?.next ?? step.blocker?.next ?? ''}`;
  return {
    key: `failure:${step.index}:${failure?.kind}`,
    step: step.index + 1,
    severity: isApp ? 'high' : 'low',
    type: isKeyboard ? 'accessibility' : 'ux-friction',
    concern: isKeyboard ? 'access' : 'breakage',
    classification: isApp ? 'app_issue' : 'runner_issue',
    description: `The step ${quote(step.play?.text ?? '', 100)} failed. ${reasonOf(step)}${advice}`.trim(),
    isFailure: true,
  };
}

async function attemptStepOf(runDir: string, step: Step, warn: Warn): Promise<AttemptStep> {
  const existing = async (path: string | undefined) => {
    if (path === undefined || (await kindOfPath(join(runDir, path)))) return path;
    warn(`The screenshot ${path} is missing.`);
    return undefined;
  };
  return {
    number: step.index + 1,
    text: step.play?.text ?? '',
    status: statusOf(step),
    isPause: step.action.kind === 'wait',
    durationMs: step.play?.durationMs ?? 0,
    effort: step.play?.effort ?? NO_EFFORT,
    before: await existing(step.screenshotsBefore?.[0]?.path),
    after: await existing(step.screenshots[0]?.path),
    reason: statusOf(step) === 'fail' ? reasonOf(step) : undefined,
  };
}

function attemptOf(walk: Walk, stored: Step[], steps: AttemptStep[], met: Trouble[]): Attempt {
  const failed = stored.find((step) => statusOf(step) === 'fail');
  const isWhole = steps.filter(({ status }) => status === 'pass').length >= walk.journey.stepCount;
  const stop = failed
    ? failureOf(failed)
    : isWhole
      ? undefined
      : unexplainedStop('The walk ended before its last step.');
  const { input, zoom, network, viewport } = walk.persona?.conditions ?? PLAIN_CONDITIONS;
  return {
    walk: walk.id,
    persona: walk.persona?.key,
    isPlain: input === 'mouse' && zoom === 1 && network === 'fast' && !viewport,
    isSlowNetwork: network === 'slow',
    steps,
    troubles: stop ? [...met, stop] : met,
    stoppedAt: stop?.step,
  };
}

function recordingOf(run: Run, walk: Walk, attempt: Attempt): Recording {
  const stored = stepsOfWalk(run, walk);
  const fromFolder = (path: string | undefined) =>
    path && posix.relative(`/${walkFolder(run, walk)}`, `/${path}`);
  const isAppFailure = attempt.troubles.some(
    ({ isFailure, classification }) => isFailure && classification === 'app_issue',
  );
  return {
    scenarioId: walk.journey.id,
    scenarioFile: walk.journey.file,
    startedAt: walk.startedAt,
    completedAt: walk.finishedAt ?? walk.startedAt,
    status: attempt.stoppedAt === undefined ? 'completed' : isAppFailure ? 'execution_failed' : 'aborted',
    steps: attempt.steps.flatMap((step, position) => {
      const source = stored[position];
      if (!source) return [];
      const kind = source.play?.failure?.kind;
      const reasons = {
        pass: undefined,
        fail: `${(kind && REASON_OPENINGS[kind]) ?? ''}${reasonOf(source)}`,
        skip: 'Scenario aborted',
      };
      return {
        ...step,
        actionTaken:
          step.status === 'skip'
            ? 'Not attempted'
            : [source.action.kind, source.action.target].join(' ').trim(),
        reason: reasons[step.status],
        before: fromFolder(step.before),
        after: fromFolder(step.after),
      };
    }),
  };
}

/** Holds one step's snapshots in memory at a time. */
export async function readWalk(
  { runDir, run, findings }: WalkedRun,
  walk: Walk,
  warn: Warn,
): Promise<{ attempt: Attempt; recording: Recording }> {
  const stored = stepsOfWalk(run, walk);
  const steps: AttemptStep[] = [];
  const contacts: Contact[] = [];
  for (const step of stored) {
    const attempted = await attemptStepOf(runDir, step, warn);
    steps.push(attempted);
    if (step.outcome !== 'seen') continue;
    const consequence = `Faults on what step ${step.index + 1} of ${walk.id} acted on were not counted.`;
    const evidence = await orWarn(readEvidence(runDir, step), warn, consequence);
    contacts.push(contactOf(evidence ?? { step, answers: {} }));
    if (evidence?.snapshot) attempted.summary = summaryOf(evidence.snapshot);
  }
  const attempt = attemptOf(walk, stored, steps, troublesMet(walk, contacts, findings));
  return { attempt, recording: recordingOf(run, walk, attempt) };
}
