// What the checks of meaning share.
import { memoise } from '../../../core/collections.js';
import { countBefore, nearest } from '../../../facts/dom.js';
import { isExposed, isPerceived } from '../../../facts/fields.js';
import type { Page, PageNode } from '../../../facts/page.js';
import { isCode, type Passage, passagesOf } from '../../../facts/passages.js';
import { isHeading, roleOf } from '../../../facts/roles.js';

const BOLD_WEIGHT = 600;

export const isBold = ({ style }: PageNode): boolean => Number(style['font-weight']) >= BOLD_WEIGHT;

/** Text that is being edited is not the page's own, and the labels of a drawing are not prose. */
const asideAround = nearest(
  ({ tag, attrs }) => tag === 'svg' || (attrs.contenteditable ?? 'false') !== 'false',
);

/** The blocks of text that people read and hear, without code. */
export const readingOf = memoise((page: Page): Passage[] =>
  passagesOf(page).filter(
    ({ text, runs }) =>
      text !== '' &&
      isExposed(runs[0].node) &&
      !asideAround(runs[0].node) &&
      !runs.every(({ node }) => isCode(node)),
  ),
);

export const linksOf = memoise((page: Page): PageNode[] =>
  page.elements.filter((el) => el.tag === 'a' && roleOf(el) === 'link' && isPerceived(el)),
);

const spokenHeadingsOf = memoise((page: Page) =>
  page.elements.filter((el) => isExposed(el) && isHeading(el)),
);

export function headingBefore(node: PageNode): PageNode | undefined {
  const headings = spokenHeadingsOf(node.page);
  return headings[countBefore(headings, node.index) - 1];
}
