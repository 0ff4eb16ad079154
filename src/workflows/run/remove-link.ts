import { lstat, unlink } from 'node:fs/promises';
import { writeError } from '../../io/write.js';

/** Another tool's run may come from anyone, and writing through its link would overwrite a file elsewhere. */
export async function removeLink(path: string): Promise<void> {
  if (!(await lstat(path).catch(() => undefined))?.isSymbolicLink()) return;
  await unlink(path).catch((error) => Promise.reject(writeError(path, error)));
}
