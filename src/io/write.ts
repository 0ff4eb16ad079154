import { randomBytes } from 'node:crypto';
import { mkdir, realpath, rename, rm, stat, writeFile as writeDirectly } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { writeFile } from 'atomically';
import { codeOf, messageOf, UserError } from '../core/errors.js';

/** Retrying rides out virus scanners, but delays real errors. */
const RETRY_MS = 1000;
/** Leaves room for a draft's ending in a name of 255 bytes. */
const MAX_DRAFT_STEM_BYTES = 200;

const WRITE_FAILURES: Record<string, string> = {
  EACCES: 'Permission was denied.',
  EPERM: 'Permission was denied.',
  EROFS: 'The file system is read-only.',
  ENOSPC: 'The disk is full.',
  EFBIG: 'It is larger than files may be here.',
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
    await writeFile(path, data, { fsync: false, timeout: RETRY_MS, ...(mode === undefined ? {} : { mode }) });
  } catch (error) {
    throw writeError(path, error);
  }
}

export type Parts = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** On Windows a file cannot be replaced while a virus scanner reads it. */
async function replace(target: string, draft: string): Promise<void> {
  const deadline = Date.now() + RETRY_MS;
  for (;;) {
    try {
      return await rename(draft, target);
    } catch (error) {
      if (!/^E(PERM|ACCES|BUSY)$/.test(codeOf(error) ?? '') || Date.now() > deadline) throw error;
      await sleep(RETRY_MS / 20);
    }
  }
}

/** `writeAtomic` for a file that grows with a run, and is never in memory whole. */
export async function writeInParts(path: string, parts: Parts): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const mode = (await stat(target).catch(() => undefined))?.mode;
  const name = Buffer.byteLength(basename(target)) > MAX_DRAFT_STEM_BYTES ? 'draft' : basename(target);
  // Named like the drafts of `writeAtomic`, so that the same sweep finds it after a kill.
  const draft = join(dirname(target), `${name}.tmp-${randomBytes(8).toString('hex')}`);
  try {
    await mkdir(dirname(target), { recursive: true });
    await writeDirectly(draft, parts, { mode });
    await replace(target, draft);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw error instanceof UserError ? error : writeError(path, error);
  }
}
