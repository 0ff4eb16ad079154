import { groupBy } from '../../../core/collections.js';
import { areaOf } from '../../../core/geometry.js';
import { plural } from '../../../core/text.js';
import { keyPart } from '../../../facts/descriptor.js';
import { locatorOf } from '../../../facts/locator.js';
import { labelOf, textOf } from '../../../facts/names.js';
import { ancestorsOf, isPageRoot, type PageNode } from '../../../facts/page.js';
import { isLandmark } from '../../../facts/roles.js';
import { isVisible } from '../../../facts/visibility.js';
import { defineCheck, fail, INAPPLICABLE } from '../../check.js';
import { componentOf, type Group, isAudited, locatorOfGroup } from '../../groups.js';
import { hiddenAround, isRestyled, makeOf, showsNothing, stopsOf, unlessWhole, walkOf } from './stops.js';

/** The closed drawer or menu around a stop: the outermost box that is out of sight too, and has a lasting name. */
function locatorOfDrawer(stop: PageNode): string | undefined {
  let locator: string | undefined;
  for (const outer of ancestorsOf(stop)) {
    if (isVisible(outer) || isPageRoot(outer)) break;
    if (areaOf(outer.box) === 0) continue;
    locator = isLandmark(outer) || keyPart(outer) ? locatorOf(outer) : (componentOf([outer]) ?? locator);
  }
  return locator;
}

export const focusOffScreen = defineCheck({
  id: 'focus-off-screen',
  title: 'Tab stops at something that cannot be seen',
  category: 'accessibility',
  severity: 'high',
  wcag: ['2.4.7'],
  why: 'The focus seems to vanish, and Enter works a control that nobody can see.',
  fix: 'Hide what is closed with display: none, visibility: hidden or inert, or bring it into view when it has the focus.',
  needs: ['page'],
  probes: true,

  *run({ page, ask }) {
    const walk = walkOf(page, ask);
    if (!walk) return yield INAPPLICABLE;
    // The stops of one closed drawer follow each other.
    const runs: Group[] = [];
    let isInRun = false;
    for (const { el, place, look: at = -1 } of stopsOf(page, walk)) {
      const look = walk.looks[at];
      // A link whose icon or picture did not load has another fault.
      const isEmpty = el.tag === 'a' && el.box !== undefined && areaOf(el.box) === 0 && textOf(el) === '';
      if (isEmpty || !isAudited(el)) continue;
      // axe reports the stops inside `aria-hidden`.
      const isLost =
        /outside|hidden/.test(place) && showsNothing(look) && !isRestyled(el, look) && !hiddenAround(el);
      if (isLost && isInRun) runs.at(-1)?.push(el);
      else if (isLost) runs.push([el]);
      isInRun = isLost;
    }
    for (const alike of groupBy(runs, ([first]) => makeOf(first)).values()) {
      const [[first]] = alike;
      const stops = alike.flat().length;
      const others = stops > 1 ? ` and ${plural(stops - 1, 'other')}` : '';
      yield fail(first, {
        groupLocator: locatorOfDrawer(first) ?? locatorOfGroup([first, ...alike.flat().slice(1)]),
        summary: `Tab stops at ${labelOf(first)}${others} out of sight, and nothing on the screen shows it.`,
        measured: { stops },
        magnitude: stops,
      });
    }
    yield* unlessWhole(walk);
  },
});
