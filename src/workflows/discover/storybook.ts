// The stories of a Storybook, from its index.
import { join } from 'node:path';
import { z } from 'zod';
import { UserError } from '../../core/errors.js';
import { storyQuery } from '../../core/story.js';
import { readInput } from '../../drivers/sites/input.js';
import type { Target } from '../../drivers/sites/targets.js';
import { parseJson } from '../../io/json.js';
import { kindOfPath } from '../../io/read.js';
import { openSite, type Search } from './site.js';

const BUILD_FIRST =
  'Run "storybook build" and name the folder that it writes, or the address of a Storybook.';

const entriesSchema = z.record(
  z.string(),
  z.object({
    type: z.string().optional(),
    tags: z.array(z.string()).optional(),
    parameters: z.object({ docsOnly: z.boolean().optional() }).optional(),
  }),
);
/** `index.json` has entries. Storybook 6 wrote `stories.json`. */
const indexSchema = z.union([
  z.object({ entries: entriesSchema }).transform(({ entries }) => entries),
  z.object({ stories: entriesSchema }).transform(({ stories }) => stories),
]);

/** The page that shows the stories of the Storybook that `typed` names, by any of its addresses or files. */
export async function previewOf(typed: string, cwd: string): Promise<string> {
  const input = await readInput(typed, { cwd });
  if (input.kind === 'web') {
    const url = new URL(input.address);
    const pathname = url.pathname.replace(/\/([^/]*\.(html|json))?$|$/, '/iframe.html');
    return Object.assign(url, { pathname, search: '', hash: '' }).href;
  }
  const preview = input.kind === 'local' && join(input.folder, 'iframe.html');
  if (preview && (await kindOfPath(preview))) return preview;
  throw new UserError('no-storybook', {
    message: `${typed} is not a built Storybook.`,
    reason: input.kind === 'bad' ? input.note : 'It has no iframe.html.',
    next: BUILD_FIRST,
  });
}

export async function storiesOf(preview: Target, search: Search): Promise<Target[]> {
  const site = await openSite(preview, search, { polite: false });
  const failures: string[] = [];
  for (const name of ['index.json', 'stories.json']) {
    const fetched = await site.fetch(new URL(name, preview.address).href);
    const isJson = 'text' in fetched && /^\s*\{/.test(fetched.text);
    const index = isJson ? indexSchema.safeParse(parseJson(fetched.text, name)).data : undefined;
    const ids = Object.entries(index ?? {})
      .filter(([, { type, tags, parameters }]) =>
        type ? type === 'story' : !parameters?.docsOnly && !tags?.includes('docs'),
      )
      .map(([id]) => id);
    if (ids.length > 0) return Promise.all(ids.map((id) => site.targetAt(preview.address + storyQuery(id))));
    failures.push(`${name}: ${'failure' in fetched ? fetched.failure : 'It lists no stories.'}`);
  }
  throw new UserError('no-storybook', {
    message: `Found no stories beside ${preview.url}.`,
    reason: failures.join(' '),
    next: BUILD_FIRST,
  });
}
