// Joins the reports of a run's steps into its findings and its verdict.
import { groupBy } from '../../core/collections.js';
import type { Evaluation, RunGap } from '../../core/evaluation.js';
import { compareFindings, type Finding, type Occurrence } from '../../core/finding.js';
import { MAX_LOCATOR_LENGTH } from '../../core/fingerprint.js';
import type { Run } from '../../core/run.js';
import { countBySeverity, verdictOf } from '../../core/severity.js';
import { truncate } from '../../core/text.js';
import type { Examiner, StepReport } from './examine.js';
import { compareBadness, type Observation } from './observation.js';
import { hasExpired } from './policy.js';

export const RUBRIC_VERSION = 'v2';
const MAX_LABEL_LENGTH = 100;

/** An occurrence at one of the run's own viewports takes the widths that the sweep found around it. */
function withWidths(occurrences: Occurrence[]): Occurrence[] {
  const swept = groupBy(
    occurrences.filter(({ widths }) => widths),
    ({ url }) => url,
  );
  return occurrences.map((occurrence) => {
    const width = Number.parseInt(occurrence.viewport, 10);
    const around = swept
      .get(occurrence.url)
      ?.find(({ widths }) => widths && widths[0] <= width && width <= widths[1]);
    return occurrence.widths || occurrence.stress || !around
      ? occurrence
      : { ...occurrence, widths: around.widths };
  });
}

function findingOf(runId: string, group: [Observation, ...Observation[]]): Finding {
  const [worst] = group.sort(compareBadness);
  const { rule } = worst;
  const occurrences = withWidths(group.map(({ occurrence }) => occurrence));
  const cutNote = worst.locatorWasCut ? [`The locator is cut to ${MAX_LOCATOR_LENGTH} characters.`] : [];
  return {
    run_id: runId,
    rubric_version: RUBRIC_VERSION,
    severity: rule.severity,
    check: worst.check,
    fingerprint: worst.fingerprint,
    evidence_path: worst.evidencePath,
    suggested_priority: rule.severity,
    scope: worst.scope,
    checkId: rule.id,
    locator: worst.locator,
    title: `${rule.title}: ${truncate(worst.label, MAX_LABEL_LENGTH)}`,
    description: [worst.summary, rule.why, ...cutNote].join(' '),
    recommendation: rule.fix,
    category: rule.category,
    source: worst.source,
    rule: rule.title,
    summary: worst.summary,
    wcag: rule.wcag?.length ? rule.wcag : undefined,
    measured: worst.occurrence.measured,
    cause: worst.cause,
    widths: occurrences[0]?.widths,
    occurrences,
  };
}

function gapsOf(run: Run, reports: ReadonlyMap<string, StepReport>): RunGap[] {
  const all = run.steps.flatMap(({ name, notSeen, variant }) =>
    [...notSeen, ...(reports.get(name)?.gaps ?? [])].map((gap) => ({ ...gap, name: variant?.of ?? name })),
  );
  const ofSteps = [...groupBy(all, ({ note }) => note).values()].map((group) => ({
    kind: group[0].kind,
    note: group[0].note,
    steps: [...new Set(group.map(({ name }) => name))],
  }));
  return [...(run.notSeen ?? []).map((gap) => ({ ...gap, steps: [] })), ...ofSteps];
}

/** `reports` is by step name. The result follows the order of the run's steps, not of their capture. */
export function conclude(
  run: Run,
  reports: ReadonlyMap<string, StepReport>,
  { policy, date }: Examiner,
): Evaluation {
  const examined = run.steps.flatMap(({ name }) => {
    const report = reports.get(name);
    return report ? [{ name, ...report }] : [];
  });
  const groupsOf = (ignored: boolean) =>
    groupBy(
      examined.flatMap(({ observations }) =>
        observations.filter((item) => (item.ignoredBecause !== undefined) === ignored),
      ),
      ({ fingerprint }) => fingerprint,
    ).values();

  const findings = Array.from(groupsOf(false), (group) => findingOf(run.id, group)).sort(compareFindings);
  // With more shards than pages, some have nothing to do.
  const isIdle = run.shard !== undefined && run.steps.length === 0;
  return {
    verdict: examined.length === 0 && !isIdle ? 'BLOCKED' : verdictOf(findings),
    counts: countBySeverity(findings),
    findings,
    ignored: Array.from(groupsOf(true), ([{ fingerprint, rule, locator, ignoredBecause = '' }]) => ({
      fingerprint,
      checkId: rule.id,
      locator,
      reason: ignoredBecause,
    })),
    expired: policy.ignore.filter((rule) => hasExpired(rule, date)),
    notSeen: gapsOf(run, reports),
    outcomes: Object.fromEntries(examined.map(({ name, outcomes }) => [name, outcomes])),
  };
}
