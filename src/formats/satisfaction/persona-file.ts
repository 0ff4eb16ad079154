// One `sat/personas/<key>.yaml`.
import { basename, extname } from 'node:path';
import { z } from 'zod';
import { UserError } from '../../core/errors.js';
import {
  conditionsSchema,
  type Persona,
  PLAIN_CONDITIONS,
  personaSchema,
  STANDARD_PERSONAS,
} from '../../core/persona.js';
import { closest } from '../../core/text.js';
import { isRecord } from '../../io/json.js';
import { readText } from '../../io/read.js';
import { parseYaml } from '../../io/yaml.js';

const word = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((value) => (typeof value === 'string' ? value.trim().toLowerCase() : value), schema);

/** A bullet with a colon in it is a map to YAML, and a sentence to its writer. */
const sentenceOf = (item: unknown): string =>
  isRecord(item)
    ? Object.entries(item)
        .map(([key, value]) => `${key}: ${value ?? ''}`)
        .join(', ')
    : String(item);

const sentences = z.unknown().transform((value) => [value ?? []].flat().map(sentenceOf));
const text = z.union([z.string(), z.number()], 'expected text').transform((value) => String(value).trim());

const fileSchema = z.object({
  name: text.nullish(),
  description: text.nullish(),
  frustration_threshold: word(personaSchema.shape.frustrationThreshold).nullish(),
  technical_level: word(personaSchema.shape.technicalLevel).nullish(),
  satisfaction_criteria: sentences.optional(),
  behaviors: sentences.optional(),
  conditions: z.preprocess(spellConditions, conditionsSchema).nullish(),
});
const KEYS = Object.keys(fileSchema.shape);

const CONDITIONS_HELP =
  'Conditions are input (mouse, keyboard or touch), zoom (100% to 400%), viewport (such as 375x667), network (fast or slow), reducedMotion (true or false) and colorScheme (light or dark).';

function spellCondition(key: string, value: unknown): unknown {
  if (typeof value !== 'string') return key === 'zoom' && Number(value) >= 100 ? Number(value) / 100 : value;
  const typed = value.trim().toLowerCase();
  const [, width, height] = typed.match(/^(\d+) ?[x×] ?(\d+)$/) ?? [];
  if (key === 'viewport' && width) return { width: Number(width), height: Number(height) };
  if (key === 'zoom' && /^[\d.]+ ?%?$/.test(typed)) return spellCondition(key, Number.parseFloat(typed));
  if (key === 'reducedMotion' && /^(true|yes|false|no)$/.test(typed)) return /^[ty]/.test(typed);
  return typed;
}

/** The rest of the file is in snake case, and the config is in camel case, so both are read. */
function spellConditions(block: unknown): unknown {
  if (!isRecord(block)) return block;
  return Object.fromEntries(
    Object.entries(block).map(([typed, value]) => {
      const key = typed.replace(/[_-](\w)/g, (_, letter: string) => letter.toUpperCase());
      return [key, spellCondition(key, value)];
    }),
  );
}

export const personaKeyOf = (path: string): string => basename(path, extname(path));

/** What the file leaves out comes from the standard persona of the same key, if there is one. */
export async function readPersona(path: string): Promise<Persona> {
  const { value, lineOf } = parseYaml(await readText(path), path);
  const refusal = (at: readonly PropertyKey[], problem: string, next: string) =>
    new UserError('invalid-persona', { message: `${path}:${lineOf(at)}: ${problem}`, next });

  if (!isRecord(value) || !KEYS.some((key) => key in value)) {
    throw refusal([], 'This is not a persona.', `Write a map with the keys ${KEYS.join(', ')}.`);
  }
  // Other tools add keys of their own, but a slip would silently change the scores.
  for (const key of Object.keys(value).filter((typed) => !KEYS.includes(typed))) {
    const meant = closest(key, KEYS.slice(2));
    if (meant && !(meant in value)) throw refusal([key], `"${key}" is not a key.`, `Write "${meant}".`);
  }
  const { data, error } = fileSchema.safeParse(value);
  if (!data) {
    const { path: at = [], message } = error.issues[0] ?? {};
    const next = at[0] === 'conditions' ? CONDITIONS_HELP : 'Correct that value.';
    throw refusal(at, `${z.core.toDotPath(at)}: ${message}.`, next);
  }

  const key = personaKeyOf(path);
  const standard = STANDARD_PERSONAS.find((persona) => persona.key === key);
  return {
    key,
    name: data.name || (standard?.name ?? key),
    description: data.description ?? standard?.description ?? '',
    frustrationThreshold: data.frustration_threshold ?? standard?.frustrationThreshold ?? 'medium',
    technicalLevel: data.technical_level ?? standard?.technicalLevel ?? 'intermediate',
    satisfactionCriteria: data.satisfaction_criteria ?? [],
    behaviors: data.behaviors ?? [],
    conditions: data.conditions ?? standard?.conditions ?? PLAIN_CONDITIONS,
  };
}
