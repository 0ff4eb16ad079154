// evaluation.json: all that the checks made of a run, other than the findings themselves.
import { z } from 'zod';
import type { Evaluation } from '../core/evaluation.js';
import type { Judgement } from '../core/judged.js';
import { gapSchema } from '../core/run.js';
import type { Policy } from '../core/settings.js';
import { toJsonParts } from '../io/json.js';
import { writeRunFileInParts } from './evidence.js';
import { readStoredJson } from './stored-file.js';

const EVALUATION_FILE = 'evaluation.json';
const EVALUATION_VERSION = 1;

export interface StoredEvaluation extends Omit<Evaluation, 'findings'> {
  policy: Policy;
  /** Without what differs between two evaluations of one run. */
  judge?: Omit<Judgement, 'folder' | 'usage'>;
}

const outline = z.looseObject({
  version: z.literal(EVALUATION_VERSION),
  verdict: z.string(),
  counts: z.record(z.string(), z.int()),
  ignored: z.array(z.looseObject({ fingerprint: z.string() })),
  expired: z.array(z.unknown()),
  notSeen: z.array(gapSchema.extend({ steps: z.array(z.string()) })),
  outcomes: z.record(z.string(), z.record(z.string(), z.string())),
});

export const writeEvaluation = (runDir: string, evaluation: StoredEvaluation): Promise<void> =>
  writeRunFileInParts(runDir, EVALUATION_FILE, toJsonParts({ version: EVALUATION_VERSION, ...evaluation }));

export async function readEvaluation(runDir: string): Promise<StoredEvaluation> {
  const { version: _version, ...stored } = await readEvaluationPart(runDir, outline);
  return stored as unknown as StoredEvaluation;
}

/** The part of it that `schema` describes. */
export const readEvaluationPart = <Schema extends z.ZodType>(runDir: string, schema: Schema) =>
  readStoredJson(runDir, EVALUATION_FILE, schema, EVALUATION_VERSION);
