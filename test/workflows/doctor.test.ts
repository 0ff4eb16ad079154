import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { doctor } from '../../src/workflows/doctor.js';
import { tempDir } from '../support/files.js';

test('finds a working machine in order, and leaves nothing behind', async () => {
  const cwd = tempDir();
  const { ok, items } = await doctor({ cwd });
  expect(items).toMatchObject([
    { name: 'Node', detail: expect.stringContaining(process.versions.node) },
    { name: 'Browser', detail: expect.stringMatching(/^\d+\.\d+.* at .+, found through /) },
    { name: 'Fonts', detail: expect.stringMatching(/^Arial is drawn with \w/) },
    { name: 'Images', detail: expect.stringMatching(/^sharp \d/) },
    { name: 'Config' },
    { name: 'Runs' },
  ]);
  expect(ok).toBe(true);
  expect(readdirSync(cwd)).toEqual([]);
});

test('reports each fault by itself, with the next step', async () => {
  const cwd = tempDir({ 'uxray.config.yaml': 'viewprts: 1', '.uxray': 'a file' });
  const { ok, items } = await doctor({ cwd, browser: './no-such-browser' });
  const next = expect.any(String);
  expect(ok).toBe(false);
  expect(items.filter((item) => !item.ok)).toMatchObject([
    { name: 'Browser', detail: expect.stringContaining('no-such-browser'), next },
    { name: 'Config', detail: expect.stringContaining('viewprts'), next },
    { name: 'Runs', detail: expect.stringContaining('is a file'), next },
  ]);
});
