import { bottomOf, centreOf } from '../../core/geometry.js';
import { quote } from '../../core/text.js';
import { textOf } from '../../facts/names.js';
import type { PageNode } from '../../facts/page.js';
import { roleOf } from '../../facts/roles.js';
import { wrappedRowsOf } from '../../facts/rows.js';
import { defineCheck, fail } from '../check.js';

/** An item as wide as its container was given a line of its own. */
const OWN_LINE_SHARE = 0.85;

const isPressed = (node: PageNode): boolean => /^(link|button)$/.test(roleOf(node) ?? '');

/** A row of actions may mix links and buttons. */
const areOfAKind = (item: PageNode, other: PageNode | undefined): boolean =>
  other !== undefined && (item.tag === other.tag || (isPressed(item) && isPressed(other)));

export const loneWrap = defineCheck({
  id: 'lone-wrap',
  title: 'One item wraps off its row',
  category: 'viewport',
  severity: 'low',
  why: 'A single item under a full row looks left over, and no longer reads as part of it. Only --sweep looks for this.',
  fix: 'Tighten the gaps at these widths, or move the breakpoint so that the row changes as a whole.',
  needs: ['page'],
  yieldsTo: ['nav-not-collapsed'],

  *run({ page }) {
    for (const { container, lines } of wrappedRowsOf(page)) {
      const [row = [], [item, ...others] = [], third] = lines;
      if (!item?.box || others.length > 0 || third || !areOfAKind(item, row.at(-1))) continue;
      // Where the item before it breaks over two lines, it is not alone on the second.
      const middle = centreOf(item.box).y;
      if (row.some(({ box }) => box && bottomOf(box) > middle)) continue;
      if (item.box.w >= (container.box?.w ?? 0) * OWN_LINE_SHARE) continue;
      yield fail(item, {
        summary: `${textOf(item) ? quote(textOf(item)) : 'It'} drops alone below a row of ${row.length}.`,
        measured: { itemsInRow: row.length },
        suspects: [{ node: container, properties: ['flex-wrap', 'max-width', 'width'] }],
      });
    }
  },
});
