// What a run under way has finished, so that an interrupted one can go on. It is removed once the run is whole.
import { join } from 'node:path';
import { z } from 'zod';
import { gapSchema, runSchema } from '../core/run.js';
import { walkSchema } from '../core/walk.js';
import { kindOfPath } from '../io/read.js';
import { writeRunFile } from './evidence.js';
import { ownFiles, removeOwnFilesIn } from './ledger.js';
import { readStoredJson } from './stored-file.js';

const FOLDER = 'progress';
const REQUEST_FILE = `${FOLDER}/request.json`;
const FOUND_FILE = `${FOLDER}/found.json`;
const DONE_FOLDER = `${FOLDER}/done`;
const PROGRESS_VERSION = 1;

const version = z.literal(PROGRESS_VERSION);
const requestSchema = z.object({
  targets: z.array(z.string()),
  urlsFile: z.string().optional(),
  journeys: z.array(z.string()),
  personas: z.array(z.string()),
  faults: z.array(z.string()),
  /** A journey is walked at every viewport only when they were named. */
  viewportsNamed: z.boolean(),
  shard: z.string().optional(),
});
/** What the audit was asked to open, as typed. */
export type AuditRequest = z.infer<typeof requestSchema>;

const foundPageSchema = z.object({
  url: z.string(),
  route: z.string(),
  /** With `start`, only from its path on: the rest is as in the address of that start. */
  address: z.string(),
  start: z.int().optional(),
  linkedFrom: z.string().optional(),
  isListed: z.boolean().optional(),
});
const foundSchema = z.object({
  /** A digest of where the search began. */
  outset: z.string(),
  /** A number stands for the start at that place. */
  pages: z.array(z.union([z.int(), foundPageSchema])),
  notSeen: z.array(gapSchema),
});
/** What a crawl or a sitemap came to. */
export type Found = z.infer<typeof foundSchema>;

const doneSchema = z.object({ key: z.string(), steps: runSchema.shape.steps, walk: walkSchema.optional() });
/** A page at one viewport, or a walk, that is finished. */
export type Done = z.infer<typeof doneSchema>;

const writeJson = (dir: string, file: string, data: object) =>
  writeRunFile(dir, file, JSON.stringify({ version: PROGRESS_VERSION, ...data }));

export const writeRequest = (dir: string, request: AuditRequest): Promise<void> =>
  writeJson(dir, REQUEST_FILE, request);

export async function readRequest(dir: string): Promise<AuditRequest> {
  const stored = await readStoredJson(dir, REQUEST_FILE, requestSchema.extend({ version }), PROGRESS_VERSION);
  return requestSchema.parse(stored);
}

export const writeFound = (dir: string, found: Found): Promise<void> => writeJson(dir, FOUND_FILE, found);

/** A list that cannot be read is made again. */
export const readFound = (dir: string): Promise<Found | undefined> =>
  readStoredJson(dir, FOUND_FILE, foundSchema.extend({ version }), PROGRESS_VERSION).catch(() => undefined);

export const hasProgress = async (dir: string): Promise<boolean> =>
  (await kindOfPath(join(dir, REQUEST_FILE))) === 'file';

/** To be called once all the evidence of its steps is stored. */
export const writeDone = (dir: string, name: string, done: Done): Promise<void> =>
  writeJson(dir, `${DONE_FOLDER}/${name}.json`, done);

/** By key. What cannot be read was not finished. */
export async function readDone(dir: string): Promise<Map<string, Done>> {
  const done = new Map<string, Done>();
  const schema = doneSchema.extend({ version });
  for (const file of await ownFiles(dir)) {
    if (!file.startsWith(`${DONE_FOLDER}/`)) continue;
    const stored = await readStoredJson(dir, file, schema, PROGRESS_VERSION).catch(() => undefined);
    if (stored) done.set(stored.key, stored as Done);
  }
  return done;
}

export const removeProgress = (dir: string): Promise<void> => removeOwnFilesIn(dir, FOLDER);
