import { areaOf, type Box, contains } from '../../core/geometry.js';
import { quote } from '../../core/text.js';
import { isFixed } from '../../facts/clipping.js';
import { fillOf } from '../../facts/colours.js';
import { nameOf } from '../../facts/names.js';
import { overlayOf, overlaysOf } from '../../facts/overlays.js';
import { descendantsOf, isInside, type PageNode } from '../../facts/page.js';
import { coversOf, fillsItsBox, paintsOver } from '../../facts/paint.js';
import { isControl } from '../../facts/roles.js';
import { isVisible, paintedPart, reachablePart, visibleElementsOf } from '../../facts/visibility.js';
import { defineCheck, fail } from '../check.js';
import { isOpenedOver, isShutOff, partStuckUnder } from './layering.js';
import { letteringOf } from './lettering.js';
import { CLOSES } from './words.js';

/** Frosted bars let through less than their alpha suggests. */
const HIDING_ALPHA = 0.6;
const HIDDEN_SHARE = 0.5;
/** Of a line of text: about a word. */
const LEAST_HIDDEN_PX = 24;

interface Content {
  node: PageNode;
  text: string;
  box: Box;
}

/** The boxes with which a bar hides things: its fills, or its words if it has none. */
function shieldsOf(bar: PageNode): { node: PageNode; box: Box }[] {
  const parts = [bar, ...descendantsOf(bar)].filter((node) => isVisible(node) && !isOpenedOver(node, bar));
  const fills = parts.filter((node) => fillOf(node).a >= HIDING_ALPHA && fillsItsBox(node));
  return [...fills, ...parts.filter(({ lines }) => lines)].flatMap((node) => {
    const box = paintedPart(node);
    return box ? [{ node, box }] : [];
  });
}

function hiddenBy(bar: PageNode, contents: readonly Content[]) {
  const shields = shieldsOf(bar);
  const { box: reach } = bar;
  return contents.flatMap((content) => {
    const { node, box } = content;
    if (!reach || isInside(node, bar) || !partStuckUnder(reach, node, box)) return [];
    const isHiding = (shield: { node: PageNode; box: Box }) => {
      const part = partStuckUnder(shield.box, node, box);
      if (!part || !paintsOver(shield.node, node)) return false;
      if (isControl(node)) return areaOf(part) >= areaOf(box) * HIDDEN_SHARE;
      return part.h >= box.h * HIDDEN_SHARE && part.w >= Math.min(box.w, LEAST_HIDDEN_PX);
    };
    return shields.some(isHiding) && !isShutOff(node) ? [content] : [];
  });
}

/** A header that a fixed copy of itself stands in for. */
const isRepeatedIn = (bar: PageNode, { text }: Content): boolean =>
  descendantsOf(bar).some((node) => node.box && node.text?.trim() === text.trim());

const isHiddenAnyway = ({ node, box }: Content, bar: PageNode): boolean =>
  coversOf(node, box).some(
    (cover) => !isInside(cover.by, bar) && !isFixed(cover.by) && contains(cover.box, box, 1),
  );

/** A notice that can be closed hides nothing for good. */
const isDismissible = (bar: PageNode): boolean =>
  descendantsOf(bar).some(
    (el) => isControl(el) && isVisible(el) && CLOSES.test(nameOf(el) || (el.attrs.class ?? '')),
  );

export const fixedBarCovers = defineCheck({
  id: 'fixed-bar-covers',
  title: 'A fixed bar hides content at every scroll position',
  category: 'layout',
  severity: 'high',
  why: 'The page does not scroll far enough to bring the content out from under the bar.',
  fix: 'Use `position: sticky`, which keeps room for the bar, or pad the page by the height of the bar.',
  needs: ['page'],

  *run({ page }) {
    const bars = overlaysOf(page).filter(
      ({ kind, node }) =>
        kind === 'bar' && node.style.position === 'fixed' && isFixed(node) && !node.root.parent,
    );
    if (bars.length === 0) return;
    const controls = visibleElementsOf(page)
      .filter(isControl)
      .map((node) => ({ node, text: nameOf(node), box: node.box }));
    const contents = [...controls, ...letteringOf(page)].flatMap(({ node, text, box: whole }) => {
      const box = reachablePart(node, whole);
      return box && !overlayOf(node) ? [{ node, text, box }] : [];
    });
    for (const { node: bar } of bars) {
      const hidden = hiddenBy(bar, contents).filter(
        (content) => !isRepeatedIn(bar, content) && !isHiddenAnyway(content, bar),
      );
      const [first] = hidden;
      if (!first || isDismissible(bar)) continue;
      const barHeightPx = Math.round(bar.box?.h ?? 0);
      yield fail(bar, {
        summary: `The ${barHeightPx} px bar hides ${first.text ? quote(first.text) : 'a control'} however far the page is scrolled.`,
        measured: { barHeightPx },
        magnitude: hidden.length,
        suspects: [{ node: bar, properties: ['position', 'height'] }],
      });
    }
  },
});
