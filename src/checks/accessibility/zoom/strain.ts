// What a strain breaks: the failures of the layout checks in the strained page that the page itself has not.
import { groupBy, memoise, uniqueBy } from '../../../core/collections.js';
import { areaOf, intersect } from '../../../core/geometry.js';
import type { Strain, StrainedPage, StrainResult } from '../../../core/probes/zoom.js';
import type { Screenshot, Step } from '../../../core/run.js';
import { panesOf } from '../../../facts/clipping.js';
import { areNested, closest, elementOf, type Page, type PageNode, pageOf } from '../../../facts/page.js';
import { scrollPlanFor } from '../../../facts/reveal.js';
import {
  type Check,
  type CheckInput,
  type Failure,
  fail,
  INAPPLICABLE,
  type Need,
  type Result,
  type Suspect,
  undecided,
} from '../../check.js';
import { nodeOf } from '../../engine/occurrence.js';
import { type Raised, withoutSymptoms } from '../../engine/symptoms.js';
import { componentOf, locatorOfGroup } from '../../groups.js';
import { clippedContent } from '../../layout/clipped-content.js';
import { textOverlap } from '../../layout/text-overlap.js';
import { clippedText } from '../../typography/clipped-text.js';
import { offScreen } from '../../viewport/off-screen.js';
import { sidewaysScroll } from '../../viewport/sideways-scroll.js';

/** They need the snapshot alone, and ask for nothing. */
const LAYOUT_CHECKS = [clippedContent, clippedText, textOverlap, offScreen, sidewaysScroll];
/** What several strains break is reported for the first of them. */
const CIRCUMSTANCES: Record<Strain, string> = {
  zoom: 'At 200% zoom',
  reflow: 'At a width of 320 px',
  spacing: 'With WCAG’s text spacing',
  'text-size': 'With text at 200%',
};
const STRAINS = Object.keys(CIRCUMSTANCES);
const SAME_SIZE_PX = 1;

type Fault = Raised & { node: PageNode };

const faultsOf = memoise((page: Page) =>
  memoise((step: Step): Fault[] => {
    const input = { page, step, ask: () => null } as Partial<CheckInput<Need>> as CheckInput<Need>;
    const raised = LAYOUT_CHECKS.flatMap((check) =>
      [...check.run(input)]
        .filter((result) => result.kind === 'failed')
        .map((failure) => ({ check, failure })),
    );
    return withoutSymptoms(raised).flatMap((item) => {
      const node = nodeOf(item.failure.subject);
      return node ? [{ ...item, node }] : [];
    });
  }),
);

/** The node of the step's own page that a strained node is, or lies in. */
function originOf(node: PageNode, { origins }: StrainedPage, page: Page): PageNode | undefined {
  const known = closest(node, ({ index }) => (origins[index] ?? -1) >= 0);
  return page.nodes[origins[known?.index ?? -1] ?? -1];
}

/** CSS is looked up in the restored page. A box of another size there may have been set by another rule. */
function suspectsOf({ suspects = [] }: Failure, state: StrainedPage, page: Page): Suspect[] {
  return suspects.flatMap(({ node, properties }) => {
    const origin = originOf(node, state, page);
    const [now, then] = [node.box, origin?.box];
    if (!origin || !now || !then) return [];
    const side = properties.some((name) => name.endsWith('height')) ? 'h' : 'w';
    const isSameWindow = state.snapshot.viewport.width === page.viewport.w;
    return isSameWindow || Math.abs(now[side] - then[side]) <= SAME_SIZE_PX
      ? [{ node: origin, properties }]
      : [];
  });
}

function isSameFault(known: Fault, check: Check, origin: PageNode): boolean {
  // A box that is too wide holds much that may break in other ways.
  if (known.check === sidewaysScroll && check !== sidewaysScroll && check !== offScreen) return false;
  // A row that runs off the screen loses another item in a smaller window.
  const isSameRow = known.check === offScreen && check === offScreen && known.node.parent === origin.parent;
  return isSameRow || areNested(elementOf(known.node), origin);
}

/** What lies scrolled away in a pane is shown by the pane. */
function pictureOf(
  { node, failure }: Fault,
  { screenshots }: StrainedPage,
): Pick<Failure, 'shownIn' | 'box'> {
  const box = failure.box ?? node.box;
  const pane = box && scrollPlanFor(node, box).size > 0 ? panesOf(node).at(-1)?.port : undefined;
  const shown = pane ?? box;
  const partIn = ({ area }: Screenshot) => areaOf(shown && intersect(shown, area));
  const [best] = screenshots.toSorted((a, b) => partIn(b) - partIn(a));
  return best && partIn(best) > 0 ? { shownIn: best, box: shown } : {};
}

/** A layout check empties its list of criteria for what WCAG excuses, such as a table that needs its width. */
const counts = (strain: Strain, { check, failure }: Fault): boolean =>
  failure.rule?.wcag?.length !== 0 && (strain === 'reflow' || check !== sidewaysScroll);

function ruleOf(strain: Strain, { check, failure: { rule } }: Fault): Failure['rule'] {
  // A wobble of a few pixels hides no more than a letter or two.
  if (check === sidewaysScroll) return rule?.severity === 'high' ? undefined : { severity: 'low' };
  // Text that a box cuts off keeps the criterion that it would have at any of the run's own viewports.
  return strain === 'reflow' && rule?.wcag ? { wcag: ['1.4.10', ...rule.wcag] } : undefined;
}

/** A new fault, with the nodes of the step's own page that show it and that cause it. */
interface Loss {
  fault: Fault;
  origin: PageNode;
  blamed: PageNode;
  picture: Pick<Failure, 'shownIn' | 'box'>;
}

/** Boxes of one class that are too small are one cause. */
const causeOf = ({ blamed: { tag, attrs, index } }: Loss): string =>
  attrs.class ? `${tag} ${attrs.class}` : `${index}`;

export function* breakagesUnder(
  strain: Strain,
  state: StrainResult | null | undefined,
  { page, step }: CheckInput<'page'>,
): Generator<Result> {
  if (state === 'elsewhere') yield INAPPLICABLE;
  if (state === 'too-large') yield undecided('page', 'The page is too large to be laid out again in time.');
  if (!state || typeof state === 'string') return;

  const known = faultsOf(page)(step);
  const faults = faultsOf(pageOf(state.snapshot))(step).filter((fault) => counts(strain, fault));
  const losses: Loss[] = [];
  for (const fault of uniqueBy(faults, ({ node }) => elementOf(node))) {
    const { check, failure, node } = fault;
    const origin = originOf(elementOf(node), state, page);
    if (!origin || known.some((other) => isSameFault(other, check, origin))) continue;
    const picture = pictureOf(fault, state);
    const blamed = originOf(failure.suspects?.[0]?.node ?? node, state, page) ?? origin;
    if (picture.shownIn) losses.push({ fault, origin, blamed, picture });
    else yield undecided(origin, 'More seems to break than the pictures of that state show.');
  }
  for (const [cause, group] of groupBy(losses, causeOf)) {
    const [first, ...rest] = group;
    const groupLocator =
      componentOf([first.blamed]) ?? locatorOfGroup([first.origin, ...rest.map(({ origin }) => origin)]);
    for (const { fault, origin, picture } of group) {
      const { failure, node } = fault;
      const symptomsUnder = (other: string) => [origin.index, cause].map((what) => `${other} breaks ${what}`);
      yield fail(origin, {
        summary: `${CIRCUMSTANCES[strain]}: ${failure.summary}`,
        groupLocator,
        measured: failure.measured,
        // The finding shows an occurrence that can be seen, if it has one.
        magnitude: picture.box === (failure.box ?? node.box) ? failure.magnitude : 0,
        rule: ruleOf(strain, fault),
        ...picture,
        suspects: suspectsOf(failure, state, page),
        symptom: symptomsUnder(strain)[1],
        explains: STRAINS.slice(STRAINS.indexOf(strain) + 1).flatMap(symptomsUnder),
      });
    }
  }
}
