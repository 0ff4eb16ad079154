// Takes an agent's answers into a job's folder. One bad answer costs only itself.
import { join } from 'node:path';
import { z } from 'zod';
import { UserError } from '../core/errors.js';
import { isRecord, readJson, toJsonText } from '../io/json.js';
import { AGENT } from './agent.js';
import { openCache } from './cache.js';
import { type Job, JUDGE_VERSION, recordFile, schemaFile, type WriteFile } from './folder.js';
import { validate } from './schema.js';

export interface Rejection {
  id: string;
  problem: string;
}

export async function readAnswers(path: string): Promise<Record<string, unknown>> {
  const answers = await readJson(path);
  if (isRecord(answers)) return answers;
  throw new UserError('invalid-answers', {
    message: `${path} does not hold answers by question.`,
    next: 'Write one JSON object: {"<id of a question>": <its answer>, …}.',
  });
}

async function problemWith(dir: string, id: string, answer: unknown): Promise<string | undefined> {
  let schema: z.ZodType;
  try {
    schema = z.fromJSONSchema((await readJson(join(dir, schemaFile(id)))) as z.core.JSONSchema.JSONSchema);
  } catch {
    return `${schemaFile(id)} is missing or damaged. Run the command again with --judge agent.`;
  }
  const checked = validate(schema, answer);
  return 'problem' in checked ? checked.problem : undefined;
}

/** Stores each answer that fits its question, in place of any earlier one. */
export async function storeAnswers(
  answers: Record<string, unknown>,
  jobs: readonly Job[],
  { dir, cwd, write }: { dir: string; cwd: string; write: WriteFile },
): Promise<{ accepted: string[]; rejected: Rejection[] }> {
  const known = new Set(jobs.flatMap(({ questions }) => questions.map(({ id }) => id)));
  const cache = openCache(cwd, AGENT);
  const accepted: string[] = [];
  const rejected: Rejection[] = [];
  for (const [id, answer] of Object.entries(answers)) {
    const problem = known.has(id) ? await problemWith(dir, id, answer) : 'No question here has this id.';
    if (problem) {
      rejected.push({ id, problem });
      continue;
    }
    const record = { version: JUDGE_VERSION, provider: AGENT, asked: AGENT, model: AGENT, answer } as const;
    await write(recordFile(id), toJsonText(record));
    await cache.put(id, record);
    accepted.push(id);
  }
  return { accepted, rejected };
}
