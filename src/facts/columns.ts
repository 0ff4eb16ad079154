// Which column of its table a cell stands in.
import { groupBy, memoise } from '../core/collections.js';
import { nearest } from './dom.js';
import type { Page, PageNode } from './page.js';
import { tableAround } from './repeats.js';
import { isCell, roleOf } from './roles.js';

/** The limit that HTML sets on `colspan`. */
const MAX_SPAN = 1000;

const rowAround = nearest((el) => roleOf(el) === 'row');
const cellsByTable = memoise((page: Page) => groupBy(page.elements.filter(isCell), tableAround));

const spanOf = ({ attrs }: PageNode, name: 'colspan' | 'rowspan'): number =>
  Math.min(MAX_SPAN, Math.max(1, Number.parseInt(attrs[name] ?? attrs[`aria-${name}`] ?? '', 10) || 1));

const gridOf = memoise((table: PageNode) => {
  const columns = new Map<PageNode, number>();
  const headers: PageNode[] = [];
  /** For each column, the first row that no cell from above reaches into. */
  const freeFrom: number[] = [];
  let isInHead = true;
  const rows = groupBy(cellsByTable(table.page).get(table) ?? [], rowAround);
  for (const [row, cells] of [...rows.values()].entries()) {
    const isHeaderRow =
      cells.some((cell) => roleOf(cell) === 'columnheader') || cells[0].parent?.parent?.tag === 'thead';
    isInHead &&= isHeaderRow;
    let column = 0;
    for (const cell of cells) {
      while ((freeFrom[column] ?? 0) > row) column++;
      columns.set(cell, column);
      const span = spanOf(cell, 'colspan');
      for (const end = column + span; column < end; column++) {
        freeFrom[column] = row + spanOf(cell, 'rowspan');
        // A lower header replaces only one that spans columns: the rest of a head holds filters.
        const above = headers[column];
        if (isInHead && (!above || spanOf(above, 'colspan') > span)) headers[column] = cell;
      }
    }
  }
  return { columns, headers };
});

export function columnHeaderOf(cell: PageNode): PageNode | undefined {
  const table = tableAround(cell);
  if (!table) return undefined;
  const { columns, headers } = gridOf(table);
  return headers[columns.get(cell) ?? -1];
}

export const firstHeaderOf = (table: PageNode): PageNode | undefined => gridOf(table).headers[0];
