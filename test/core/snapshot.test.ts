import { expect, test } from 'vitest';
import { SNAPSHOT_VERSION, snapshotSchema } from '../../src/core/snapshot.js';
import { pageOf } from '../../src/facts/page.js';

const styled = (style) => ({
  version: SNAPSHOT_VERSION,
  url: 'http://localhost/',
  title: '',
  viewport: { width: 100, height: 100 },
  area: { x: 0, y: 0, w: 100, h: 100 },
  scroll: { x: 0, y: 0 },
  nodes: [{ parent: -1, tag: 'html', style: 0 }],
  styles: [style],
});

test('a snapshot with a style property that a later uxray added is read', () => {
  const page = pageOf(snapshotSchema.parse(styled({ display: 'flex', 'text-wrap': 'balance' })));
  expect(page.nodes[0].style).toMatchObject({ display: 'flex', position: 'static' });
  expect(snapshotSchema.safeParse(styled({ display: 1 })).success).toBe(false);
});
