import { quote } from '../../../core/text.js';
import { nearest } from '../../../facts/dom.js';
import { originOf } from '../../../facts/lettering.js';
import { isText } from '../../../facts/page.js';
import { countWords } from '../../../facts/words/lexicon.js';
import { defineCheck, fail } from '../../check.js';
import { readingOf } from './reading.js';

/** For a phrase. A badge of a word or two can be made out at a smaller size. */
const LEAST_PX = 10;
const LEAST_BADGE_PX = 8;
const MAX_BADGE_WORDS = 2;

const raisedAround = nearest(({ tag }) => /^(sub|sup|rt|math)$/.test(tag));

export const tinyText = defineCheck({
  id: 'tiny-text',
  title: 'Text is too small to read in comfort',
  category: 'accessibility',
  severity: 'low',
  why: 'Many people cannot read it without zooming, and most pass it over.',
  fix: 'Set text in at least 12px.',
  needs: ['page'],

  *run({ page }) {
    for (const { node, text, fontSizePx } of readingOf(page).flatMap(({ runs }) => runs)) {
      if (fontSizePx >= LEAST_PX || !isText(node) || !/\p{L}{3}/u.test(text) || raisedAround(node)) continue;
      if (fontSizePx >= LEAST_BADGE_PX && countWords(text) <= MAX_BADGE_WORDS) continue;
      const origin = originOf(node, 'font-size');
      const sizePx = Math.round(fontSizePx * 10) / 10;
      yield fail(origin, {
        summary: `${quote(text, 40)} is set in ${sizePx}px.`,
        measured: { fontSizePx: sizePx },
        magnitude: LEAST_PX - fontSizePx,
        suspects: [{ node: origin, properties: ['font-size'] }],
      });
    }
  },
});
