// Which files in a folder hold journeys. A journey with a mistake in it must be refused, not passed over.
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, UserError } from '../../core/errors.js';
import { compareText } from '../../core/text.js';
import { kindOfPath, readText } from '../../io/read.js';

export const isMarkdown = (file: string): boolean => /\.(?:md|markdown)$/i.test(file);

const STEPS_HEADING = /^(?:#{1,6}[ \t\u00a0][^a-z\n]{0,8}(?:test[ \u00a0])?steps\b|steps\n[-=]{3})/im;
const JOURNEY_KEY = /^[ \t{]{0,8}["']?(?:steps?|setps|stpes|stories|story|before)["']? *:/im;
const ACTION_ITEM = /^[ \t]*- +(?:goto|click|fill|expect|do|workflow) *:/m;
/** A recorded trace has `steps` too. */
const TRACE_KEY = /^["']?(?:timestamp|session|trace_id|jobs)["']? *:/m;

async function holdsJourney(file: string): Promise<boolean> {
  if (!isMarkdown(file) && !/\.ya?ml$/i.test(file)) return false;
  const text = await readText(file);
  if (!isMarkdown(file)) return (JOURNEY_KEY.test(text) || ACTION_ITEM.test(text)) && !TRACE_KEY.test(text);
  if (/(?:^|[\\/])readme\.md$/i.test(file)) return false;
  return STEPS_HEADING.test(text) || (/^\s*---/.test(text) && /^persona *:/m.test(text));
}

/** Sorted by name, subfolders included. Hidden entries and links to folders are left out. */
export async function journeyFilesIn(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((cause: unknown) => {
    throw new UserError('unreadable-file', {
      message: `Cannot read ${folder}.`,
      reason: messageOf(cause),
      next: 'Check its permissions.',
      cause,
    });
  });
  const files: string[] = [];
  for (const entry of entries.toSorted((a, b) => compareText(a.name, b.name))) {
    const path = join(folder, entry.name);
    if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
    if (entry.isDirectory()) files.push(...(await journeyFilesIn(path)));
    else if ((await kindOfPath(path)) === 'file' && (await holdsJourney(path))) files.push(path);
  }
  return files;
}
