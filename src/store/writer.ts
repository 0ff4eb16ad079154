// A run that is being captured names its process, so that other processes leave it alone.
import { rm, stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join, resolve } from 'node:path';
import { codeOf } from '../core/errors.js';
import { readText } from '../io/read.js';
import { writeAtomic } from '../io/write.js';
import { LEDGER } from './ledger.js';

const MARK = '.uxray-writer';
/** No page takes longer. It bounds the harm of a reused process id, and of a host that cannot be asked. */
const ABANDONED_AFTER_MS = 60 * 60 * 1000;

const ownDirs = new Set<string>();

export async function markWriting(dir: string): Promise<void> {
  await writeAtomic(join(dir, MARK), `${process.pid} ${hostname()}`);
  ownDirs.add(resolve(dir));
}

export async function markWritten(dir: string): Promise<void> {
  ownDirs.delete(resolve(dir));
  await rm(join(dir, MARK), { force: true });
}

const modifiedMs = (path: string): Promise<number> =>
  stat(path).then(
    ({ mtimeMs }) => mtimeMs,
    () => 0,
  );

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

/** The process that may still be writing to `dir`. */
export async function writerOf(dir: string): Promise<{ pid: number; onThisHost: boolean } | undefined> {
  const [, pid, host] = (await readText(join(dir, MARK)).catch(() => '')).match(/^(\d+) (.*)$/) ?? [];
  if (!pid) return undefined;
  const times = await Promise.all([MARK, LEDGER].map((file) => modifiedMs(join(dir, file))));
  if (Date.now() - Math.max(...times) > ABANDONED_AFTER_MS) return undefined;
  const writer = { pid: Number(pid), onThisHost: host === hostname() };
  if (!writer.onThisHost) return writer;
  // In a container each run may get the same process id, so our own proves nothing.
  const isAtWork = writer.pid === process.pid ? ownDirs.has(resolve(dir)) : isAlive(writer.pid);
  return isAtWork ? writer : undefined;
}
