import { z } from 'zod';

/** Where data first departs from its schema, and a sentence that says so. */
export function misfitOf({ issues: [first] }: z.ZodError): { path: PropertyKey[]; reason: string } {
  const { path = [], message } = first ?? {};
  return { path, reason: `At ${z.core.toDotPath(path) || 'the top'}: ${message}.` };
}
