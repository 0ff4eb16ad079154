import { resolveSettings } from '../../config/resolve.js';
import { isAtLeast } from '../../core/severity.js';
import { gatedSeverityOf, type ReflectResult, type TraceDiff } from '../../core/signals.js';
import { diffTraces } from '../diff/traces.js';
import type { ReflectOptions } from '../reflect.js';

/** The comparison of `reflect --baseline`, without the audit and the report. */
export async function compareWithBaseline(
  current: string,
  baseline: string,
  options: ReflectOptions,
): Promise<TraceDiff & Pick<ReflectResult, 'gate'>> {
  const { settings } = await resolveSettings({ ...options, headers: false });
  const { noiseFloor: floor, failOn, failOnModel } = settings;
  const diff = await diffTraces(baseline, current, {
    ...options,
    floor,
    promotedOnly: true,
    judging: settings,
  });
  const gate = failOn && {
    failOn,
    tripped: diff.signals.some((signal) => isAtLeast(gatedSeverityOf(signal, failOnModel), failOn)),
  };
  return { ...diff, gate };
}
