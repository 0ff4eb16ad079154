import { type Colour, contrastOf } from '../../../core/colour.js';
import { contains } from '../../../core/geometry.js';
import type { Raster } from '../../../core/requests.js';
import { quote } from '../../../core/text.js';
import { LEAST_RATIO } from '../../../facts/contrast.js';
import { locatorOf } from '../../../facts/locator.js';
import { isInside, type Page } from '../../../facts/page.js';
import { isDisabled, roleOf } from '../../../facts/roles.js';
import { wordRunsOf } from '../../../facts/text.js';
import { defineCheck, INAPPLICABLE, undecided } from '../../check.js';
import { estimateOf } from './by-eye.js';
import { byCause, tooFaint, UNSEEN_RATIO } from './faint.js';

/** The smallest size that platforms set text in. */
const SMALLEST_FONT_PT = 11;
/** Capitals of 18 pt, which is large text, are higher than this. */
const SMALL_LETTERS_PT = 12.5;

/** A browser gives all text a font. */
const hasNoStyles = (page: Page): boolean => page.snapshot.styles.every((style) => !style['font-family']);

/** The most rows on end that hold something other than the backdrop. */
function letterRowsIn({ width, height, data }: Raster, backdrop: Colour): number {
  let [run, longest] = [0, 0];
  for (let y = 0; y < height; y++) {
    let hasInk = false;
    for (let at = y * width * 4; at < (y + 1) * width * 4 && !hasInk; at += 4) {
      const [r = 0, g = 0, b = 0] = data.subarray(at, at + 3);
      const isBackdrop = r === backdrop.r && g === backdrop.g && b === backdrop.b;
      hasInk = !isBackdrop && contrastOf({ r, g, b, a: 1 }, backdrop) > UNSEEN_RATIO;
    }
    run = hasInk ? run + 1 : 0;
    longest = Math.max(longest, run);
  }
  return longest;
}

export const nativeContrast = defineCheck({
  id: 'native-contrast',
  title: 'Text on a native screen is too faint',
  category: 'accessibility',
  severity: 'high',
  wcag: ['1.4.3'],
  why: 'People with low vision, or in bright light, cannot read it.',
  fix: 'Use a stronger colour for the text, or change the colour behind it.',
  needs: ['page'],

  *run({ page, step, ask }) {
    if (!hasNoStyles(page)) return yield INAPPLICABLE;
    // An alert or a sheet dims all that lies behind it.
    const dialog = page.elements.findLast((el) => /dialog$/.test(roleOf(el) ?? ''));
    const failures = [];
    for (const { node, element, text } of wordRunsOf(page)) {
      const { box } = node;
      if (!box || !contains(page.viewport, box, 1) || isDisabled(node)) continue;
      if (dialog && !isInside(node, dialog)) continue;
      const pixels = ask('pixels', { box });
      if (!pixels) continue;
      const scale = pixels.width / box.w;
      const estimate = estimateOf(pixels, SMALLEST_FONT_PT * scale);
      if (!estimate || estimate.ratio < UNSEEN_RATIO) {
        yield undecided(element, 'Some letters cannot be told from what lies behind them.');
        continue;
      }
      if (estimate.ratio >= LEAST_RATIO.text) continue;
      const isSmall = letterRowsIn(pixels, estimate.backdrop) < SMALL_LETTERS_PT * scale;
      const required = isSmall ? LEAST_RATIO.text : LEAST_RATIO.largeText;
      if (estimate.atMost >= required) {
        yield undecided(element, 'Some text is near the limit, and a screenshot does not tell its font.');
        continue;
      }
      const isMild = estimate.ratio >= LEAST_RATIO.largeText;
      failures.push({
        ...tooFaint(element, quote(text, 40), estimate, required),
        rule: isMild ? { severity: 'medium' as const } : undefined,
      });
    }
    yield* byCause(failures, step, locatorOf);
  },
});
