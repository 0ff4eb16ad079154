import { groupBy } from '../../core/collections.js';
import { bottomOf, rightOf } from '../../core/geometry.js';
import { quote } from '../../core/text.js';
import { nearest } from '../../facts/dom.js';
import { letteredRunsOf } from '../../facts/lettering.js';
import { fontSizeOf, hasOwnBox, px } from '../../facts/style.js';
import { inkOf, type TextLine, type TextRun } from '../../facts/text.js';
import { reachablePart } from '../../facts/visibility.js';
import { defineCheck, fail } from '../check.js';

/** From this size on, type is set tight on purpose. */
const DISPLAY_PX = 32;
/** The distance between baselines, in em, below which the letters of two lines run into each other. */
const LEAST_PITCH_EM = { capitals: 0.69, display: 0.78, text: 0.84, ideographs: 0.89 };

const blockAround = nearest((el) => hasOwnBox(el) && !/^(inline|contents|ruby.*)$/.test(el.style.display));

interface Line extends TextLine {
  run: TextRun;
}

function leastPitchEm(text: string, fontSizePx: number): number {
  if (/[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}]/u.test(text)) return LEAST_PITCH_EM.ideographs;
  if (!/[\p{Ll}\p{Lo}]/u.test(text)) return LEAST_PITCH_EM.capitals;
  return fontSizePx >= DISPLAY_PX ? LEAST_PITCH_EM.display : LEAST_PITCH_EM.text;
}

/** The distance between the baselines of two lines, if they collide because of their line height. */
function collisionOf(upper: Line, lower: Line): number | undefined {
  const sizePx = Math.min(upper.run.fontSizePx, lower.run.fontSizePx);
  const leastPx = sizePx * leastPitchEm(upper.text + lower.text, sizePx);
  const lineHeight = lower.run.node.style['line-height'];
  // Transforms bring boxes together too, so the style has to agree with them.
  if (lineHeight === 'normal' || px(lineHeight) >= leastPx) return undefined;
  const sharedPx = Math.min(rightOf(upper.box), rightOf(lower.box)) - Math.max(upper.box.x, lower.box.x);
  const pitchPx = Math.abs(bottomOf(lower.box) - bottomOf(upper.box));
  const areShown = [upper, lower].every((line) => reachablePart(line.run.node, inkOf(line, sizePx)));
  return sharedPx >= sizePx && pitchPx < leastPx && areShown ? pitchPx : undefined;
}

function firstCollision(runs: readonly TextRun[]): { line: Line; pitchPx: number } | undefined {
  const lines = runs.flatMap((run) => run.lines.map((line) => ({ ...line, run })));
  // The first piece of a line lies under the first piece of the line before, and not always under its last.
  let above: Line[] = [];
  for (const line of lines) {
    const [pitchPx] = above.flatMap((upper) => collisionOf(upper, line) ?? []);
    if (pitchPx !== undefined) return { line, pitchPx };
    const first = above[0];
    above = first && Math.abs(first.box.y - line.box.y) < 1 ? [first, line] : [line];
  }
  return undefined;
}

export const collidingLines = defineCheck({
  id: 'colliding-lines',
  title: 'Lines of text run into each other',
  category: 'typography',
  severity: 'medium',
  why: 'The line height is less than the letters need, so text that wraps prints over itself.',
  fix: 'Give `line-height` a value without a unit, such as 1.2, so that it follows the font size.',
  needs: ['page'],
  supersedes: ['text-overlap'],

  *run({ page }) {
    const horizontal = letteredRunsOf(page).filter(
      ({ node }) => node.style['writing-mode'] === 'horizontal-tb',
    );
    for (const [block, runs] of groupBy(horizontal, ({ node }) => blockAround(node))) {
      const collision = firstCollision(runs);
      if (!block || !collision) continue;
      const { run } = collision.line;
      const [pitchPx, fontSizePx] = [Math.round(collision.pitchPx), Math.round(fontSizeOf(run.node))];
      yield fail(block, {
        summary: `The lines of ${quote(runs[0].text)} are ${pitchPx} px apart, in type of ${fontSizePx} px.`,
        measured: { pitchPx, fontSizePx },
        magnitude: 1 - pitchPx / fontSizePx,
        box: reachablePart(run.node),
        suspects: [{ node: run.element, properties: ['line-height'] }],
      });
    }
  },
});
