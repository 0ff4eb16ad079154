// What the sentences that the grammar cannot read mean, in sentences that it can. Kept beside the journey.

import { join, parse } from 'node:path';
import { z } from 'zod';
import { UserError } from '../../core/errors.js';
import type { Action, Journey, JourneyStep, Reading } from '../../core/journey.js';
import { collapseSpace, escapeRegExp, quote } from '../../core/text.js';
import { isRecord, readJson, toJsonText } from '../../io/json.js';
import { misfitOf } from '../../io/misfit.js';
import { kindOfPath } from '../../io/read.js';
import { writeAtomic } from '../../io/write.js';
import { literalSecretsOf } from './secrets.js';
import { readSentence } from './sentence.js';

const VERSION = 1;
const PLACEHOLDER = /\$\{SECRET_(\d+)\}/g;

const fileSchema = z.looseObject({
  version: z.literal(VERSION),
  sentences: z.record(
    z.string(),
    z.looseObject({
      steps: z.array(z.string()).min(1),
      model: z.string().optional(),
      untried: z.boolean().optional(),
    }),
  ),
});

/** JSON, which a folder of journeys passes over. */
export function readingsFileOf(journeyFile: string): string {
  const { dir, name } = parse(journeyFile);
  return join(dir, `${name}.readings.json`);
}

async function readReadings(path: string): Promise<z.infer<typeof fileSchema>> {
  if (!(await kindOfPath(path))) return { version: VERSION, sentences: {} };
  const stored = await readJson(path);
  const { data, error } = fileSchema.safeParse(stored);
  if (data) return data;
  const isNewer = isRecord(stored) && Number(stored.version) > VERSION;
  throw new UserError('invalid-readings', {
    message: `${path} ${isNewer ? 'was written by a newer uxray' : 'is malformed'}.`,
    reason: isNewer ? undefined : misfitOf(error).reason,
    next: isNewer
      ? 'Update uxray.'
      : 'Write it as {"version": 1, "sentences": {"Leave": {"steps": ["Click Exit"]}}}, or delete it.',
  });
}

/** The sentence with `${SECRET_1}` and so on for its secrets, which are numbered as they appear. */
function withoutSecrets(text: string, known: readonly string[]): { sentence: string; secrets: string[] } {
  const secrets: string[] = [];
  if (known.length === 0) return { sentence: collapseSpace(text), secrets };
  const patterns = known.toSorted((a, b) => b.length - a.length).map(escapeRegExp);
  const whole = new RegExp(`(?<![\\p{L}\\p{N}])(?:${patterns.join('|')})(?![\\p{L}\\p{N}])`, 'gu');
  const sentence = text.replace(whole, (secret) => {
    if (!secrets.includes(secret)) secrets.push(secret);
    return `\${SECRET_${secrets.indexOf(secret) + 1}}`;
  });
  return { sentence: collapseSpace(sentence), secrets };
}

/** The step as `reading` has it. Secrets go back in after the grammar has read, so they cannot sway it. */
export function withReading(step: JourneyStep, reading: Reading): JourneyStep {
  if (!step.unread) return step;
  const { secrets } = step.unread;
  const restore = (_key: string, value: unknown) =>
    typeof value === 'string'
      ? value.replace(PLACEHOLDER, (placeholder, number) => secrets[Number(number) - 1] ?? placeholder)
      : value;
  const actions: [Action, ...Action[]] = JSON.parse(
    JSON.stringify(reading.steps.flatMap(readSentence)),
    restore,
  );
  return { ...step, actions, unread: { ...step.unread, reading } };
}

/** Marks the steps that the grammar could not read, and gives them their stored readings. */
export async function withStoredReadings(journey: Journey): Promise<Journey> {
  const isUnread = ({ actions }: JourneyStep) => actions[0].kind === 'unreadable';
  if (![...journey.before, ...journey.steps].some(isUnread)) return journey;
  const path = readingsFileOf(journey.file);
  const stored = new Map(Object.entries((await readReadings(path)).sentences));
  const known = literalSecretsOf(journey);

  const revise = (step: JourneyStep): JourneyStep => {
    if (!isUnread(step)) return step;
    const unread = withoutSecrets(step.text, known);
    const reading = stored.get(unread.sentence);
    if (!reading) return { ...step, unread };
    const read = withReading({ ...step, unread }, reading);
    const fault = read.actions.find((action) => action.kind === 'unreadable');
    if (!fault) return read;
    throw new UserError('invalid-readings', {
      message: `${path}: uxray cannot read the steps for ${quote(unread.sentence, 120)}.`,
      next: fault.hint,
    });
  };
  return { ...journey, before: journey.before.map(revise), steps: journey.steps.map(revise) };
}

/** Walks run side by side, and each write must see the one before. */
let lastWrite: Promise<unknown> = Promise.resolve();

/** A reading that has worked, or that a person wrote, is never replaced. */
export function storeReading(journeyFile: string, sentence: string, reading: Reading): Promise<void> {
  const path = readingsFileOf(journeyFile);
  const write = lastWrite.then(async () => {
    const file = await readReadings(path);
    if (Object.hasOwn(file.sentences, sentence) && !file.sentences[sentence]?.untried) return;
    await writeAtomic(path, toJsonText({ ...file, sentences: { ...file.sentences, [sentence]: reading } }));
  });
  lastWrite = write.catch(() => undefined);
  return write;
}
