// One step's evidence, to and from its files in a run.
import { z } from 'zod';
import { axeResultsSchema } from '../core/axe.js';
import { consoleEventSchema, networkEventSchema } from '../core/events.js';
import type { Evidence } from '../core/evidence.js';
import { interactionSchema } from '../core/interaction.js';
import type { Run, Step } from '../core/run.js';
import { SNAPSHOT_VERSION, snapshotSchema } from '../core/snapshot.js';
import { toJsonLines, toJsonText } from '../io/json.js';
import { type Parts, writeAtomic, writeInParts } from '../io/write.js';
import { claimFile } from './ledger.js';
import { readStoredJson, readStoredText } from './stored-file.js';

const EVENTS_VERSION = 1;
const CONSOLE_LOG = 'console.log';

const eventsSchema = z.object({
  version: z.literal(EVENTS_VERSION),
  console: z.array(consoleEventSchema).optional(),
  network: z.array(networkEventSchema).optional(),
  interaction: interactionSchema.optional(),
  answers: z.record(z.string(), z.unknown()),
});

export const stepFiles = (name: string): Required<Step['files']> => ({
  snapshot: `snapshots/${name}.json`,
  before: `snapshots/${name}.before.json`,
  aria: `ax-snapshots/${name}.yaml`,
  axe: `ax-snapshots/axe-${name}.json`,
  events: `snapshots/${name}.events.json`,
});

/** The way to put a file in a run: atomically, on record, and never over a file of somebody else's. */
export async function writeRunFile(
  dir: string,
  relativePath: string,
  data: string | Uint8Array,
): Promise<void> {
  await writeAtomic(await claimFile(dir, relativePath), data);
}

export async function writeRunFileInParts(dir: string, relativePath: string, parts: Parts): Promise<void> {
  await writeInParts(await claimFile(dir, relativePath), parts);
}

/** Stores the parts that `evidence.step.files` names. */
export async function writeEvidence(dir: string, evidence: Evidence): Promise<void> {
  const { step, snapshot, before, aria, axe, console, network, interaction, answers } = evidence;
  const { files } = step;
  if (files.snapshot && snapshot) await writeRunFile(dir, files.snapshot, JSON.stringify(snapshot));
  if (files.before && before) await writeRunFile(dir, files.before, JSON.stringify(before));
  if (files.aria && aria !== undefined) await writeRunFile(dir, files.aria, aria);
  if (files.axe && axe) await writeRunFile(dir, files.axe, toJsonText(axe));
  if (files.events) {
    await writeRunFile(
      dir,
      files.events,
      toJsonText({ version: EVENTS_VERSION, console, network, interaction, answers }),
    );
  }
}

const readEvents = (dir: string, file: string) => readStoredJson(dir, file, eventsSchema, EVENTS_VERSION);

export async function readEvidence(dir: string, step: Step): Promise<Evidence> {
  const { snapshot, before, aria, axe, events } = step.files;
  const evidence: Evidence = { step, answers: {} };
  if (snapshot) evidence.snapshot = await readStoredJson(dir, snapshot, snapshotSchema, SNAPSHOT_VERSION);
  if (before) evidence.before = await readStoredJson(dir, before, snapshotSchema, SNAPSHOT_VERSION);
  if (aria) evidence.aria = await readStoredText(dir, aria);
  if (axe) evidence.axe = await readStoredJson(dir, axe, axeResultsSchema);
  if (events) {
    const { console, network, interaction, answers } = await readEvents(dir, events);
    Object.assign(
      evidence,
      { answers },
      console && { console },
      network && { network },
      interaction && { interaction },
    );
  }
  return evidence;
}

/** Every step's console events as NDJSON, with one step in memory at a time. */
export async function writeConsoleLog(dir: string, run: Pick<Run, 'steps'>): Promise<void> {
  async function* chunks() {
    for (const { files } of run.steps) {
      if (files.events) yield toJsonLines((await readEvents(dir, files.events)).console ?? []);
    }
  }
  await writeRunFileInParts(dir, CONSOLE_LOG, chunks());
}
