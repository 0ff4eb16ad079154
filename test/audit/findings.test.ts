// From failures to findings: grouping, the config's say, and evaluating again.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { defineCheck, fail } from '../../src/checks/check.js';
import { findingSchema } from '../../src/core/finding.js';
import { fingerprintOf } from '../../src/core/fingerprint.js';
import { evaluateRun } from '../../src/workflows/evaluate/own-run.js';
import { auditNow, stepAt } from '../support/audit.js';
import { examineRow } from '../support/check.js';
import { readJsonLines, tempDir } from '../support/files.js';
import { page, serve } from '../support/site.js';

const withHeader = (main) =>
  page(main).replace('<main>', '<header><button class="menu"></button></header><main>');
const TABLE = `<table><tr><th>Plant<th>Photo${Array.from(
  { length: 50 },
  (_, row) => `<tr><td>Fern ${row}<td><img src="/fern-${row}.png" alt="Fern ${row}">`,
).join('')}</table>`;

test('a sound page gives no finding', async () => {
  const site = await serve({
    '/': page(
      '<p>Welcome. <a href="/help">Read the help</a></p><label>Name <input></label> <button>Save</button>',
    ),
  });
  const result = await auditNow(site.url(), { viewports: undefined, failOn: 'low' });
  expect(result).toMatchObject({ verdict: 'PROCEED', findings: [], notSeen: [], gate: { tripped: false } });
  expect(result.run.steps.map(({ name }) => name)).toEqual(['index-1280', 'index-375']);
  expect(readJsonLines(result.findingsPath)).toEqual([
    expect.objectContaining({ _meta: true, rubric_version: 'v2', findings_count: 0 }),
  ]);
});

test('one cause is one finding, the config has its say, and a stored run gives the same bytes', async () => {
  const site = await serve({
    '/a': withHeader(TABLE),
    '/b': withHeader('<div class="promo"><p style="color:#bbb">Faint words</p></div>'),
  });
  const result = await auditNow(['/a', '/b'].map(site.url), { failOn: 'critical' });
  const again = (options = {}) => evaluateRun(result.runDir, { cwd: tempDir(), ...options });
  const brief = ({ findings }) =>
    findings.map(({ checkId, severity, occurrences }) => `${checkId} ${severity} ${occurrences.length}`);

  expect(brief(result)).toEqual([
    'axe-button-name critical 2',
    'axe-color-contrast high 1',
    'broken-image medium 50',
  ]);
  expect(result).toMatchObject({ verdict: 'FIX_REQUIRED', gate: { tripped: true } });
  for (const line of readJsonLines(result.findingsPath).slice(1)) {
    const { scope, checkId, locator, fingerprint, evidence_path } = findingSchema.parse(line);
    expect(fingerprint).toBe(fingerprintOf(scope, checkId, locator));
    expect(existsSync(join(result.runDir, evidence_path))).toBe(true);
  }

  const bytes = readFileSync(result.findingsPath, 'utf8');
  await again();
  expect(readFileSync(result.findingsPath, 'utf8')).toBe(bytes);

  const [button, , image] = result.findings;
  const tuned = await again({
    checks: { 'axe-violations': 'off', 'axe-color-contrast': 'low', 'broken-image': 'critical' },
  });
  expect(brief(tuned)).toEqual(['broken-image critical 50', 'axe-color-contrast low 1']);
  const ignoring = await again({
    ignore: [
      {
        fingerprint: button.fingerprint,
        reason: 'Being rebuilt',
        expires: result.run.startedAt.slice(0, 10),
      },
      { check: 'axe-color-contrast', selector: '.promo', reason: 'Brand colour' },
      { check: 'broken-image', locator: image.locator, reason: 'Long gone', expires: '2020-01-01' },
    ],
  });
  expect(brief(ignoring)).toEqual(['broken-image medium 50']);
  expect(ignoring.ignored.map(({ reason }) => reason).sort()).toEqual(['Being rebuilt', 'Brand colour']);
  expect(ignoring).toMatchObject({ verdict: 'PROCEED_WITH_FOLLOWUPS', expired: [{ reason: 'Long gone' }] });
  await expect(again({ checks: { 'color-contrast': 'off' } })).rejects.toMatchObject({
    next: expect.stringContaining('"axe-color-contrast"'),
  });

  writeFileSync(join(result.runDir, stepAt(result, '/a').files.snapshot), '{"version":1,');
  const damaged = await again();
  expect(stepAt(damaged, '/a').blocker.kind).toBe('damaged');
  expect(brief(damaged)).toEqual(['axe-button-name critical 1', 'axe-color-contrast high 1']);
});

test('a check that throws, lacks evidence or goes unanswered costs only itself', async () => {
  const check = (id, run, needs = ['page']) =>
    defineCheck({ id, title: id, category: 'layout', severity: 'low', why: '', fix: '', needs, run });
  const checks = [
    check('throws', () => {
      throw new Error('Out of order');
    }),
    check('lacks', () => [], ['aria']),
    check('unanswered', ({ ask }) => [ask('horoscope', {})].filter(Boolean)),
    check('looks', function* ({ page, ask }) {
      const swatch = page.elements.find(({ attrs }) => attrs.id === 'swatch');
      const pixels = ask('pixels', { box: swatch.box });
      if (pixels) yield fail(swatch, { summary: pixels.data.subarray(400, 404).join() });
    }),
  ];
  await examineRow(
    checks,
    { html: '<div id="swatch" style="height:9px;background:#010203;position:fixed;inset:0"></div>' },
    (report) => {
      expect(report.outcomes).toEqual({
        throws: 'errored',
        lacks: 'skipped',
        unanswered: 'undecided',
        looks: 'failed',
      });
      expect(report.observations.map(({ summary }) => summary)).toEqual(['1,2,3,255']);
      expect(report.gaps.map(({ note }) => note)).toContain('throws stopped with an error: Out of order');
    },
  );
});
