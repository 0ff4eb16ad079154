import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withSharedParts } from '../../src/checks/engine/sharing.js';
import { toJsonParts, toJsonText } from '../../src/io/json.js';
import { writeInParts } from '../../src/io/write.js';
import { tempDir } from '../support/files.js';

const reportOf = (url, ratio) => ({
  observations: [
    {
      rule: { id: 'faint', wcag: ['1.4.3'] },
      magnitude: Number.POSITIVE_INFINITY,
      occurrence: { url, measured: { ratio }, box: { x: 1, y: 2, w: 3, h: 4 } },
      cause: undefined,
    },
  ],
  outcomes: { faint: 'failed' },
  gaps: [],
  undecided: [],
});

test('the reports of a run keep their values, and hold what they have in common once', () => {
  const examiner = {};
  const given = [reportOf('/a', 2), reportOf('/b', 3)];
  const [a, b] = given.map((report) => withSharedParts(report, examiner));
  expect([a, b]).toStrictEqual(given);
  expect(b.outcomes).toBe(a.outcomes);
  expect(b.observations[0].rule).toBe(a.observations[0].rule);
  expect(withSharedParts(reportOf('/a', 2), {}).outcomes).not.toBe(a.outcomes);
});

test('JSON written in pieces has the bytes of JSON written at once', async () => {
  const row = {
    text: 'caf\u00e9 \u{1f375} \ud800 "\n',
    gone: undefined,
    empty: [],
    none: {},
    far: Number.NaN,
  };
  const value = { rows: Array.from({ length: 2000 }, () => row) };
  const file = join(tempDir(), 'new/folder/large.json');
  expect([...toJsonParts(value)].length).toBeGreaterThan(5);
  await writeInParts(file, toJsonParts(value));
  expect(readFileSync(file, 'utf8')).toBe(toJsonText(value));
});

test('a write that fails midway leaves the old file, and no draft', async () => {
  const dir = tempDir();
  const file = join(dir, 'findings.jsonl');
  writeFileSync(file, 'old');
  function* parts() {
    yield 'new';
    throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' });
  }
  await expect(writeInParts(file, parts())).rejects.toMatchObject({ reason: 'The disk is full.' });
  expect([readdirSync(dir), readFileSync(file, 'utf8')]).toEqual([['findings.jsonl'], 'old']);
});

test('a private file stays private, however long its name', async () => {
  const file = join(tempDir(), 'r'.repeat(250));
  writeFileSync(file, 'old', { mode: 0o600 });
  await writeInParts(file, ['new']);
  expect([readFileSync(file, 'utf8'), statSync(file).mode & 0o777]).toEqual(['new', 0o600]);
});
