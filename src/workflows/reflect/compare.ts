import { resolveSettings } from '../../config/resolve.js';
import type { ReflectResult, TraceDiff } from '../../core/signals.js';
import { diffTraces } from '../diff/traces.js';
import type { ReflectOptions } from '../reflect.js';
import { gateOverSignals } from '../run/gate.js';

/** The comparison of `reflect --baseline`, without the audit and the report. */
export async function compareWithBaseline(
  current: string,
  baseline: string,
  options: ReflectOptions,
): Promise<TraceDiff & Pick<ReflectResult, 'gate'>> {
  const { settings } = await resolveSettings({ ...options, headers: false });
  const diff = await diffTraces(baseline, current, {
    ...options,
    floor: settings.noiseFloor,
    promotedOnly: true,
    judging: settings,
  });
  return { ...diff, gate: gateOverSignals(diff.signals, settings) };
}
