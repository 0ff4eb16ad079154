import { groupBy } from '../../../core/collections.js';
import { type Box, bottomOf, rightOf } from '../../../core/geometry.js';
import { quote } from '../../../core/text.js';
import { firstInside } from '../../../facts/dom.js';
import { isPerceived } from '../../../facts/fields.js';
import { childElementsOf, type PageNode } from '../../../facts/page.js';
import { shownTextOf } from '../../../facts/passages.js';
import { isControl, isHeading, roleOf } from '../../../facts/roles.js';
import { isReadable } from '../../../facts/text.js';
import { countWords } from '../../../facts/words/lexicon.js';
import { defineCheck, fail } from '../../check.js';

/** Two things side by side may be read in either order. Three of a kind make a sequence. */
const LEAST_SEQUENCE = 3;
const LEAST_PROSE_WORDS = 8;
const ROUNDING_PX = 2;

type Placed = PageNode & { box: Box };

const isMoved = ({ style, parent }: PageNode): boolean =>
  style.order !== '0' ||
  style.float === (style.direction === 'rtl' ? 'left' : 'right') ||
  (parent?.style['flex-direction'].endsWith('reverse') ?? false);

const isPart = (el: PageNode): el is Placed =>
  isPerceived(el) && !/absolute|fixed/.test(el.style.position) && isReadable(shownTextOf(el));

/** Whether the eye comes to `one` first: it is higher up, or earlier in the same row. */
function isSeenBefore({ box: one, parent }: Placed, { box: other }: Placed): boolean {
  if (bottomOf(one) <= other.y + ROUNDING_PX) return true;
  if (bottomOf(other) <= one.y + ROUNDING_PX) return false;
  return parent?.style.direction === 'rtl'
    ? one.x >= rightOf(other) - ROUNDING_PX
    : rightOf(one) <= other.x + ROUNDING_PX;
}

/** Reversing a column is how a chat keeps to its newest message, and either end is a fair start. */
const isLog = (holder: PageNode): boolean =>
  /^(log|feed)$/.test(roleOf(holder) ?? '') ||
  (holder.style['flex-direction'] === 'column-reverse' && holder.scroll !== undefined);

export const readingOrder = defineCheck({
  id: 'reading-order',
  title: 'Text is read aloud in another order than it is shown in',
  category: 'accessibility',
  severity: 'medium',
  wcag: ['1.3.2'],
  why: 'Screen readers follow the source, so a sequence that CSS has rearranged is heard out of order.',
  fix: 'Put the source in the order in which it is to be read, and drop the float, order or reversed direction.',
  needs: ['page'],

  *run({ page }) {
    const holders = new Set(
      page.elements.filter((el) => el.box && isMoved(el)).flatMap(({ parent }) => parent ?? []),
    );
    // The order of what takes focus is for the Tab walk to judge.
    const controls = holders.size > 0 ? page.elements.filter((el) => el.box && isControl(el)) : [];

    for (const holder of holders) {
      if (isLog(holder)) continue;
      const parts = childElementsOf(holder).filter(isPart);
      const sequences = [...groupBy(parts, ({ tag, style }) => `${tag} ${style.float}`).values()].filter(
        (like) => like.length >= LEAST_SEQUENCE && !like.some((part) => firstInside(controls, part)),
      );
      const sequenceOf = new Map(sequences.flatMap((like) => like.map((part) => [part, like] as const)));

      for (const [place, late] of parts.entries()) {
        const early = parts[place - 1];
        if (!early || !isSeenBefore(late, early)) continue;
        const losesItsText =
          isHeading(late) && late.box.y < early.box.y && countWords(shownTextOf(early)) >= LEAST_PROSE_WORDS;
        const isShuffled = sequenceOf.has(late) && sequenceOf.get(late) === sequenceOf.get(early);
        if (!losesItsText && !isShuffled) continue;
        yield fail(holder, {
          summary: `${quote(shownTextOf(late), 40)} is shown before ${quote(shownTextOf(early), 40)}, and read after it.`,
          suspects: [
            ...[late, early].map((node) => ({ node, properties: ['order', 'float'] })),
            { node: holder, properties: ['flex-direction'] },
          ],
        });
        break;
      }
    }
  },
});
