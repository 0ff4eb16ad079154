import { join } from 'node:path';
import { kindOfPath } from '../io/read.js';
import { writeAtomic } from '../io/write.js';

/** Makes `.uxray/<name>`, which keeps itself out of git, and returns its path. */
export async function ignoredFolder(cwd: string, name: string): Promise<string> {
  const dir = join(cwd, '.uxray', name);
  const gitignore = join(dir, '.gitignore');
  if (!(await kindOfPath(gitignore))) await writeAtomic(gitignore, '*\n');
  return dir;
}
