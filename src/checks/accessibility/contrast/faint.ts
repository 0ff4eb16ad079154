// How the contrast checks report: in the same words as axe's rule, and once for each colour.
import { groupBy } from '../../../core/collections.js';
import { blend, toHex } from '../../../core/colour.js';
import { type Contrast, roundRatio } from '../../../facts/contrast.js';
import { locatorOf } from '../../../facts/locator.js';
import { elementOf, type PageNode } from '../../../facts/page.js';
import { type Failure, fail } from '../../check.js';

/** Below this ratio nothing shows at all, which may be meant. */
export const UNSEEN_RATIO = 1.05;

export function tooFaint(
  node: PageNode,
  what: string,
  { ratio, ink, backdrop }: Omit<Contrast, 'source'>,
  requiredRatio: number,
): Failure & { subject: PageNode } {
  const contrastRatio = roundRatio(ratio);
  const [foreground, background] = [toHex(blend(ink, backdrop)), toHex(backdrop)];
  const failure = fail(node, {
    summary: `${what} has a contrast of ${contrastRatio}:1 (${foreground} on ${background}) and needs ${requiredRatio}:1.`,
    measured: { contrastRatio, requiredRatio, foreground, background },
    magnitude: requiredRatio - contrastRatio,
  });
  return { ...failure, subject: node };
}

/** Failures with one cause take the name of the first, which makes them occurrences of one finding. */
export function byCause<F extends Failure & { subject: PageNode }>(
  failures: readonly F[],
  causeOf: (failure: F) => string,
): Failure[] {
  return [...groupBy(failures, causeOf).values()].flatMap((group) => {
    if (group.length === 1) return group;
    const locator = locatorOf(elementOf(group[0].subject));
    return group.map((failure) => ({ ...failure, locator }));
  });
}
