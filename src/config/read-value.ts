// Reads what was typed along the settings' schema, so that a new setting needs no code here.
import { z } from 'zod';
import { closest } from '../core/text.js';
import { isRecord } from '../io/json.js';
import { switchOf } from '../io/keywords.js';
import { badValue, inside, type Place, refusal, textOf } from './source.js';
import { refuseCutSelector, SPELLINGS } from './spellings.js';

type Schema = z.core.$ZodType;

/** `pattern` is the place's path with `*` for list indexes and map keys. An empty key gives `undefined`. */
export function readField(schema: Schema, raw: unknown, place: Place, pattern: string): unknown {
  refuseCutSelector(pattern, place);
  const isEmpty = raw === undefined || (raw === null && !(bare(schema) instanceof z.ZodUnknown));
  return isEmpty ? undefined : readValue(bare(schema), raw, place, pattern);
}

function bare(schema: Schema): Schema {
  return schema instanceof z.ZodDefault || schema instanceof z.ZodOptional ? bare(schema.unwrap()) : schema;
}

function readValue(schema: Schema, raw: unknown, place: Place, pattern: string): unknown {
  const typed = schema instanceof z.ZodString ? (textOf(raw, place) ?? raw) : raw;
  const value = convert(schema, SPELLINGS[pattern]?.(typed, place) ?? typed, place, pattern);
  const { data, error } = z.safeParse(schema, value);
  const issue = error?.issues[0];
  if (!issue) return data;
  const [missing] = issue.path;
  if (missing !== undefined) {
    throw refusal(place, `has no "${String(missing)}"`, `Add the key "${String(missing)}" to it.`);
  }
  if (issue.code === 'custom') throw refusal(place, issue.message, 'Add what is missing.');
  throw badValue(place, typed, adviceOn(issue, schema, value));
}

function convert(schema: Schema, value: unknown, place: Place, pattern: string): unknown {
  if (schema instanceof z.ZodBoolean) return switchOf(value) ?? value;
  if (schema instanceof z.ZodEnum && typeof value === 'string') {
    return (
      schema.options.find((option) => String(option).toLowerCase() === value.trim().toLowerCase()) ?? value
    );
  }
  if (schema instanceof z.ZodNumber && typeof value === 'string') {
    return /^\s*-?(?:\d*\.)?\d+\s*$/.test(value) ? Number(value) : value;
  }
  if (schema instanceof z.ZodArray) {
    const readItem = (item: unknown, at: Place) => readField(schema.element, item, at, `${pattern}.*`);
    const items = Array.isArray(value)
      ? value.map((item, index) => readItem(item, inside(place, index)))
      : [readItem(value, place)];
    return items.filter((item) => item !== undefined);
  }
  if (schema instanceof z.ZodRecord && isRecord(value)) {
    return mapValues(value, (key) =>
      readField(schema.valueType, value[key], inside(place, key), `${pattern}.*`),
    );
  }
  if (schema instanceof z.ZodObject && isRecord(value)) {
    refuseUnknownKeys(value, Object.keys(schema.shape), place);
    return mapValues(value, (key) =>
      readField(schema.shape[key], value[key], inside(place, key), `${pattern}.${key}`),
    );
  }
  return value;
}

function mapValues(record: object, read: (key: string) => unknown): Record<string, unknown> {
  const entries = Object.keys(record).map((key) => [key, read(key)] as const);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

export function refuseUnknownKeys(record: object, known: readonly string[], place: Place): void {
  const unknown = Object.keys(record).find((key) => !known.includes(key));
  if (unknown === undefined) return;
  const nearest = closest(unknown, known);
  const next = nearest ? `Did you mean "${nearest}"?` : `Remove it, or use one of: ${known.join(', ')}.`;
  throw refusal(inside(place, unknown), 'is not a known key', next);
}

const FORMATS: Record<string, string> = {
  date: 'Give a date as YYYY-MM-DD.',
  url: 'Give an address that starts with http:// or https://.',
};

function adviceOn(issue: z.core.$ZodIssue, schema: Schema, value: unknown): string {
  if (schema instanceof z.ZodEnum) return `Use one of: ${schema.options.join(', ')}.`;
  if (schema instanceof z.ZodBoolean) return 'Use true or false.';
  if (schema instanceof z.ZodNumber) return `Give a ${schema.isInt ? 'whole ' : ''}number${rangeOf(schema)}.`;
  if (schema instanceof z.ZodObject)
    return `Give a map with the keys ${Object.keys(schema.shape).join(', ')}.`;
  if (schema instanceof z.ZodRecord) return 'Give a map: one "key: value" on each line.';
  if (issue.code === 'invalid_format') return FORMATS[issue.format] ?? `It ${issue.message}.`;
  if (issue.code === 'too_small') return 'Give a value, or leave the setting out.';
  return typeof value === 'object'
    ? 'Give text, in quotes if it starts with [ or { or holds ": ".'
    : 'Give text.';
}

function rangeOf({ minValue, maxValue }: z.ZodNumber): string {
  const isBound = (bound: number | null) => bound !== null && Math.abs(bound) < Number.MAX_SAFE_INTEGER;
  return (isBound(minValue) ? ` from ${minValue}` : '') + (isBound(maxValue) ? ` up to ${maxValue}` : '');
}
