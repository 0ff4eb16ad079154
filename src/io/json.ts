import { stringifyChunked } from '@discoveryjs/json-ext';
import { messageOf, UserError } from '../core/errors.js';
import { LIMITS, tooDeep } from '../core/limits.js';
import { readText } from './read.js';
import { lineAt, slipInJson } from './slips.js';

/** Refuses JSON so deep that walking it would overflow the stack, before any of it is built. */
export function checkNesting(json: string, source: string): void {
  let [depth, isInString] = [0, false];
  for (let at = 0; at < json.length; at++) {
    const sign = json[at];
    if (sign === '"') isInString = !isInString;
    else if (sign === '\\') at++;
    else if (isInString) continue;
    else if (sign === ']' || sign === '}') depth--;
    else if ((sign === '[' || sign === '{') && ++depth > LIMITS.nestingLevels) throw tooDeep(source);
  }
}

/** A reviver. With a key called `toString`, a map would make `String` and `Number` throw in every reader. */
export function keepPrintable(_key: unknown, value: unknown): unknown {
  if (!isRecord(value) || !Object.hasOwn(value, 'toString')) return value;
  return Object.defineProperty(value, Symbol.toPrimitive, { value: () => String({}), configurable: true });
}

/** `source` names the text in errors. */
export function parseJson(text: string, source: string): unknown {
  checkNesting(text, source);
  try {
    return JSON.parse(text, /toString|\\u/.test(text) ? keepPrintable : undefined);
  } catch (error) {
    const slip = slipInJson(text);
    const inLines = (_: string, offset: string) => `at line ${lineAt(text, Number(offset))}`;
    throw new UserError('invalid-json', {
      message: `${source} is not valid JSON.`,
      reason: slip?.reason ?? messageOf(error).replace(/at position (\d+).*/, inLines),
      next: slip?.next ?? 'Mend the file, or produce it again.',
      cause: error,
    });
  }
}

export async function readJson(path: string, maxBytes?: number): Promise<unknown> {
  return parseJson(await readText(path, maxBytes), path);
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const toJsonText = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** `toJsonText` a piece at a time, or with an indent of 0 one line, for what may be longer than a string can be. */
export function* toJsonParts(value: unknown, indent = 2): Generator<string> {
  yield* stringifyChunked(value, null, indent);
  yield '\n';
}

export const toJsonLines = (values: readonly unknown[]): string =>
  values.map((value) => `${JSON.stringify(value)}\n`).join('');
