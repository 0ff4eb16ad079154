// Reads back what uxray stored. No size limit applies: a large page's snapshot can pass the one for inputs.
import { isUtf8 } from 'node:buffer';
import { join } from 'node:path';
import { z } from 'zod';
import { messageOf, UserError } from '../core/errors.js';
import { checkNesting, isRecord } from '../io/json.js';
import { decodeText, readBytes } from '../io/read.js';

const LINE_FEED = 0x0a;

function damaged(dir: string, reason: string, cause: unknown): UserError {
  return new UserError('damaged-run', {
    message: `The run in ${dir} is damaged.`,
    reason,
    next: 'Capture it again with `uxray audit`, or name another run.',
    cause,
  });
}

const readStoredBytes = (dir: string, file: string) =>
  readBytes(join(dir, file), Number.POSITIVE_INFINITY).catch((error: UserError) => {
    throw damaged(dir, `Cannot read ${file}. ${error.reason}`, error);
  });

export async function readStoredText(dir: string, file: string): Promise<string> {
  const bytes = await readStoredBytes(dir, file);
  // What we wrote comes back to the letter; the guessing is for a file that an editor saved again.
  return isUtf8(bytes) ? new TextDecoder().decode(bytes) : decodeText(bytes);
}

/** For a file that may be longer than a string can be. */
export async function readStoredLines(dir: string, file: string): Promise<string[]> {
  const bytes = await readStoredBytes(dir, file);
  if (!isUtf8(bytes)) return decodeText(bytes).split('\n');
  const lines: string[] = [];
  for (let start = 0; start < bytes.length; ) {
    const end = bytes.indexOf(LINE_FEED, start) + 1 || bytes.length;
    lines.push(new TextDecoder().decode(bytes.subarray(start, end)));
    start = end;
  }
  return lines;
}

/** The data as stored, once it fits `schema`. Parsing it would drop unknown keys and reorder the rest. */
export async function readStoredJson<Schema extends z.ZodType>(
  dir: string,
  file: string,
  schema: Schema,
  version?: number,
): Promise<z.input<Schema>> {
  const text = await readStoredText(dir, file);
  checkNesting(text, join(dir, file));
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw damaged(dir, `${file} is not valid JSON: ${messageOf(error)}`, error);
  }
  if (version !== undefined && isRecord(data) && typeof data.version === 'number' && data.version > version) {
    throw new UserError('newer-run', {
      message: `The run in ${dir} was written by a newer uxray.`,
      reason: `${file} has format version ${data.version}; this uxray reads up to ${version}.`,
      next: 'Update uxray, or capture the run again with this one.',
    });
  }
  const { error } = schema.safeParse(data);
  const issue = error?.issues[0];
  if (issue)
    throw damaged(dir, `${file}, at ${z.core.toDotPath(issue.path) || 'the top'}: ${issue.message}`, error);
  return data as z.input<Schema>;
}
