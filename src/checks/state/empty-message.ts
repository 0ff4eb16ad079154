import { bordersOf, fillOf, surfaceOf } from '../../facts/colours.js';
import { declaredMessagesOf, isBoxed, toneOfColour } from '../../facts/messages.js';
import { labelOf } from '../../facts/names.js';
import { isOutOfFlow } from '../../facts/overlays.js';
import { childElementsOf, closest, descendantsOf, isInside, type PageNode } from '../../facts/page.js';
import { isCovered } from '../../facts/paint.js';
import { readableRunsIn } from '../../facts/passages.js';
import { isControl, isField, roleOf } from '../../facts/roles.js';
import { nodesIn } from '../../facts/spatial.js';
import { looksBusy } from '../../facts/spinners.js';
import { sidesOf } from '../../facts/style.js';
import { isReadable } from '../../facts/text.js';
import { isDrawn, isVisible, visibleElementsOf } from '../../facts/visibility.js';
import { isColourful } from '../../facts/weight.js';
import { defineCheck, fail } from '../check.js';
import { objectsIn } from './content.js';

const MIN_WIDTH_PX = 120;
const HEIGHT_PX = { min: 16, max: 160 };
const MAX_ICON_PX = 48;
const MIN_PADDING_PX = 8;

function hasBannerShape({ box }: PageNode): boolean {
  return (
    box !== undefined &&
    box.w >= Math.max(MIN_WIDTH_PX, 2 * box.h) &&
    box.h >= HEIGHT_PX.min &&
    box.h <= HEIGHT_PX.max
  );
}

/** Padded, pale red, amber or green, and edged in the same tone. A swatch has others like it beside it. */
function looksLikeBanner(el: PageNode): boolean {
  if (el.style.padding === '0px' || !el.parent || fillOf(el).a === 0 || isOutOfFlow(el) || roleOf(el))
    return false;
  const tone = isColourful(surfaceOf(el)) ? undefined : toneOfColour(surfaceOf(el));
  const { left, right } = bordersOf(el);
  const edge = left ?? right;
  if (!tone || !edge || toneOfColour(edge) !== tone || sidesOf(el.style.padding).left < MIN_PADDING_PX)
    return false;
  return (
    isMute(el) && !childElementsOf(el.parent).some((other) => other !== el && isBoxed(other) && isMute(other))
  );
}

/** An icon and a close button do not make a message. */
function isMute(el: PageNode): boolean {
  const isButton = (node: PageNode) => roleOf(node) === 'button';
  return (
    readableRunsIn(el).every(({ node, text }) => text.trim().length === 1 && closest(node, isButton)) &&
    objectsIn(el).every((part) => !isField(part) && (part.box?.w ?? 0) <= MAX_ICON_PX)
  );
}

/** A box may be only the backdrop of words that are laid over it. */
const liesUnderText = (el: PageNode): boolean =>
  el.box !== undefined &&
  isOutOfFlow(el) &&
  nodesIn(el.page, el.box).some(
    (node) => isReadable(node.text ?? '') && !isInside(node, el) && !isCovered(node),
  );

/** An empty live region has no size. What people see is the coloured box around it. */
function boxAroundRegion(el: PageNode): PageNode[] {
  const { parent } = el;
  if (!parent || !/^(alert|status)$/.test(roleOf(el) ?? '') || !isDrawn(el)) return [];
  const edge = bordersOf(parent).left;
  return edge && isColourful(edge) && isVisible(parent) && isMute(parent) ? [parent] : [];
}

export const emptyMessage = defineCheck({
  id: 'empty-message',
  title: 'A message banner has no message',
  category: 'state',
  severity: 'medium',
  why: 'People can tell that something happened, but not what.',
  fix: 'Put the message in the banner, and hide the banner while there is none.',
  needs: ['page'],

  *run({ page }) {
    // A live region may be a bare wrapper around the box that people see.
    const declared = declaredMessagesOf(page)
      .filter(isMute)
      .flatMap((el) => [el, ...descendantsOf(el)].find((part) => isBoxed(part) && isVisible(part)) ?? []);
    const candidates = new Set([
      ...declared,
      ...page.elements.flatMap(boxAroundRegion),
      ...visibleElementsOf(page).filter(looksLikeBanner),
    ]);

    for (const banner of candidates) {
      if (!hasBannerShape(banner) || isControl(banner) || looksBusy(banner)) continue;
      if (isCovered(banner) || liesUnderText(banner)) continue;
      const [widthPx, heightPx] = [Math.round(banner.box?.w ?? 0), Math.round(banner.box?.h ?? 0)];
      yield fail(banner, {
        summary: `${labelOf(banner)} is a ${widthPx}x${heightPx}px banner with no text in it.`,
        measured: { widthPx, heightPx },
      });
    }
  },
});
