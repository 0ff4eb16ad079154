import { createWriter, type Terminal } from './terminal.js';

interface Item {
  name: string;
  ok: boolean;
  detail: string;
  next?: string;
}

export function renderDoctor(items: readonly Item[], terminal: Terminal): string {
  // Unwrapped, because a next step is often a command to copy.
  const out = createWriter({ ...terminal, columns: Number.POSITIVE_INFINITY });
  const nameColumns = Math.max(...items.map(({ name }) => name.length)) + 2;
  for (const { name, ok, detail, next } of items) {
    const mark = ok ? (['green', 'ok    '] as const) : (['red', 'FAIL  '] as const);
    const [first = '', ...rest] = `${detail}${next ? `\nNext: ${next}` : ''}`.split('\n');
    out.line(0, [mark, ['bold', name.padEnd(nameColumns)], first]);
    for (const line of rest) out.line(mark[1].length + nameColumns, [line]);
  }
  return out.text();
}
