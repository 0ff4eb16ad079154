import { readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { pickCandidates } from '../../src/cli/pick.js';
import { decodeImage, encodePng } from '../../src/io/image.js';
import { evaluateRubric } from '../../src/workflows/evaluate/rubric.js';
import { syncIssues } from '../../src/workflows/issues.js';
import { tempDir } from '../support/files.js';
import { startFakeGitHub, startFakeGitLab } from '../support/tracker-fakes.js';
import { findingsFile, fingerprint, movesOf, resultOf, runFolder } from './support.js';

const syncOn = (fake, cwd) => async (run, options) =>
  movesOf((await syncIssues(run, { ...fake.options, cwd, apply: true, ...options })).items);

const axeFile = (...targets) =>
  JSON.stringify(
    targets.length > 0
      ? [{ id: 'button-name', impact: 'critical', nodes: targets.map((one) => ({ target: [one] })) }]
      : [],
  );

test('v1: a finding closes when every screen that had it is clean', async () => {
  const fake = await startFakeGitHub();
  const sync = async (files, options) => {
    const dir = tempDir(
      Object.fromEntries(Object.entries(files).map(([name, text]) => [`ax-snapshots/${name}`, text])),
    );
    await evaluateRubric(dir, { cwd: dir });
    return syncOn(fake, dir)('.', options);
  };
  const both = { 'axe-cart-1780000000500.json': axeFile('#remove'), 'axe-home.json': axeFile('#remove') };
  expect(await sync(both)).toEqual(['create: no match']);
  expect(fake.issue(1).body).toContain('**Fingerprint:** `2dcddb9cf599606c`');

  const cart = { 'axe-cart-1790000000000.json': axeFile() };
  expect(await sync(cart)).toEqual(['leave: not seen everywhere']);
  expect(await sync({ ...cart, 'axe-home.json': '[{"id":' })).toEqual(['leave: not seen everywhere']);
  expect(await sync({ ...cart, 'axe-home.json': axeFile('#first', '#remove') }, { apply: false })).toEqual([
    'create: no match',
    'leave: ignored',
  ]);
  expect(await sync({ ...cart, 'axe-home.json': axeFile() })).toEqual(['close: fixed']);
});

test('v1: a console error closes only in a run that has a log and the same screens', async () => {
  const fake = await startFakeGitHub();
  const sync = async (files) => {
    const dir = tempDir(files);
    await evaluateRubric(dir, { cwd: dir });
    return syncOn(fake, dir)('findings.jsonl');
  };
  const screens = { 'screenshots/home.png': '', 'screenshots/cart.png': '' };
  const log = '{"ts":1,"type":"error","text":"Uncaught TypeError: x"}\n';
  expect(await sync({ ...screens, 'console.log': log })).toEqual(['create: no match']);
  expect(await sync(screens)).toEqual(['leave: not seen everywhere']);
  expect(await sync({ 'screenshots/home.png': '', 'console.log': '' })).toEqual([
    'leave: not seen everywhere',
  ]);
  expect(await sync({ ...screens, 'console.log': '' })).toEqual(['close: fixed']);
});

test('v1: a console error keeps its issue when the port changes, and shows no token', async () => {
  const fake = await startFakeGitHub();
  const sync = async (origin) => {
    const location = { url: `${origin}/app.js` };
    const text = 'Uncaught TypeError: /api?access_token=hunter2';
    const log = origin ? `${JSON.stringify({ ts: 1, type: 'error', text, location })}\n` : '';
    const dir = tempDir({ 'screenshots/home.png': '', 'console.log': log });
    await evaluateRubric(dir, { cwd: dir });
    return syncOn(fake, dir)('.');
  };
  expect(await sync('http://localhost:3000')).toEqual(['create: no match']);
  expect(fake.issue(1).body).toContain('token=redacted');
  expect(JSON.stringify(fake.issues)).not.toContain('hunter2');
  expect(await sync('http://127.0.0.1:4173')).toEqual(['leave: fingerprint exact match']);
  expect(await sync()).toEqual(['close: fixed']);
  expect(await sync('http://localhost:5000')).toEqual(['reopen: returned']);
  expect(await sync()).toEqual(['close: fixed']);
  expect(await sync('https://cdn.example')).toEqual(['create: no match']);
});

test.each([
  ['a bad severity', (text) => text.replace('"severity":"high"', '"severity":"urgent"'), /:2 is not valid/],
  ['a line break in a title', (text) => text.replace('Text is cut off:', 'a\\nb'), /:2 is not valid/],
  ['a bad fingerprint', (text) => text.replace(fingerprint('price'), '` @all'), /:2 is not valid/],
  ['a missing line', (text) => text.split('\n')[0], /cut short/],
])('a findings file with %s is refused', async (_, damage, message) => {
  const fake = await startFakeGitHub();
  const cwd = tempDir({
    'findings.jsonl': damage(findingsFile('v1', resultOf({ found: ['price'] }).findings)),
  });
  await expect(syncOn(fake, cwd)('.')).rejects.toMatchObject({
    code: 'VALIDATION',
    message: expect.stringMatching(message),
  });
  expect(fake.requests).toEqual([]);
});

const signal = (title, fields) => ({
  type: 'anomaly',
  severity: 'high',
  title,
  description: 'It looks wrong.',
  evidence: { steps: [3], screenshots: [] },
  tags: [],
  ...fields,
});
const report = (...signals) =>
  stringify({
    trace_id: 'trace',
    timestamp: '2026-01-09T00:00:00Z',
    signals,
    summary: {
      total_signals: 0,
      by_severity: { critical: 0, high: 0, medium: 0, low: 0 },
      recommendation: 'Look.',
    },
  });

const appIssue = (description, fields) => ({
  severity: 'high',
  type: 'performance',
  scenario_id: 'sign-in',
  step: 2,
  description,
  persona: 'power-user',
  persona_impact: 'Loses time',
  classification: 'app_issue',
  ...fields,
});
const scores = (...issues) => JSON.stringify({ run_id: 'run', timestamp: '2026-01-09T00:00:00Z', issues });

test("another tool's signals and app issues are filed once, and never closed", async () => {
  const fake = await startFakeGitLab();
  const picture = await encodePng({ width: 600, height: 400, data: new Uint8Array(600 * 400 * 4).fill(255) });
  const bboxes = [{ screenshot: '03.png', x: 200, y: 150, w: 50, h: 20 }];
  const evidence = { steps: [3], screenshots: ['03.png'], bboxes };
  const cwd = tempDir({
    '.playwright-cli/one/03.png': picture,
    '.playwright-cli/one/signal-report.yaml': report(
      signal('Status 404', { evidence }),
      signal('Status 503'),
    ),
    '.playwright-cli/two/signal-report.yaml': report(signal('Status 503')),
    'sat/runs/run-1/scores.json': scores(
      appIssue('It took 4.2 s'),
      appIssue('No driver', { classification: 'runner_issue' }),
    ),
    'again.json': scores(appIssue('It took 5 s')),
    'none.json': scores(),
  });
  const sync = syncOn(fake, cwd);
  utimesSync(join(cwd, 'sat/runs/run-1/scores.json'), 2 ** 31 - 1, 2 ** 31 - 1);

  expect(await sync('one')).toEqual(['create: no match', 'create: no match']);
  expect(await sync(undefined)).toContain('create: no match');
  expect(await sync('two')).toContain('leave: fingerprint exact match');
  expect(await sync('again.json')).toContain('leave: fingerprint exact match');
  await sync('none.json');
  expect(fake.issues.map(({ title, state }) => `${title} ${state}`)).toEqual([
    '[Test] Status 404 open',
    '[Test] Status 503 open',
    '[Test] It took 4.2 s open',
  ]);
  expect(fake.issue(3).body).toMatch(
    /For power-user: Loses time[\s\S]*uxray score sat\/runs\/run-1 --scenario sign-in/,
  );
  expect(fake.issue(3).body).not.toContain('Recommendation');
  expect(await decodeImage(fake.uploads[0].bytes, 'crop')).toMatchObject({ width: 242, height: 212 });
});

test('a finding has one issue, whether it comes as a finding, a signal or an app issue', async () => {
  const fake = await startFakeGitHub();
  const dir = runFolder({ found: ['price', 'total'] });
  const sync = syncOn(fake, dir);
  const tags = [`fingerprint-${fingerprint('price')}`];
  writeFileSync(join(dir, 'signal-report.yaml'), report(signal('Other words', { tags })));
  writeFileSync(join(dir, 'scores.json'), scores(appIssue('Text is cut off: total. 41 px cannot be read.')));
  expect(await sync('signal-report.yaml')).toEqual(['create: no match']);
  expect(await sync('scores.json')).toEqual(['create: no match', 'leave: ignored']);
  expect(await sync('.')).toEqual(['leave: fingerprint exact match', 'leave: fingerprint exact match']);

  // Without its run, a findings file cannot tell what was looked at.
  const { body } = fake.issue(1);
  const lines = readFileSync(join(dir, 'findings.jsonl'), 'utf8').trim().split('\n');
  rmSync(join(dir, 'run.json'));
  writeFileSync(join(dir, 'findings.jsonl'), findingsFile('v2', [JSON.parse(lines[1])]));
  expect(await sync('.')).toEqual(['leave: fingerprint exact match', 'leave: not seen everywhere']);
  expect(fake.issue(1).body).toBe(body);
});

test.each([
  ['a\n', ['1', '2', '3']],
  ['\n', []],
  ['', []],
  ['what\no\nY\n\ny\n', ['1', '3']],
  ['o\ny\nq\ny\n', ['1']],
])('typing %j picks %j', async (typed, picked) => {
  const candidates = ['1', '2', '3'].map((fingerprint) => ({
    fingerprint,
    severity: 'low',
    title: '\u001b[2JA',
  }));
  const output = new PassThrough();
  expect(await pickCandidates(candidates, new PassThrough().end(typed), output)).toEqual(picked);
  expect(String(output.read())).not.toContain('\u001b');
});
