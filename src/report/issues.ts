// What `uxray issues` prints.
import { groupBy } from '../core/collections.js';
import {
  type PullCommentResult,
  SYNC_ACTIONS,
  type SyncAction,
  type SyncItem,
  type SyncReason,
  type SyncResult,
} from '../core/issue-sync.js';
import { plural } from '../core/text.js';
import { writeMore } from './lists.js';
import {
  createWriter,
  SEVERITY_STYLES,
  type Span,
  shortPath,
  type Terminal,
  type Writer,
} from './terminal.js';

const ROWS_PER_GROUP = 5;

const PAST: Record<SyncAction, string> = {
  create: 'created',
  reopen: 'reopened',
  update: 'updated',
  comment: 'commented',
  close: 'closed',
  leave: 'left alone',
  skip: 'not filed',
};

const WHY: Record<SyncReason, string> = {
  'no match': 'no issue has them yet',
  'fingerprint exact match': 'filed already, and unchanged',
  'fuzzy title match': 'an issue without a fingerprint has nearly this title',
  'severity changed': 'the severity changed',
  'reach changed': 'seen in other places than before',
  fixed: 'gone from every place that had them',
  duplicate: 'filed twice, and the older issue stays',
  returned: 'they are back',
  declined: 'closed as not planned, duplicate or wontfix',
  'already commented': 'the issue with nearly this title has the comment already',
  'below minimum severity': 'below --min-severity',
  'over the limit of new issues': 'over --max-new; the next sync goes on with them',
  'not seen everywhere':
    'not found, but this run did not check every place that had them; for a changing host, see --site',
  shard: 'not found, but a shard closes nothing; sync the merged run',
  ignored: 'still there, but left out of the findings',
  'older run': 'a newer run has changed the issue',
  'newer uxray': 'written by a newer uxray',
  'reopened by a person': 'a sync closed the issue, and a person opened it again',
  'changed meanwhile': 'the issue changed during the sync',
};

const isDone = ({ status }: SyncItem): boolean => status !== 'planned' && status !== 'failed';

function headingOf(item: SyncItem): string {
  if (item.status === 'failed') return `Failed to ${item.action}`;
  return isDone(item) ? PAST[item.action].replace(/^./, (first) => first.toUpperCase()) : `To ${item.action}`;
}

function writeItem(out: Writer, { severity, title, issue, status, error }: SyncItem): void {
  const lead: Span = [SEVERITY_STYLES[severity], severity.padEnd('critical  '.length)];
  const link: Span[] = issue ? [' ', ['dim', status === 'done' ? issue.url : `#${issue.number}`]] : [];
  out.line(2, [title, ...link], lead);
  if (error) out.line(12, [['red', error.message], ` ${error.next}`]);
}

function summaryOf({ items, applied }: SyncResult): string {
  const planned = items.filter(({ status }) => status === 'planned').length;
  const failed = items.filter(({ status }) => status === 'failed').length;
  if (!applied && planned > 0)
    return `Nothing was written. Add --apply to make ${plural(planned, 'change')}.`;
  const done = SYNC_ACTIONS.flatMap((action) => {
    const { length } = items.filter((item) => item.action === action && item.status === 'done');
    return length > 0 ? `${length} ${PAST[action]}` : [];
  });
  if (failed === 0) return done.length > 0 ? `${done.join(', ')}.` : 'Nothing to change.';
  const counts = [...done, `${failed} failed`, ...(planned > 0 ? [`${planned} not tried`] : [])];
  return `${counts.join(', ')}. Run the sync again to finish: it files nothing twice.`;
}

export function renderSync(result: SyncResult, terminal: Terminal, verbose = false): string {
  const out = createWriter(terminal);
  out.field('Tracker', `${result.repo} on ${result.tracker}`);
  out.field('Source', shortPath(result.path, terminal.cwd));
  for (const group of groupBy(result.items, (item) => `${headingOf(item)} ${item.reason}`).values()) {
    const [first] = group;
    out.gap();
    out.line(0, [
      ['bold', `${headingOf(first)}: ${group.length}`],
      ['dim', ` (${WHY[first.reason]})`],
    ]);
    // Every write is shown, since the plan is there to be checked.
    const shown = verbose || first.status ? group : group.slice(0, ROWS_PER_GROUP);
    for (const item of shown) writeItem(out, item);
    writeMore(out, group.length - shown.length);
  }
  out.heading(summaryOf(result));
  return out.text();
}

/** The `v1` format's names for the three ways in which a finding can fare. */
const BUCKETS: Partial<Record<SyncAction, string>> = {
  create: 'created',
  comment: 'commented',
  leave: 'noop',
};

function itemDocument({ action, reason, fingerprint, severity, title, issue, status, error }: SyncItem) {
  const isByTitle = reason === 'fuzzy title match' || reason === 'already commented';
  return {
    action,
    reason,
    confidence: isByTitle ? 0.7 : 1,
    bucket: BUCKETS[action] ?? null,
    fingerprint,
    severity,
    title,
    issue: issue ?? null,
    status: status ?? null,
    error: error ?? null,
  };
}

export function syncDocument({ tracker, repo, source, path, runId, applied, items, warnings }: SyncResult) {
  const counts = SYNC_ACTIONS.map((action) => [
    action,
    items.filter((item) => item.action === action).length,
  ]);
  return {
    tracker,
    repo,
    source,
    source_path: path,
    run_id: runId,
    applied,
    counts: Object.fromEntries(counts),
    failed: items.filter(({ status }) => status === 'failed').length,
    items: items.map(itemDocument),
    warnings,
  };
}

export function renderPullComment({ action, applied, body, url, repo, pull }: PullCommentResult): string {
  const where = url ?? `${repo}, request ${pull}`;
  if (action === 'unchanged') return `The comment is up to date: ${where}`;
  if (action === 'outdated') return `The comment is about a newer run, and stays: ${where}`;
  if (!applied) return `${body}\n\nNothing was written. Without --dry-run this would ${action} the comment.`;
  return `${action === 'create' ? 'Posted' : 'Updated'} the comment: ${where}`;
}

export function pullCommentDocument({ runId, url, ...rest }: PullCommentResult) {
  return { ...rest, run_id: runId, url: url ?? null };
}
