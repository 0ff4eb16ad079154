// Screens from a folder of `<screen>.png` files.
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Criterion } from '../../core/criteria.js';
import { messageOf, UserError } from '../../core/errors.js';
import { compareText } from '../../core/text.js';
import { readBytes } from '../../io/read.js';
import { fileNameOf, keyOf, wantedBy } from './screens.js';
import type { Still, Stills } from './stills.js';

const stemOf = (file: string): string => file.slice(0, -'.png'.length);

export async function readFolder(dir: string, criteria: readonly Criterion[]): Promise<Stills> {
  const entries = await readdir(dir).catch((error) => {
    throw new UserError('unreadable-folder', {
      message: `Cannot read ${dir} as a folder.`,
      reason: messageOf(error),
      next: 'Give --screenshots a folder that holds a <screen>.png for each screen.',
      cause: error,
    });
  });
  // macOS leaves a `._` file beside each one that it copies.
  const files = entries.filter((file) => /^[^.].*\.png$/is.test(file)).sort(compareText);
  const known = files.map(stemOf);

  const stills: Still[] = [];
  for (const name of wantedBy(criteria, known)) {
    const file = [(text: string) => text, keyOf, (text: string) => keyOf(fileNameOf(text))]
      .map((formOf) => files.find((candidate) => formOf(stemOf(candidate)) === formOf(name)))
      .find(Boolean);
    if (!file) continue;
    const path = join(dir, file);
    stills.push({ name, url: pathToFileURL(path).href, image: await readBytes(path), scale: 1 });
  }
  return { stills, known, absenceOf: (name) => `The folder of screenshots has no ${fileNameOf(name)}.png.` };
}
