// How the contrast checks report: in the same words as axe's rule, and once for each colour.
import { groupBy } from '../../../core/collections.js';
import { blend, type Colour, TRANSPARENT, toHex } from '../../../core/colour.js';
import type { Step } from '../../../core/run.js';
import { type Contrast, roundRatio } from '../../../facts/contrast.js';
import type { PageNode } from '../../../facts/page.js';
import { scrollPlanFor } from '../../../facts/reveal.js';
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

/**
 * Makes the failures of each cause the occurrences of one finding, on every page that has it. Only the worst
 * is worth scrolling a pane for its picture.
 */
export function byCause<F extends Failure & { subject: PageNode }>(
  failures: readonly F[],
  { screenshots: [wholePage] }: Step,
  nameOf: (failure: F) => string,
): Failure[] {
  return [...groupBy(failures, nameOf)].flatMap(([locator, group]) =>
    group
      .sort((a, b) => (b.magnitude ?? 0) - (a.magnitude ?? 0))
      .map((failure, place) => {
        const box = failure.box ?? failure.subject.box;
        const isScrolledAway = place > 0 && box && scrollPlanFor(failure.subject, box).size > 0;
        return { ...failure, locator, ...(isScrolledAway && { shownIn: wholePage, box: undefined }) };
      }),
  );
}

/** As it would be authored. */
export function nameOfColour(colour: Colour = TRANSPARENT): string {
  return colour.a < 1 ? `${toHex(colour)} at ${Math.round(colour.a * 100)}%` : toHex(colour);
}
