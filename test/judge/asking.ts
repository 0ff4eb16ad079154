import { z } from 'zod';
import { openJudge } from '../../src/workflows/judge/open.js';
import { tempDir } from '../support/files.js';
import { gradient } from '../support/pictures.js';

export const picture = await gradient(40, 30);
export const GOOD = { score: 3, note: null };
export const schema = z.object({ score: z.int().min(0).max(5), note: z.string().max(40).nullable() });

export const question = (name = 'a', more = {}) => ({
  purpose: name,
  instructions: 'Score the screen.',
  data: { name },
  images: [{ label: 'Home', png: picture }],
  schema,
  ...more,
});

export function open(settings, { dir = tempDir(), cwd = dir, env = {}, ...more } = {}) {
  const rerun = { command: 'test' };
  return openJudge({ maxCalls: 100, maxTokens: 1e6, ...settings }, { dir, cwd, env, rerun, ...more });
}
