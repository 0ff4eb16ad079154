import { median, memoise } from '../../core/collections.js';
import { contrastOf } from '../../core/colour.js';
import { quote } from '../../core/text.js';
import { surfaceOf, textColourOf } from '../../facts/colours.js';
import { isHedged, messagesOf } from '../../facts/messages.js';
import { overlayOf } from '../../facts/overlays.js';
import { isInside, type Page } from '../../facts/page.js';
import { isCode, type Passage, passagesOf, readableRunsIn } from '../../facts/passages.js';
import { likeSiblingsOf, repeatItemOf } from '../../facts/repeats.js';
import { isColourful, isLookKnown } from '../../facts/weight.js';
import { DESTROYING } from '../../facts/words/actions.js';
import { countWords } from '../../facts/words/lexicon.js';
import { ALARMING } from '../../facts/words/messages.js';
import { controlAround } from '../around.js';
import { defineCheck, fail, INAPPLICABLE } from '../check.js';
import { isOutOfSight } from './choices.js';

/** Shorter is a status label, and longer is a document. */
const WORDS = { min: 4, max: 45 };
/** Too small in any colour. */
const TINY_PX = 10;
/** Fine print, when it is also grey and smaller than the page's text. */
const FINE_PRINT = { px: 12, shareOfBody: 0.87, contrast: 6 };
/** Too faint at any size. */
const FAINT_CONTRAST = 2.6;

/** The size that most of the other text has. */
const bodySizeOf = memoise((page: Page): number => {
  const sizes = passagesOf(page)
    .filter(({ text }) => !ALARMING.has(text))
    .map(({ runs }) => runs[0].fontSizePx);
  return median(sizes) ?? 0;
});

/** One entry of a feed or a log, set like the others. */
function isEntry({ runs: [{ node }] }: Passage): boolean {
  const item = repeatItemOf(node);
  const others = item ? likeSiblingsOf(item).filter((other) => other !== item) : [];
  return others.some((other) => readableRunsIn(other).some((run) => run.node.style === node.style));
}

/** The small print of something that is already loud: a coloured banner, a dialog or a "Delete account" section. */
function isAnnounced({ block }: Passage): boolean {
  const isInBanner = messagesOf(block.page).some(
    ({ node, kind, shown }) => kind === 'banner' && shown && isInside(block, node),
  );
  const passages = passagesOf(block.page);
  const before = passages[passages.findIndex((passage) => passage.block === block) - 1]?.text ?? '';
  return (
    isInBanner || overlayOf(block)?.kind === 'dialog' || ALARMING.has(before) || DESTROYING.leads(before)
  );
}

export const buriedWarning = defineCheck({
  id: 'buried-warning',
  title: 'A warning is too small or faint to notice',
  category: 'hierarchy',
  severity: 'medium',
  why: 'People skip fine print, and this fine print says that they are about to lose money, access or data.',
  fix: 'Show the warning at least at the size of the body text, in a warning colour or a banner near the top.',
  needs: ['page'],

  *run({ page }) {
    const warnings = passagesOf(page).filter(({ text }) => {
      const words = countWords(text);
      return words >= WORDS.min && words <= WORDS.max && ALARMING.has(text) && !isHedged(text);
    });
    if (warnings.length === 0) yield INAPPLICABLE;

    for (const warning of warnings) {
      const { block, runs, text } = warning;
      const { node, element } = runs[0];
      if (isCode(node) || controlAround(node) || isEntry(warning) || isOutOfSight(node)) continue;
      const fontSizePx = Math.max(...runs.map((run) => run.fontSizePx));
      const [ink, surface] = [textColourOf(node), surfaceOf(node)];
      const contrast = Number(contrastOf(ink, surface).toFixed(1));
      const isGrey = !isColourful(ink) && !isColourful(surface) && isLookKnown(element);
      const isFinePrint =
        fontSizePx <= Math.min(FINE_PRINT.px, FINE_PRINT.shareOfBody * bodySizeOf(page)) &&
        contrast < FINE_PRINT.contrast &&
        !isAnnounced(warning);
      const isFaint = contrast < FAINT_CONTRAST;
      if (fontSizePx > TINY_PX && !(isGrey && (isFinePrint || isFaint))) continue;
      yield fail(runs.length === 1 ? element : block, {
        summary: `The warning ${quote(text)} is ${Number(fontSizePx.toFixed(1))}px text at ${contrast}:1 contrast, on a page of ${Math.round(bodySizeOf(page))}px text.`,
        measured: { fontSizePx, contrast },
        suspects: [
          { node: element, properties: fontSizePx > FINE_PRINT.px ? ['color', 'opacity'] : ['font-size'] },
        ],
      });
    }
  },
});
