// A site's pages repeat each other's rules, words and outcomes. A large run holds each of them once.
import { memoise } from '../../core/collections.js';
import type { Examiner, StepReport } from './examine.js';

/** The parts of a report, other than texts, that the next page is likely to have too. */
const REPEATING = new Set(['rule', 'measured', 'frames', 'cause', 'outcomes', 'undecided', 'gaps']);

const seenBy = memoise((_examiner: Examiner) => ({
  texts: new Map<string, unknown>(),
  records: new Map<string, unknown>(),
}));

function firstOf(seen: Map<string, unknown>, key: string, value: unknown): unknown {
  if (!seen.has(key)) seen.set(key, value);
  return seen.get(key);
}

/** An equal report, made of the parts of the examiner's earlier ones. Nothing in it may be changed afterwards. */
export function withSharedParts(report: StepReport, examiner: Examiner): StepReport {
  const { texts, records } = seenBy(examiner);
  function share(holder: object): void {
    const parts = holder as Record<string, unknown>;
    for (const [key, part] of Object.entries(parts)) {
      if (typeof part === 'string') parts[key] = firstOf(texts, part, part);
      else if (typeof part !== 'object' || part === null) continue;
      else if (REPEATING.has(key)) parts[key] = firstOf(records, JSON.stringify(part), part);
      else share(part);
    }
  }
  // A copy is half the size: its texts are in one piece, and cut loose from the page that they came from.
  const copy = structuredClone(report);
  share(copy);
  return copy;
}
