// Which trace a command is about.
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { UserError } from '../../core/errors.js';
import type { Progress } from '../../core/evaluation.js';
import { SESSIONS_FOLDER } from '../../formats/signals/project.js';
import { TRACE_FILE } from '../../formats/signals/trace.js';
import { repositoryOf } from '../../io/paths.js';
import { kindOfPath } from '../../io/read.js';
import { findRun, isOurRun, runsFolder } from '../../store/runs.js';

const RECORD_ONE = 'record one with "uxray audit --journey FILE --base-url URL"';

async function tracesUnder(folder: string): Promise<{ path: string; modifiedMs: number }[]> {
  const names = await readdir(folder).catch(() => []);
  const found = await Promise.all(
    names.sort().map(async (name) => {
      const path = join(folder, name, TRACE_FILE);
      const stats = await stat(path).catch(() => undefined);
      return stats?.isFile() ? [{ path, modifiedMs: stats.mtimeMs }] : [];
    }),
  );
  return found.flat();
}

/** The most recently written trace: of uxray's runs, or of the sessions here or at the repository's root. */
async function newestTrace(cwd: string): Promise<string> {
  const roots = new Set([cwd, (await repositoryOf(cwd)) ?? cwd]);
  const folders = [...Array.from(roots, (root) => join(root, SESSIONS_FOLDER)), runsFolder(cwd)];
  const traces = (await Promise.all(folders.map(tracesUnder))).flat();
  // Files that were checked out together are equally old, and then the later name is the later date.
  const newest = traces.sort((a, b) => a.modifiedMs - b.modifiedMs).at(-1);
  if (newest) return newest.path;
  throw new UserError('trace-not-found', {
    message: `There is no ${TRACE_FILE} under ${SESSIONS_FOLDER} or .uxray/runs in ${cwd}.`,
    next: `Name a trace, or ${RECORD_ONE}.`,
  });
}

async function folderNamed(name: string, cwd: string): Promise<string | undefined> {
  const session = join(cwd, SESSIONS_FOLDER, name);
  if (basename(session) !== name) return undefined;
  return (await findRun(cwd, name))?.dir ?? ((await kindOfPath(session)) && session);
}

/** `name` is a trace, its folder, a session's name, or a run's folder or id. */
export async function namedTrace(name: string, cwd: string): Promise<string> {
  const path = resolve(cwd, name);
  // An unset shell variable gives '', which must not stand for the working folder.
  const kind = name ? await kindOfPath(path) : undefined;
  if (kind && kind !== 'folder' && basename(path) !== 'run.json') return path;
  const folder = kind ? (kind === 'file' ? dirname(path) : path) : await folderNamed(name, cwd);
  if (!folder) {
    throw new UserError('trace-not-found', {
      message: `There is no trace or run "${name}".`,
      next: `Name a ${TRACE_FILE}, its folder, or the folder or id of a run.`,
    });
  }
  const trace = join(folder, TRACE_FILE);
  if (await kindOfPath(trace)) return trace;
  throw new UserError('trace-not-found', {
    message: `${folder} has no ${TRACE_FILE}.`,
    reason: (await isOurRun(folder)) ? 'The run walked no journey, or was not finished.' : undefined,
    next: `Name a folder that has one, or ${RECORD_ONE}.`,
  });
}

export interface TraceChoice {
  cwd?: string;
  /** Hears which trace was chosen when none was named. */
  onProgress?: (progress: Progress) => void;
}

/** The trace that `name` stands for, or else the newest. */
export async function traceMeant(
  name: string | undefined,
  { cwd = '.', onProgress }: TraceChoice,
): Promise<string> {
  if (name !== undefined) return namedTrace(name, resolve(cwd));
  const path = await newestTrace(resolve(cwd));
  onProgress?.({ kind: 'status', text: `Reading the newest trace: ${path}` });
  return path;
}
