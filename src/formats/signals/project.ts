// Where a trace's files are, without ever leaving its project.
import { realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { foldersAround, isWithin, repositoryOf } from '../../io/paths.js';

export const SESSIONS_FOLDER = '.playwright-cli';

/** The folder that the paths of a trace in `traceDir` start from, and may not leave. */
export async function projectOf(traceDir: string, cwd: string): Promise<string> {
  const sessions = foldersAround(traceDir).find((folder) => basename(folder) === SESSIONS_FOLDER);
  if (sessions) return dirname(sessions);
  return (await repositoryOf(traceDir)) ?? (isWithin(cwd, traceDir) ? cwd : traceDir);
}

export type Located = { path: string } | { problem: 'is outside the project' | 'was not found' };

/** Looks from the project's root, then beside the trace, and there by name alone for a folder that was moved. */
export async function locate(written: string, traceDir: string, project: string): Promise<Located> {
  const portable = written.trim().replaceAll('\\', '/');
  const realProject = await realpath(project);
  const candidates = [
    resolve(project, portable),
    resolve(traceDir, portable),
    join(traceDir, basename(portable)),
  ];
  let leaves = !isWithin(project, resolve(traceDir, portable));
  for (const path of candidates.filter((candidate) => isWithin(project, candidate))) {
    const real = await realpath(path).catch(() => undefined);
    if (real && !isWithin(realProject, real)) leaves = true;
    else if (real && (await stat(real)).isFile()) return { path };
  }
  return { problem: leaves ? 'is outside the project' : 'was not found' };
}
