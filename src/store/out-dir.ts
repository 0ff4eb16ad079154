// A folder that the user chose for a run may hold anything. Only uxray's own files are ever replaced.
import { readdir } from 'node:fs/promises';
import { codeOf, UserError } from '../core/errors.js';
import { writeError } from '../io/write.js';
import { hasLedger, ownFiles, removeOwnFiles } from './ledger.js';
import { writerOf } from './writer.js';

const OUR_FILES = /^(run\.json|findings(\.v\d+)?\.jsonl|evaluation\.json|console\.log|report\.html)$/i;
const OUR_NAMES = /^(findings.*\.jsonl|screenshots|snapshots|ax-snapshots|judge)$/i;

function refuseTaken(dir: string, names: string[]): void {
  if (names.length === 0) return;
  throw new UserError('out-taken', {
    message: `${dir} already holds ${names.toSorted().join(', ')}, which uxray did not write.`,
    next: 'Give --out a new or empty folder.',
  });
}

/** Refuses a folder that cannot take a run. Changes nothing, so it can be asked before any slow work. */
export async function checkOutDir(dir: string): Promise<void> {
  const names = await readdir(dir).catch((error) => {
    if (codeOf(error) === 'ENOENT') return [];
    throw writeError(dir, error);
  });
  if (!(await hasLedger(dir))) {
    return refuseTaken(
      dir,
      names.filter((name) => OUR_FILES.test(name) || OUR_NAMES.test(name)),
    );
  }

  const writer = await writerOf(dir);
  if (writer?.onThisHost && writer.pid !== process.pid) {
    throw new UserError('out-busy', {
      message: `Another uxray (process ${writer.pid}) is writing to ${dir}.`,
      next: 'Wait for it, or give --out another folder.',
    });
  }
  const own = await ownFiles(dir);
  refuseTaken(
    dir,
    names.filter((name) => OUR_FILES.test(name) && !own.has(name)),
  );
}

/** Makes way for a new run in `dir`, or refuses and changes nothing. */
export async function clearOutDir(dir: string): Promise<void> {
  await checkOutDir(dir);
  if (await hasLedger(dir)) await removeOwnFiles(dir);
}
