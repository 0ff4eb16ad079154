import { isRecord } from '../../../io/json.js';
import type { AxeViolation } from '../artifacts.js';
import { textIn } from './files.js';

/** A full results object, a bare array of entries, or the array of results that axe's own CLI saves. */
function entriesOf(data: unknown): unknown[] {
  const violationsOf = (results: unknown) =>
    isRecord(results) && Array.isArray(results.violations) ? results.violations : undefined;
  const entries = Array.isArray(data)
    ? data.flatMap((item) => violationsOf(item) ?? [item])
    : violationsOf(data);
  if (entries) return entries;
  throw new Error('JSON parse error: expected an array, or an object with a "violations" array');
}

function violationOf(entry: unknown, path: string): AxeViolation | undefined {
  if (!isRecord(entry) || !Array.isArray(entry.nodes)) return undefined;
  const rule = textIn(entry.id);
  const [node] = entry.nodes;
  const target = isRecord(node) ? [node.target].flat(3).filter((part) => typeof part === 'string') : [];
  if (!rule || !textIn(target.join(''))) return undefined;
  return {
    path,
    rule,
    impact: textIn(entry.impact)?.trim().toLowerCase(),
    help: textIn(entry.help) ?? textIn(entry.description),
    helpUrl: textIn(entry.helpUrl),
    target,
    nodeCount: entry.nodes.length,
    entry,
  };
}

/** `unusable` counts the entries that name no rule or no element. Throws when `data` is not axe's. */
export function toViolations(data: unknown, path: string): { violations: AxeViolation[]; unusable: number } {
  const entries = entriesOf(data);
  const violations = entries.flatMap((entry) => violationOf(entry, path) ?? []);
  return { violations, unusable: entries.length - violations.length };
}
