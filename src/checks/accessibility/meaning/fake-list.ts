import { groupBy } from '../../../core/collections.js';
import { quote } from '../../../core/text.js';
import { countBefore, nearest } from '../../../facts/dom.js';
import { isText, type Page, type PageNode } from '../../../facts/page.js';
import { joinRuns } from '../../../facts/passages.js';
import { roleOf } from '../../../facts/roles.js';
import type { TextRun } from '../../../facts/text.js';
import { controlAround, headingAround } from '../../around.js';
import { defineCheck, fail } from '../../check.js';
import { readingOf } from './reading.js';

const LEAST_ITEMS = 3;
const BULLET = /^(?:([•◦▪▫■‣●○·►▸→✓✔])\s*|([-–*+])\s+)[\p{L}\p{N}]/u;
const NUMBER = /^\(?(\d{1,2}|[a-z])[.)]\s+\p{L}/u;

interface Line {
  block: PageNode;
  text: string;
}

const itemAround = nearest(
  (el) => /^(listitem|term|definition|row)$/.test(roleOf(el) ?? '') || el.tag === 'label',
);

/** Blocks of text, split where their author broke the line. */
function linesOf(page: Page): Line[] {
  const breaks = page.elements.filter(({ tag }) => tag === 'br');
  const isFree = ({ node }: TextRun) =>
    !itemAround(node) && !headingAround(node) && !(controlAround(node)?.tag === 'button');
  return readingOf(page).flatMap(({ block, runs }) =>
    Array.from(groupBy(runs, ({ node }) => countBefore(breaks, node.index)).values(), (line) => ({
      block,
      text: isFree(line[0]) && line.some(({ node }) => isText(node)) ? joinRuns(line) : '',
    })),
  );
}

/** Equal for the lines of one list: the bullet, or how far the count is from the line's place. */
function seriesOf({ text, block }: Line, place: number): string | undefined {
  const bullet = BULLET.exec(text);
  const count = NUMBER.exec(text)?.[1];
  const mark = bullet ? (bullet[1] ?? bullet[2]) : count && (Number(count) || count.charCodeAt(0)) - place;
  return mark === undefined ? undefined : `${block.parent?.index} ${mark}`;
}

export const fakeList = defineCheck({
  id: 'fake-list',
  title: 'Lines look like a list but are not marked up as one',
  category: 'accessibility',
  severity: 'medium',
  wcag: ['1.3.1'],
  why: 'A screen reader cannot say that it is a list or how long, and cannot step through it.',
  fix: 'Use <ul> or <ol> with an <li> for each item, in place of typed bullets or numbers.',
  needs: ['page'],

  *run({ page }) {
    const lines = linesOf(page);
    const series = lines.map(seriesOf);
    for (const [start, first] of lines.entries()) {
      if (series[start] === undefined || series[start] === series[start - 1]) continue;
      let items = 1;
      while (series[start + items] === series[start]) items++;
      if (items < LEAST_ITEMS) continue;
      yield fail(first.block, {
        summary: `${items} lines, from ${quote(first.text, 40)} on, begin with a bullet or number outside any list.`,
        measured: { items },
      });
    }
  },
});
