// What uxray needs of an issue tracker. GitHub and GitLab each have an adapter.

export const TRACKER_KINDS = ['github', 'gitlab'] as const;
export type TrackerKind = (typeof TRACKER_KINDS)[number];

export interface Issue {
  /** GitHub's `number`, GitLab's `iid`. */
  number: number;
  /** The id across all repositories, which sub-issues are linked by. */
  id: number;
  url: string;
  title: string;
  body: string;
  state: 'open' | 'closed';
  /** Of a closed issue, where the tracker says why. */
  closedAs?: 'completed' | 'not_planned' | 'duplicate';
  labels: string[];
}

export interface Comment {
  id: number;
  url: string;
  body: string;
  /** The login of its author. */
  author?: string;
}

export interface Thread {
  /** `pull` is a pull request or a merge request. */
  kind: 'issue' | 'pull';
  number: number;
}

export interface NewIssue {
  title: string;
  body: string;
  labels: string[];
}

/** Labels are added and removed one by one, so that those of people survive. */
export interface IssueChange {
  body?: string;
  state?: Issue['state'];
  /** The reason for a close, where the tracker records one. */
  duplicateOf?: Issue;
  addLabels?: string[];
  removeLabels?: string[];
}

export interface Label {
  name: string;
  /** Six hex digits. */
  color: string;
  description: string;
}

/**
 * Every call pages, paces itself and waits out rate limits, and throws a `UserError` when it fails. A failed
 * write may have landed all the same, so a create or a comment is sent again only after a look at the list.
 */
export interface Tracker {
  kind: TrackerKind;
  /** Such as `acme/shop`. */
  repo: string;
  /** In characters. */
  limits: { title: number; body: number; label: number };
  /** Open and closed, oldest first, without pull requests. All of them, or an error. */
  listIssues(): Promise<Issue[]>;
  getIssue(number: number): Promise<Issue | undefined>;
  /** `isIt` recognises the issue in the list, when the answer to the create was lost. */
  createIssue(issue: NewIssue, isIt: (issue: Issue) => boolean): Promise<Issue>;
  updateIssue(number: number, change: IssueChange): Promise<Issue>;
  /** Creates those that are missing, where it can. */
  ensureLabels(labels: readonly Label[]): Promise<void>;
  listComments(thread: Thread): Promise<Comment[]>;
  addComment(thread: Thread, body: string, isIt: (comment: Comment) => boolean): Promise<Comment>;
  editComment(thread: Thread, id: number, body: string): Promise<Comment>;
  /** False where the tracker has no sub-issues. Linking twice is no error. */
  addSubIssue(parent: Issue, child: Issue): Promise<boolean>;
  /** Where the tracker takes pictures. Resolves with the address to embed. */
  uploadImage?(name: string, png: Uint8Array): Promise<string>;
}
