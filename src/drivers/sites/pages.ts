import { readdir } from 'node:fs/promises';
import { isAbsolute, join, relative, sep } from 'node:path';
import { compareText } from '../../core/text.js';
import { kindOfPath } from '../../io/read.js';

export const isPageName = (path: string): boolean => /\.x?html?$/i.test(path);

/** True of the folder itself too. */
export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** Every page under `folder`, sorted. Links to folders are not followed, since they can loop. */
export async function pagesIn(folder: string): Promise<string[]> {
  const pages: string[] = [];
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  for (const entry of entries.sort((a, b) => compareText(a.name, b.name))) {
    if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
    const path = join(folder, entry.name);
    if (entry.isDirectory()) pages.push(...(await pagesIn(path)));
    else if (isPageName(path) && (await kindOfPath(path)) === 'file') pages.push(path);
  }
  return pages;
}
