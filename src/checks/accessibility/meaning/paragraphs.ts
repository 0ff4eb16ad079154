// Three ways of setting running text that make a reader lose the line.
import { groupBy, memoise } from '../../../core/collections.js';
import { originOf } from '../../../facts/lettering.js';
import type { Page, PageNode } from '../../../facts/page.js';
import { fontSizeOf, px } from '../../../facts/style.js';
import { headingAround } from '../../around.js';
import { type Check, defineCheck, fail } from '../../check.js';
import { regionOf } from '../../groups.js';
import { readingOf } from './reading.js';

const LEAST_PARAGRAPH_LENGTH = 150;
/** WCAG asks for 80 characters. Few pages keep to that, so only lines of nearly twice as many are reported. */
const MAX_LINE_LENGTH = 150;
/** With less, the eye has to find its way back only once, and to a stub. */
const LEAST_WRAPPED_LINES = 1.5;
/** In font sizes. WCAG asks for 1.5, and browsers give about 1.15. */
const LEAST_LINE_HEIGHT = 1.1;
/** Larger type is display type, which is set tight on purpose. */
const MAX_BODY_PX = 20;

interface Paragraph {
  block: PageNode;
  length: number;
  longestLine: number;
}

/** Blocks of running text that wrap. */
const paragraphsOf = memoise((page: Page): Paragraph[] =>
  readingOf(page).flatMap(({ block, runs, text }) => {
    if (
      text.length < LEAST_PARAGRAPH_LENGTH ||
      headingAround(block) ||
      !runs.some(({ lines }) => lines.length > 1)
    )
      return [];
    const rows = groupBy(
      runs.flatMap(({ lines }) => lines),
      ({ box }) => Math.round(box.y),
    );
    const lengths = Array.from(rows.values(), (row) => row.reduce((sum, line) => sum + line.text.length, 0));
    return [{ block, length: text.length, longestLine: lengths.reduce((a, b) => Math.max(a, b)) }];
  }),
);

const PRESENTATION: Pick<Check<'page'>, 'category' | 'severity' | 'wcag' | 'needs'> = {
  category: 'accessibility',
  severity: 'low',
  wcag: ['1.4.8'],
  needs: ['page'],
};

export const longLines = defineCheck({
  ...PRESENTATION,
  id: 'long-lines',
  title: 'Lines of text are too long to follow',
  why: 'At the end of a very long line, people lose their way to the start of the next.',
  fix: 'Limit running text to about 80 characters a line, as with max-width: 70ch.',

  *run({ page }) {
    for (const { block, length, longestLine } of paragraphsOf(page)) {
      if (longestLine <= MAX_LINE_LENGTH || length < LEAST_WRAPPED_LINES * longestLine) continue;
      yield fail(block, {
        summary: `Its lines hold up to ${longestLine} characters.`,
        measured: { characters: longestLine },
        magnitude: longestLine,
        locator: regionOf(block),
      });
    }
  },
});

export const justifiedText = defineCheck({
  ...PRESENTATION,
  id: 'justified-text',
  title: 'Running text is justified',
  why: 'The uneven gaps between words make it harder to read, above all with dyslexia or a magnifier.',
  fix: 'Use text-align: start.',

  *run({ page }) {
    for (const { block } of paragraphsOf(page)) {
      if (block.style['text-align'] !== 'justify') continue;
      yield fail(block, {
        summary: 'Its lines are stretched to both margins.',
        locator: regionOf(block),
        suspects: [{ node: originOf(block, 'text-align'), properties: ['text-align'] }],
      });
    }
  },
});

export const tightLines = defineCheck({
  ...PRESENTATION,
  id: 'tight-lines',
  title: 'Lines of text are set too close',
  why: 'With no space between the lines, people slip from one to another.',
  fix: 'Give running text a line-height of about 1.5.',
  yieldsTo: ['colliding-lines'],

  *run({ page }) {
    for (const { block } of paragraphsOf(page)) {
      const lineHeight = Math.round((100 * px(block.style['line-height'])) / fontSizeOf(block)) / 100;
      if (!(lineHeight > 0 && lineHeight < LEAST_LINE_HEIGHT) || fontSizeOf(block) > MAX_BODY_PX) continue;
      yield fail(block, {
        summary: `Its line height is ${lineHeight} times its font size.`,
        measured: { lineHeight },
        magnitude: -lineHeight,
        locator: regionOf(block),
        suspects: [{ node: originOf(block, 'line-height'), properties: ['line-height'] }],
      });
    }
  },
});
