export interface UserErrorDetails {
  /** What happened. */
  message: string;
  /** Why, when that adds something. */
  reason?: string;
  /** What to do about it. */
  next: string;
  cause?: unknown;
}

/** A failure that the user can mend. Front doors print it without a stack trace. */
export class UserError extends Error {
  override readonly name = 'UserError';
  readonly code: string;
  readonly reason: string | undefined;
  readonly next: string;

  constructor(code: string, { message, reason, next, cause }: UserErrorDetails) {
    super(message, { cause });
    this.code = code;
    this.reason = reason;
    this.next = next;
  }
}

/** The first line of whatever was thrown: libraries append call logs and stacks. */
export function messageOf(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return text.trim().split('\n', 1)[0] ?? '';
}

/** The `code` of a system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  const code = error instanceof Object && 'code' in error ? error.code : undefined;
  return typeof code === 'string' ? code : undefined;
}

/** The code of the error for a journey's baseline image that is not there. It has an exit status of its own. */
export const BASELINE_NOT_FOUND = 'BASELINE_NOT_FOUND';
