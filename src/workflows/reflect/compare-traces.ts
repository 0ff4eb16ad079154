// A trace against its baseline: pairs the steps and measures each pair's screenshots.
import { UserError } from '../../core/errors.js';
import type { Judge } from '../../core/judge.js';
import type { NoiseFloor } from '../../core/noise.js';
import type { Signal, TraceComparison } from '../../core/signals.js';
import { diffImages, remarksOn } from '../../diff/images/index.js';
import { parseAria } from '../../facts/aria.js';
import {
  baselineDirOf,
  missingImageError,
  promotedImage,
  slugOfSession,
} from '../../formats/signals/baselines.js';
import { regressionOf, reworded, unpairedSignalOf } from '../../formats/signals/diff-signals.js';
import { describeGap } from '../../formats/signals/gaps.js';
import { type Pairing, pairSteps } from '../../formats/signals/pairing.js';
import type { TraceStep } from '../../formats/signals/trace.js';
import { readImage } from '../../io/image.js';
import { wayFrom } from '../../io/paths.js';
import { readBytes } from '../../io/read.js';
import { wordChanges } from '../diff/wording.js';
import { ariaOf, fileOf } from './foreign-trace.js';
import type { OpenTrace } from './open-trace.js';

export interface CompareOptions {
  cwd: string;
  floor: NoiseFloor;
  graveWords: boolean;
  /** Whether the baseline trace's own screenshot may stand in for one that was not promoted. */
  allowUnpromoted: boolean;
  /** Words the changes. */
  judge?: Judge;
}

interface Comparing extends CompareOptions {
  current: OpenTrace;
  baseline: OpenTrace;
  warnings: string[];
}

/** For a file whose absence is no gap. */
const quietly = (open: OpenTrace): OpenTrace => ({ ...open, warnings: [] });

/** Its path, and whether it is the picture that the step's snapshot belongs to. */
async function baselineImageOf(step: TraceStep, { baseline, cwd, allowUnpromoted, warnings }: Comparing) {
  const slug = slugOfSession(baseline.trace.session);
  const own = await fileOf(step, 'screenshot', quietly(baseline));
  const path =
    (await promotedImage(await baselineDirOf(baseline.root, slug), step.index)) ?? (allowUnpromoted && own);
  if (!path && step.screenshot) throw missingImageError(slug, step.index, wayFrom(cwd, baseline.path));
  if (!path) {
    warnings.push(`Baseline step ${step.index} names no screenshot, so it was not compared.`);
    return undefined;
  }
  const isOwn = !own || own === path || (await readBytes(own)).equals(await readBytes(path));
  if (!isOwn)
    warnings.push(`${wayFrom(cwd, path)} was promoted from another trace than the baseline that you named.`);
  return { path, isOwn };
}

async function treeOf(step: TraceStep, open: OpenTrace) {
  const text = await ariaOf(step, quietly(open));
  return text ? parseAria(text) : undefined;
}

async function regressionsIn(pair: Pairing['pairs'][number], comparing: Comparing): Promise<Signal[]> {
  const { current, baseline, floor, warnings } = comparing;
  if (pair.current.outcome === 'skip' || pair.baseline.outcome === 'skip') return [];
  const { index, capture, action, target } = pair.current;
  const stored = await baselineImageOf(pair.baseline, comparing);
  const path = await fileOf(pair.current, 'screenshot', { ...current, warnings });
  if (!stored || !path) return [];

  const was = await readImage(stored.path).catch((error) => {
    if (!(error instanceof UserError)) throw error;
    const next = 'Restore it, or promote a trace again with "uxray reflect --update-baseline".';
    throw new UserError(error.code, { message: error.message, reason: error.reason, next, cause: error });
  });
  const now = await readImage(path).catch((error) => {
    if (!(error instanceof UserError)) throw error;
    warnings.push(describeGap([index], `${error.message} It was not compared.`));
  });
  if (!now) return [];

  const before = stored.isOwn ? await treeOf(pair.baseline, baseline) : undefined;
  const after = await treeOf(pair.current, current);
  const scale = Number(capture?.device_scale_factor) || 1;
  const compared = {
    index,
    current: wayFrom(current.root, path),
    baseline: wayFrom(current.root, stored.path),
  };
  const changes = remarksOn(diffImages(was, now, { floor }), before && after && { before, after }, scale);
  const wordings = await wordChanges(
    comparing.judge,
    { before: stored.path, after: path },
    { purpose: `the changes at step ${index}`, floor, step: { action, target }, changes },
    (warning) => warnings.push(describeGap([index], warning)),
  );
  return reworded(
    changes.map((remark) => regressionOf(remark, compared, comparing)),
    wordings,
    comparing,
  );
}

export async function compareTraces(
  current: OpenTrace,
  baseline: OpenTrace,
  options: CompareOptions,
): Promise<TraceComparison & { warnings: string[] }> {
  const warnings = baseline.warnings.map((warning) => `In the baseline: ${warning}`);
  const { pairs, added, missing } = pairSteps(current.trace.steps, baseline.trace.steps);
  if (current.path === baseline.path) warnings.push('The baseline is the current trace itself.');
  if (pairs.length === 0)
    warnings.push('The traces have no step in common, so no screenshots were compared.');

  const signals: Signal[] = [];
  for (const pair of pairs)
    signals.push(...(await regressionsIn(pair, { ...options, current, baseline, warnings })));
  for (const [how, steps, open] of [
    ['added', added, current],
    ['missing', missing, baseline],
  ] as const) {
    for (const step of steps) {
      const path = await fileOf(step, 'screenshot', quietly(open));
      signals.push(unpairedSignalOf(how, step, path && wayFrom(current.root, path)));
    }
  }
  const meta = {
    pairsCount: pairs.length,
    addedCount: added.length,
    missingCount: missing.length,
    noiseFloor: options.floor,
  };
  return { signals, meta, warnings };
}
