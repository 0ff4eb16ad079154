import { type Box, intersect, overhang, unionOf } from '../../core/geometry.js';
import { quote } from '../../core/text.js';
import type { Clip } from '../../facts/clipping.js';
import { ancestorsOf, isInside, isText, type PageNode } from '../../facts/page.js';
import { inkOf, isReadable, type TextRun, textRunsOf } from '../../facts/text.js';
import { isVisible, reachablePart, reachLimitsOf } from '../../facts/visibility.js';
import { defineCheck, fail } from '../check.js';

/** In em. A smaller cut takes only the side bearing of a letter, or the tip of a descender. */
const LEAST_CUT_ACROSS_EM = 0.3;
const LEAST_CUT_DOWN_EM = 0.2;

/** An ellipsis, a clamp or a fade tells the reader that there is more, and moving text passes the edge. */
function isCutOnPurpose(node: PageNode, clipper: PageNode): boolean {
  return ancestorsOf(node)
    .filter((ancestor) => isInside(ancestor, clipper))
    .some(({ style, flags, scroll }) => {
      const hasEllipsis = style['text-overflow'] !== 'clip' && scroll && !/flex|grid/.test(style.display);
      return (
        hasEllipsis ||
        style['-webkit-line-clamp'] !== 'none' ||
        style['mask-image'] !== 'none' ||
        flags.includes('looping')
      );
    });
}

/** How much of a run lies beyond a limit, when some of it lies within. */
function cutOf(run: TextRun, limit: Box): { acrossPx: number; downPx: number } | undefined {
  const inks = run.lines.map((line) => inkOf(line, run.fontSizePx));
  const all = unionOf(inks);
  if (!all || !inks.some((ink) => intersect(ink, limit))) return undefined;
  const { top, right, bottom, left } = overhang(all, limit);
  const acrossPx = left + right >= run.fontSizePx * LEAST_CUT_ACROSS_EM ? Math.round(left + right) : 0;
  const downPx = top + bottom >= run.fontSizePx * LEAST_CUT_DOWN_EM ? Math.round(top + bottom) : 0;
  return acrossPx + downPx > 0 ? { acrossPx, downPx } : undefined;
}

function firstCut(run: TextRun): { clip: Clip; acrossPx: number; downPx: number } | undefined {
  for (const { clip, limit } of reachLimitsOf(run.node)) {
    const cut = clip && cutOf(run, limit);
    if (cut) return { clip, ...cut };
  }
  return undefined;
}

export const clippedText = defineCheck({
  id: 'clipped-text',
  title: 'Text is cut off with no ellipsis',
  category: 'typography',
  severity: 'medium',
  why: 'Part of the text cannot be read, and nothing says that there is more.',
  fix: 'Let the box grow or the text wrap, or end the text with `text-overflow: ellipsis` and offer it in full.',
  needs: ['page'],

  *run({ page }) {
    for (const run of textRunsOf(page)) {
      if (!isText(run.node) || !isReadable(run.text) || !isVisible(run.node)) continue;
      const cut = firstCut(run);
      if (!cut || isCutOnPurpose(run.node, cut.clip.by)) continue;
      const { acrossPx, downPx } = cut;
      const hiddenPx = Math.max(acrossPx, downPx);
      yield fail(run.node, {
        summary: `${quote(run.text)} loses ${hiddenPx} px of its ${acrossPx >= downPx ? 'width' : 'height'}.`,
        measured: { hiddenPx },
        magnitude: hiddenPx,
        box: reachablePart(run.node),
        suspects: [
          {
            node: cut.clip.by,
            properties:
              acrossPx >= downPx
                ? ['max-width', 'width', 'overflow-x']
                : ['max-height', 'height', 'overflow-y'],
          },
        ],
      });
    }
  },
});
