import { existsSync, readFileSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseReport } from '../../src/formats/signals/report.js';
import { renderSignals } from '../../src/report/signals.js';
import { reflect } from '../../src/workflows/reflect.js';
import { uxray } from '../support/cli.js';
import { tempDir } from '../support/files.js';
import { blank, screen, step, traceText } from './support.js';

const SESSION = '.playwright-cli/order';
const TRACE = `${SESSION}/journey-trace.yaml`;

test('the command takes the newest trace, prints the summary, writes the report and gates', async () => {
  const steps = [
    step(0, { screenshot: `${SESSION}/00_open.png`, snapshot: 'C:\\ci\\order\\00_open.md' }),
    step(1, {
      action: 'click',
      target: 'Pay\u001b[2J',
      outcome: 'Failed',
      error: 'Timeout',
      screenshot: 'gone.png',
      snapshot: '00_open.md',
    }),
    step(2, { outcome: 'skip', screenshot: '', snapshot: '' }),
  ];
  const cwd = tempDir({
    [TRACE]: traceText(steps, { session: undefined }),
    [`${SESSION}/00_open.png`]: await screen(3),
    [`${SESSION}/00_open.md`]: '- heading "A" [level=1]\n- heading "B" [level=3]',
    '.playwright-cli/zz-older/journey-trace.yaml': 'damaged',
  });
  utimesSync(join(cwd, '.playwright-cli/zz-older/journey-trace.yaml'), 1, 1);

  const { status, stdout, stderr } = await uxray(['reflect', '--fail-on', 'high'], {
    cwd,
    env: { NO_COLOR: '1' },
  });
  expect(status).toBe(2);
  expect(stderr.trimEnd().split('\n')).toEqual([
    `Reading the newest trace: ${join(cwd, TRACE)}`,
    'Warning: The trace has no "session".',
    'Warning: Step 1: The screenshot "gone.png" was not found.',
  ]);
  expect(stdout.split('\n').slice(0, 7)).toEqual([
    '== Signal Report for order ==',
    'Trace: trace-1 | Steps: 3 | Duration: 70ms',
    'Signals: 2 total',
    '🔴 Critical: 0',
    '🟠 High: 1',
    '🟡 Medium: 0',
    '⚪ Low: 1',
  ]);
  expect(stdout).not.toContain('\u001b');

  const report = parseReport(readFileSync(join(cwd, SESSION, 'signal-report.yaml'), 'utf8'), 'report');
  expect(report.signals.map(({ type, evidence }) => [type, evidence])).toEqual([
    ['error', { steps: [1], screenshots: [] }],
    ['a11y_violation', { steps: [0, 1], screenshots: ['00_open.png'] }],
  ]);
  expect(report.reflect_meta).toBeUndefined();
  expect(report.not_judged).toContain('Step 2: Skipped.');
});

test('the next step names the current folder in words', async () => {
  const cwd = tempDir({ 'journey-trace.yaml': traceText([step(0)]) });
  const text = renderSignals(await reflect('.', { cwd }), { cwd, colour: false, columns: 200 });
  expect(text).toContain('copy the current folder.');
});

test('paths and links do not lead out of the project', async () => {
  const top = tempDir({ 'outside.png': await blank(), 'outside.md': '- button' });
  const steps = [
    step(0, { screenshot: join(top, 'outside.png'), snapshot: '../../../outside.md' }),
    step(1, { screenshot: 'link.png', snapshot: 'linked/outside.md' }),
  ];
  const cwd = tempDir({ [TRACE]: traceText(steps) });
  symlinkSync(join(top, 'outside.png'), join(cwd, SESSION, 'link.png'));
  symlinkSync(top, join(cwd, 'linked'));

  const { report, warnings } = await reflect('order', { cwd });
  expect(report.signals).toEqual([]);
  expect(warnings).toEqual(Array(4).fill(expect.stringMatching(/is outside the project\.$/)));
});

test('only a signal report is replaced', async () => {
  const cwd = tempDir({ [TRACE]: traceText([step(0)]), 'notes.yaml': 'signals: mine\n' });
  for (const out of ['notes.yaml', TRACE, SESSION]) {
    await expect(reflect(TRACE, { cwd, out })).rejects.toMatchObject({ code: 'file-in-the-way' });
  }
  expect(readFileSync(join(cwd, 'notes.yaml'), 'utf8')).toBe('signals: mine\n');

  await reflect(TRACE, { cwd, out: 'new/report.yaml' });
  const { reportPath } = await reflect(TRACE, { cwd, out: 'new/report.yaml' });
  symlinkSync(reportPath, join(cwd, SESSION, 'signal-report.yaml'));
  await expect(reflect(TRACE, { cwd })).rejects.toMatchObject({
    message: expect.stringContaining('is a link'),
  });
});

test('a damaged trace is one error, and nothing is written', async () => {
  const cwd = tempDir({ [TRACE]: '' });
  const cases = [
    ['', /must be a mapping/],
    ['id: a\nsteps: [\n', /line 3/],
    [traceText([step(0)], { id: undefined, summary: null }), /lacks "id", "summary"/],
    [traceText([]), /one step or more/],
    [traceText(['click']), /mapping of fields/],
    [traceText([step(-1)]), /whole number/],
    [traceText([step(0), step(0)]), /Two steps have the index 0/],
    [traceText([step(0, { outcome: 'maybe' })]), /not "maybe"/],
  ];
  for (const [text, reason] of cases) {
    writeFileSync(join(cwd, TRACE), text);
    await expect(reflect(SESSION, { cwd })).rejects.toMatchObject({
      name: 'UserError',
      reason: expect.stringMatching(reason),
    });
  }
  expect(existsSync(join(cwd, SESSION, 'signal-report.yaml'))).toBe(false);
  for (const name of ['', 'nothing'])
    await expect(reflect(name, { cwd })).rejects.toMatchObject({ code: 'trace-not-found' });
});

test('validation rejects missing fields, unknown values and bad boxes', () => {
  const box = { screenshot: 'a.png', x: 0, y: 0, w: 1, h: 1 };
  const parse = (signal, bbox = {}) => {
    const evidence = { steps: [0], screenshots: ['a.png'], bboxes: [{ ...box, ...bbox }] };
    const signals = [
      { type: 'anomaly', severity: 'low', title: 'T', description: 'D', evidence, tags: [], ...signal },
    ];
    const summary = {
      total_signals: 1,
      by_severity: { critical: 0, high: 0, medium: 0, low: 1 },
      recommendation: 'R',
    };
    return parseReport(JSON.stringify({ trace_id: 't', timestamp: 'now', signals, summary }), 'report');
  };
  expect(parse({ owner: 'kept' }).signals[0].owner).toBe('kept');
  for (const signal of [{ type: 'glitch' }, { severity: 'minor' }, { tags: undefined }])
    expect(() => parse(signal)).toThrow(/not a valid/);
  for (const bbox of [{ x: -1 }, { w: 0 }, { y: 1.5 }, { screenshot: 'b.png' }])
    expect(() => parse({}, bbox)).toThrow(/not a valid/);
});
