// A finding that is not found again is fixed only if it would have shown. This says why it might not have.
import type { Examiner, StepReport } from '../../checks/engine/examine.js';
import { stateOf } from '../../checks/engine/policy.js';
import type { Finding, Occurrence } from '../../core/finding.js';
import { blindSpotsOf, describePlace, plainRoute, triedUnder } from '../../core/pairing.js';
import type { Step } from '../../core/run.js';
import { SNAPSHOT_VERSION, snapshotSchema } from '../../core/snapshot.js';
import { bareUrl, routeOf } from '../../core/url.js';
import { locatorOf } from '../../facts/locator.js';
import { elementOf, pageOf } from '../../facts/page.js';
import { selectorOf } from '../../facts/selector.js';
import { readStoredJson } from '../../store/stored-file.js';
import type { Sighting, Wanted } from './origins.js';
import type { Revisited } from './revisit.js';

const BLANK_PAGE = 'blank-page';

const landingOf = ({ finalUrl }: Step): string | undefined =>
  finalUrl && URL.canParse(finalUrl) ? plainRoute(bareUrl(routeOf(finalUrl))) : undefined;

/** The checks that take over the cases which the finding's rule leaves undecided. */
const heirsOf = ({ checkId }: Finding, { checks }: Examiner): string[] =>
  checks.filter(({ decides }) => decides?.includes(checkId)).map(({ id }) => id);

/**
 * The same fault under a new fingerprint. A fix can reword the element, whose text is part of its identity,
 * or hand it to another check, as a background image does with contrast.
 */
export function successorOf(
  { finding, sightings }: Wanted,
  caused: readonly Finding[],
  examiner: Examiner,
): Finding | undefined {
  const isSameRule = (other: Finding) =>
    other.checkId === finding.checkId ||
    heirsOf(finding, examiner).includes(other.check) ||
    heirsOf(other, examiner).includes(finding.check);
  const isSameElement = ({ selector, url }: Occurrence) =>
    selector && sightings.some((was) => was.selector === selector && was.step.url === url);
  return caused.find(
    (other) => !other.newBecause && isSameRule(other) && other.occurrences.some(isSameElement),
  );
}

/** Why `step` is not the page that the audit saw. */
function whyUnseen({ step: was, place }: Sighting, step: Step, { run }: Revisited): string | undefined {
  if (step.outcome !== 'seen' || step.play?.status === 'fail') {
    const walk =
      step.play && run.steps.filter(({ play, variant }) => !variant && play?.walk === step.play?.walk);
    const stop = walk?.find(({ play }) => play?.failure)?.play;
    if (stop) return `The journey stopped at "${stop.text}": ${stop.failure?.reason}`;
    return step.blocker ? `${step.blocker.note} ${step.blocker.next}` : 'It was not reached.';
  }
  // A journey's addresses may hold generated ids, and its steps say for themselves when they go astray.
  if (!place.journey && landingOf(step) !== landingOf(was))
    return `The page now leads to ${landingOf(step)}.`;
  return blindSpotsOf(step) > blindSpotsOf(was) ? 'A part of the page could not be seen.' : undefined;
}

/** Why the check, though it ran, left the finding's own element open. Doubts about others do not count. */
async function whyUndecided(
  { finding, sightings }: Wanted,
  step: Step,
  { doubts = [], gaps, undecided }: StepReport,
  { runDir, examiner }: Revisited,
): Promise<string | undefined> {
  const checks = [finding.check, ...heirsOf(finding, examiner)];
  const ids = [finding.checkId, ...checks];
  if (!ids.some((id) => undecided.includes(id))) return undefined;
  const own = doubts.filter(({ ruleId }) => ids.includes(ruleId));
  const unanswered = gaps.find(
    ({ note }) =>
      checks.some((id) => note.startsWith(`${id} could not`)) && !own.some((doubt) => doubt.note === note),
  );
  if (unanswered || own.length === 0 || !step.files.snapshot)
    return unanswered?.note ?? `${finding.checkId} could not decide.`;

  const { nodes } = pageOf(
    await readStoredJson(runDir, step.files.snapshot, snapshotSchema, SNAPSHOT_VERSION),
  );
  const selectors = sightings.map(({ selector }) => selector);
  const isAboutPage = selectors.some((selector) => selector === undefined || selector === 'html');
  return own.find(({ node: index }) => {
    const node = nodes[index];
    if (!node || isAboutPage) return true;
    const element = elementOf(node);
    return locatorOf(element) === finding.locator || selectors.includes(selectorOf(element).selector);
  })?.note;
}

/** A new finding behind which this one may be hiding: the engine reports a cause, and not its symptoms. */
function hiddenBehind(
  { check }: Finding,
  { observations, outcomes }: StepReport,
  { examiner }: Revisited,
  caused: ReadonlySet<string>,
): string | undefined {
  const checkWith = (id: string) => examiner.checks.find((other) => other.id === id);
  const outranks = (id: string) =>
    checkWith(id)?.supersedes?.includes(check) || checkWith(check)?.yieldsTo?.includes(id);
  const winner = observations.find(
    (other) =>
      caused.has(other.fingerprint) &&
      (other.check === BLANK_PAGE || (outcomes[check] === 'failed' && outranks(other.check))),
  );
  return winner && `The new finding ${winner.fingerprint} (${winner.rule.id}) may hide it. Fix that first.`;
}

export interface Looked {
  revisited: Revisited;
  /** The step of the recheck that stands for a sighting. */
  stepFor(sighting: Sighting): Step | undefined;
  /** The fingerprints that are new. */
  caused: ReadonlySet<string>;
}

async function whyNotAt(wanted: Wanted, sighting: Sighting, looked: Looked): Promise<string | undefined> {
  const { revisited } = looked;
  const { check } = wanted.finding;
  const step = looked.stepFor(sighting);
  if (!step) return 'The journey no longer has this step.';
  const unseen = whyUnseen(sighting, step, revisited);
  if (unseen) return unseen;

  const { under } = sighting;
  const tried = under ? triedUnder(revisited.run, step, under) : step;
  const report = revisited.reports.get(tried?.name ?? '');
  if (!tried || !report) return `The page could not be tried to the end under "${under}".`;
  const outcome = report.outcomes[check];
  const broken = [check, ...heirsOf(wanted.finding, revisited.examiner)].find(
    (id) => report.outcomes[id] === 'errored',
  );
  if (broken)
    return (
      report.gaps.find(({ note }) => note.startsWith(`${broken} `))?.note ??
      `${broken} stopped with an error.`
    );
  // Some checks run in a sweep only.
  if (outcome === 'skipped' || (outcome === undefined && under !== 'sweep')) return `${check} did not run.`;
  return (
    hiddenBehind(wanted.finding, report, revisited, looked.caused) ??
    whyUndecided(wanted, tried, report, revisited)
  );
}

/** Nothing, when the finding's absence proves it fixed. */
export async function whyUnproved(wanted: Wanted, looked: Looked): Promise<string | undefined> {
  const { fingerprint, checkId, check } = wanted.finding;
  const { ignored, examiner } = looked.revisited;
  if (stateOf(examiner.policy, checkId, check) === 'off') return `${checkId} is switched off in the config.`;
  const ignoring = ignored.find((other) => other.fingerprint === fingerprint);
  if (ignoring) return `It is still there, and an ignore rule leaves it out: ${ignoring.reason}`;
  if (examiner.policy.preset !== wanted.audit.run.settings.preset)
    return 'The audit had another preset. Audit again.';
  for (const sighting of wanted.sightings) {
    const reason = await whyNotAt(wanted, sighting, looked);
    if (reason) return `${describePlace(sighting.place)}: ${reason}`;
  }
  return undefined;
}
