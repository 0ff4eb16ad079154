import { writeFile } from 'atomically';
import { codeOf, messageOf, UserError } from '../core/errors.js';

const WRITE_FAILURES: Record<string, string> = {
  EACCES: 'Permission was denied.',
  EPERM: 'Permission was denied.',
  EROFS: 'The file system is read-only.',
  ENOSPC: 'The disk is full.',
  EISDIR: 'A folder has that name.',
  ENOTDIR: 'A part of the path is a file, not a folder.',
  EEXIST: 'A part of the path is a file, not a folder.',
};

export function writeError(path: string, error: unknown): UserError {
  const code = codeOf(error) ?? '';
  return new UserError('unwritable', {
    message: `Cannot write ${path}.`,
    reason: WRITE_FAILURES[code] ?? messageOf(error),
    next: code === 'ENOSPC' ? 'Free some space and run again.' : 'Choose a place that you can write to.',
    cause: error,
  });
}

/** Readers see the old file or the new one, never a part. Missing folders are made. */
export async function writeAtomic(path: string, data: string | Uint8Array, mode?: number): Promise<void> {
  try {
    // The library retries for `timeout` ms, which rides out virus scanners but delays real errors.
    await writeFile(path, data, { fsync: false, timeout: 1000, ...(mode === undefined ? {} : { mode }) });
  } catch (error) {
    throw writeError(path, error);
  }
}
