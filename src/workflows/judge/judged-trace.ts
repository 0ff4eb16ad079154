// The judge in `reflect`: a trace's steps in order, each on the rung of the ladder that the one before it earns.
import { conclude } from '../../checks/engine/conclude.js';
import type { Examiner, StepReport } from '../../checks/engine/examine.js';
import type { Finding } from '../../core/finding.js';
import type { Judge } from '../../core/judge.js';
import type { Judgement } from '../../core/judged.js';
import type { Run, Screenshot, Step } from '../../core/run.js';
import type { Signal, SignalReport } from '../../core/signals.js';
import { describeGap, NEEDS_EYES, UNREAD_DETAIL } from '../../formats/signals/gaps.js';
import type { Analysis } from '../../formats/signals/report.js';
import type { Trace, TraceStep } from '../../formats/signals/trace.js';
import { closeJudge } from './judged-run.js';
import { type JudgedStep, judgeStep } from './judged-step.js';

export const HIGH_RES_TAG = 'high-res-pairing';

/** A trace's steps as they were examined. */
export interface Sights {
  /** Where the steps' paths start. */
  dir: string;
  /** With this trace's steps only. */
  run: Run;
  reports: ReadonlyMap<string, StepReport>;
  examiner: Examiner;
  /** How the report cites a screenshot. */
  cite(path: string): string | undefined;
  signalOf(finding: Finding): Signal;
}

type Reason = 'env_override' | 'fail_escalation' | 'prior_signal_escalation' | 'default';
type Look = JudgedStep & { step: Step; measured: StepReport; reason: Reason; highRes?: Screenshot };

/** An agent answers all at once, so no question of its may wait for the answer to another. */
function reasonFor(judge: Judge, { index, outcome }: TraceStep, raised: ReadonlySet<number>): Reason {
  if (judge.provider === 'agent') return 'default';
  if (judge.modelFor('default') === judge.modelFor('escalated')) return 'env_override';
  if (outcome === 'fail') return 'fail_escalation';
  return raised.has(index - 1) ? 'prior_signal_escalation' : 'default';
}

async function climb(judge: Judge, trace: Trace, sights: Sights, known: readonly Signal[]): Promise<Look[]> {
  const { dir, run, reports, examiner } = sights;
  const raised = new Set(known.flatMap(({ evidence }) => evidence.steps));
  const looks: Look[] = [];
  for (const step of run.steps) {
    const measured = reports.get(step.name);
    const told = trace.steps.find(({ index }) => index === step.index);
    if (!measured || !told) continue;
    const reason = reasonFor(judge, told, raised);
    const highRes = told.capture?.mode === 'high-res' ? (step.highRes ?? step.screenshots[0]) : undefined;
    const judged = await judgeStep(judge, {
      dir,
      step,
      report: measured,
      examiner,
      label: `step ${step.index}`,
      tier: reason.endsWith('_escalation') ? 'escalated' : 'default',
      journey: told.outcome === 'fail' ? { failedAction: `${told.action} ${told.target}` } : {},
      highRes,
    });
    if (claimsIn(judged.report).some(({ ignoredBecause }) => ignoredBecause === undefined))
      raised.add(step.index);
    looks.push({ ...judged, step, measured, reason, highRes });
  }
  return looks;
}

const claimsIn = ({ observations }: StepReport) => observations.filter(({ source }) => source === 'model');

function highResNotices(looks: readonly Look[], { cite }: Sights): Signal[] {
  return looks
    .filter(({ detail }) => detail === 'shrunk')
    .map(({ step, model, highRes }) => ({
      type: 'anomaly',
      severity: 'low',
      title: 'A high-resolution screenshot was judged at a lower resolution',
      description: `${model} saw step ${step.index} shrunk, so it may have missed small print, tables and annotations. To have them read, name a model that takes larger images with --model.`,
      evidence: {
        steps: [step.index],
        screenshots: [highRes && cite(highRes.path)].flatMap((name) => name ?? []),
      },
      tags: [HIGH_RES_TAG],
    }));
}

/** The sentences that still hold, and those that the judge adds. */
function notJudgedAfter(before: readonly string[], looks: readonly Look[]): string[] {
  const notesIn = (report: StepReport) => report.gaps.map(({ note }) => note);
  const left = new Set(looks.flatMap(({ report }) => notesIn(report)));
  const closed = looks.flatMap(({ measured }) => notesIn(measured)).filter((note) => !left.has(note));
  const outdated = [...closed, UNREAD_DETAIL, ...(looks.some(({ model }) => model) ? [NEEDS_EYES] : [])];

  const added = new Map<string, number[]>();
  for (const { step, report, highRes, detail } of looks) {
    const notes = report.gaps.filter(({ kind }) => kind === 'unjudged').map(({ note }) => note);
    for (const note of new Set([...notes, ...(highRes && !detail ? [UNREAD_DETAIL] : [])]))
      added.set(note, [...(added.get(note) ?? []), step.index]);
  }
  return [
    ...before.filter((sentence) => !outdated.some((note) => sentence.endsWith(note))),
    ...Array.from(added, ([note, steps]) => describeGap(steps, note)),
  ];
}

function metaOf(judge: Judge, looks: readonly Look[]): SignalReport['reflect_meta'] {
  const entries = looks.flatMap(({ step, model, reason }) =>
    model ? [[step.index, { model, reason }] as const] : [],
  );
  if (entries.length === 0) return undefined;
  return {
    default_model: judge.modelFor('default'),
    escalated_model: judge.modelFor('escalated'),
    by_step: Object.fromEntries(entries),
  };
}

/** `analysis` holds every signal that is known without a model, regressions included. Closes the judge. */
export async function judgeTrace(
  judge: Judge,
  trace: Trace,
  sights: Sights,
  analysis: Analysis,
): Promise<Analysis & { judge: Judgement }> {
  // A step that only the baseline has is cited by its place there, which says nothing of this trace.
  const own = analysis.signals.filter(({ tags }) => !tags.includes('step-missing-vs-baseline'));
  const looks = await climb(judge, trace, sights, own);
  const reports = new Map(
    looks.map(({ step, report }) => [step.name, { ...report, observations: claimsIn(report) }]),
  );
  const reported = new Set(analysis.signals.flatMap(({ tags }) => tags));
  const findings = conclude(sights.run, reports, sights.examiner).findings.filter(
    ({ fingerprint }) => !reported.has(`fingerprint-${fingerprint}`),
  );
  return {
    ...analysis,
    signals: [...analysis.signals, ...findings.map(sights.signalOf), ...highResNotices(looks, sights)],
    notJudged: notJudgedAfter(analysis.notJudged, looks),
    meta: metaOf(judge, looks),
    judge: await closeJudge(judge, looks),
  };
}
