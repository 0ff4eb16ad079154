// Which file a sync is about, and what it says.
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { UserError } from '../../core/errors.js';
import type { IssueSource } from '../../core/issue-sync.js';
import { findRubricRun, testRunsDir } from '../../formats/rubric/locate.js';
import { SCORES_FILE, satRunsFolder, satRunsIn } from '../../formats/satisfaction/runs.js';
import { SESSIONS_FOLDER } from '../../formats/signals/project.js';
import { REPORT_FILE } from '../../formats/signals/report.js';
import { TRACE_FILE } from '../../formats/signals/trace.js';
import { kindOfPath } from '../../io/read.js';
import { FINDINGS_FILE } from '../../store/findings.js';
import { RUN_FILE } from '../../store/run-file.js';
import { isFinished, isOurRun, runsFolder, storedRuns } from '../../store/runs.js';
import type { Survey } from '../../tracker/sync/survey.js';
import { readFindingsFile } from './findings-file.js';
import { type Reading, readOwnRun } from './own-run.js';
import { readScores, readSignals } from './views.js';

const SOURCE_FILES = [FINDINGS_FILE, REPORT_FILE, SCORES_FILE];
const NAME_ONE = `Name a run, or a ${FINDINGS_FILE}, ${REPORT_FILE} or ${SCORES_FILE}.`;

async function firstThere(paths: readonly string[]): Promise<string | undefined> {
  for (const path of paths) if (await kindOfPath(path)) return path;
  return undefined;
}

async function sourceIn(dir: string): Promise<string> {
  if (await isOurRun(dir)) return join(dir, FINDINGS_FILE);
  const path = await firstThere(SOURCE_FILES.map((name) => join(dir, name)));
  if (path) return path;
  throw new UserError('nothing-to-sync', {
    message: `${dir} has no ${SOURCE_FILES.join(', ').replace(/, (?!.*,)/, ' or ')}.`,
    next: 'Write one with "uxray evaluate", "uxray reflect" or "uxray score".',
  });
}

/** `name` is a file, a folder, or the id of a run in any of the formats. */
export async function namedSource(name: string, cwd: string): Promise<string> {
  const homes = [runsFolder(cwd), testRunsDir(cwd), satRunsFolder(cwd), join(cwd, SESSIONS_FOLDER)];
  const asId = basename(name) === name ? homes.map((home) => join(home, name)) : [];
  // An unset shell variable gives the empty name, and it must not stand for the working folder.
  const path = name && (await firstThere([resolve(cwd, name), ...asId]));
  if (!path) throw new UserError('run-not-found', { message: `There is no run "${name}".`, next: NAME_ONE });
  if ((await kindOfPath(path)) === 'folder') return sourceIn(path);
  if (basename(path) === TRACE_FILE) return join(dirname(path), REPORT_FILE);
  return basename(path) === RUN_FILE ? sourceIn(dirname(path)) : path;
}

async function newestOwn(cwd: string): Promise<string | undefined> {
  for (const dir of await storedRuns(cwd)) {
    const path = join(dir, FINDINGS_FILE);
    if ((await isFinished(dir)) && (await kindOfPath(path))) return path;
  }
  return undefined;
}

export async function newestSource(cwd: string): Promise<string> {
  const rubricRun = await findRubricRun(cwd);
  const sessions = await readdir(join(cwd, SESSIONS_FOLDER)).catch(() => []);
  const paths = [
    ...sessions.sort().map((name) => join(cwd, SESSIONS_FOLDER, name, REPORT_FILE)),
    await firstThere((await satRunsIn(satRunsFolder(cwd))).map(({ dir }) => join(dir, SCORES_FILE))),
    rubricRun && join(rubricRun.dir, FINDINGS_FILE),
    await newestOwn(cwd),
  ];
  let newest: { path: string; mtimeMs: number } | undefined;
  for (const path of paths.filter((one) => one !== undefined)) {
    const stats = await stat(path).catch(() => undefined);
    if (stats && stats.mtimeMs >= (newest?.mtimeMs ?? 0)) newest = { path, mtimeMs: stats.mtimeMs };
  }
  if (newest) return newest.path;
  throw new UserError('run-not-found', {
    message: `There is no finished run in ${cwd}.`,
    next: `${NAME_ONE} To make one, use "uxray audit <url>".`,
  });
}

export async function readSource(
  path: string,
  reading: Reading,
): Promise<{ source: IssueSource; survey: Survey }> {
  if (basename(path) === FINDINGS_FILE && (await isOurRun(dirname(path))))
    return { source: 'v2', survey: (await readOwnRun(dirname(path), reading)).survey };
  const extension = extname(path).toLowerCase();
  if (extension === '.jsonl') return readFindingsFile(path, reading);
  if (extension === '.json') return { source: 'satisfaction', survey: await readScores(path, reading) };
  if (/^\.ya?ml$/.test(extension)) return { source: 'signals', survey: await readSignals(path, reading) };
  throw new UserError('nothing-to-sync', { message: `${path} holds no findings.`, next: NAME_ONE });
}
