// What one run means for one issue that exists.
import type { SyncReason } from '../../core/issue-sync.js';
import { isAtLeast } from '../../core/severity.js';
import type { Issue, IssueChange } from '../tracker.js';
import { partsOf, statusPart, writeBody } from './body.js';
import { relabel } from './labels.js';
import { isDeclined, stateOf } from './match.js';
import { isEmpty, isPartOf, isSameReach, NO_REACH, unconfirmed, widened } from './reach.js';
import type { State } from './state.js';
import type { Problem, Survey } from './survey.js';

export type Decision =
  | { action: 'leave'; reason: SyncReason }
  | { action: 'update' | 'reopen' | 'close'; reason: SyncReason; change: IssueChange };

const leave = (reason: SyncReason): Decision => ({ action: 'leave', reason });

const isOlder = (survey: Survey, state: State): boolean => Date.parse(survey.at) < Date.parse(state.at);

function whenFound(issue: Issue, problem: Problem, survey: Survey, reportUrl?: string): Decision {
  const state = stateOf(issue);
  const isClosed = issue.state === 'closed';
  if (isDeclined(issue)) return leave('declined');
  if (state === 'newer') return leave('newer uxray');
  // Another tool's issue keeps its text, and so never becomes ours to close.
  if (!state)
    return isClosed
      ? { action: 'reopen', reason: 'returned', change: { state: 'open' } }
      : leave('fingerprint exact match');
  if (isOlder(survey, state)) return leave('older run');

  const rest = unconfirmed(state.reach, state.checkId, survey, problem.sightings);
  const reach = widened(rest, problem, survey);
  const isElsewhereToo = !isEmpty(rest);
  // It may be at its worst just where this run did not look.
  const severity =
    isElsewhereToo && isAtLeast(state.severity, problem.severity) ? state.severity : problem.severity;
  const isSame = severity === state.severity && isSameReach(reach, state.reach) && !state.fixed;
  if (isSame && !isClosed) return leave('fingerprint exact match');

  // A source that knows no places has less to say than the run that wrote the text.
  const knowsLess = problem.sightings.length === 0 && (isElsewhereToo || state.fixed);
  const parts = partsOf({ ...problem, fingerprint: state.fingerprint, severity }, survey, {
    reportUrl,
    isElsewhereToo,
  });
  const body = writeBody(
    knowsLess && severity === state.severity ? { status: parts.status } : parts,
    { fingerprint: state.fingerprint, checkId: state.checkId, severity, at: survey.at, reach },
    { body: issue.body, written: state.parts },
  );
  const change = { body, ...relabel(issue, state.severity, severity) };
  if (isClosed) return { action: 'reopen', reason: 'returned', change: { ...change, state: 'open' } };
  return {
    action: 'update',
    reason: severity === state.severity ? 'reach changed' : 'severity changed',
    change,
  };
}

function whenAbsent(issue: Issue, survey: Survey): Decision | undefined {
  const state = stateOf(issue);
  if (issue.state === 'closed' || typeof state !== 'object') return undefined;
  if (state.fixed || state.duplicateOf) return leave('reopened by a person');
  if (survey.ignored.has(state.fingerprint)) return leave('ignored');
  if (isOlder(survey, state)) return leave('older run');
  if (survey.isShard) return leave('shard');
  if (isEmpty(state.reach) || !isEmpty(unconfirmed(state.reach, state.checkId, survey)))
    return leave('not seen everywhere');

  const { parts: written, ...kept } = state;
  const body = writeBody(
    { status: statusPart('Seen to be fixed', survey) },
    { ...kept, at: survey.at, reach: NO_REACH, fixed: true },
    { body: issue.body, written },
  );
  return { action: 'close', reason: 'fixed', change: { body, state: 'closed' } };
}

/**
 * For a second open issue about one problem, as two syncs at the same moment leave it. It closes once the
 * original can answer for every place that it remembers.
 */
export function reconcileCopy(
  copy: Issue,
  original: Issue,
  problem: Problem | undefined,
  survey: Survey,
): Decision | undefined {
  const [state, first] = [stateOf(copy), stateOf(original)];
  if (copy.state === 'closed' || typeof state !== 'object' || state.fixed || state.duplicateOf)
    return undefined;
  const absent = problem ? undefined : whenAbsent(copy, survey);
  if (absent?.action === 'close' || original.state === 'closed' || typeof first !== 'object') return absent;
  const isCurrent = problem && !isOlder(survey, state) && !isOlder(survey, first);
  const rest = isCurrent ? unconfirmed(state.reach, state.checkId, survey, problem.sightings) : state.reach;
  if (!isPartOf(rest, first.reach)) return absent;

  const { parts: written, ...kept } = state;
  const body = writeBody(
    { status: statusPart(`Closed as a duplicate of #${original.number}`, survey) },
    { ...kept, duplicateOf: original.number },
    { body: copy.body, written },
  );
  return { action: 'close', reason: 'duplicate', change: { body, state: 'closed', duplicateOf: original } };
}

/** `problem` is absent when the run did not find it. No decision means that the issue is none of our business. */
export const reconcile = (
  issue: Issue,
  problem: Problem | undefined,
  survey: Survey,
  reportUrl?: string,
): Decision | undefined =>
  problem ? whenFound(issue, problem, survey, reportUrl) : whenAbsent(issue, survey);
