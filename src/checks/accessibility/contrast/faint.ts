// How the contrast checks report: in the same words as axe's rule, and once for each component.
import { groupBy } from '../../../core/collections.js';
import { blend, toHex } from '../../../core/colour.js';
import type { Step } from '../../../core/run.js';
import { type Contrast, roundRatio } from '../../../facts/contrast.js';
import { formAround } from '../../../facts/fields.js';
import { semanticClassesOf } from '../../../facts/lasting.js';
import { locatorOf } from '../../../facts/locator.js';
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
export function byCause(
  failures: readonly (Failure & { subject: PageNode })[],
  { screenshots: [wholePage] }: Step,
  nameOf: (subject: PageNode) => string,
): Failure[] {
  return [...groupBy(failures, ({ subject }) => nameOf(subject))].flatMap(([locator, group]) =>
    group
      .sort((a, b) => (b.magnitude ?? 0) - (a.magnitude ?? 0))
      .map((failure, place) => {
        const box = failure.box ?? failure.subject.box;
        const isScrolledAway = place > 0 && box && scrollPlanFor(failure.subject, box).size > 0;
        return { ...failure, locator, ...(isScrolledAway && { shownIn: wholePage, box: undefined }) };
      }),
  );
}

/** Fields of one class are one component on every page. Those without a class go by their form. */
export function kindOfField(field: PageNode): string {
  const [name] = semanticClassesOf(field);
  if (name) return `field.${name}`;
  const form = formAround(field);
  return form ? `${locatorOf(form)} › field` : locatorOf(field);
}
