// What a capture returns to its caller, on success and failure alike. Other tools parse it.
import { messageOf, UserError } from '../../core/errors.js';

export type CaptureBlockerKind =
  | 'missing_url'
  | 'open_failed'
  | 'navigation_failed'
  | 'redirect'
  | 'auth'
  | 'unexpected_content'
  | 'target_missing'
  | 'reference_missing'
  | 'incomplete_artifacts';

export interface CaptureBlocker {
  kind: CaptureBlockerKind;
  /** What happened and what to do next. */
  note: string;
}

export interface CaptureSummary {
  status: 'captured' | 'blocked';
  /** As given. */
  url: string | null;
  final_url: string | null;
  artifact_dir: string | null;
  reference: { path: string | null; status: 'present' | 'missing' | 'not_requested' };
  files: string[];
  session: string;
  /** `null` for a stage that did not run. */
  exit_codes: Record<'open' | 'goto' | 'capture' | 'cleanup' | 'tripwire', 0 | 1 | null>;
  blockers: CaptureBlocker[];
  /** What the sign-in form requires, in form order. */
  login_env_vars: string[];
  tripwire_collected: boolean;
  notes: string[];
}

/** The summary of a capture in which nothing has happened yet. */
export const startSummary = (url: string | undefined, session: string): CaptureSummary => ({
  status: 'blocked',
  url: url || null,
  final_url: null,
  artifact_dir: null,
  reference: { path: null, status: 'not_requested' },
  files: [],
  session,
  exit_codes: { open: null, goto: null, capture: null, cleanup: null, tripwire: null },
  blockers: [],
  login_env_vars: [],
  tripwire_collected: false,
  notes: [],
});

/** Ends a capture. It never reaches the caller, who gets the blocker in the summary. */
export class CaptureBlocked extends Error {
  readonly kind: CaptureBlockerKind;

  constructor(kind: CaptureBlockerKind, note: string) {
    super(note);
    this.kind = kind;
  }
}

/** Whatever was thrown, as sentences for a note. */
export function noteOf(error: unknown): string {
  if (!(error instanceof UserError)) return messageOf(error);
  return [error.message, error.reason, error.next].filter(Boolean).join(' ');
}

/** Runs one stage of a capture. A failure that has no kind of its own gets `kind`. */
export async function stage<T>(kind: CaptureBlockerKind, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof CaptureBlocked ? error : new CaptureBlocked(kind, noteOf(error));
  }
}
