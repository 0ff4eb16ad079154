// Joins the shards of one audit into the run that it would have been on one machine.

import { join, resolve } from 'node:path';
import { resolveSettings, type SettingsOptions } from '../config/resolve.js';
import { uniqueBy } from '../core/collections.js';
import { UserError } from '../core/errors.js';
import type { AuditResult } from '../core/evaluation.js';
import { placesOf } from '../core/pairing.js';
import type { Run, Step } from '../core/run.js';
import { belongsTo } from '../core/walk-folder.js';
import { toJsonText } from '../io/json.js';
import { isWithin } from '../io/paths.js';
import { readBytes } from '../io/read.js';
import { JUDGE_FOLDER, jobFile, readJobs } from '../judge/folder.js';
import { readEvidence, writeConsoleLog, writeRunFile } from '../store/evidence.js';
import { ownFiles } from '../store/ledger.js';
import { checkOutDir } from '../store/out-dir.js';
import { storeRun } from '../store/run-file.js';
import { createRunDir } from '../store/runs.js';
import { joinBaselineCopies } from '../store/used-baseline.js';
import { markWritten } from '../store/writer.js';
import { recordPairs } from './baseline/use.js';
import { evaluateRun } from './evaluate/own-run.js';
import { browserGaps, type Part, readShards } from './merge/shards.js';

export interface MergeOptions extends SettingsOptions {
  /** The folder of the whole run. The default is a new one in `.uxray/runs`. */
  out?: string;
}

/** All else in a run is made from these. */
const EVIDENCE = new RegExp(`^(screenshots|snapshots|ax-snapshots|${JUDGE_FOLDER})/`);

async function copyEvidence({ dir }: Part, runDir: string): Promise<void> {
  for (const file of [...(await ownFiles(dir))].filter((path) => EVIDENCE.test(path))) {
    // A name is entered before its file is written. One that a step lacks is reported with that step.
    const bytes = await readBytes(join(dir, file), Number.POSITIVE_INFINITY).catch(() => undefined);
    if (bytes) await writeRunFile(runDir, file, bytes);
  }
}

async function joinJudgeJobs(parts: readonly Part[], runDir: string): Promise<void> {
  const jobs = (await Promise.all(parts.map(({ dir }) => readJobs(dir)))).flat();
  for (const job of uniqueBy(jobs, ({ rerun }) => rerun.command)) {
    const { command } = job.rerun;
    const asked = jobs.flatMap(({ rerun, questions }) => (rerun.command === command ? questions : []));
    await writeRunFile(
      runDir,
      jobFile(command),
      toJsonText({ ...job, questions: uniqueBy(asked, ({ id }) => id) }),
    );
  }
}

/** The others are reported as damaged when the run is evaluated. */
async function stepsWithEvents(runDir: string, { steps }: Run): Promise<Step[]> {
  const sound: Step[] = [];
  for (const step of steps) {
    const events = readEvidence(runDir, { ...step, files: { events: step.files.events } });
    if (await events.catch(() => undefined)) sound.push(step);
  }
  return sound;
}

function wholeRun(id: string, parts: readonly [Part, ...Part[]]): Run {
  const steps = parts
    .flatMap(({ run, shard }) => run.steps.map((step, at) => ({ step, place: shard.places[at] ?? 0 })))
    .sort((a, b) => a.place - b.place)
    .map(({ step }) => step);
  const placeOf = (walk: string) => steps.findIndex((step) => belongsTo(step, walk));
  const walks = parts.flatMap(({ run }) => run.walks ?? []).sort((a, b) => placeOf(a.id) - placeOf(b.id));
  const notSeen = [...browserGaps(parts), ...(parts[0].run.notSeen ?? [])];
  return {
    ...parts[0].run,
    id,
    startedAt: parts.map(({ run }) => run.startedAt).sort()[0] ?? parts[0].run.startedAt,
    finishedAt: parts
      .map(({ run }) => run.finishedAt)
      .sort()
      .at(-1),
    shard: undefined,
    timings: undefined,
    notSeen: notSeen.length > 0 ? notSeen : undefined,
    walks: walks.length > 0 ? walks : undefined,
    steps,
  };
}

/** `runs` are the shards' folders or ids, or folders that hold them. They stay as they are. */
export async function merge(runs: string | string[], options: MergeOptions = {}): Promise<AuditResult> {
  const cwd = resolve(options.cwd ?? '.');
  const out = options.out ? resolve(cwd, options.out) : undefined;
  // Nothing is requested here, so the secrets that the config's headers name need not be set.
  const offline = { ...options, headers: false } as const;
  const { settings } = await resolveSettings(offline);
  const parts = await readShards(cwd, [runs].flat(), out);
  const dirs = parts.map(({ dir }) => dir);
  if (out && dirs.some((dir) => isWithin(dir, out))) {
    throw new UserError('out-taken', {
      message: `${out} belongs to one of the shards.`,
      next: 'Give --out a folder of its own.',
    });
  }
  if (out) await checkOutDir(out);

  const { id, dir: runDir } = await createRunDir({ cwd, out, keepRuns: settings.keepRuns, spare: dirs });
  try {
    const run = wholeRun(id, parts);
    for (const part of parts) await copyEvidence(part, runDir);
    await joinJudgeJobs(parts, runDir);
    const baseline = await joinBaselineCopies(dirs, runDir);
    if (baseline) await recordPairs(runDir, baseline, placesOf(run));
    await writeConsoleLog(runDir, { steps: await stepsWithEvents(runDir, run) });
    await storeRun(runDir, run);
    return await evaluateRun(runDir, offline);
  } finally {
    await markWritten(runDir);
  }
}
