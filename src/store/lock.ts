// Lets one process at a time into a piece of work. Each leaves a claim and goes in if it sees no other,
// so the claim of a process that died is passed over and never has to be taken from it.
import { randomUUID } from 'node:crypto';
import { readdir, rm, stat, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../core/errors.js';
import { readText } from '../io/read.js';
import { writeError } from '../io/write.js';
import { isAlive } from './writer.js';

const CLAIM = /^(\d+)\..*\.claim$/;
const PATIENCE_MS = 120_000;
const MAX_PAUSE_MS = 200;
/** Bounds the harm of a reused process id, and of a host that cannot be asked. */
const ABANDONED_AFTER_MS = 15 * 60 * 1000;

async function isHeld(dir: string, name: string): Promise<boolean> {
  const pid = Number(name.match(CLAIM)?.[1]);
  const stats = pid ? await stat(join(dir, name)).catch(() => undefined) : undefined;
  if (!stats || Date.now() - stats.mtimeMs > ABANDONED_AFTER_MS) return false;
  const host = await readText(join(dir, name)).catch(() => '');
  return (host !== '' && host !== hostname()) || isAlive(pid);
}

export async function withLock<T>(dir: string, work: () => Promise<T>): Promise<T> {
  const own = `${process.pid}.${randomUUID()}.claim`;
  const deadline = Date.now() + PATIENCE_MS;
  do {
    await writeFile(join(dir, own), hostname()).catch((error) => {
      throw writeError(dir, error);
    });
    try {
      const others = (await readdir(dir)).filter((name) => name !== own);
      if (!(await Promise.all(others.map((name) => isHeld(dir, name)))).includes(true)) return await work();
    } finally {
      await rm(join(dir, own), { force: true });
    }
    await sleep(Math.random() * MAX_PAUSE_MS);
  } while (Date.now() < deadline);
  throw new UserError('folder-busy', {
    message: `Another uxray is changing ${dir}.`,
    next: `Wait for it to end. If none is running, delete the .claim files in ${dir}.`,
  });
}
