// Reads the tracker, makes the plan and, when asked, carries it out.
import { UserError } from '../../core/errors.js';
import { type Candidate, type SyncItem, WRITING_ACTIONS } from '../../core/issue-sync.js';
import type { Issue, Tracker } from '../tracker.js';
import { partsOf, textOf, titleOf, writeBody } from './body.js';
import { LABELS, labelsOf } from './labels.js';
import { fingerprintIn, markerOf, titleMatcher } from './match.js';
import { type Move, type PlanOptions, planSync } from './plan.js';
import { NO_REACH, widened } from './reach.js';
import { reconcile, reconcileCopy } from './reconcile.js';
import type { Problem, Survey } from './survey.js';

const MAX_BODY_BYTES = 65_536;
/** One issue that cannot be written must not hold up the rest. So many in a row mean that none can. */
const MAX_FAILURES_IN_A_ROW = 3;

interface SyncOptions extends Pick<PlanOptions, 'minSeverity' | 'maxNew'> {
  apply: boolean;
  reportUrl?: string;
  /** Resolves with the fingerprints to file. */
  pick?: (candidates: Candidate[]) => Promise<readonly string[]>;
  /** The PNG to upload with a new issue. */
  cropOf?: (problem: Problem) => Promise<Uint8Array | undefined>;
  onWrite?: (item: SyncItem) => void;
  warn: (text: string) => void;
}

interface Job extends SyncOptions {
  tracker: Tracker;
  survey: Survey;
}

const linkTo = ({ number, url }: Issue) => ({ number, url });

const writes = ({ action }: Pick<Move, 'action'>): boolean => WRITING_ACTIONS.some((one) => one === action);

function itemOf({ action, reason, fingerprint, severity, title, issue }: Move): SyncItem {
  const status = writes({ action }) ? 'planned' : undefined;
  return { action, reason, fingerprint, severity, title, issue: issue && linkTo(issue), status };
}

/** For what an issue can do without: a failure is only a warning. */
async function optional<T>(work: Promise<T>, what: string, { warn }: Job): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    warn(`${what} ${error.message}`);
    return undefined;
  }
}

async function upload(problem: Problem, { tracker, cropOf }: Job): Promise<string | undefined> {
  const png = tracker.uploadImage && (await cropOf?.(problem));
  return png && tracker.uploadImage?.(`${problem.fingerprint}.png`, png);
}

function checkSize(body: string, { limits }: Tracker, was = ''): void {
  // GitLab takes more, and an issue that people have filled beyond our limit is still to be kept true.
  const isOver = was ? body.length > limits.body : Buffer.byteLength(body) > MAX_BODY_BYTES;
  if (!isOver) return;
  throw new UserError('BODY_TOO_LARGE', {
    message: 'The body of the issue would be too large for the tracker.',
    next: was ? 'Move some of its text into a comment.' : 'Use a shorter --report-url.',
  });
}

async function create(problem: Problem, job: Job): Promise<Issue> {
  const { tracker, survey, reportUrl } = job;
  const { fingerprint, checkId, severity } = problem;
  const pictureUrl = await optional(upload(problem, job), 'A picture is left out.', job);
  const state = { fingerprint, checkId, severity, at: survey.at, reach: widened(NO_REACH, problem, survey) };
  const body = writeBody(partsOf(problem, survey, { reportUrl, pictureUrl }), state);
  checkSize(body, tracker);
  return tracker.createIssue(
    { title: titleOf(problem, tracker.limits.title), body, labels: labelsOf(severity) },
    (issue) => fingerprintIn(issue) === fingerprint,
  );
}

/** A long sync leaves people time to edit, so the decision is made again on the issue as it is now. */
async function revise({ number }: Issue, { problem, original }: Move, job: Job): Promise<Partial<SyncItem>> {
  const { tracker, survey, reportUrl } = job;
  const issue = await tracker.getIssue(number);
  const first = original && (await tracker.getIssue(original.number));
  const decision =
    issue &&
    (first ? reconcileCopy(issue, first, problem, survey) : reconcile(issue, problem, survey, reportUrl));
  if (!issue || !decision || decision.action === 'leave')
    return { action: 'leave', reason: decision?.reason ?? 'changed meanwhile', status: undefined };

  checkSize(decision.change.body ?? '', tracker, issue.body);
  await tracker.updateIssue(number, decision.change);
  return { action: decision.action, reason: decision.reason };
}

async function perform(move: Move, job: Job): Promise<Partial<SyncItem>> {
  const { action, problem, issue } = move;
  if (issue && action !== 'comment') return revise(issue, move, job);
  if (!problem) return {};
  if (!issue) return { issue: linkTo(await create(problem, job)) };
  await job.tracker.addComment(
    { kind: 'issue', number: issue.number },
    textOf(partsOf(problem, job.survey, { reportUrl: job.reportUrl })),
    ({ body }) => markerOf(body) === problem.fingerprint,
  );
  return {};
}

async function carryOut(moves: readonly Move[], job: Job): Promise<SyncItem[]> {
  const wanted = new Set(
    moves.flatMap(({ action, reason, severity }) =>
      action === 'create' || reason === 'severity changed' ? labelsOf(severity) : [],
    ),
  );
  const labels = LABELS.filter(({ name }) => wanted.has(name));
  if (labels.length > 0) await optional(job.tracker.ensureLabels(labels), 'Labels were not set up.', job);

  const items: SyncItem[] = [];
  let failures = 0;
  for (const move of moves) {
    const item = itemOf(move);
    items.push(item);
    if (!writes(move) || failures >= MAX_FAILURES_IN_A_ROW) continue;
    try {
      Object.assign(item, { status: 'done' }, await perform(move, job));
      failures = 0;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const message = [error.message, error.reason].filter(Boolean).join(' ');
      Object.assign(item, { status: 'failed', error: { code: error.code, message, next: error.next } });
      failures++;
    }
    job.onWrite?.(item);
  }
  return items;
}

/** All that the plan reads of the tracker. If any of it fails, nothing is written. */
async function readTracker(tracker: Tracker, { problems }: Survey) {
  const issues = await tracker.listIssues();
  const commented = new Map<number, string[]>();
  for (const issue of new Set(problems.map(titleMatcher(issues)))) {
    if (!issue) continue;
    const comments = await tracker.listComments({ kind: 'issue', number: issue.number });
    commented.set(
      issue.number,
      comments.flatMap(({ body }) => markerOf(body) ?? []),
    );
  }
  return { issues, commented };
}

export async function syncSurvey(
  tracker: Tracker,
  survey: Survey,
  options: SyncOptions,
): Promise<SyncItem[]> {
  const plan = async (picked?: ReadonlySet<string>) => {
    const { issues, commented } = await readTracker(tracker, survey);
    return planSync(survey, issues, { ...options, commented, picked });
  };
  let moves = await plan();
  const candidates = moves
    .filter(({ reason }) => reason === 'below minimum severity')
    .map(({ fingerprint, severity, title }) => ({ fingerprint, severity, title }));
  // The question may stand for hours, in which another sync files the same problems.
  if (options.pick && candidates.length > 0) moves = await plan(new Set(await options.pick(candidates)));
  return options.apply ? carryOut(moves, { ...options, tracker, survey }) : moves.map(itemOf);
}
