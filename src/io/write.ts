import { randomBytes } from 'node:crypto';
import { mkdir, realpath, rename, rm, writeFile as writeDirectly } from 'node:fs/promises';
import { dirname } from 'node:path';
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

export type Parts = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** `writeAtomic` for a file that grows with a run, and is never in memory whole. */
export async function writeInParts(path: string, parts: Parts): Promise<void> {
  const target = await realpath(path).catch(() => path);
  // Named like the drafts of `writeAtomic`, so that the same sweep finds it after a kill.
  const draft = `${target}.tmp-${randomBytes(8).toString('hex')}`;
  try {
    await mkdir(dirname(target), { recursive: true });
    await writeDirectly(draft, parts);
    await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw error instanceof UserError ? error : writeError(path, error);
  }
}
