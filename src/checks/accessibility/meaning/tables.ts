// Tables whose markup tells another story than their looks.
import { groupBy, memoise } from '../../../core/collections.js';
import { plural, quote } from '../../../core/text.js';
import { firstInside } from '../../../facts/dom.js';
import { isExposed } from '../../../facts/fields.js';
import { textOf } from '../../../facts/names.js';
import { childElementsOf, type Page, type PageNode } from '../../../facts/page.js';
import { readableRunsIn } from '../../../facts/passages.js';
import { isHeading, isLandmark, roleOf } from '../../../facts/roles.js';
import { columnsOf, type HtmlTable, htmlTablesOf, type TableRow } from '../../../facts/tables.js';
import { type Check, defineCheck, fail } from '../../check.js';
import { isBold } from './reading.js';

/** Rows and columns. A smaller table is read like a list of pairs, unless it shows headers. */
const LEAST_GRID = 3;

const STRUCTURE: Pick<Check<'page'>, 'category' | 'wcag' | 'needs'> = {
  category: 'accessibility',
  wcag: ['1.3.1'],
  needs: ['page'],
};

const sectionsOf = memoise((page: Page) =>
  page.elements.filter((el) => el.box && (isHeading(el) || isLandmark(el) || el.tag === 'table')),
);

/** What a cell holds when it is a part of the page and not a value. */
const sectionIn = (cell: PageNode): PageNode | undefined => firstInside(sectionsOf(cell.page), cell);

const spokenTablesOf = (page: Page): HtmlTable[] =>
  htmlTablesOf(page).filter(
    ({ node, cells }) => isExposed(node) && roleOf(node) === 'table' && cells.length > 1,
  );

/** Rows of one pattern are records, even where each has a heading. */
const isLayout = ({ rows, cells, headers }: HtmlTable): boolean =>
  headers.length === 0 &&
  cells.some(sectionIn) &&
  (rows.length < LEAST_GRID || rows.some((row) => row.cells.length !== rows[0]?.cells.length));

function isSetInBold(cells: PageNode[]): boolean {
  const runs = cells.flatMap(readableRunsIn);
  return runs.length > 1 && runs.every(({ node }) => isBold(node));
}

export const tableWithoutHeaders = defineCheck({
  ...STRUCTURE,
  id: 'table-without-headers',
  title: 'A table of data has no header cells',
  severity: 'medium',
  why: 'A screen reader says each value without the column or row that it belongs to.',
  fix: 'Make the cells that name the columns or rows <th>, with scope="col" or scope="row".',

  *run({ page }) {
    for (const table of spokenTablesOf(page)) {
      const { node, rows, cells, headers } = table;
      const [first, second] = rows;
      if (headers.length > 0 || !first || !second || first.cells.length < 2 || isLayout(table)) continue;
      const showsHeaders =
        first.node.parent?.tag === 'thead' || (isSetInBold(first.cells) && !isSetInBold(second.cells));
      const isGrid =
        rows.length >= LEAST_GRID &&
        rows.every((row) => row.cells.filter(textOf).length >= LEAST_GRID) &&
        !cells.some(sectionIn);
      if (!showsHeaders && !isGrid) continue;
      yield fail(node, {
        summary: showsHeaders
          ? `Its first row, from ${quote(first.cells.map(textOf).find(Boolean) ?? '', 30)} on, looks like headers but is made of <td>.`
          : `It has ${rows.length} rows of ${first.width} columns, and no <th>.`,
        // Where nobody is shown headers, the markup keeps none from anybody.
        rule: showsHeaders ? undefined : { severity: 'low' },
      });
    }
  },
});

export const raggedTable = defineCheck({
  ...STRUCTURE,
  id: 'ragged-table',
  title: 'The rows of a table have different numbers of columns',
  severity: 'medium',
  why: 'Values end up under the wrong header, or under none.',
  fix: 'Give every row a cell for each column, with colspan where one covers several.',

  *run({ page }) {
    for (const { node, rows, headers } of spokenTablesOf(page)) {
      // A row of one cell is a note or a divider, and its colspan is often just a large number.
      const [head, ...body] = rows.filter(
        ({ cells, node }) => cells.length > 1 && node.parent?.tag !== 'tfoot',
      );
      if (!head || headers.length === 0 || !head.cells.some(({ tag }) => tag === 'th')) continue;
      // Cells that are missing at the end of a short last row, as in a calendar, mislead nobody.
      const odd = body.filter(({ width, cells }, place) =>
        width > head.width
          ? textOf(cells.at(-1) ?? node) !== '' && !cells.some((cell) => columnsOf(cell) > head.width)
          : width < head.width && place < body.length - 1,
      );
      if (!odd[0]) continue;
      yield fail(node, {
        summary: `Its first row has ${head.width} columns, and ${plural(odd.length, 'row has', 'rows have')} another number, such as ${odd[0].width}.`,
        measured: { columns: head.width, oddRows: odd.length },
        box: odd[0].node.box,
        rule: odd.some(({ width }) => width > head.width) ? undefined : { severity: 'low' },
      });
    }
  },
});

export const layoutTable = defineCheck({
  ...STRUCTURE,
  id: 'layout-table',
  title: 'A table that only arranges things is marked up as data',
  severity: 'low',
  why: 'A screen reader announces rows, columns and headers that mean nothing.',
  fix: 'Lay it out with CSS, or give it role="presentation" and no <th>, <caption> or summary.',

  *run({ page }) {
    for (const table of spokenTablesOf(page)) {
      if (isLayout(table))
        yield fail(table.node, {
          summary: 'Its cells hold whole parts of the page, and it has no role="presentation".',
        });
    }
    for (const { node, headers } of htmlTablesOf(page)) {
      const hasCaption =
        childElementsOf(node).some(({ tag }) => tag === 'caption') || Boolean(node.attrs.summary?.trim());
      if (
        !isExposed(node) ||
        roleOf(node) !== undefined ||
        !(hasCaption || headers.some(({ attrs }) => !attrs.role))
      )
        continue;
      yield fail(node, {
        summary: `It has role=${quote(node.attrs.role ?? '')}, but also ${headers.length > 0 ? 'header cells' : 'a caption or summary'}, as data has.`,
        rule: { severity: 'medium' },
      });
    }
  },
});

function tangleOf({ rows, cells, headers }: HtmlTable): string | undefined {
  const nested = headers.map(sectionIn).find((section) => section?.tag === 'table');
  if (nested) return 'One of its header cells holds another table.';
  if (rows.length > 1 && cells.length > rows.length && cells.every(({ tag }) => tag === 'th'))
    return 'Every cell is a header, so none has data to describe.';
  if (cells.some(({ attrs }) => attrs.scope || attrs.headers)) return undefined;
  const holdsData = (cell: PageNode) =>
    htmlTablesOf(cell.page).some((inner) => inner.headers.length > 0 && inner.node === sectionIn(cell));
  // A cell across a whole row is the opened detail of the record above it.
  if (rows.some((row) => row.cells.length > 1 && row.cells.some(holdsData)))
    return 'One of its cells holds another table with headers of its own.';
  const leadsGroup = ({ cells: [first, second, ...data] }: TableRow) =>
    first?.tag === 'th' &&
    Number(first.attrs.rowspan) > 1 &&
    second?.tag === 'th' &&
    data.some(({ tag }) => tag === 'td');
  if (rows.some(leadsGroup))
    return 'Its rows have two levels of headers, and no scope or headers attribute says what each covers.';
  const headerRows = rows.filter(
    (row) =>
      row.cells.length > 1 &&
      row.node.parent?.tag !== 'tfoot' &&
      row.cells.every((cell) => cell.tag === 'th' || !textOf(cell)) &&
      row.cells.some(textOf),
  );
  const texts = groupBy(headerRows, ({ node }) => textOf(node));
  const hasSpans = headerRows.some((row) => row.cells.some((cell) => columnsOf(cell) > 1));
  return texts.size > 1 && (hasSpans || headerRows.at(-1) !== rows[headerRows.length - 1])
    ? `It has ${headerRows.length} rows of headers, and no scope or headers attribute says what each covers.`
    : undefined;
}

export const tangledHeaders = defineCheck({
  ...STRUCTURE,
  id: 'tangled-headers',
  title: 'A table’s headers are too intricate to be matched to its cells',
  severity: 'low',
  why: 'Screen readers guess which headers apply to a cell, and in such a table they guess differently.',
  fix: 'Split it into simple tables, or tie the cells to their headers with scope or headers.',

  *run({ page }) {
    for (const table of spokenTablesOf(page)) {
      const summary = table.headers.length > 0 && tangleOf(table);
      if (summary) yield fail(table.node, { summary });
    }
  },
});
