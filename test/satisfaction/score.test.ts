import { existsSync, mkdirSync, readFileSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { encodePng } from '../../src/io/image.js';
import { score } from '../../src/workflows/score.js';
import { uxray } from '../support/cli.js';
import { readJson, tempDir } from '../support/files.js';

const RUN = 'sat/runs/run-20260302-100000';
const SHOP = 'Title: Shop | 2 buttons (Pay now, Back) | 1 inputs | 0 modals | 0 panels';
const SCENARIO =
  '---\nid: pay\ntitle: Pay | now\n---\n## Steps\n1. Click Pay\n## Expected Satisfaction\n- A refund is one click away\n';

const passed = (rest = {}) => ({
  step_text: 'Open the shop',
  status: 'pass',
  page_summary: SHOP,
  duration_ms: 300,
  ...rest,
});
const failed = (failure_reason, rest = {}) =>
  passed({ step_text: 'Click it', status: 'fail', failure_reason, ...rest });
const trajectory = (steps, rest = {}) => JSON.stringify({ status: 'completed', steps, ...rest });
const project = (steps, files = {}) =>
  tempDir({ 'sat/scenarios/pay.md': SCENARIO, [`${RUN}/trajectory-pay.json`]: trajectory(steps), ...files });
const read = (cwd, path) => readFileSync(join(cwd, path), 'utf8');
const CRASH = failed('HTTP 500 from /pay');

test.each([
  [[failed('Could not interpret step: wiggle')], ['runner_issue']],
  [[failed('Element not found: Refund', { failure_category: 'runner' })], ['runner_issue']],
  [[failed('Element not found: Pay button', { failure_category: 'app' })], ['runner_issue']],
  [[failed('Element not found: Chat button', { failure_category: 'app' })], ['scenario_issue']],
  [[failed('Element not found: Refund button')], ['app_issue']],
  [[failed('Element not found: Refund link')], ['scenario_issue']],
  [
    [failed('Element not found: Chat', { page_summary: SHOP.replace('Shop', '502 Bad Gateway') })],
    ['app_issue'],
  ],
  [
    [failed('Element not found: Chat', { page_summary: SHOP.replace('Shop', '500 best plants') })],
    ['scenario_issue'],
  ],
  [[passed(), failed('Verification target not found: Thanks', { failure_category: 'app' })], ['app_issue']],
  [
    [failed('Element not found: Chat'), failed('Verification target not found: chat panel')],
    ['scenario_issue'],
  ],
  [[failed('Timed out')], ['runner_issue']],
  [[CRASH, { status: 'skip', failure_reason: 'Scenario aborted' }], ['app_issue']],
  [[], ['runner_issue']],
])('failure %# is classed by its evidence, and leaves the journey unfinished', async (steps, classes) => {
  const { issues, personas } = await score(undefined, { cwd: project(steps) });
  expect(issues.map(({ classification }) => classification)).toEqual(classes);
  expect(Math.max(...personas.map((persona) => persona.score))).toBeLessThanOrEqual(40);
});

test('both dialects give the same scores.json', async () => {
  const steps = [passed({ duration_ms: 6000 }), CRASH, { status: 'skip', after_screenshot: null }];
  const inA = { pass: 'success', fail: 'failed', skip: 'skipped' };
  const documents = [];
  for (const dialect of [
    steps,
    steps.map((step) => ({ ...step, status: inA[step.status], after_screenshot: '' })),
  ]) {
    const cwd = project(dialect, {
      'sat/runs/run-20260228-100000/scores.json': '{"aggregate_score": 70, "scenario_scores": []}',
      'sat/runs/run-20260301-100000/scores.json': '{',
      'sat/runs/run-20260303-100000/scores.json': '{"overall_score": 5}',
    });
    const { warnings } = await score(undefined, { cwd });
    expect(warnings).toEqual([expect.stringMatching(/20260301-100000.scores.json holds no readable score/)]);
    documents.push({ ...readJson(join(cwd, RUN, 'scores.json')), timestamp: '', uxray: '' });
  }
  expect(documents[1]).toEqual(documents[0]);
  const persona_scores = { 'confused-newbie': 22, 'power-user': 29, 'accessibility-user': 28 };
  expect(documents[0]).toMatchObject({
    run_id: 'run-20260302-100000',
    overall_score: 88,
    previous_score: 70,
    delta: 18,
    issues: [
      { severity: 'high', step: 2, scenario_id: 'pay', persona_impact: 'Cannot finish the journey' },
      { severity: 'low', step: 1, type: 'performance' },
    ],
    persona_scores,
    scenario_scores: { pay: { score: 26, step_pass_rate: 0.33, issues_found: 2, persona_scores } },
  });
});

test('runs are ordered by their change times when a name holds none', async () => {
  const cwd = project([passed()], {
    'sat/runs/run-latest/trajectory-pay.json': trajectory([passed()]),
    [`${RUN}/scores.json`]: '{"overall_score": 90}',
  });
  utimesSync(join(cwd, RUN), 1000, 1000);
  expect(await score(undefined, { cwd })).toMatchObject({ runId: 'run-latest', previous: { score: 90 } });
});

test('a click that changed no pixel is an issue, and explains the failure after it', async () => {
  const data = Uint8Array.from({ length: 200 * 200 * 4 }, (_, at) =>
    at % 4 === 3 || at % 64 < 32 ? 255 : 0,
  );
  const png = await encodePng({ width: 200, height: 200, data });
  const pictures = { before_screenshot: 'shots (1)\\a.png', after_screenshot: 'shots (1)/b.png' };
  const cwd = project(
    [passed(), passed({ step_text: 'Click Pay now', ...pictures }), failed('Element not found: Receipt')],
    {
      [`${RUN}/shots (1)/a.png`]: png,
      [`${RUN}/shots (1)/b.png`]: png,
    },
  );
  const { issues, warnings } = await score(undefined, { cwd });
  expect(warnings).toEqual([]);
  expect(issues.map(({ step, classification }) => [step, classification]).sort()).toEqual([
    [2, 'app_issue'],
    [3, 'app_issue'],
  ]);
});

test('bad files are warnings, and nothing outside the project is opened or written', async () => {
  const outside = tempDir({
    'a.png': 'x',
    'a.md': '---\ntitle: Secret\n---\n',
    'keep.txt': 'mine',
    't.json': trajectory([]),
  });
  const shots = [join(outside, 'a.png'), 'link.png', 'gone.png'].map((after_screenshot) =>
    passed({ after_screenshot }),
  );
  const cwd = tempDir({
    [`${RUN}/trajectory-pay.json`]: trajectory(shots, { scenario_file: join(outside, 'a.md') }),
    [`${RUN}/trajectory-cut.json`]: '{"steps": [',
    'sat/personas/odd.yaml': 'technical_level: guru',
    'sat/learnings.yaml': 'weak_areas: 3\n',
  });
  for (const [link, target] of [
    ['link.png', 'a.png'],
    ['report.md', 'keep.txt'],
    ['trajectory-far.json', 't.json'],
  ]) {
    symlinkSync(join(outside, target), join(cwd, RUN, link));
  }
  const { warnings, scenarios, personas } = await score(join(cwd, RUN), { cwd: outside });

  expect(warnings).toEqual(
    [
      /cut.json is not valid JSON/,
      /far.json leads outside/,
      /a.png" lies outside/,
      /link.png" lies outside/,
      /gone.png" is missing/,
      /no scenario file/,
      /odd.yaml:1/,
      /weak_areas must be a list/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect([scenarios.map(({ title }) => title), personas.length]).toEqual([['pay'], 3]);
  expect([read(outside, 'keep.txt'), read(cwd, 'sat/learnings.yaml')]).toEqual(['mine', 'weak_areas: 3\n']);
  expect(existsSync(join(outside, 'sat'))).toBe(false);
});

test('learnings drop what is fixed and excuse false positives', async () => {
  const learnings = `fixed_issues: [ALPHA failed, "", bet]
false_positives:
  - { pattern: beta 500, scenario_id: pay }
  - { description: gamma, scenario_id: another }
`;
  const steps = ['alpha', 'beta', 'gamma'].map((step_text) => ({ ...CRASH, step_text }));
  const { issues, overallScore } = await score(undefined, {
    cwd: project([...steps, passed()], { 'sat/learnings.yaml': learnings }),
  });
  expect(issues.map(({ step, classification }) => [step, classification])).toEqual([
    [2, 'runner_issue'],
    [3, 'app_issue'],
  ]);
  expect(overallScore).toBe(95);
});

test('what cannot be scored says why', async () => {
  const cwd = tempDir();
  await expect(score(undefined, { cwd })).rejects.toThrow('No SAT runs found.');
  mkdirSync(join(cwd, RUN), { recursive: true });
  await expect(score(undefined, { cwd })).rejects.toThrow(`No trajectory files in ${join(cwd, RUN)}.`);
  writeFileSync(join(cwd, RUN, 'trajectory-pay.json'), trajectory([{ status: 'maybe' }]));
  await expect(score(RUN, { cwd })).rejects.toMatchObject({
    reason: expect.stringContaining('steps[0].status'),
  });
  await expect(score(RUN, { cwd, scenario: 'pya' })).rejects.toMatchObject({ next: 'Did you mean pay?' });
  await expect(score('', { cwd })).rejects.toMatchObject({ code: 'run-not-found' });
});

test('two commands at once both land in the learnings, and foreign text stays text', async () => {
  const ids = (prefix) => Array.from({ length: 25 }, (_, index) => `${prefix}${index}`);
  const hostile = { ...CRASH, step_text: 'a | <b>\n# [x](y) \u001b]0;title\u0007' };
  const other = 'sat/runs/run-20260101-100000';
  const cwd = project(
    [hostile],
    Object.fromEntries([
      ...ids('x').map((id) => [`${RUN}/trajectory-${id}.json`, trajectory([passed()])]),
      ...ids('y').map((id) => [`${other}/trajectory-${id}.json`, trajectory([passed()])]),
    ]),
  );
  const [text, json] = await Promise.all([
    uxray(['score'], { cwd }),
    uxray(['score', other, '--json'], { cwd }),
  ]);

  const feedback = parse(read(cwd, 'sat/learnings.yaml')).scenario_feedback;
  expect(feedback.map(({ scenario_id }) => scenario_id).sort()).toEqual(
    ['pay', ...ids('x'), ...ids('y')].sort(),
  );
  expect([text.status, json.status, JSON.parse(json.stdout).scenarios_scored]).toEqual([0, 0, 25]);
  expect(text.stderr).toContain(`Scoring the newest run: ${join(cwd, RUN)}`);
  expect(text.stdout).toContain('The app is in good shape. Focus on the medium-severity items.');
  expect(text.stdout).toMatch(/pay was not finished[\s\S]*not a survey of real people/);
  expect(text.stdout).not.toContain('\u001b]');

  const report = read(cwd, `${RUN}/report.md`);
  expect(report).toContain('### Pay \\| now — 29/100\n- Steps: 0/1 passed');
  expect(report).toContain(
    '| confused-newbie (25) | 1 | 15 | The step "a \\| \\<b\\> # \\[x\\](y) \\]0;title" failed',
  );
  expect(report).toContain('### Medium Severity\n\nNone.');
});
