// What `uxray issues` returns.
import type { Severity } from './severity.js';

/** The findings of the two rubrics, a signal report, and the issues of a satisfaction score. */
export type IssueSource = 'v1' | 'v2' | 'signals' | 'satisfaction';

export const WRITING_ACTIONS = ['create', 'reopen', 'update', 'comment', 'close'] as const;
export const SYNC_ACTIONS = [...WRITING_ACTIONS, 'leave', 'skip'] as const;
/** `leave` is for an issue that stays as it is, and `skip` for a problem that gets none. */
export type SyncAction = (typeof SYNC_ACTIONS)[number];

/** The first three are fixed by the `v1` format. */
export type SyncReason =
  | 'no match'
  | 'fingerprint exact match'
  | 'fuzzy title match'
  | 'severity changed'
  | 'reach changed'
  | 'fixed'
  | 'duplicate'
  | 'returned'
  | 'declined'
  | 'already commented'
  | 'below minimum severity'
  | 'over the limit of new issues'
  | 'not seen everywhere'
  | 'shard'
  | 'ignored'
  | 'older run'
  | 'newer uxray'
  | 'reopened by a person'
  | 'changed meanwhile';

export interface SyncItem {
  action: SyncAction;
  reason: SyncReason;
  fingerprint: string;
  severity: Severity;
  title: string;
  issue?: { number: number; url: string };
  /** Of an action that writes. It stays `planned` without `apply`, and when the sync gave up before it. */
  status?: 'planned' | 'done' | 'failed';
  error?: { code: string; message: string; next: string };
}

export interface SyncResult {
  tracker: string;
  repo: string;
  source: IssueSource;
  /** The file that was read. Absolute. */
  path: string;
  runId: string;
  applied: boolean;
  items: SyncItem[];
  warnings: string[];
}

/** A problem without an issue, which the user may choose to file. */
export type Candidate = Pick<SyncItem, 'fingerprint' | 'severity' | 'title'>;

export interface PullCommentResult {
  tracker: string;
  repo: string;
  pull: number;
  runId: string;
  /** `outdated`: the comment is about a newer run, and stays. */
  action: 'create' | 'update' | 'unchanged' | 'outdated';
  applied: boolean;
  url?: string;
  body: string;
}
