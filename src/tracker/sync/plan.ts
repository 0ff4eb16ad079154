// The plan: a pure function of what a run saw and what the tracker holds.
import { uniqueBy } from '../../core/collections.js';
import { SYNC_ACTIONS, type SyncItem } from '../../core/issue-sync.js';
import { compareSeverity, isAtLeast, type Severity } from '../../core/severity.js';
import type { Issue } from '../tracker.js';
import { issuesByProblem, stateOf, titleMatcher } from './match.js';
import { type Decision, reconcile, reconcileCopy } from './reconcile.js';
import type { Problem, Survey } from './survey.js';

export interface PlanOptions {
  minSeverity: Severity;
  maxNew: number;
  /** Fingerprints to file whatever their severity. */
  picked?: ReadonlySet<string>;
  /** By issue number, the fingerprints that its comments carry. */
  commented?: ReadonlyMap<number, readonly string[]>;
}

export interface Move extends Pick<SyncItem, 'action' | 'reason' | 'fingerprint' | 'severity' | 'title'> {
  problem?: Problem;
  issue?: Issue;
  /** The issue that `issue` repeats. */
  original?: Issue;
}

/** Writes come first, and of each kind the worst. */
export function planSync(survey: Survey, issues: readonly Issue[], options: PlanOptions): Move[] {
  const { minSeverity, maxNew, picked, commented } = options;
  const problems = uniqueBy(
    survey.problems.toSorted((a, b) => compareSeverity(a.severity, b.severity)),
    ({ fingerprint }) => fingerprint,
  );
  const known = issuesByProblem(issues, problems);
  const lookalikeOf = titleMatcher(issues);
  let room = maxNew;

  function decide(problem: Problem): Pick<Move, 'action' | 'reason' | 'issue'> {
    const { fingerprint, severity } = problem;
    const own = known.get(fingerprint)?.[0];
    const decision = own && reconcile(own, problem, survey);
    if (decision) return { action: decision.action, reason: decision.reason, issue: own };

    const issue = lookalikeOf(problem);
    if (issue && commented?.get(issue.number)?.includes(fingerprint))
      return { action: 'leave', reason: 'already commented', issue };
    if (!isAtLeast(severity, minSeverity) && !picked?.has(fingerprint))
      return { action: 'skip', reason: 'below minimum severity' };
    if (issue) return { action: 'comment', reason: 'fuzzy title match', issue };
    return room-- > 0
      ? { action: 'create', reason: 'no match' }
      : { action: 'skip', reason: 'over the limit of new issues' };
  }

  const moves = problems.map((problem): Move => {
    const { fingerprint, severity, title } = problem;
    return { ...decide(problem), fingerprint, severity, title, problem };
  });
  const found = new Map(problems.map((problem) => [problem.fingerprint, problem]));
  for (const [fingerprint, [first, ...copies]] of known) {
    const problem = found.get(fingerprint);
    const add = (issue: Issue, decision: Decision | undefined, original?: Issue) => {
      const state = decision && stateOf(issue);
      if (!decision || typeof state !== 'object') return;
      const { action, reason } = decision;
      moves.push({
        action,
        reason,
        fingerprint,
        severity: state.severity,
        title: issue.title,
        problem,
        issue,
        original,
      });
    };
    if (!problem) add(first, reconcile(first, undefined, survey));
    for (const copy of copies) add(copy, reconcileCopy(copy, first, problem, survey), first);
  }
  const rankOf = ({ action }: Move) => SYNC_ACTIONS.indexOf(action);
  return moves.sort((a, b) => rankOf(a) - rankOf(b) || compareSeverity(a.severity, b.severity));
}
