// Check ids and selectors are judged after the settings are resolved, and a refusal should still name the line.
import type { Policy } from '../core/settings.js';
import { isRecord } from '../io/json.js';
import type { Path, Source } from './source.js';

/** By the resolved `checks`, which a copy of the settings shares. Settings are stored, so they hold no source. */
const files = new WeakMap<Policy['checks'], Source>();

export function rememberFile({ checks }: Policy, file: Source): void {
  files.set(checks, file);
}

interface PolicyEntry {
  /** Such as `uxray.config.yaml:3: ignore[0].check`. */
  place: string;
  /** A policy that says only this. */
  alone: Policy;
}

/** Each check id and selector in the config file that `policy` was resolved from. */
export function* policyEntriesInFile(policy: Policy): Generator<PolicyEntry> {
  const file = files.get(policy.checks);
  if (!file) return;
  const entry = (path: Path, part: Partial<Policy>): PolicyEntry => ({
    place: file.describe(path),
    alone: { checks: {}, ignore: [], ...part },
  });
  const { checks, ignore } = file.values;
  for (const id of Object.keys(isRecord(checks) ? checks : {}))
    yield entry(['checks', id], { checks: { [id]: 'on' } });
  for (const [index, rule] of [ignore].flat().entries()) {
    const path = Array.isArray(ignore) ? ['ignore', index] : ['ignore'];
    for (const key of ['check', 'selector']) {
      const text = isRecord(rule) ? rule[key] : undefined;
      if (typeof text === 'string') yield entry([...path, key], { ignore: [{ [key]: text, reason: '' }] });
    }
  }
}
