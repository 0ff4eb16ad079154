import type { z } from 'zod';
import { quote } from '../../core/text.js';
import { UnhealthyError } from './unhealthy.js';

/** The JSON that ends a program's reply, after any words or log lines. `source` names it in a reason. */
export function readReply<T>(text: string, schema: z.ZodType<T>, source: string): T {
  const starts = [text.search(/[[{]/), ...[...text.matchAll(/^[[{]/gm)].map(({ index }) => index)];
  for (const start of starts) {
    const reply = schema.safeParse(jsonOrNothing(text.slice(start)));
    if (reply.success) return reply.data;
  }
  throw new UnhealthyError(`${source} gave an answer that cannot be read: ${quote(text, 120)}`);
}

function jsonOrNothing(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
