// Which `label` element is tied to which control.
import { groupBy, memoise } from '../core/collections.js';
import { elementById, firstInside } from './dom.js';
import type { Page, PageNode } from './page.js';
import { inputTypeOf, wordSet } from './roles.js';

const LABELABLE = wordSet('button input meter output progress select textarea');

export const isLabelable = ({ tag }: PageNode): boolean => LABELABLE.has(tag);

const labelableOf = memoise((page: Page) =>
  page.elements.filter((el) => isLabelable(el) && inputTypeOf(el) !== 'hidden'),
);

export const labelElementsOf = memoise((page: Page): PageNode[] =>
  page.elements.filter(({ tag }) => tag === 'label'),
);

/** What a `label` element is tied to. */
export const targetOf = (label: PageNode): PageNode | undefined =>
  label.attrs.for === undefined
    ? firstInside(labelableOf(label.page), label)
    : elementById(label, label.attrs.for);

const labelsByTarget = memoise((page: Page) => groupBy(labelElementsOf(page), targetOf));

export const labelsTiedTo = (el: PageNode): PageNode[] => labelsByTarget(el.page).get(el) ?? [];
