// The rows and cells of HTML tables, as authored.
import { memoise } from '../core/collections.js';
import { childElementsOf, type Page, type PageNode } from './page.js';
import { isVisible } from './visibility.js';

export interface TableRow {
  node: PageNode;
  cells: PageNode[];
  /** In columns, with those that cells from above reach into. */
  width: number;
}

export interface HtmlTable {
  node: PageNode;
  /** Those that are rendered and have cells. */
  rows: TableRow[];
  cells: PageNode[];
  headers: PageNode[];
}

/** The limit that HTML sets on `colspan`. */
const MAX_COLUMNS = 1000;

export const columnsOf = ({ attrs }: PageNode): number =>
  Math.min(MAX_COLUMNS, Math.max(1, Number.parseInt(attrs.colspan ?? '', 10) || 1));

/** A `rowspan` of 0 reaches to the end of the section. */
const rowsDownOf = ({ attrs }: PageNode): number =>
  attrs.rowspan === '0'
    ? Number.POSITIVE_INFINITY
    : Math.max(1, Number.parseInt(attrs.rowspan ?? '', 10) || 1);

function rowsOf(section: PageNode): TableRow[] {
  let reaching: { columns: number; rowsLeft: number }[] = [];
  return childElementsOf(section)
    .filter(({ tag, box }) => tag === 'tr' && box)
    .map((node) => {
      const cells = childElementsOf(node).filter(({ tag }) => tag === 'td' || tag === 'th');
      const spans = [
        ...reaching,
        ...cells.map((cell) => ({ columns: columnsOf(cell), rowsLeft: rowsDownOf(cell) })),
      ];
      reaching = spans
        .filter(({ rowsLeft }) => rowsLeft > 1)
        .map((span) => ({ ...span, rowsLeft: span.rowsLeft - 1 }));
      return { node, cells, width: spans.reduce((sum, { columns }) => sum + columns, 0) };
    })
    .filter(({ cells }) => cells.length > 0);
}

const isHeader = ({ tag, attrs }: PageNode): boolean => tag === 'th' || /header/.test(attrs.role ?? '');

/** The visible ones, whatever their role. */
export const htmlTablesOf = memoise((page: Page): HtmlTable[] =>
  page.elements
    .filter((el) => el.tag === 'table' && isVisible(el))
    .map((node) => {
      const sections = childElementsOf(node).filter(({ tag }) => /^t(head|body|foot)$/.test(tag));
      const rows = [node, ...sections].flatMap(rowsOf);
      // A narrow layout may hide the head, which is still there for wider ones.
      const hiddenHeaders = sections
        .filter(({ box }) => !box)
        .flatMap(childElementsOf)
        .flatMap(childElementsOf);
      const cells = rows.flatMap((row) => row.cells);
      return { node, rows, cells, headers: [...hiddenHeaders, ...cells].filter(isHeader) };
    }),
);
