// What an epic's tracker lacks of a verdict. Pure.
import type { VisualVerdict, WrittenVerdict } from '../../core/criteria.js';
import { isRefused } from '../sync/match.js';
import type { Comment, Issue, NewIssue } from '../tracker.js';
import {
  announces,
  commitOfIssue,
  type Gap,
  type Occasion,
  parentOf,
  planningIssue,
  recordIn,
  refinementIssue,
  refines,
  verdictComment,
} from './wording.js';

/** Stands for the commit where there is no git repository. */
export const NO_COMMIT = 'unknown';

export interface Judgement extends Occasion {
  verdict: VisualVerdict;
  /** The verdict as it is posted. */
  xml: string;
  /** What a refinement says to run. */
  command: string;
  gap?: Gap;
}

export interface Seen {
  issues: readonly Issue[];
  /** On the epic, each with the verdict that it holds. */
  comments: readonly (Comment & { verdict?: WrittenVerdict })[];
}

export interface Task {
  issue: NewIssue;
  /** Recognises it in the tracker. */
  isIt(issue: Issue): boolean;
  existing?: Issue;
  /** It has yet to be linked to the epic. */
  needsLink: boolean;
  /** The epic has yet to be told of it. */
  needsComment: boolean;
}

export interface Plan {
  planning?: Task;
  verdict?: { body: string; replaces?: Comment };
  refinements: Task[];
}

/** Hashes are abbreviated to any length. */
function isSameCommit(a: string | undefined, b: string): boolean {
  if (a === undefined) return false;
  const areHashes = [a, b].every((commit) => /^[0-9a-f]{7,}$/.test(commit));
  return areHashes ? a.startsWith(b) || b.startsWith(a) : a === b;
}

/** A model words its findings anew each time, so only the scores count. */
const gistOf = (verdict: VisualVerdict | WrittenVerdict): string =>
  JSON.stringify([
    verdict.decision,
    'scores' in verdict ? verdict.scores.map(({ criterion, earned }) => [criterion, earned]) : [],
  ]);

export function planFor(judgement: Judgement, { issues, comments }: Seen): Plan {
  const { epic, commit, verdict, gap } = judgement;
  const posted = comments
    .map((comment) => ({ ...comment, record: recordIn(comment.body) }))
    .filter(({ record, verdict }) => verdict && isSameCommit(record?.commit ?? verdict.commit, commit));
  const reusedBefore = posted.flatMap(({ record }) => record?.reused ?? []);
  const isOfThisCommit = ({ body }: Issue) =>
    commit !== NO_COMMIT && isSameCommit(commitOfIssue(body), commit);
  // One that this commit has dealt with is not filed again, even if somebody has closed it since.
  const stands = (issue: Issue) =>
    issue.state === 'open' ||
    isOfThisCommit(issue) ||
    (commit !== NO_COMMIT && reusedBefore.includes(issue.number));
  const oneOf = (found: Issue[]) => found.find(({ state }) => state === 'open') ?? found[0];

  function planningTask(issue: NewIssue): Task {
    const isIt = (other: Issue) => other.title === issue.title && (stands(other) || isRefused(other));
    const existing = oneOf(issues.filter(isIt));
    // The verdict is posted after the link, so its absence means that a run was cut short.
    const needsLink = !existing || (isOfThisCommit(existing) && posted.length === 0);
    return { issue, isIt, existing, needsLink, needsComment: false };
  }

  function refinementTask(criterion: string, issue: NewIssue): Task {
    const isIt = (other: Issue) =>
      parentOf(other.body) === epic && refines(other.body, criterion) && stands(other);
    const existing = oneOf(issues.filter(isIt));
    // Likewise, the epic is told after the link.
    const isUntold = !existing || !comments.some(({ body }) => announces(body, existing.number));
    const isUnfinished = isUntold && (!existing || commitOfIssue(existing.body) !== undefined);
    return { issue, isIt, existing, needsLink: isUnfinished, needsComment: isUnfinished };
  }

  const planning = gap && planningTask(planningIssue(judgement, gap));
  const refinements =
    verdict.decision === 'REJECT'
      ? verdict.scores
          // One that could not be graded shows 0, but nothing is known to be wrong with it.
          .filter(({ graded, earned, threshold }) => graded && earned < threshold)
          .map((score) => {
            const findings = verdict.findings.filter(({ criterion }) => criterion === score.criterion);
            return refinementTask(
              score.criterion,
              refinementIssue(judgement, score, findings, judgement.command),
            );
          })
      : [];

  // N/A says that nothing was learnt, so it never takes the place of what was.
  const isSaid = posted.some(
    (comment) =>
      verdict.decision === 'N/A' || (comment.verdict && gistOf(comment.verdict) === gistOf(verdict)),
  );
  if (isSaid) return { planning, refinements };
  const reused = [planning, ...refinements].flatMap((task) =>
    task?.existing && !isOfThisCommit(task.existing) ? task.existing.number : [],
  );
  const replaces = posted.findLast(({ record }) => record?.isEditable);
  return {
    planning,
    verdict: { body: verdictComment(judgement.xml, judgement, reused), replaces },
    refinements,
  };
}
