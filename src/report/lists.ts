// Lists in a terminal, which show their first few items unless all are asked for.
import type { Span, Writer } from './terminal.js';

const ITEMS_PER_LIST = 8;

export const asItems = (lines: readonly string[]): Span[][] => lines.map((line) => [line]);

export function writeMore(out: Writer, count: number): void {
  if (count > 0) out.line(2, [`… and ${count} more `, ['dim', '(--verbose shows all)']]);
}

export function writeList(
  { out, verbose }: { out: Writer; verbose: boolean },
  title: string,
  items: Span[][],
  limit = ITEMS_PER_LIST,
): void {
  if (items.length === 0) return;
  const shown = verbose ? items : items.slice(0, limit);
  out.heading(title);
  for (const item of shown) out.line(2, item, '- ');
  writeMore(out, items.length - shown.length);
}
