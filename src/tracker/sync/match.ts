// Which issue is about which problem.
import { groupBy } from '../../core/collections.js';
import { MAX_LOCATOR_LENGTH, normaliseLocator } from '../../core/fingerprint.js';
import { bareText } from '../../core/markdown.js';
import { editDistance } from '../../core/text.js';
import type { Issue } from '../tracker.js';
import { TITLE_PREFIX } from './body.js';
import { hasLabel, OWN_LABEL } from './labels.js';
import { siteOf } from './local.js';
import { readState, type State } from './state.js';
import type { Problem } from './survey.js';

const MARKER = /\*\*Fingerprint:\*\*\s*`([0-9a-f]{16})`/g;
const CHECK_AND_LOCATOR = /\*\*Check:\*\* *(\S+)\s+\*\*Locator:\*\* *`(.*)`/;
const MAX_TITLE_EDITS = 2;

const markersIn = (body: string): string[] => Array.from(body.matchAll(MARKER), ([, found = '']) => found);

export const markerOf = (body: string): string | undefined => markersIn(body)[0];

/** A state that was copied into another problem's issue says nothing about that one. */
export function stateOf({ body }: Issue): State | 'newer' | undefined {
  const state = readState(body);
  if (typeof state !== 'object') return state;
  const markers = markersIn(body);
  return markers.length === 0 || markers.includes(state.fingerprint) ? state : undefined;
}

/** Labels play no part: people take them off, and GitHub drops them for a token without push access. */
export function fingerprintIn(issue: Issue): string | undefined {
  const state = stateOf(issue);
  return typeof state === 'object' ? state.fingerprint : markerOf(issue.body);
}

const isLabelled = ({ labels }: Issue, pattern: RegExp): boolean => labels.some((name) => pattern.test(name));

export const isRefused = (issue: Issue): boolean =>
  issue.closedAs === 'not_planned' || isLabelled(issue, /(^|[:/] ?)won['’]?t[ _-]?fix$/i);

/** GitLab gives no reason for a close, so labels and the state count too. */
function isDuplicate(issue: Issue): boolean {
  const state = stateOf(issue);
  if (typeof state === 'object' && state.duplicateOf) return true;
  return issue.closedAs === 'duplicate' || isLabelled(issue, /(^|[:/] ?)duplicate$/i);
}

export const isDeclined = (issue: Issue): boolean =>
  issue.state === 'closed' && (isRefused(issue) || isDuplicate(issue));

/** Of several issues about one problem, the one that speaks for it comes first. A duplicate gives way to any other. */
function ranked(issues: [Issue, ...Issue[]]): [Issue, ...Issue[]] {
  const rankOf = (issue: Issue) => {
    const standing = issue.state === 'open' ? 0 : isRefused(issue) ? 2 : isDeclined(issue) ? 6 : 4;
    return standing + (stateOf(issue) ? 0 : 1);
  };
  return issues.sort((a, b) => rankOf(a) - rankOf(b) || a.number - b.number);
}

/** Older tools hashed a long locator without cutting it. The body tells which problem they meant. */
function uncutKeyOf({ body }: Issue): string | undefined {
  const [, checkId, written = ''] = CHECK_AND_LOCATOR.exec(body) ?? [];
  const { locator, wasCut } = normaliseLocator(written);
  return wasCut ? `${checkId}\n${locator}` : undefined;
}

/** A `v1` console error is named after its address, and so gets a new fingerprint with each port. */
function portlessKeyOf(checkId: string, locator: string): string | undefined {
  const [origin] = locator.match(/^https?:\/\/[^/\s]+/) ?? [];
  return origin && `${checkId}\n${siteOf(origin)}${locator.slice(origin.length)}`;
}

/** By fingerprint, in the order in which they speak for the problem. */
export function issuesByProblem(
  issues: readonly Issue[],
  problems: readonly Problem[],
): Map<string, [Issue, ...Issue[]]> {
  const [filed, found] = [
    new Set(issues.map(fingerprintIn)),
    new Set(problems.map((one) => one.fingerprint)),
  ];
  const cut = new Map(
    problems
      .filter(({ locator }) => locator.length >= MAX_LOCATOR_LENGTH)
      .map(({ checkId, locator, fingerprint }) => [`${checkId}\n${locator}`, fingerprint]),
  );
  const moved = new Map(
    problems
      .filter(({ fingerprint }) => !filed.has(fingerprint))
      .map(({ checkId, locator, fingerprint }) => [portlessKeyOf(checkId, locator), fingerprint]),
  );
  const subjectOf = (issue: Issue) => {
    const fingerprint = fingerprintIn(issue);
    if (!fingerprint || found.has(fingerprint)) return fingerprint;
    if (!stateOf(issue)) return cut.get(uncutKeyOf(issue) ?? '') ?? fingerprint;
    const [, checkId = '', locator = ''] = CHECK_AND_LOCATOR.exec(issue.body) ?? [];
    return moved.get(portlessKeyOf(checkId, locator) ?? '') ?? fingerprint;
  };
  return new Map(
    [...groupBy(issues, subjectOf)].flatMap(([subject, group]) =>
      subject ? [[subject, ranked(group)]] : [],
    ),
  );
}

/** Without the prefix, and without the unseen characters that make a title inert. */
const bareTitle = (title: string): string =>
  bareText(title.startsWith(TITLE_PREFIX) ? title.slice(TITLE_PREFIX.length) : title).replaceAll(
    '\u2060',
    '',
  );

/** Returns the function that finds an open issue of a test runner, without a fingerprint, by its title. */
export function titleMatcher(issues: readonly Issue[]): (problem: Problem) => Issue | undefined {
  const candidates = issues
    .filter((issue) => issue.state === 'open' && hasLabel(issue, OWN_LABEL) && !fingerprintIn(issue))
    .map((issue) => ({ issue, title: bareTitle(issue.title) }));
  return (problem) => {
    const wanted = bareTitle(problem.title);
    return candidates
      .filter(({ title }) => Math.abs(title.length - wanted.length) <= 2 * MAX_TITLE_EDITS)
      .map(({ issue, title }) => ({ issue, edits: editDistance(title, wanted) }))
      .filter(({ edits }) => edits <= MAX_TITLE_EDITS)
      .sort((a, b) => a.edits - b.edits)[0]?.issue;
  };
}
