// A folder that the user chose for a run may hold anything. Only uxray's own files are ever replaced.
import { mkdir, readdir } from 'node:fs/promises';
import { codeOf, UserError } from '../core/errors.js';
import { writeError } from '../io/write.js';
import { hasLedger, ownFiles } from './ledger.js';
import { withLock } from './lock.js';
import { markWriting, writerOf } from './writer.js';

const OUR_FILES = /^(run\.json|findings(\.v\d+)?\.jsonl|evaluation\.json|console\.log|report\.html)$/i;
const OUR_NAMES = /^(findings.*\.jsonl|screenshots|snapshots|ax-snapshots|judge)$/i;

function refuseTaken(dir: string, names: string[]): void {
  if (names.length === 0) return;
  throw new UserError('out-taken', {
    message: `${dir} already holds ${names.toSorted().join(', ')}, which uxray did not write.`,
    next: 'Give --out a new or empty folder.',
  });
}

async function refuseBusy(dir: string): Promise<void> {
  const writer = await writerOf(dir);
  if (!writer?.onThisHost) return;
  throw new UserError('out-busy', {
    message: `Another uxray (process ${writer.pid}) is writing to ${dir}.`,
    next: 'Wait for it, or give --out another folder.',
  });
}

/** Refuses a folder that cannot take a run. Changes nothing, so it can be asked before any slow work. */
export async function checkOutDir(dir: string): Promise<void> {
  const names = await readdir(dir).catch((error) => {
    if (codeOf(error) === 'ENOENT') return [];
    throw writeError(dir, error);
  });
  await refuseBusy(dir);
  if (!(await hasLedger(dir))) {
    return refuseTaken(
      dir,
      names.filter((name) => OUR_FILES.test(name) || OUR_NAMES.test(name)),
    );
  }

  const own = await ownFiles(dir);
  refuseTaken(
    dir,
    names.filter((name) => OUR_FILES.test(name) && !own.has(name)),
  );
}

/** Marks `dir` as this job's, or refuses and changes nothing. Of two that ask at once, one gets it. */
export async function takeOutDir(dir: string): Promise<void> {
  await mkdir(dir, { recursive: true }).catch((error) => {
    throw writeError(dir, error);
  });
  await withLock(dir, async () => {
    await checkOutDir(dir);
    await markWriting(dir);
  });
}
