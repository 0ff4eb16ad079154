import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { evaluate } from '../../src/workflows/evaluate.js';
import { CLI, uxray } from '../support/cli.js';
import { tempDir } from '../support/files.js';

const RUNS = '.orchestrator/metrics/test-runs';

/** Another tool's run, with this many findings of severity high. */
function projectWithRun(count = 1) {
  const violations = Array.from({ length: count }, (_, n) => ({
    id: 'label',
    impact: 'serious',
    nodes: [{ target: [`#field-${n}`] }],
  }));
  return tempDir({
    [`${RUNS}/7-100/ax-snapshots/axe-form.json`]: JSON.stringify(violations),
    [`${RUNS}/latest-run-id`]: '7-100\n',
    'rubric.md': '# Rubric',
    // Evaluating requests nothing, so it must not ask for this variable.
    'uxray.config.yaml': `headers:\n  Authorization: \${UNSET_TOKEN}`,
  });
}

test("finds another tool's run by folder, by id or as the newest, and takes v1 for it", async () => {
  const cwd = projectWithRun();
  const expected = { rubric: 'v1', runDir: join(cwd, RUNS, '7-100'), summary: { findings_count: 1 } };
  for (const run of [`${RUNS}/7-100`, '7-100', undefined, `${RUNS}/7-100/findings.jsonl`]) {
    expect(await evaluate(run, { cwd })).toMatchObject(expected);
  }
  expect(await evaluate('7-100', { cwd, rubric: 'rubric.md', failOn: 'critical' })).toMatchObject({
    ...expected,
    gate: { failOn: 'critical', tripped: false },
  });
});

test('a missing run or rubric is BLOCKED, and nothing is created', async () => {
  const cwd = projectWithRun();
  const firstLine = async (run, rubric) => (await evaluate(run, { cwd, rubric })).text.split('\n')[0];
  expect(await firstLine('8-200')).toBe(`FAIL: run-dir not found at ${join(cwd, RUNS, '8-200')}`);
  expect(await firstLine('./gone', 'V1')).toBe(`FAIL: run-dir not found at ${join(cwd, 'gone')}`);
  expect(await firstLine('7-100', 'gone.md')).toBe('FAIL: rubric-v1.md not found');
  expect(existsSync(join(cwd, 'gone'))).toBe(false);
});

test.each([
  ['7-100', 'v2', 'not-our-run'],
  ['8-200', 'v2', 'run-not-found'],
  [undefined, 'v2', 'run-not-found'],
  ['', 'v1', 'run-not-found'],
  ['7-100', 'v3', 'unknown-rubric'],
])('refuses run %j with rubric %s', async (run, rubric, code) => {
  await expect(evaluate(run, { cwd: projectWithRun(), rubric })).rejects.toMatchObject({ code });
});

test('v1 ends in its JSON block, with status 2 at the gate and 1 when blocked', async () => {
  const cwd = projectWithRun();
  const [gated, blocked] = await Promise.all([
    uxray(['evaluate', '--fail-on', 'high'], { cwd }),
    uxray(['evaluate', 'gone', '--json'], { cwd }),
  ]);
  expect(gated.status).toBe(2);
  expect(gated.stderr).toMatch(/newest run: .*7-100\n.*tripped by 1 finding/);
  expect(JSON.parse(gated.stdout.match(/```json\n([^`]*)```\n$/)[1]).verdict).toBe('FIX_REQUIRED');
  expect(blocked.status).toBe(1);
  expect(JSON.parse(blocked.stdout)).toMatchObject({ verdict: 'BLOCKED', findings: [] });
});

test('output larger than a pipe arrives whole, and a reader that leaves early is no failure', async () => {
  const cwd = projectWithRun(500);
  const args = ['evaluate', '7-100', '--json'];
  expect(JSON.parse((await uxray(args, { cwd })).stdout).findings).toHaveLength(500);

  const child = spawn(process.execPath, [CLI, ...args], { cwd });
  child.stdout.destroy();
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});
