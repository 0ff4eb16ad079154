// One stored step before the judge. What it says is added to the step's report, and nothing measured is taken away.
import { resolve } from 'node:path';
import { type Failure, fail } from '../../checks/check.js';
import { type Examiner, examine, type StepReport } from '../../checks/engine/examine.js';
import type { Observation } from '../../checks/engine/observation.js';
import { stateOf } from '../../checks/engine/policy.js';
import { MODEL_AUDIT, MODEL_RULES, type ModelRule, modelCheck } from '../../checks/model.js';
import { messageOf } from '../../core/errors.js';
import { translate } from '../../core/geometry.js';
import type { Judge, Tier } from '../../core/judge.js';
import type { Doubt, DropReason, Settled } from '../../core/judged.js';
import type { Gap, Screenshot, Step } from '../../core/run.js';
import { compareText } from '../../core/text.js';
import { locatorOf } from '../../facts/locator.js';
import { type Page, pageOf } from '../../facts/page.js';
import { readBytes } from '../../io/read.js';
import { askForClaims, type Claim, type Sitting } from '../../judge/audit/claims.js';
import { askAboutDoubts } from '../../judge/audit/doubts.js';
import { type Ground, groundClaim, type Known, repeats } from '../../judge/audit/ground.js';
import { coarsePlaceOf, isInPicture } from '../../judge/audit/snap.js';
import { readEvidence } from '../../store/evidence.js';
import { createPixelReader } from '../../store/pixels.js';

const MAX_SCREENSHOT_BYTES = 512 * 2 ** 20;
const MAX_REPORTED_TOLD = 40;
/** These are not in the picture, and would make two looks at one state into two questions. */
const UNSEEN_CATEGORIES = new Set(['console', 'flow', 'regression']);

export interface StepToJudge {
  /** Where the step's paths start. */
  dir: string;
  step: Step;
  report: StepReport;
  examiner: Examiner;
  /** Names the step in questions. */
  label: string;
  tier?: Tier;
  journey?: Sitting<ModelRule>['journey'];
  /** A screenshot that was taken for its detail: one of the step's, or a further one. */
  highRes?: Screenshot;
}

export interface JudgedStep {
  report: StepReport;
  dropped: DropReason[];
  settled: Settled[];
  /** The model that audited it, if one did. */
  model?: string;
  /** How a model saw `highRes`, if one did. */
  detail?: 'whole' | 'shrunk';
}

interface Notes extends Omit<JudgedStep, 'report'> {
  failures: Failure[];
  gaps: Gap[];
  resolved: Set<Doubt>;
  /** Whether something that could have been a finding went unanswered. */
  isPartial: boolean;
}

function knownOf({ rule, locator, occurrence }: Observation, step: Step): Known {
  const { box, screenshot } = occurrence;
  const tile = step.screenshots.find(({ path }) => path === screenshot);
  if (!tile || !box) return { ruleId: rule.id, locator };
  const { scale, area } = tile;
  const scaled = { x: box.x / scale, y: box.y / scale, w: box.w / scale, h: box.h / scale };
  return { ruleId: rule.id, locator, box: translate(scaled, area.x, area.y) };
}

/** Ignored findings are told too, and severities are not, so that neither setting changes a question. */
function toldOf({ observations }: StepReport): string[] {
  const seen = observations.filter(({ rule }) => !UNSEEN_CATEGORIES.has(rule.category));
  const lines = new Set(seen.map(({ rule, label }) => `${rule.title}: ${label}`));
  return [...lines].sort(compareText).slice(0, MAX_REPORTED_TOLD);
}

function groundOf({ dir, step, report, examiner }: StepToJudge, page: Page | undefined): Ground {
  return {
    page,
    readPixels: createPixelReader(dir, step.screenshots),
    known: report.observations.map((observation) => knownOf(observation, step)),
    doubts: report.doubts ?? [],
    outcomeOf(id) {
      const family =
        examiner.checks.find(({ rulePrefix }) => rulePrefix && id.startsWith(rulePrefix))?.id ?? id;
      return stateOf(examiner.policy, id, family) === 'off' ? undefined : report.outcomes[family];
    },
  };
}

async function settleDoubts(judge: Judge, given: StepToJudge, ground: Ground, notes: Notes): Promise<void> {
  const { page, doubts, readPixels, known } = ground;
  if (!page) return;
  const { step, label, tier, examiner } = given;
  const purpose = `undecided checks on ${label}`;
  const hearing = { purpose, tier, kinds: MODEL_RULES, page, doubts, readPixels, inJourney: !!given.journey };
  const { rulings, isComplete } = await askAboutDoubts(judge, hearing);
  notes.isPartial ||= !isComplete;
  for (const { kind, element, box, answer, observation, doubts: own } of rulings) {
    if (stateOf(examiner.policy, kind.id, MODEL_AUDIT.id) === 'off') continue;
    const locator = locatorOf(element);
    notes.settled.push(...own.map(({ ruleId }) => ({ step: step.name, checkId: ruleId, locator, answer })));
    if (answer !== 'cannot_tell') for (const doubt of own) notes.resolved.add(doubt);
    if (answer !== 'fail') continue;
    if (repeats(known, kind, box, element)) notes.dropped.push('repeated');
    else notes.failures.push(fail(element, { summary: observation, rule: kind }));
  }
}

async function weigh(
  claim: Claim<ModelRule>,
  { route }: Step,
  shot: Screenshot,
  ground: Ground,
  notes: Notes,
) {
  const grounded = await groundClaim(claim, ground);
  if ('dropped' in grounded) return void notes.dropped.push(grounded.dropped);
  const { kind, observation } = claim;
  const { element, box } = grounded;
  const place = kind.about === 'page' ? route : `${route} (${coarsePlaceOf(box, shot.area)})`;
  const failure = fail(element ?? { locator: place }, {
    summary: observation,
    rule: kind,
    locator: element ? undefined : place,
    // An element's own box is exact. Inside a picture, only the model knows the place.
    box: element && (kind.about === 'picture' || !isInPicture(element.page, box)) ? undefined : box,
  });
  const keyOf = ({ locator, subject }: Failure) => locator ?? subject;
  if (notes.failures.some((other) => other.rule === kind && keyOf(other) === keyOf(failure)))
    notes.dropped.push('repeated');
  else notes.failures.push(failure);
}

async function auditScreens(judge: Judge, given: StepToJudge, ground: Ground, notes: Notes): Promise<void> {
  const { dir, step, report, label, tier, journey, highRes } = given;
  for (const screenshot of new Set([...step.screenshots, ...(highRes ? [highRes] : [])])) {
    const isHighRes = screenshot === highRes;
    const judged = await askForClaims(judge, {
      purpose: `audit of ${label}`,
      tier,
      kinds: MODEL_RULES,
      screenshot,
      png: await readBytes(resolve(dir, screenshot.path), MAX_SCREENSHOT_BYTES),
      isHighRes,
      window: ground.page && step.viewport,
      measured: toldOf(report),
      journey,
    });
    if (judged.status !== 'answered') {
      const why = judged.status === 'open' ? 'The question waits for an answer.' : judged.reason;
      notes.gaps.push({ kind: 'unjudged', note: `No model audited the screenshot. ${why}` });
      notes.isPartial = true;
      continue;
    }
    notes.model = judged.model;
    if (isHighRes) notes.detail = judged.answer.isShrunk ? 'shrunk' : 'whole';
    for (const claim of judged.answer.claims) await weigh(claim, step, screenshot, ground, notes);
  }
}

/** A gap closes when every element that it stands for is settled. The outcomes of checks stay as measured. */
function gapsLeft({ gaps, doubts = [] }: StepReport, resolved: ReadonlySet<Doubt>): Gap[] {
  return gaps.filter(({ note }) => {
    const own = doubts.filter((doubt) => doubt.note === note);
    return own.length === 0 || !own.every((doubt) => resolved.has(doubt));
  });
}

async function consult(judge: Judge, given: StepToJudge): Promise<JudgedStep> {
  const { dir, step, report, examiner } = given;
  const { snapshot } = await readEvidence(dir, { ...step, files: { snapshot: step.files.snapshot } });
  const ground = groundOf(given, snapshot && pageOf(snapshot));
  const notes: Notes = {
    failures: [],
    gaps: [],
    resolved: new Set(),
    dropped: [],
    settled: [],
    isPartial: false,
  };
  await settleDoubts(judge, given, ground, notes);
  await auditScreens(judge, given, ground, notes);

  const { failures, gaps, resolved, isPartial, ...rest } = notes;
  const checks = [modelCheck(failures)];
  const own = await examine({ step, snapshot, answers: {} }, { ...examiner, checks }, async () => null);
  const isUndecided = isPartial && own.outcomes[MODEL_AUDIT.id] === 'passed';
  return {
    ...rest,
    report: {
      ...report,
      observations: [...report.observations, ...own.observations],
      outcomes: {
        ...report.outcomes,
        ...own.outcomes,
        ...(isUndecided && { [MODEL_AUDIT.id]: 'undecided' }),
      },
      gaps: [...gapsLeft(report, resolved), ...gaps, ...own.gaps],
      undecided: [...report.undecided, ...(isPartial ? [MODEL_AUDIT.id] : [])],
    },
  };
}

/** Never throws: a step that cannot be judged keeps its report, with a gap that says why. */
export async function judgeStep(judge: Judge, given: StepToJudge): Promise<JudgedStep> {
  const { step, report } = given;
  if (step.screenshots.length === 0) return { report, dropped: [], settled: [] };
  return consult(judge, given).catch((error) => {
    const gap = { kind: 'unjudged', note: `No model audited the screenshot. ${messageOf(error)}` };
    return { report: { ...report, gaps: [...report.gaps, gap] }, dropped: [], settled: [] };
  });
}
