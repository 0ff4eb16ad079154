// The comparison of `reflect --baseline`.

import { dirname, resolve } from 'node:path';
import type { Environment } from '../../core/environment.js';
import { policyOf, type Settings } from '../../core/settings.js';
import { usesGraveWords } from '../../formats/signals/diff-signals.js';
import { gapsOf, openWordingJudge } from '../diff/wording.js';
import { compareTraces } from './compare-traces.js';
import { namedTrace } from './find-trace.js';
import { type OpenTrace, openTrace } from './open-trace.js';

export async function againstBaseline(
  current: OpenTrace,
  name: string,
  settings: Settings,
  { cwd, env = process.env, out }: { cwd: string; env?: Environment; out?: string },
) {
  const baseline = await openTrace(await namedTrace(name, cwd), cwd);
  const { noiseFloor } = settings;
  const options = {
    baseline: baseline.path,
    out: out && resolve(cwd, out),
    noiseFloor,
    ...policyOf(settings),
  };
  const rerun = { command: 'reflect-baseline', trace: current.path, ...options };
  const judge = await openWordingJudge(settings, { dir: dirname(current.path), cwd, env, rerun });
  const compared = await compareTraces(current, baseline, {
    cwd,
    floor: noiseFloor,
    graveWords: usesGraveWords(env),
    allowUnpromoted: false,
    judge,
  });
  return { ...compared, warnings: [...compared.warnings, ...gapsOf(await judge?.close())] };
}
