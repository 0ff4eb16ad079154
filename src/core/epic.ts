// What a verdict writes on its epic's tracker.

export interface EpicWrite {
  action: 'comment' | 'edit-comment' | 'create-issue' | 'link-sub-issue';
  /** The issue that is commented on, linked or, once it is filed, created. */
  issue?: number;
  title?: string;
  labels?: string[];
  body?: string;
  /** Of a comment or an issue that has been written. */
  url?: string;
}

export interface EpicOutcome {
  repo: string;
  number: number;
  url: string;
  /** False when `writes` are only what would be written. */
  applied: boolean;
  writes: EpicWrite[];
  /** The refinements that were there already, and stand for this verdict too. */
  reused: number[];
}
