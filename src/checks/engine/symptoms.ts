// One cause is one finding: failures that only repeat another are dropped here.
import { groupBy } from '../../core/collections.js';
import { areNested, elementOf } from '../../facts/page.js';
import type { Check, Failure } from '../check.js';
import { nodeOf } from './occurrence.js';

export interface Raised {
  check: Check;
  failure: Failure;
}

export function withoutSymptoms<T extends Raised>(raised: readonly T[]): T[] {
  const explained = new Set(raised.flatMap(({ failure }) => failure.explains ?? []));
  const superseders = groupBy(
    raised.flatMap(({ check, failure }) =>
      (check.supersedes ?? []).map((id) => ({ id, node: nodeOf(failure.subject) })),
    ),
    ({ id }) => id,
  );
  return raised.filter(({ check, failure }) => {
    if (failure.symptom !== undefined && explained.has(failure.symptom)) return false;
    const own = nodeOf(failure.subject);
    return !superseders
      .get(check.id)
      ?.some(({ node }) => own && node && areNested(elementOf(own), elementOf(node)));
  });
}
