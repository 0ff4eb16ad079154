// Sorts a run's findings into new and known, and the baseline's into fixed and unconfirmed.
import type {
  Comparison,
  Conditions,
  GoneFinding,
  KnownFinding,
  UsedBaseline,
  UsedPage,
} from '../../core/baseline.js';
import { groupBy } from '../../core/collections.js';
import type { Evaluation } from '../../core/evaluation.js';
import type { Finding } from '../../core/finding.js';
import type { NoiseFloor } from '../../core/noise.js';
import {
  blindSpotsOf,
  conditionsOf,
  describePlace,
  placesOf,
  stepFinder,
  triedUnder,
} from '../../core/pairing.js';
import type { Run, Step } from '../../core/run.js';
import type { Policy } from '../../core/settings.js';
import { compareSeverity, isAtLeast } from '../../core/severity.js';
import { compareText } from '../../core/text.js';
import type { StepReport } from './examine.js';
import { keepsToAa, stateOf } from './policy.js';

export interface Compared {
  run: Run;
  reports: ReadonlyMap<string, StepReport>;
  policy: Policy;
  baseline: UsedBaseline;
  noiseFloor: NoiseFloor;
}

type Sighting = KnownFinding & { page: UsedPage };

const CONDITION_NAMES: Record<keyof Conditions, string> = {
  browser: 'browser version',
  platform: 'platform',
  colorScheme: 'colour scheme',
  locale: 'locale',
  deviceScale: 'device scale',
  mask: 'masks',
};

function warningsOf(pages: readonly UsedPage[], now: Conditions): string[] {
  const shown = (value: Conditions[keyof Conditions]) => [value ?? []].flat().toSorted().join(', ') || 'none';
  const warnings = pages.flatMap(({ conditions }) =>
    (Object.keys(CONDITION_NAMES) as (keyof Conditions)[])
      .filter((key) => shown(conditions[key]) !== shown(now[key]))
      .map(
        (key) =>
          `The baseline differs in its ${CONDITION_NAMES[key]} (${shown(conditions[key])}, now ${shown(now[key])}), which alone can change a page's looks.`,
      ),
  );
  return [...new Set(warnings)];
}

/** A fault of the dark theme is not fixed by a look at the light one, nor by painting over it. */
const showsAsMuch = (now: Conditions, then: Conditions): boolean =>
  now.colorScheme === then.colorScheme &&
  now.locale === then.locale &&
  now.mask.every((selector) => then.mask.includes(selector));

function wouldHaveShown(
  sighting: Sighting,
  step: Step | undefined,
  { run, reports, policy }: Compared,
): boolean {
  const { under, check, checkId, page } = sighting;
  if (step?.outcome !== 'seen' || step.play?.status === 'fail') return false;
  if (stateOf(policy, checkId, check) === 'off' || blindSpotsOf(step) > (page.blindSpots ?? 0)) return false;
  if (sighting.beyondAa && keepsToAa(policy, checkId)) return false;
  const report = reports.get((under ? triedUnder(run, step, under) : step)?.name ?? '');
  if (!report || report.undecided.includes(checkId) || report.undecided.includes(check)) return false;
  const outcome = report.outcomes[check];
  // Some checks run in a sweep only.
  return outcome === undefined ? under === 'sweep' : outcome !== 'errored' && outcome !== 'skipped';
}

function asGone(sightings: [Sighting, ...Sighting[]]): GoneFinding {
  const [{ fingerprint, checkId, severity, locator }] = sightings;
  return {
    fingerprint,
    checkId,
    severity,
    locator,
    pages: [...new Set(sightings.map(({ page }) => describePlace(page)))],
  };
}

/** The evaluation with a status on each finding, and the comparison. */
export function compare(evaluation: Evaluation, compared: Compared): Evaluation {
  const { run, baseline, noiseFloor } = compared;
  const conditions = conditionsOf(run);
  const stepOf = stepFinder(run);
  const seen = new Map(
    run.steps.filter(({ outcome }) => outcome === 'seen').map((step) => [step.name, step]),
  );
  const seenAs = (page: UsedPage) => seen.get(page.step ?? '');
  const paired = new Set(baseline.pages.map(({ step }) => step));
  const known = groupBy(
    baseline.pages.flatMap((page) => page.findings.map((finding): Sighting => ({ ...finding, page }))),
    ({ fingerprint }) => fingerprint,
  );

  function statusOf({ fingerprint, severity, occurrences }: Finding): Pick<Finding, 'status' | 'newBecause'> {
    const sightings = known.get(fingerprint);
    if (!sightings) return { status: 'new' };
    if (!sightings.some((was) => isAtLeast(was.severity, severity)))
      return { status: 'new', newBecause: 'worse' };
    // Only a page that was sound can catch it. A new page takes over the faults of the shared header.
    const had = new Set(sightings.filter(({ under }) => !under).map(({ page }) => page.step));
    const hasSpread = occurrences
      .map(stepOf)
      .some((step) => step && paired.has(step.name) && !had.has(step.name));
    return hasSpread ? { status: 'new', newBecause: 'spread' } : { status: 'known' };
  }

  const findings = evaluation.findings.map((finding) => ({ ...finding, ...statusOf(finding) }));
  const present = new Set([...findings, ...evaluation.ignored].map(({ fingerprint }) => fingerprint));
  const gone = [...known.values()]
    .filter(([{ fingerprint }]) => !present.has(fingerprint))
    .sort(([a], [b]) => compareSeverity(a.severity, b.severity) || compareText(a.fingerprint, b.fingerprint));
  const byProof = groupBy(gone, (sightings) =>
    sightings.every(
      (was) =>
        showsAsMuch(conditions, was.page.conditions) && wouldHaveShown(was, seenAs(was.page), compared),
    ),
  );
  const fixed = byProof.get(true)?.map(asGone) ?? [];
  const newCount = findings.filter(({ status }) => status === 'new').length;

  const comparison: Comparison = {
    name: baseline.name,
    noiseFloor,
    counts: { new: newCount, known: findings.length - newCount, fixed: fixed.length },
    fixed,
    unconfirmed: byProof.get(false)?.map(asGone) ?? [],
    newPages: [...placesOf(run)]
      .filter(([name]) => seen.has(name) && !paired.has(name))
      .map(([, place]) => describePlace(place)),
    unseenPages: baseline.pages.filter((page) => !seenAs(page)).map(describePlace),
    warnings: warningsOf(baseline.pages.filter(seenAs), conditions),
  };
  return { ...evaluation, findings, baseline: comparison };
}
