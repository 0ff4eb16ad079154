import { groupBy } from '../../../core/collections.js';
import { quote } from '../../../core/text.js';
import { handedDown } from '../../../facts/dom.js';
import { directionOf, LEAST_WORDS } from '../../../facts/languages.js';
import type { PageNode } from '../../../facts/page.js';
import type { Passage } from '../../../facts/passages.js';
import { countWords } from '../../../facts/words/lexicon.js';
import { defineCheck, fail } from '../../check.js';
import { regionOf } from '../../groups.js';
import { readingOf } from './reading.js';

/** Of the characters under one setting. Above it, the setting is wrong and not the passages. */
const MOST = 0.8;
const NAMES = { ltr: 'left to right', rtl: 'right to left' };

/** The element on which the direction of a node was set. */
const setterOf = handedDown<PageNode>(
  (node) => (node === node.root ? undefined : node.parent),
  (node, outer) => (outer && outer.style.direction === node.style.direction ? outer : node),
);

const lengthOf = (passages: Passage[]): number => passages.reduce((sum, { text }) => sum + text.length, 0);

function isAgainstItsScript({ text, block, runs }: Passage): boolean {
  const { direction } = runs[0].node.style;
  // Reversing a line is a way to put its ellipsis at the start.
  if (direction === 'rtl' && block.style['text-overflow'] === 'ellipsis') return false;
  const own = directionOf(text);
  return own !== undefined && own !== direction && !runs.some(({ element }) => /^bd[io]$/.test(element.tag));
}

export const wrongDirection = defineCheck({
  id: 'wrong-direction',
  title: 'Text is laid out against the direction of its script',
  category: 'accessibility',
  severity: 'medium',
  wcag: ['1.3.2'],
  why: 'Lines start at the wrong side, and punctuation, numbers and foreign words land in the wrong place.',
  fix: 'Set dir="rtl" for Arabic, Hebrew and the like, dir="ltr" for the rest, or dir="auto" where it can be either.',
  needs: ['page'],

  *run({ page }) {
    for (const [setter, passages] of groupBy(readingOf(page), ({ runs }) => setterOf(runs[0].node))) {
      const against = passages.filter(isAgainstItsScript);
      const phrases = against.filter(({ text }) => countWords(text) >= LEAST_WORDS);
      const isRtl = setter.style.direction === 'rtl';
      const summaryOf = ({ text }: Passage) =>
        `${quote(text, 40)} is laid out from ${NAMES[isRtl ? 'rtl' : 'ltr']}.`;
      if (phrases[0] && lengthOf(against) > MOST * lengthOf(passages)) {
        yield fail(setter, {
          summary: summaryOf(phrases[0]),
          suspects: [{ node: setter, properties: ['direction'] }],
        });
        continue;
      }
      // Right-to-left pages are full of Latin names and terms, which read well until punctuation ends them.
      for (const passage of phrases.filter(({ text }) => !isRtl || /[.!?]$/.test(text))) {
        yield fail(passage.block, { summary: summaryOf(passage), locator: regionOf(passage.block) });
      }
    }
  },
});
