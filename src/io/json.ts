import { messageOf, UserError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { readText } from './read.js';

/** Refuses data so deep that walking it would overflow the stack. */
export function checkNesting(value: unknown, source: string): void {
  const isContainer = (item: unknown): item is object => typeof item === 'object' && item !== null;
  let level = new Set([value].filter(isContainer));
  for (let depth = 1; level.size > 0; depth++) {
    if (depth > LIMITS.nestingLevels) {
      throw new UserError('input-too-deep', {
        message: `${source} is nested deeper than the limit of ${LIMITS.nestingLevels} levels.`,
        next: 'Flatten the data, or leave the file out.',
      });
    }
    level = new Set([...level].flatMap((container) => Object.values(container).filter(isContainer)));
  }
}

/** `source` names the text in errors. */
export function parseJson(text: string, source: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new UserError('invalid-json', {
      message: `${source} is not valid JSON.`,
      reason: messageOf(error),
      next: 'Mend the file, or produce it again.',
      cause: error,
    });
  }
  checkNesting(value, source);
  return value;
}

export async function readJson(path: string, maxBytes?: number): Promise<unknown> {
  return parseJson(await readText(path, maxBytes), path);
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const toJsonText = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

export const toJsonLines = (values: readonly unknown[]): string =>
  values.map((value) => `${JSON.stringify(value)}\n`).join('');
