import { areaOf } from '../../core/geometry.js';
import { quote } from '../../core/text.js';
import { isFixed } from '../../facts/clipping.js';
import { fillOf } from '../../facts/colours.js';
import { textOf } from '../../facts/names.js';
import { fillsWindow, overlaysAround, overlaysOf } from '../../facts/overlays.js';
import { ancestorsOf, closest, isInside, type PageNode } from '../../facts/page.js';
import { fillsItsBox, isOpaque, paintsOver } from '../../facts/paint.js';
import { meetingOf, moveTogether, nodesIn } from '../../facts/spatial.js';
import { defineCheck, fail } from '../check.js';
import { branchOf, showsPicture } from './layering.js';
import { type Lettering, letteringOf } from './lettering.js';

/** A backdrop this dark is plain to see on a dialog. */
const DIMMING_ALPHA = 0.1;
const HIDDEN_SHARE = 0.3;

/** Other dialogs, toasts and menus may open over a dialog. The page and its bars may not. */
const mayLieOver = (node: PageNode, dialog: PageNode): boolean =>
  overlaysAround(node).some(
    ({ kind, node: other }) => !/bar|drawer|backdrop/.test(kind) && !isInside(dialog, other),
  );

const isBackdrop = (node: PageNode): boolean =>
  fillsWindow(node) && fillOf(node).a >= DIMMING_ALPHA && !isOpaque(node) && textOf(node) === '';

function coverOf({ node, box }: Lettering, dialog: PageNode): PageNode | undefined {
  return nodesIn(node.page, box).find((other) => {
    if (!paintsOver(other, node) || other === node) return false;
    if (isBackdrop(other)) return true;
    if (isInside(other, dialog) || mayLieOver(other, dialog)) return false;
    if (!isFixed(dialog) && !moveTogether(other, node)) return false;
    const hides = other.lines !== undefined || isOpaque(other) || (showsPicture(other) && fillsItsBox(other));
    return hides && areaOf(meetingOf(node, other, box)) >= areaOf(box) * HIDDEN_SHARE;
  });
}

/** What a person sees of the dialog: the outermost box with a fill of its own. */
const panelOf = (text: PageNode, dialog: PageNode): PageNode =>
  ancestorsOf(text).findLast((at) => isInside(at, dialog) && isOpaque(at)) ?? dialog;

const isClosed = (dialog: PageNode): boolean =>
  closest(dialog, ({ attrs }) => attrs['aria-hidden'] === 'true' || 'inert' in attrs) !== undefined;

export const dialogBehindPage = defineCheck({
  id: 'dialog-behind-page',
  title: 'A dialog opens behind the page or its own backdrop',
  category: 'layout',
  severity: 'critical',
  why: 'The dialog asks for an answer, but it cannot be read or clicked where something lies over it.',
  fix: 'Open it with `showModal()`, or move it to the end of `<body>` with a `z-index` above its backdrop and the page.',
  needs: ['page'],

  *run({ page }) {
    const dialogs = overlaysOf(page)
      .filter(({ kind }) => kind === 'dialog')
      .map(({ node }) => node);
    for (const dialog of dialogs) {
      const others = dialogs.filter((other) => other !== dialog && !isInside(other, dialog));
      const isUnderAnother = others.some((other) => isInside(dialog, other) || paintsOver(other, dialog));
      const isForgotten = isClosed(dialog) && !overlaysOf(page).some(({ kind }) => kind === 'backdrop');
      if (isUnderAnother || isForgotten || dialog.flags.includes('modal')) continue;
      const inner = dialogs.filter((other) => other !== dialog && isInside(other, dialog));
      const lines = letteringOf(page).filter(({ node }) => isInside(node, inner.at(-1) ?? dialog));
      const covered = lines.flatMap((line) => {
        const by = coverOf(line, dialog);
        return by ? [{ line, by }] : [];
      });
      const [first] = covered;
      if (!first) continue;
      const coveredPercent = Math.round((covered.length / lines.length) * 100);
      const cover = covered.every(({ by }) => isBackdrop(by)) ? 'A backdrop' : 'The page';
      const stacks = branchOf(first.line.node, first.by).filter(({ style }) => style['z-index'] !== 'auto');
      yield fail(panelOf(first.line.node, dialog), {
        summary: `${cover} lies over ${coveredPercent}% of the dialog's lines, starting with ${quote(first.line.text)}.`,
        measured: { coveredPercent },
        magnitude: coveredPercent,
        suspects: [...stacks.reverse(), dialog, first.by].map((node) => ({ node, properties: ['z-index'] })),
        rule: coveredPercent < 50 ? { severity: 'high' } : undefined,
      });
    }
  },
});
