import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { compareText } from '../../core/text.js';
import { kindOfPath } from '../../io/read.js';

export const isPageName = (path: string): boolean => /\.x?html?$/i.test(path);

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
