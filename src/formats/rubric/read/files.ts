import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, UserError } from '../../../core/errors.js';
import { compareText } from '../../../core/text.js';
import { isFile } from '../../../io/read.js';

/** Takes a line on what could not be read. */
export type Note = (line: string) => void;

/** The names in a folder, in order, without hidden ones such as the `._*` files that macOS leaves. */
export async function namesIn(dir: string): Promise<string[]> {
  return (await readdir(dir)).filter((name) => !name.startsWith('.')).sort(compareText);
}

/** Every PNG below `folder`, relative to the run. Links to folders are not followed, as they may loop. */
export async function listPictures(runDir: string, folder: string): Promise<string[]> {
  const entries = await readdir(join(runDir, folder), { withFileTypes: true }).catch(() => []);
  const paths: string[] = [];
  for (const entry of entries.sort((a, b) => compareText(a.name, b.name))) {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) paths.push(...(await listPictures(runDir, path)));
    else if (/^[^.].*\.png$/i.test(entry.name) && (await isFile(join(runDir, path)))) paths.push(path);
  }
  return paths;
}

/** Why a file was skipped, to follow a dash. */
export function whyUnread(error: unknown): string {
  if (!(error instanceof UserError)) return messageOf(error);
  if (error.code === 'invalid-json') return `JSON parse error: ${error.reason}`;
  if (error.code === 'invalid-yaml') return `YAML parse error: ${error.reason}`;
  return error.reason ?? error.message;
}

/** The value, if it is a string that says something. */
export const textIn = (value: unknown): string | undefined =>
  typeof value === 'string' && value.trim() ? value : undefined;
