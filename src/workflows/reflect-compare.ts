import { resolveSettings } from '../config/resolve.js';
import { isAtLeast } from '../core/severity.js';
import type { ReflectResult, TraceDiff } from '../core/signals.js';
import { diffTraces } from './diff-traces.js';
import type { ReflectOptions } from './reflect.js';

/** The comparison of `reflect --baseline`, without the audit and the report. */
export async function compareWithBaseline(
  current: string,
  baseline: string,
  options: ReflectOptions,
): Promise<TraceDiff & Pick<ReflectResult, 'gate'>> {
  const { noiseFloor: floor, failOn } = (await resolveSettings({ ...options, headers: false })).settings;
  const diff = await diffTraces(baseline, current, { ...options, floor, promotedOnly: true });
  const gate = failOn && {
    failOn,
    tripped: diff.signals.some(({ severity }) => isAtLeast(severity, failOn)),
  };
  return { ...diff, gate };
}
