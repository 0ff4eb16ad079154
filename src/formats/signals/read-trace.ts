// Reads a trace as tools and models really write it: four fields are required, and other gaps are warnings.
import { basename, dirname } from 'node:path';
import { groupBy } from '../../core/collections.js';
import { UserError } from '../../core/errors.js';
import { quote } from '../../core/text.js';
import { isRecord } from '../../io/json.js';
import { readText } from '../../io/read.js';
import { parseYaml } from '../../io/yaml.js';
import { describeGap } from './gaps.js';
import { summaryOf, type Trace, type TraceStep } from './trace.js';

const REQUIRED = ['id', 'timestamp', 'steps', 'summary'];
const EXPECTED = ['input', 'session', 'runtime'];
const EXPECTED_OF_STEP = ['index', 'action', 'target', 'outcome'];
/** A skipped step has none of these. */
const EXPECTED_OF_PLAYED_STEP = ['console', 'duration_ms'];
const OUTCOMES: Record<TraceStep['outcome'], RegExp> = {
  pass: /^(pass(ed)?|ok|success)$/i,
  fail: /^(fail(ed|ure)?|error)$/i,
  skip: /^skip(ped)?$/i,
};

type Fields = Record<string, unknown>;
type Refuse = (path: PropertyKey[], problem: string) => UserError;

const textOf = (value: unknown): string =>
  ['string', 'number', 'boolean'].includes(typeof value) ? String(value).trim() : '';
const lacking = (fields: Fields, names: readonly string[]) =>
  names.filter((name) => (fields[name] ?? undefined) === undefined);

function amountOf(value: unknown): number | undefined {
  const amount = Number(textOf(value) || Number.NaN);
  return amount >= 0 && Number.isFinite(amount) ? amount : undefined;
}

/** Unquoted, `- TypeError: x` is a mapping to YAML. Some tools log `{type, text}`. */
function messageOf(entry: unknown): string {
  if (!isRecord(entry)) return textOf(entry);
  const [text, level] = [textOf(entry.text ?? entry.message), textOf(entry.type ?? entry.level)];
  if (text) return level ? `[${level}] ${text}` : text;
  return Object.entries(entry)
    .map(([key, value]) => `${key}: ${textOf(value)}`)
    .join(' ');
}

function captureOf(capture: unknown): TraceStep['capture'] {
  return isRecord(capture) ? { ...capture, mode: textOf(capture.mode).toLowerCase() } : undefined;
}

function readStep(fields: unknown, place: number, refuse: Refuse): TraceStep {
  if (!isRecord(fields)) throw refuse(['steps', place], 'A step must be a mapping of fields.');
  const index = amountOf(fields.index ?? place);
  if (index === undefined || !Number.isSafeInteger(index)) {
    throw refuse(['steps', place, 'index'], 'A step’s "index" must be a whole number from 0.');
  }
  const error = messageOf(fields.error) || null;
  const written = textOf(fields.outcome ?? (error ? 'fail' : 'pass'));
  const outcome = (['pass', 'fail', 'skip'] as const).find((known) => OUTCOMES[known].test(written));
  if (!outcome)
    throw refuse(
      ['steps', place, 'outcome'],
      `A step’s "outcome" must be pass, fail or skip, not ${quote(written)}.`,
    );
  return {
    ...fields,
    index,
    action: textOf(fields.action),
    target: textOf(fields.target),
    outcome,
    screenshot: textOf(fields.screenshot),
    snapshot: textOf(fields.snapshot),
    console: [fields.console].flat().map(messageOf).filter(Boolean),
    duration_ms: amountOf(fields.duration_ms) ?? 0,
    error,
    capture: captureOf(fields.capture),
  };
}

function gapsInSteps(written: readonly unknown[], steps: readonly TraceStep[]): string[] {
  const gaps = steps.flatMap(({ index, outcome }, place) => {
    const fields = written[place];
    const expected = [...EXPECTED_OF_STEP, ...(outcome === 'skip' ? [] : EXPECTED_OF_PLAYED_STEP)];
    return lacking(isRecord(fields) ? fields : {}, expected).map((name) => ({ index, name }));
  });
  return Array.from(
    groupBy(gaps, ({ name }) => name),
    ([name, all]) =>
      describeGap(
        all.map(({ index }) => index),
        `No "${name}".`,
      ),
  );
}

export async function readTrace(path: string): Promise<{ trace: Trace; warnings: string[] }> {
  const { value: fields, lineOf } = parseYaml(await readText(path), path);
  const refuse: Refuse = (at, problem) =>
    new UserError('invalid-trace', {
      message: `${path}${at.length > 0 ? `:${lineOf(at)}` : ''} is not a valid journey trace.`,
      reason: problem,
      next: 'Mend the file, or record the journey again.',
    });
  if (!isRecord(fields)) throw refuse([], `It must be a mapping with ${REQUIRED.join(', ')}.`);
  const missing = lacking(fields, REQUIRED);
  if (missing.length > 0) throw refuse([], `It lacks ${missing.map((name) => `"${name}"`).join(', ')}.`);
  const [id, timestamp] = [textOf(fields.id), textOf(fields.timestamp)];
  if (!id || !timestamp) throw refuse([id ? 'timestamp' : 'id'], '"id" and "timestamp" must be text.');
  if (!isRecord(fields.summary)) throw refuse(['summary'], '"summary" must be a mapping.');
  if (!Array.isArray(fields.steps) || fields.steps.length === 0)
    throw refuse(['steps'], '"steps" must list one step or more.');

  const steps = fields.steps.map((step, place) => readStep(step, place, refuse));
  const twin = [...groupBy(steps, ({ index }) => index).values()].find((same) => same.length > 1)?.[1];
  if (twin) throw refuse(['steps', steps.indexOf(twin)], `Two steps have the index ${twin.index}.`);

  const counted = summaryOf(steps);
  const total = amountOf(fields.summary.total_steps);
  const warnings = [
    ...lacking(fields, EXPECTED).map((name) => `The trace has no "${name}".`),
    ...lacking(fields.summary, Object.keys(counted)).map((name) => `The trace’s summary has no "${name}".`),
    ...(total !== undefined && total !== steps.length
      ? [`The trace’s summary counts ${total} steps, but it lists ${steps.length}.`]
      : []),
    ...gapsInSteps(fields.steps, steps),
  ];
  const trace = {
    ...fields,
    id,
    timestamp,
    session: textOf(fields.session) || basename(dirname(path)),
    steps: steps.toSorted((a, b) => a.index - b.index),
    summary: {
      ...fields.summary,
      ...counted,
      duration_ms: amountOf(fields.summary.duration_ms) ?? counted.duration_ms,
    },
  };
  return { trace, warnings };
}
