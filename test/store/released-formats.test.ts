// What a release stored must open in every later one. scripts/store-fixture.mjs adds a fixture.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { acceptBaseline, diff, evaluate, listBaselines, report, score } from '../../src/index.js';
import { readJson, readJsonLines, tempDir } from '../support/files.js';

const STORED = join(import.meta.dirname, '../fixtures/stored');

const identityOf = ({ fingerprint, checkId, status, occurrences }) => ({
  fingerprint,
  checkId,
  status,
  places: occurrences.length,
});

describe.each(readdirSync(STORED))('stored as %s', (name) => {
  const findings = readJsonLines(join(STORED, name, 'run/findings.jsonl')).slice(1);
  function project() {
    const cwd = tempDir();
    cpSync(join(STORED, name, 'run'), join(cwd, 'run'), { recursive: true });
    cpSync(join(STORED, name, 'baseline'), join(cwd, '.uxray/baselines/main'), { recursive: true });
    return cwd;
  }

  test('the run gives its findings and its scores again, with the same fingerprints', async () => {
    const cwd = project();
    const result = await evaluate('run', { cwd });
    expect(result.run.steps.filter(({ outcome }) => outcome !== 'seen')).toEqual([]);
    expect(result.findings.map(identityOf)).toEqual(expect.arrayContaining(findings.map(identityOf)));
    expect(findings.map(({ checkId }) => checkId)).toEqual(
      expect.arrayContaining(['axe-color-contrast', 'focus-invisible', 'leaked-value', 'sideways-scroll']),
    );
    await score('run', { cwd });
    expect(readJson(join(cwd, 'run/scores.json')).overall_score).toBe(
      readJson(join(STORED, name, 'run/scores.json')).overall_score,
    );
  });

  test.each(['markdown', 'sarif', 'junit', 'gitlab'])(
    'the run is reported as %s without being evaluated again',
    async (format) => {
      const cwd = project();
      await report('run', { cwd, format, out: 'out' });
      expect(readFileSync(join(cwd, 'out'), 'utf8')).toContain(findings[0].fingerprint);
    },
  );

  test('the run is reported as HTML, with its pictures', async () => {
    const cwd = project();
    await report('run', { cwd });
    expect(readFileSync(join(cwd, 'run/report.html'), 'utf8').includes('id="uxray-picture-1"')).toBe(true);
  });

  test('the baseline is listed, compared and updated', async () => {
    const cwd = project();
    const [listed] = await listBaselines({ cwd });
    expect(listed.problem).toBeUndefined();
    expect(listed.pages).toHaveLength(3);
    const changesOf = (all) =>
      all.filter(({ category }) => category === 'regression').map(({ fingerprint }) => fingerprint);
    expect(changesOf(findings)).not.toEqual([]);
    expect(changesOf((await diff('main', './run', { cwd })).findings)).toEqual(changesOf(findings));
    expect((await acceptBaseline('run', { cwd })).updated).toHaveLength(3);
  });
});
