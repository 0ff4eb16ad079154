// The files that a code host knows: those of the git repository around the working folder.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { UserError } from '../core/errors.js';
import { repositoryOf, wayFrom } from '../io/paths.js';
import type { Repository } from '../report/formats/sources.js';

const GIT_TIMEOUT_MS = 30_000;
const MAX_LISTING_BYTES = 2 ** 28;
const MAX_FILES_WITHOUT_GIT = 50_000;

/** The nearest folder that has `.git`, or else `cwd`. */
export const repositoryRoot = async (cwd: string): Promise<string> => (await repositoryOf(cwd)) ?? cwd;

async function listedByGit(root: string, ...flags: string[]): Promise<string[]> {
  const options = { cwd: root, timeout: GIT_TIMEOUT_MS, maxBuffer: MAX_LISTING_BYTES };
  const { stdout } = await promisify(execFile)('git', ['ls-files', '-z', ...flags], options);
  return stdout.split('\0').filter(Boolean);
}

/** An untracked file is no place for a finding: it is a build's output, which the host does not have. */
async function trackedFiles(root: string): Promise<string[]> {
  const [tracked, deleted] = await Promise.all([listedByGit(root), listedByGit(root, '--deleted')]);
  const gone = new Set(deleted);
  return tracked.filter((file) => !gone.has(file));
}

async function filesOnDisk(root: string, runDir: string): Promise<string[]> {
  const files: string[] = [];
  const folders = [root];
  for (const folder of folders) {
    if (files.length > MAX_FILES_WITHOUT_GIT) break;
    for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
      const path = join(folder, entry.name);
      if (entry.name.startsWith('.') || entry.name === 'node_modules' || path === runDir) continue;
      if (entry.isDirectory()) folders.push(path);
      else if (entry.isFile()) files.push(wayFrom(root, path));
    }
  }
  return files.sort();
}

function lineCountOf(path: string): number {
  try {
    return readFileSync(path, 'latin1').trimEnd().split('\n').length;
  } catch {
    return 0;
  }
}

export async function readRepository(cwd: string, runDir: string): Promise<Repository> {
  const root = await repositoryRoot(cwd);
  // Many CI images have no git, or one that distrusts the checkout's owner.
  const tracked = await trackedFiles(root).catch(() => []);
  const files = tracked.length > 0 ? tracked : await filesOnDisk(root, runDir);
  // With no file at all, the run's own record is the one thing that a finding can stand on.
  if (files.length === 0 && !wayFrom(root, runDir).startsWith('..'))
    files.push(wayFrom(root, join(runDir, 'run.json')));
  if (files.length === 0) {
    throw new UserError('no-repository', {
      message: `This format places each finding in a file of the repository, and ${root} has no files.`,
      next: 'Run the command in your checkout.',
    });
  }
  const lineCounts = new Map<string, number>();
  return {
    url: pathToFileURL(join(root, sep)).href,
    folder: wayFrom(root, cwd),
    files,
    lineCountOf(path) {
      const count = lineCounts.get(path) ?? lineCountOf(join(root, path));
      lineCounts.set(path, count);
      return count;
    },
  };
}
