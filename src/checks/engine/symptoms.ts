// One cause is one finding: failures that only repeat another are dropped here.
import { groupBy } from '../../core/collections.js';
import { areNested, elementOf } from '../../facts/page.js';
import type { Check, Failure } from '../check.js';
import { nodeOf } from './occurrence.js';

export interface Raised {
  check: Check;
  failure: Failure;
}

const outranks = (winner: Check, loser: Check): boolean =>
  winner.supersedes?.includes(loser.id) || loser.yieldsTo?.includes(winner.id) || false;

export function withoutSymptoms<T extends Raised>(raised: readonly T[]): T[] {
  const explained = new Set(raised.flatMap(({ failure }) => failure.explains ?? []));
  const byCheck = groupBy(raised, ({ check }) => check);
  const elementsOf = (group: readonly Raised[]) =>
    group.flatMap(({ failure }) => nodeOf(failure.subject) ?? []).map(elementOf);

  return [...byCheck].flatMap(([check, group]) => {
    // Of two checks that each claim the other's failures, neither wins, or the fault would go unreported.
    const winners = [...byCheck].filter(([other]) => outranks(other, check) && !outranks(check, other));
    const reported = winners.flatMap(([, theirs]) => elementsOf(theirs));
    return group.filter((item) => {
      if (item.failure.symptom !== undefined && explained.has(item.failure.symptom)) return false;
      return !elementsOf([item]).some((own) => reported.some((element) => areNested(own, element)));
    });
  });
}
