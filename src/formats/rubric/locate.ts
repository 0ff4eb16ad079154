// Where test runners keep their run folders.
import { readlink, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { UserError } from '../../core/errors.js';
import { quote } from '../../core/text.js';
import { kindOfPath, readText } from '../../io/read.js';

export const testRunsDir = (cwd: string): string => resolve(cwd, '.orchestrator', 'metrics', 'test-runs');

/** Ids are opaque, but each is the name of one folder. */
const isRunId = (id: string): boolean => !/^\.{0,2}$|[/\\\0]/.test(id);

/** Where the run with this id would be. */
export function rubricRunPath(cwd: string, id: string): string {
  if (isRunId(id)) return join(testRunsDir(cwd), id);
  throw new UserError('invalid-run-id', {
    message: `${quote(id)} is not a run id.`,
    next: `Give the name of a folder in ${testRunsDir(cwd)}, or the path of a run folder.`,
  });
}

/** The id in `latest-run-id`, which is a text file or a link to the run. */
export async function latestRunId(cwd: string): Promise<string | undefined> {
  const pointer = join(testRunsDir(cwd), 'latest-run-id');
  // Only a link's last segment counts: an absolute one is stale once the project has been copied.
  const read =
    (await kindOfPath(pointer)) === 'file'
      ? readText(pointer)
      : readlink(pointer).then((target) => basename(target));
  const [line = ''] = (await read.catch(() => '')).trim().split('\n', 1);
  return isRunId(line.trim()) ? line.trim() : undefined;
}

/** The run with this id, or else the latest, if it is a folder inside `test-runs`. */
export async function findRubricRun(
  cwd: string,
  id?: string,
): Promise<{ dir: string; modifiedMs: number } | undefined> {
  const wanted = id ?? (await latestRunId(cwd));
  if (wanted === undefined || !isRunId(wanted)) return undefined;
  const dir = rubricRunPath(cwd, wanted);
  if ((await kindOfPath(dir)) !== 'folder') return undefined;
  const isInside = dirname(await realpath(dir)) === (await realpath(testRunsDir(cwd)));
  return isInside ? { dir, modifiedMs: (await stat(dir)).mtimeMs } : undefined;
}
