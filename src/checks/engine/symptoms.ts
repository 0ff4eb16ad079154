// One cause is one finding: failures that only repeat another are dropped here.
import { groupBy } from '../../core/collections.js';
import { areNested, elementOf, isPageRoot } from '../../facts/page.js';
import type { Check, Failure } from '../check.js';
import { nodeOf } from './occurrence.js';

export interface Raised {
  check: Check;
  failure: Failure;
}

const outranks = (winner: Check, loser: Check): boolean =>
  winner.supersedes?.includes(loser.id) || loser.yieldsTo?.includes(winner.id) || false;

/** Each criterion that a failure names, with the element. The page as a whole is its root. */
function claimsOf({ check, failure }: Raised): string[] {
  const node = nodeOf(failure.subject);
  const element = node && elementOf(node);
  const isPage = element ? isPageRoot(element) : failure.subject === 'page';
  if (!element && !isPage) return [];
  return (failure.rule?.wcag ?? check.wcag ?? []).map((id) => `${isPage ? 'page' : element?.index} ${id}`);
}

/** Teams know axe's rules and have them on file, so axe's report of an element is the one that stays. */
function withoutEchoesOfAxe<T extends Raised>(raised: readonly T[]): T[] {
  const isAxe = ({ check }: Raised) => check.source === 'axe';
  const claimed = new Set(raised.filter(isAxe).flatMap(claimsOf));
  // In a journey, a node of the page before the action may have the index of another that axe saw.
  const seenByAxe = raised.find((item) => isAxe(item) && nodeOf(item.failure.subject));
  const pageOfAxe = seenByAxe && nodeOf(seenByAxe.failure.subject)?.page;
  return raised.filter(
    (item) =>
      isAxe(item) ||
      (nodeOf(item.failure.subject)?.page ?? pageOfAxe) !== pageOfAxe ||
      !claimsOf(item).some((claim) => claimed.has(claim)),
  );
}

export function withoutSymptoms<T extends Raised>(all: readonly T[]): T[] {
  const raised = withoutEchoesOfAxe(all);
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
