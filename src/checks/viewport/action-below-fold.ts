import { type Box, bottomOf, rightOf } from '../../core/geometry.js';
import { mainActionOf } from '../../facts/actions.js';
import { isFixed } from '../../facts/clipping.js';
import { isPicture } from '../../facts/edges.js';
import { labelOf } from '../../facts/names.js';
import { ancestorsOf, descendantsOf, isInside, type PageNode } from '../../facts/page.js';
import { isChoice, isControl, isField } from '../../facts/roles.js';
import { wordRunsOf } from '../../facts/text.js';
import { isVisible, visibleElementsOf } from '../../facts/visibility.js';
import { defineCheck, fail, INAPPLICABLE } from '../check.js';

/** A longer form is expected to scroll. */
const MOST_FIELDS = 5;
/** More words than this around the form make it a part of a page, and not the page's purpose. */
const MOST_LETTERS_ABOVE = 300;
const MOST_LETTERS_BELOW = 1200;
const MOST_LETTERS_OF_A_HEADING = 100;
/** Of the window's height: from here on a band with nothing to read or use is wasted, not breathing room. */
const WASTED_SHARE = 0.3;
const FAIR_GAP_PX = 48;

/** The highest band above `action`, in the form's own column, that holds none of `things`. */
function widestGap(things: readonly Box[], column: Box, action: Box): Box {
  const above = things.filter(
    (box) => box.y < action.y && box.x < rightOf(column) && rightOf(box) > column.x,
  );
  let widest = { ...column, y: 0, h: 0 };
  let reached = 0;
  for (const box of [...above, action].sort((a, b) => a.y - b.y)) {
    if (box.y - reached > widest.h) widest = { ...column, y: reached, h: box.y - reached };
    reached = Math.max(reached, bottomOf(box));
  }
  return widest;
}

/** What makes the band so high: the elements that end within it, or hold it, innermost first. */
function spacersOf(form: PageNode, gap: Box): PageNode[] {
  const fills = ({ box }: PageNode) =>
    box !== undefined &&
    box.y <= gap.y + FAIR_GAP_PX &&
    bottomOf(box) >= bottomOf(gap) - FAIR_GAP_PX &&
    box.x < rightOf(gap) &&
    rightOf(box) > gap.x;
  const around = form.page.elements.filter(fills).sort((a, b) => (a.box?.h ?? 0) - (b.box?.h ?? 0));
  return [...new Set([...around.slice(0, 2), form, ...ancestorsOf(form).slice(0, 2)])];
}

export const actionBelowFold = defineCheck({
  id: 'action-below-fold',
  title: 'A short form’s main action is pushed below the fold',
  category: 'viewport',
  severity: 'high',
  why: 'The form would fit on the screen, but empty space or decoration hides the button that completes it.',
  fix: 'Remove the height or margin that opens the gap, so that the whole form shows without scrolling.',
  needs: ['page'],

  *run({ page }) {
    const forms = visibleElementsOf(page).filter((node) => node.tag === 'form' || node.attrs.role === 'form');
    if (forms.length === 0) yield INAPPLICABLE;
    const fold = page.viewport.h;
    const words = wordRunsOf(page).filter(({ node }) => isVisible(node) && !isFixed(node));

    for (const form of forms) {
      const fields = descendantsOf(form).filter(
        (node) => isField(node) && !isChoice(node) && isVisible(node),
      );
      const action = fields.length > 0 && fields.length <= MOST_FIELDS ? mainActionOf(form) : undefined;
      if (!action?.box || !form.box || isFixed(action) || action.box.y + action.box.h / 2 <= fold) continue;
      const lettersWhere = (test: (node: PageNode) => boolean) =>
        words
          .filter(({ node }) => !isInside(node, form) && test(node))
          .reduce((sum, { text }) => sum + text.trim().length, 0);
      if (lettersWhere(({ index }) => index < form.index) > MOST_LETTERS_ABOVE) continue;
      if (lettersWhere(({ index }) => index > form.index) > MOST_LETTERS_BELOW) continue;

      // Nobody comes to a sign-in page for its picture; elsewhere a picture may be the point.
      const isSignIn = fields.some(({ attrs }) => attrs.type === 'password');
      // A form that starts on a later screen of a landing page is a section of its own.
      if (
        !isSignIn &&
        (fields[0]?.box?.y ?? 0) > fold &&
        lettersWhere(({ index }) => index < form.index) > MOST_LETTERS_OF_A_HEADING
      )
        continue;
      const objects = visibleElementsOf(page).filter(
        (node) => isControl(node) || (!isSignIn && isPicture(node)),
      );
      const things = [
        ...words.flatMap(({ lines }) => lines.map(({ box }) => box)),
        ...objects.flatMap(({ box }) => box ?? []),
      ];
      const gap = widestGap(things, form.box, action.box);
      const belowFoldPx = Math.round(bottomOf(action.box) - fold);
      if (gap.h < fold * WASTED_SHARE || gap.h - FAIR_GAP_PX < belowFoldPx) continue;
      yield fail(action, {
        summary: `${labelOf(action)} ends ${belowFoldPx} px below the ${fold} px window, under ${Math.round(gap.h)} px with nothing to read.`,
        measured: { belowFoldPx, gapPx: Math.round(gap.h) },
        magnitude: belowFoldPx,
        suspects: spacersOf(form, gap).map((node) => ({ node, properties: ['min-height', 'height'] })),
      });
    }
  },
});
