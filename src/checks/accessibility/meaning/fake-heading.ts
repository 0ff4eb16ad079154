import { median } from '../../../core/collections.js';
import { bottomOf, centreOf, rightOf } from '../../../core/geometry.js';
import { quote } from '../../../core/text.js';
import { nearest } from '../../../facts/dom.js';
import { isInside } from '../../../facts/page.js';
import type { Passage } from '../../../facts/passages.js';
import { repeatItemOf } from '../../../facts/repeats.js';
import { roleOf, wordSet } from '../../../facts/roles.js';
import { fontSizeOf } from '../../../facts/style.js';
import { inkBoxOf } from '../../../facts/text.js';
import { countWords } from '../../../facts/words/lexicon.js';
import { controlAround, headingAround } from '../../around.js';
import { defineCheck, fail } from '../../check.js';
import { isBold, readingOf } from './reading.js';

const MAX_HEADING_WORDS = 10;
const LEAST_BODY_WORDS = 8;
/** Times the size of the text below. */
const LARGER_IF_BOLD = 1.15;
const LARGER = 1.35;
/** In the heading's own font size. */
const MAX_GAP_EM = 2.5;
const MAX_OFFSET_EM = 1;

/** Their text has a part of its own to play, however it is set. */
const OTHER_TAGS = wordSet('address blockquote caption dl figcaption label legend li summary table');
const OTHER_ROLES = wordSet('alert banner contentinfo listitem navigation row status tooltip');
const otherPartAround = nearest((el) => OTHER_TAGS.has(el.tag) || OTHER_ROLES.has(roleOf(el) ?? ''));

/** Figures, prices, quotations, lead-ins and whole sentences are set large too. */
const readsAsTitle = (text: string): boolean =>
  /^\p{L}.+[^.,;:!…。"”]$/u.test(text) &&
  !/\d{2}|[$€£%@]/.test(text) &&
  countWords(text) <= MAX_HEADING_WORDS;

const isPlain = ({ runs }: Passage): boolean =>
  runs.every(({ node }) => !controlAround(node) && !headingAround(node) && !otherPartAround(node));

function standsOver(title: Passage, body: Passage): boolean {
  const [above, below, em] = [inkBoxOf(title.runs[0]), inkBoxOf(body.runs[0]), title.runs[0].fontSizePx];
  const gap = below.y - bottomOf(above);
  const offsets = [above.x - below.x, rightOf(above) - rightOf(below), centreOf(above).x - centreOf(below).x];
  return (
    gap >= 0 && gap <= MAX_GAP_EM * em && offsets.some((offset) => Math.abs(offset) <= MAX_OFFSET_EM * em)
  );
}

function standsOut(title: Passage, body: Passage, usualPx: number): boolean {
  const sizePx = Math.min(...title.runs.map(({ fontSizePx }) => fontSizePx));
  const ratio = sizePx / Math.max(usualPx, body.runs[0].fontSizePx);
  const isBolder = title.runs.every(({ node }) => isBold(node)) && !isBold(body.runs[0].node);
  // Weight alone also marks the sender of a message, so it counts only between the paragraphs of a document.
  const isInDocument =
    title.block.tag === 'p' &&
    body.block.tag === 'p' &&
    title.block.parent === body.block.parent &&
    !repeatItemOf(title.block.parent ?? title.block);
  return ratio >= LARGER || (isBolder && ratio >= (isInDocument ? 1 : LARGER_IF_BOLD));
}

export const fakeHeading = defineCheck({
  id: 'fake-heading',
  title: 'Text looks like a heading but is not marked up as one',
  category: 'accessibility',
  severity: 'medium',
  wcag: ['1.3.1'],
  why: 'People with screen readers move through a page by its headings, and this one is not among them.',
  fix: 'Make it an h1 to h6 of the right level, and keep its look with CSS.',
  needs: ['page'],

  *run({ page }) {
    const passages = readingOf(page);
    const prose = new Set(
      passages.filter(({ text }) => text.length > 20 && countWords(text) >= LEAST_BODY_WORDS),
    );
    const usualPx = median([...prose].filter(isPlain).map(({ runs }) => runs[0].fontSizePx)) ?? 0;

    for (const [place, title] of passages.entries()) {
      const [before, body] = [passages[place - 1], passages[place + 1]];
      if (
        !body ||
        !prose.has(body) ||
        !readsAsTitle(title.text) ||
        !isPlain(title) ||
        !isPlain({ ...body, runs: [body.runs[0]] })
      )
        continue;
      if (!standsOut(title, body, usualPx) || !standsOver(title, body)) continue;
      // A line that shares its box with the heading above it is a subtitle.
      const heading = before && headingAround(before.block);
      if (heading && heading.parent === title.block.parent && !isBold(title.runs[0].node)) continue;
      const subject = isInside(body.block, title.block) ? title.runs[0].element : title.block;
      const [fontSizePx, bodySizePx] = [title.runs[0].fontSizePx, fontSizeOf(body.runs[0].node)];
      yield fail(subject, {
        summary: `${quote(title.text)} is a <${subject.tag}> set in ${isBold(title.runs[0].node) ? 'bold ' : ''}${fontSizePx}px above text of ${bodySizePx}px.`,
        measured: { fontSizePx, bodySizePx },
      });
    }
  },
});
