// How paths stand to each other.
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { kindOfPath } from './read.js';

/** True of the folder itself too. Links are not followed. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** With forward slashes, on every platform. */
export const wayFrom = (folder: string, path: string): string => relative(folder, path).replaceAll(sep, '/');

/** `dir` and every folder above it, nearest first. */
export const foldersAround = (dir: string): string[] =>
  dirname(dir) === dir ? [dir] : [dir, ...foldersAround(dirname(dir))];

/** The nearest folder with a `.git`. */
export async function repositoryOf(dir: string): Promise<string | undefined> {
  for (const folder of foldersAround(dir)) if (await kindOfPath(join(folder, '.git'))) return folder;
  return undefined;
}
