// An answer's schema as servers take it, and the check that no server's promise replaces.
import { z } from 'zod';
import { plural, truncate } from '../core/text.js';
import { isRecord } from '../io/json.js';

export type JsonSchema = Record<string, unknown>;

/** What every server can enforce. Bounds stay in the prompt, and are checked here. */
const ENFORCEABLE = ['type', 'enum', 'const', 'required', 'description'];
const MAX_PROBLEMS = 3;
const MAX_PROBLEM_LENGTH = 200;

export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  const { $schema: _, ...json } = z.toJSONSchema(schema, {
    io: 'input',
    override({ jsonSchema }) {
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  return json;
}

export function enforceable(schema: unknown): JsonSchema {
  if (!isRecord(schema)) return {};
  const { properties, items, prefixItems, anyOf = schema.oneOf } = schema;
  const kept = Object.fromEntries(Object.entries(schema).filter(([key]) => ENFORCEABLE.includes(key)));
  if (Array.isArray(anyOf)) kept.anyOf = anyOf.map(enforceable);
  if (items) kept.items = enforceable(items);
  if (Array.isArray(prefixItems)) kept.items = { anyOf: prefixItems.map(enforceable) };
  if (schema.type === 'object') {
    const fields = Object.entries(isRecord(properties) ? properties : {});
    kept.properties = Object.fromEntries(fields.map(([name, field]) => [name, enforceable(field)]));
    kept.additionalProperties = false;
  }
  return kept;
}

/** OpenAI's strict mode refuses a schema with an optional key. */
export function requiresEveryKey({ properties, required, items, anyOf }: JsonSchema): boolean {
  const fields = isRecord(properties) ? Object.values(properties) : [];
  if (fields.length !== (Array.isArray(required) ? required.length : 0)) return false;
  return [...fields, items, anyOf].flat().filter(isRecord).every(requiresEveryKey);
}

export function validate<T>(schema: z.ZodType<T>, value: unknown): { answer: T } | { problem: string } {
  const result = schema.safeParse(value);
  if (result.success) return { answer: result.data };
  const { issues } = result.error;
  const problems = issues
    .slice(0, MAX_PROBLEMS)
    .map(({ path, message }) => `${z.core.toDotPath(path) || 'the answer'}: ${message}`)
    .map((problem) => truncate(problem, MAX_PROBLEM_LENGTH));
  if (issues.length > MAX_PROBLEMS) problems.push(plural(issues.length - MAX_PROBLEMS, 'more problem'));
  return { problem: `${problems.join('; ')}.` };
}

/** Servers that enforce nothing let a model think aloud first, or fence its JSON. Undefined if there is none. */
export function jsonIn(reply: string): unknown {
  const text = reply.replace(/^\s*<think>[\s\S]*?<\/think>/, '');
  const fences = [...text.matchAll(/^```(?:json)?\s*\n([\s\S]*?)\n```/gm)];
  try {
    // Of two fenced answers, neither is the answer.
    return JSON.parse(fences.length === 1 ? (fences[0]?.[1] ?? '') : text);
  } catch {
    return undefined;
  }
}
