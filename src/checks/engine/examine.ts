// Runs the checks on one step.

import type { Cause } from '../../core/cause.js';
import { groupBy, uniqueBy } from '../../core/collections.js';
import { messageOf } from '../../core/errors.js';
import type { Outcome } from '../../core/evaluation.js';
import type { Evidence } from '../../core/evidence.js';
import type { Doubt } from '../../core/judged.js';
import type { Gap } from '../../core/run.js';
import type { Policy } from '../../core/settings.js';
import { plural } from '../../core/text.js';
import { elementOf, pageOf } from '../../facts/page.js';
import type { Ask, Check, CheckInput, Inputs, Need, Result } from '../check.js';
import { isAudited } from '../groups.js';
import { runsOn } from '../variants.js';
import { type Answerer, createInquiry, type Inquire } from './asking.js';
import { causeOf, compareBadness, hypothetical, identify, type Observation } from './observation.js';
import { formerPictureOf, nodeOf, occurrenceOf } from './occurrence.js';
import { ignoreMatcher, isOn, isRunning } from './policy.js';
import { type Raised, withoutSymptoms } from './symptoms.js';

export interface Examiner {
  checks: readonly Check[];
  policy: Policy;
  /** The run's date, by which ignore rules expire. */
  date: string;
  /** By fingerprint, causes that are known already. They are costly to look up. */
  causes?: ReadonlyMap<string, Cause | undefined>;
}

/** Holds nothing of the page, so a large run can keep one for each step. */
export interface StepReport {
  observations: Observation[];
  outcomes: Record<string, Outcome>;
  gaps: Gap[];
  /** The ids of the rules, or of whole checks, that left something open, also where they failed elsewhere. */
  undecided: string[];
  /** Each undecided case, for a judge to look at. */
  doubts?: Doubt[];
}

const NOT_PROBED: Gap = {
  kind: 'probes',
  note: 'The checks that change the page, such as the Tab walk and the zoom, did not run here.',
};

interface CheckRun {
  doubts?: Doubt[];
  undecided?: string[];
  outcome: Outcome;
  raised: Raised[];
  gaps: Gap[];
}

/** Whether a result is about something that the run was meant to see, by a rule that is on. */
function counts(result: Result, check: Check, policy: Policy): boolean {
  if (result.kind === 'inapplicable') return true;
  const node = nodeOf(result.subject);
  if (node && !isAudited(node)) return false;
  return isOn(policy, { ...check, ...result.rule }, check.id);
}

function doubtsOf(check: Check, results: readonly Result[]): Doubt[] {
  return results
    .filter((result) => result.kind === 'undecided')
    .map(({ rule: { id } = check, reason, subject }) => ({
      ruleId: id,
      node: nodeOf(subject)?.index ?? -1,
      note: `${id} could not decide: ${reason}`,
    }));
}

function undecidedGaps(check: Check, doubts: readonly Doubt[], unanswered: readonly string[]): Gap[] {
  const notes = [
    ...doubts.map(({ note }) => note),
    ...unanswered.map((kind) => `${check.id} could not decide: it got no "${kind}" evidence.`),
  ];
  return [...new Set(notes)].map((note) => ({ kind: 'undecided', note }));
}

async function runCheck(
  check: Check,
  input: Omit<CheckInput<Need>, 'ask'>,
  policy: Policy,
  inquire: Inquire,
  takenOver: ReadonlySet<string>,
): Promise<CheckRun> {
  try {
    const { value, unanswered } = await inquire((ask) => [...check.run({ ...input, ask })]);
    const results = value.filter(
      (result) =>
        counts(result, check, policy) &&
        !(result.kind === 'undecided' && takenOver.has((result.rule ?? check).id)),
    );
    const raised = results
      .filter((result) => result.kind === 'failed')
      .map((failure) => ({ check, failure }));
    const doubts = doubtsOf(check, results);
    const gaps = undecidedGaps(check, doubts, unanswered);
    const isInapplicable = results.some(({ kind }) => kind === 'inapplicable');
    const undecided = [
      ...results.flatMap((result) => (result.kind === 'undecided' ? (result.rule ?? check).id : [])),
      ...(unanswered.length > 0 ? [check.id] : []),
    ];
    if (raised.length > 0) return { outcome: 'failed', raised, gaps, undecided, doubts };
    return {
      outcome: gaps.length > 0 ? 'undecided' : isInapplicable ? 'inapplicable' : 'passed',
      raised,
      gaps,
      undecided,
      doubts,
    };
  } catch (error) {
    const note = `${check.id} stopped with an error: ${messageOf(error)}`;
    return { outcome: 'errored', raised: [], gaps: [{ kind: 'errored', note }] };
  }
}

function evidencePathOf(
  { step }: Evidence,
  check: Check,
  shown: { screenshot?: string; box?: unknown },
): string {
  const ownFile = check.needs.includes('axe') ? step.files.axe : undefined;
  if (check.category === 'console') return 'console.log';
  return (shown.box ? shown.screenshot : (ownFile ?? shown.screenshot)) ?? step.files.snapshot ?? 'run.json';
}

async function observe(
  evidence: Evidence,
  raised: Raised[],
  { policy, date, causes }: Examiner,
  inquire: Inquire,
): Promise<Observation[]> {
  const { step } = evidence;
  const ignoreRuleFor = ignoreMatcher(policy, date);
  const identified = withoutSymptoms(raised)
    .map((item) => {
      const node = nodeOf(item.failure.subject);
      return { ...item, identity: identify(item, step, policy), element: node && elementOf(node) };
    })
    .filter(({ identity }) => !step.variant?.faults || identity.fingerprint in step.variant.faults)
    .sort((a, b) => compareBadness(a.identity, b.identity));
  const distinct = uniqueBy(
    identified,
    ({ identity, element }) => `${identity.fingerprint} ${element?.index}`,
  );

  const { value } = await inquire((ask) =>
    [...groupBy(distinct, ({ identity }) => identity.fingerprint).values()].flatMap((group) =>
      group.map(({ check, failure, identity, element }, place): Observation => {
        // A node of the page before the action is shown as it was, and can no longer be asked about.
        const isPast = element !== undefined && element.page.snapshot === evidence.before;
        const shownIn = isPast
          ? { ...step, url: step.play?.from ?? step.url, screenshots: step.screenshotsBefore ?? [] }
          : step;
        const askOf: Ask = isPast ? () => null : ask;
        const explain = () =>
          causes?.has(identity.fingerprint)
            ? causes.get(identity.fingerprint)
            : causeOf(failure.suspects ?? [], element, askOf);
        const occurrence = occurrenceOf(shownIn, failure, identity.fingerprint, askOf);
        if (evidence.baseline && check.needs.includes('baseline'))
          occurrence.baseline = formerPictureOf(evidence.baseline.screenshots, failure);
        return {
          ...identity,
          ...hypothetical(identity, step),
          occurrence,
          evidencePath: evidencePathOf(evidence, check, occurrence),
          // A finding shows the cause of its worst occurrence only.
          cause: place === 0 ? explain() : undefined,
          ignoredBecause: ignoreRuleFor({ ...identity, ids: [identity.rule.id, check.id], element })?.reason,
        };
      }),
    ),
  );
  return value;
}

/** New answers are added to `evidence.answers`, so that storing it makes the result repeatable. */
export async function examine(
  evidence: Evidence,
  examiner: Examiner,
  answerer: Answerer,
): Promise<StepReport> {
  const { step, snapshot, before, aria, axe, console, network, interaction, history, baseline } = evidence;
  const inputs: Partial<Inputs> = {
    page: snapshot && pageOf(snapshot),
    before: before && pageOf(before),
    aria,
    axe,
    console,
    network,
    interaction,
    history,
    baseline: baseline && pageOf(baseline.snapshot),
  };
  const inquire = createInquiry(evidence.answers, answerer);
  const outcomes: StepReport['outcomes'] = {};
  const gaps: Gap[] = [];
  const undecided = new Set<string>();
  let raised: Raised[] = [];
  let doubts: Doubt[] = [];

  const due = examiner.checks.filter((check) => isRunning(examiner.policy, check) && runsOn(check, step));
  const probing = due.filter(({ probes }) => probes);
  const running = [...due.filter(({ probes }) => !probes), ...(step.probed ? probing : [])];
  const takenOver = new Set(running.flatMap(({ decides = [] }) => decides));
  if (!step.probed && probing.length > 0) gaps.push(NOT_PROBED);

  for (const check of running) {
    // Causes and pictures of what has failed so far are asked for while the page is still untouched.
    if (check === probing[0]) await observe(evidence, raised, examiner, inquire);
    if (check.needs.includes('baseline') && !baseline) continue;
    if (check.needs.some((need) => inputs[need] === undefined)) {
      // A step that failed did nothing that could be observed, and that is already reported.
      outcomes[check.id] =
        step.play?.status === 'fail' && check.needs.includes('interaction') ? 'inapplicable' : 'skipped';
      continue;
    }
    const declared = Object.fromEntries(check.needs.map((need) => [need, inputs[need]])) as unknown as Inputs;
    const run = await runCheck(check, { ...declared, step }, examiner.policy, inquire, takenOver);
    outcomes[check.id] = run.outcome;
    gaps.push(...run.gaps);
    for (const id of run.undecided ?? []) undecided.add(id);
    raised = raised.concat(run.raised);
    doubts = doubts.concat(run.doubts ?? []);
  }

  const skipped = Object.keys(outcomes).filter((id) => outcomes[id] === 'skipped');
  if (skipped.length > 0) {
    gaps.push({
      kind: 'skipped',
      note: `${plural(skipped.length, 'check')} lacked evidence: ${skipped.join(', ')}.`,
    });
  }
  return {
    observations: await observe(evidence, raised, examiner, inquire),
    outcomes,
    gaps,
    undecided: [...undecided],
    doubts,
  };
}
