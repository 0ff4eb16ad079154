import { groupBy } from '../../core/collections.js';
import { quote } from '../../core/text.js';
import { nameOf } from '../../facts/names.js';
import { isOutOfFlow } from '../../facts/overlays.js';
import { isInside, isText, type Page, type PageNode } from '../../facts/page.js';
import { isTilted } from '../../facts/paint.js';
import { isControl } from '../../facts/roles.js';
import { textRunsOf } from '../../facts/text.js';
import { isDrawn, isVisible } from '../../facts/visibility.js';
import { defineCheck, fail } from '../check.js';
import { criteriaOfCut } from './criteria.js';
import { type Cut, cutOf, cutSuspectOf, cutSymptom, isCutOnPurpose, pathTo, textCutOf } from './cuts.js';
import { isShutOff } from './layering.js';
import { blockAround, isPlainText, letteringIn, loopAround } from './lettering.js';

/** A control counts once this much of it is gone. */
const CONTROL_CUT_SHARE = 0.4;
/** A box that ends cleanly after fewer lines shows the heading of a folded panel. */
const LEAST_LINES_SHOWN = 2;
/** Text that is indented this far is replaced by a picture. */
const OFF_STAGE_INDENT = /^-\d{3}|^100%/;

interface Loss {
  node: PageNode;
  text: string;
  cut: Cut;
}

function lossesOf(page: Page): Loss[] {
  const texts = textRunsOf(page)
    .filter((run) => isText(run.node) && isPlainText(run))
    .map((run) => ({ node: run.node, text: run.text, cut: textCutOf(run) }));
  const controls = page.elements
    .filter(
      (el) =>
        isControl(el) && el.style.display !== 'inline' && isDrawn(el) && !isTilted(el) && !loopAround(el),
    )
    .map((node) => {
      const { box } = node;
      const cut = box && cutOf(node, [box], { x: box.w * CONTROL_CUT_SHARE, y: box.h * CONTROL_CUT_SHARE });
      return { node, text: cut ? nameOf(node) : '', cut };
    });
  return [...texts, ...controls]
    .flatMap(({ cut, ...rest }) => (cut && !isParked(rest.node, cut) ? [{ ...rest, cut }] : []))
    .sort((a, b) => a.node.index - b.node.index);
}

/** Put outside the box by hand, to slide in later or for screen readers alone. The window is no container. */
function isParked(node: PageNode, cut: Cut): boolean {
  const { by } = cut.clip;
  if (by === by.root || !isVisible(by) || OFF_STAGE_INDENT.test(node.style['text-indent'])) return true;
  const isMoved = (at: PageNode) => isOutOfFlow(at) || /-\d{3}/.test(at.style.margin);
  return pathTo(node, cut).some((at) => at !== by && isMoved(at));
}

/** A box that hides whole things cleanly may be folded, or a rail of icons. One that slices them is too small. */
function looksBroken(container: PageNode, losses: readonly [Loss, ...Loss[]]): boolean {
  const { axis, clip } = losses[0].cut;
  const shown = letteringIn(container.page, clip.port).filter(({ node }) => isInside(node, container));
  if (shown.length === 0) return false;
  const isSliced = losses.some(({ cut }) => !cut.isWhole);
  if (axis === 'x')
    return isSliced || losses.some(({ node, cut }) => pathTo(node, cut).some(({ tag }) => tag === 'td'));
  return isSliced || new Set(shown.map(({ box }) => Math.round(box.y))).size >= LEAST_LINES_SHOWN;
}

export const clippedContent = defineCheck({
  id: 'clipped-content',
  title: 'A container hides part of its content',
  category: 'layout',
  severity: 'high',
  why: 'The hidden part cannot be reached by scrolling, and no control shows it.',
  fix: 'Let the container grow with its content, or let it scroll with `overflow: auto`.',
  needs: ['page'],

  *run({ page }) {
    const unintended = lossesOf(page).filter(({ node, cut }) => !isCutOnPurpose(node, cut));
    for (const [container, losses] of groupBy(unintended, ({ cut }) => cut.clip.by)) {
      const [{ node, cut, text }] = losses;
      // One cut paragraph or label is `clipped-text`.
      const blocks = new Set(losses.map(({ node }) => blockAround(node)));
      const isOneText = blocks.size === 1 && losses.every(({ node, cut }) => isText(node) && !cut.isWhole);
      if (isOneText || isControl(container) || !looksBroken(container, losses) || isShutOff(container))
        continue;
      const hiddenPx = Math.max(...losses.map((loss) => loss.cut.hiddenPx));
      yield fail(container, {
        summary: `It hides ${hiddenPx} px of its content's ${cut.axis === 'x' ? 'width' : 'height'}, from ${text ? quote(text) : 'a control'} on.`,
        measured: { hiddenPx },
        magnitude: hiddenPx,
        rule: { wcag: criteriaOfCut(node, cut) },
        suspects: [cutSuspectOf(cut)],
        explains: [cutSymptom(cut.clip)],
      });
    }
  },
});
