// A run that is being captured names its process, so that other processes leave it alone.
import { readFile, rm, stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { codeOf } from '../core/errors.js';
import { writeAtomic } from '../io/write.js';
import { LEDGER } from './ledger.js';

const MARK = '.uxray-writer';
/** No page takes longer. It bounds the harm of a reused process id, and of a host that cannot be asked. */
const ABANDONED_AFTER_MS = 60 * 60 * 1000;

export const markWriting = (dir: string): Promise<void> =>
  writeAtomic(join(dir, MARK), `${process.pid} ${hostname()}`);

export const markWritten = (dir: string): Promise<void> => rm(join(dir, MARK), { force: true });

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

/** The process that may still be writing to `dir`. */
export async function writerOf(dir: string): Promise<{ pid: number; onThisHost: boolean } | undefined> {
  const [, pid, host] = (await readFile(join(dir, MARK), 'utf8').catch(() => '')).match(/^(\d+) (.*)$/) ?? [];
  const ledger = await stat(join(dir, LEDGER)).catch(() => undefined);
  if (!pid || !ledger || Date.now() - ledger.mtimeMs > ABANDONED_AFTER_MS) return undefined;
  const writer = { pid: Number(pid), onThisHost: host === hostname() };
  return !writer.onThisHost || isAlive(writer.pid) ? writer : undefined;
}
