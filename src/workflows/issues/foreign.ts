// What the sources other than a run of ours have in common.
import { stat } from 'node:fs/promises';
import { z } from 'zod';
import { UserError } from '../../core/errors.js';
import { redactDeep, redactPatterns } from '../../drivers/web/secrets.js';
import { misfitOf } from '../../io/misfit.js';
import type { Problem, Survey } from '../../tracker/sync/survey.js';

/** Our own runs are redacted as they are captured. Other tools keep what the console said, tokens and all. */
export function redacted(survey: Survey): Survey {
  const problems = survey.problems.map((problem) => {
    const { title, description, recommendation, locator, where, command } = problem;
    const words = { title, description, recommendation, locator, where, command };
    return { ...problem, ...redactDeep(words, redactPatterns) };
  });
  return { ...survey, problems };
}

/** A survey that cannot tell what it looked at, and so closes nothing. */
export async function blindSurvey(
  path: string,
  runId: string,
  time: string | undefined,
  problems: Problem[],
): Promise<Survey> {
  const written = z.iso.datetime({ offset: true }).safeParse(time).data;
  const at = new Date(written ?? (await stat(path)).mtimeMs).toISOString();
  return { runId, at, problems, ignored: new Set(), isShard: false, places: [], wouldShow: () => false };
}

/** `source` is a file, or a line of one. */
export function validated<T>(schema: z.ZodType<T>, value: unknown, source: string, command: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new UserError('VALIDATION', {
    message: `${source} is not valid, so nothing was synced.`,
    reason: misfitOf(result.error).reason,
    next: `Mend the file, or write it again with "${command}".`,
  });
}

/** Words as a problem's identity: without the measurements, which differ from run to run. */
export const lastingWords = (text: string): string =>
  text.replace(/\d+(?:[.,]\d+)?(?= ?(?:ms|s|seconds?|px)\b| ?%|:1\b)/g, 'N');
