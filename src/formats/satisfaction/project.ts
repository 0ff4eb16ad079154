// Where a project's `sat/` is, and which paths stay inside it.
import { realpath } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { isWithin } from '../../io/paths.js';
import { kindOfPath } from '../../io/read.js';

const SAT_ENTRIES = ['personas', 'scenarios', 'learnings.yaml'];

export interface Project {
  root: string;
  /** It need not exist. */
  satDir: string;
}

/** The project that the run lies in, as `sat/runs/<run>` or `.uxray/runs/<run>`, else the working folder. */
export async function projectOf(runDir: string, cwd: string): Promise<Project> {
  const holder = resolve(runDir, '..', '..');
  const parent = dirname(holder);
  if (basename(dirname(runDir)) === 'runs') {
    if (basename(holder) === '.uxray') return { root: parent, satDir: join(parent, 'sat') };
    if (basename(holder) === 'sat') return { root: parent, satDir: holder };
    const entries = await Promise.all(SAT_ENTRIES.map((name) => kindOfPath(join(holder, name))));
    if (entries.some(Boolean)) return { root: holder, satDir: holder };
  }
  return { root: cwd, satDir: join(cwd, 'sat') };
}

/** Whether `path` is a file in `root`, once links are followed. */
export async function standingOf(path: string, root: string): Promise<'inside' | 'outside' | 'missing'> {
  const real = await realpath(path).catch(() => undefined);
  if (!real) return isWithin(root, path) ? 'missing' : 'outside';
  if (!isWithin(await realpath(root), real)) return 'outside';
  return (await kindOfPath(real)) === 'file' ? 'inside' : 'missing';
}
