import { stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { Environment } from '../../core/environment.js';
import { UserError } from '../../core/errors.js';
import type { NoiseFloor } from '../../core/noise.js';
import type { TraceDiff } from '../../core/signals.js';
import { usesGraveWords } from '../../formats/signals/diff-signals.js';
import { TRACE_FILE } from '../../formats/signals/trace.js';
import { toJsonText } from '../../io/json.js';
import { kindOfPath, readText } from '../../io/read.js';
import { writeAtomic } from '../../io/write.js';
import type { JudgeSettings } from '../../judge/open.js';
import { isOurRun } from '../../store/runs.js';
import { compareTraces } from '../reflect/compare-traces.js';
import { namedTrace } from '../reflect/find-trace.js';
import { openTrace } from '../reflect/open-trace.js';
import { gapsOf, openWordingJudge } from './wording.js';

export interface DiffTracesOptions {
  cwd?: string;
  env?: Environment;
  floor: NoiseFloor;
  /** A file for `{signals, meta}`, as JSON. */
  out?: string;
  /** Refuse to take the earlier trace's own screenshot for one that was not promoted. */
  promotedOnly?: boolean;
  /** With a judge in these, a model words the changes. */
  judging?: JudgeSettings;
}

/** A YAML file, or a folder with a trace. A run of uxray's is none: its layouts tell more than its screenshots. */
export async function isTrace(path: string): Promise<boolean> {
  if ((await kindOfPath(path)) === 'file') return /\.ya?ml$/i.test(path);
  return (await kindOfPath(join(path, TRACE_FILE))) === 'file' && !(await isOurRun(path));
}

async function checkReplaceable(path: string): Promise<void> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats || (stats.isFile() && (stats.size === 0 || /^\{\s*"signals":/.test(await readText(path)))))
    return;
  throw new UserError('file-in-the-way', {
    message: `${path} is not a comparison of traces, so it is not replaced.`,
    next: 'Move it, or name another file with --out.',
  });
}

/** Compares two traces step by step, and writes no signal report. */
export async function diffTraces(
  before: string,
  after: string,
  options: DiffTracesOptions,
): Promise<TraceDiff> {
  const cwd = resolve(options.cwd ?? '.');
  const outPath = options.out && resolve(cwd, options.out);
  if (outPath) await checkReplaceable(outPath);
  const baseline = await openTrace(await namedTrace(before, cwd), cwd);
  const current = await openTrace(await namedTrace(after, cwd), cwd);
  const { floor, promotedOnly, env = process.env } = options;
  const judge = await openWordingJudge(options.judging, {
    dir: dirname(current.path),
    cwd,
    env,
    rerun: {
      command: 'diff-traces',
      before: baseline.path,
      after: current.path,
      out: outPath,
      noiseFloor: floor,
      promotedOnly,
    },
  });
  const { signals, meta, warnings } = await compareTraces(current, baseline, {
    cwd,
    floor,
    judge,
    graveWords: usesGraveWords(env),
    allowUnpromoted: !promotedOnly,
  });
  const summary = await judge?.close();
  if (outPath) await writeAtomic(outPath, toJsonText({ signals, meta }));
  return {
    before: baseline.path,
    after: current.path,
    signals,
    meta,
    findings: signals,
    warnings: [...current.warnings, ...warnings, ...gapsOf(summary)],
    ...(outPath && { outPath }),
    ...(summary && { judge: summary }),
  };
}
