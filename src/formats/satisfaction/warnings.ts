import { UserError } from '../../core/errors.js';

export type Warn = (warning: string) => void;

/** One bad input costs only itself. `consequence` is a sentence that says what it cost. */
export async function orWarn<T>(work: Promise<T>, warn: Warn, consequence: string): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const parts = [error.message, error.reason, consequence];
    warn(parts.flatMap((part) => part?.replace(/[^.?]$/, '$&.') ?? []).join(' '));
    return undefined;
  }
}
