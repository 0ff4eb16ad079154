import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { slugOfSession } from '../../src/formats/signals/baselines.js';
import { pairSteps } from '../../src/formats/signals/pairing.js';
import { promoteTrace } from '../../src/index.js';
import { diffPictures } from '../../src/workflows/diff/images.js';
import { diffTraces } from '../../src/workflows/diff/traces.js';
import { reflect } from '../../src/workflows/reflect.js';
import { uxray } from '../support/cli.js';
import { tempDir } from '../support/files.js';
import { blank, screen, step, traceText } from './support.js';

const [OLD, NEW] = ['.playwright-cli/2026-03-01-order', '.playwright-cli/2026-03-08-order'];
const STORE = 'thoughts/local/baselines/order';

async function project() {
  const shot = (index, dir, name, target) =>
    step(index, { target, screenshot: `${dir}/${name}.png`, snapshot: `${dir}/${name}.md` });
  const skipped = step(100, { target: 'receipt', outcome: 'skip' });
  return tempDir({
    [`${OLD}/journey-trace.yaml`]: traceText(
      [shot(0, OLD, 'a', 'intro'), shot(1, OLD, 'b', 'cart'), skipped],
      {
        session: '2026-03-01-order',
      },
    ),
    [`${NEW}/journey-trace.yaml`]: traceText(
      [shot(0, NEW, 'b', ' Cart'), shot(1, NEW, 'c', 'upsell'), skipped],
      {
        session: '2026-03-08-order',
      },
    ),
    [`${OLD}/a.png`]: await screen(9),
    [`${OLD}/b.png`]: await screen(20),
    [`${OLD}/b.md`]: '- link "Help with an order"\n- button "Pay"',
    [`${NEW}/b.png`]: await blank(),
    [`${NEW}/b.md`]: '- button "Pay"',
    [`${NEW}/c.png`]: await screen(40),
  });
}

test('steps pair by key, then by index, and nameless ones by position', () => {
  const steps = (...targets) => targets.map((target, index) => step(index, { target }));
  const { pairs, added, missing } = pairSteps(
    steps('', 'A  b', 'a b', '', 'a b'),
    steps('a b', 'a b', 'x', 'y', 'z'),
  );
  expect(pairs.map(({ current, baseline }) => [current.index, baseline.index])).toEqual([
    [1, 1],
    [2, 0],
    [3, 3],
  ]);
  expect([added, missing].map((list) => list.map(({ index }) => index))).toEqual([
    [0, 4],
    [2, 4],
  ]);
});

test('a slug stays inside the baseline folder', () => {
  expect(slugOfSession('../runs/2026-03-01-sign-in/')).toBe('sign-in');
  for (const session of ['..', 'a/..', '2026-03-01-..', '2026-03-01-', 'C:'])
    expect(() => slugOfSession(session)).toThrow('names no folder');
});

test('the command refuses a missing image, promotes, and then compares', async () => {
  const cwd = await project();
  const run = (...args) => uxray(['reflect', ...args], { cwd });
  expect(await run(NEW, '--baseline', OLD)).toEqual({
    status: 3,
    stdout: '',
    stderr: `reflect-diff-runner: baseline screenshot missing.
session: order
step: 01
expected: ${STORE}/01.png
Hint: run \`uxray reflect --update-baseline ${OLD}/journey-trace.yaml\`
to populate the baseline directory before re-running --baseline.\n`,
  });
  expect(await run('--baseline', OLD, '--update-baseline')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--baseline and --update-baseline cannot be used together.'),
  });
  expect((await run('--update-baseline', OLD)).stdout).toBe(`2 screenshots promoted to ${STORE}
  step 0: ${STORE}/00.png
  step 1: ${STORE}/01.png
1 step(s) skipped:
  step 100: no screenshot path\n`);

  const { signals, ...rest } = JSON.parse(
    (await run('--current', NEW, '--baseline', OLD, '--noise-floor', 'low')).stdout,
  );
  expect(rest).toEqual({ meta: { pairsCount: 2, addedCount: 1, missingCount: 1, noiseFloor: 'low' } });
  const box = { x: 0, y: 20, w: 120, h: 1 };
  const screenshots = [`${NEW}/b.png`, `${STORE}/01.png`];
  expect(signals).toMatchObject([
    {
      type: 'regression',
      severity: 'high',
      title: 'The link "Help with an order" is no...',
      evidence: {
        steps: [0],
        screenshots,
        bboxes: screenshots.map((screenshot) => ({ screenshot, ...box })),
      },
      tags: ['semantic-diff', 'low'],
    },
    { title: 'Step added vs baseline', evidence: { steps: [1], screenshots: [`${NEW}/c.png`] } },
    { title: 'Step missing vs baseline', evidence: { steps: [0], screenshots: [`${OLD}/a.png`] } },
  ]);
  expect([OLD, NEW].filter((dir) => existsSync(join(cwd, dir, 'signal-report.yaml')))).toEqual([]);
});

test('the report takes the comparison in, as the variables say', async () => {
  const cwd = await project();
  await promoteTrace(OLD, { cwd });
  const regressionsWith = async (env) =>
    (await reflect(NEW, { cwd, baseline: OLD, env })).report.signals.filter(
      ({ type }) => type === 'regression',
    );
  const env = { RALPH_PLAYWRIGHT_DIFF_SEVERITY_HEURISTIC: 'off', RALPH_PLAYWRIGHT_DIFF_NOISE_FLOOR: 'low' };
  expect(await regressionsWith(env)).toMatchObject([{ severity: 'medium', tags: ['semantic-diff', 'low'] }]);
  expect(await regressionsWith({ ...env, UXRAY_DIFF_SEVERITY_HEURISTIC: 'on' })).toMatchObject([
    { severity: 'high' },
  ]);
  await expect(regressionsWith({ RALPH_PLAYWRIGHT_DIFF_NOISE_FLOOR: 'loud' })).rejects.toThrow('NOISE_FLOOR');
});

test('a promotion that fails or is cut short leaves the old baseline whole', async () => {
  const cwd = await project();
  await promoteTrace(OLD, { cwd });
  writeFileSync(join(cwd, NEW, 'c.png'), 'cut short');
  await expect(promoteTrace(NEW, { cwd })).rejects.toMatchObject({ code: 'invalid-image' });
  expect(readFileSync(join(cwd, STORE, '00.png'))).toEqual(await screen(9));

  renameSync(join(cwd, STORE), join(cwd, STORE, '../.order.old'));
  expect((await diffTraces(OLD, NEW, { cwd, floor: 'medium', promotedOnly: true })).signals).toHaveLength(3);
  rmSync(join(cwd, NEW, 'c.png'));
  expect((await promoteTrace(NEW, { cwd })).skipped[0]).toEqual({
    index: 1,
    reason: 'screenshot file not found',
  });
  expect(readdirSync(join(cwd, STORE, '..'))).toEqual(['order']);
  expect(['00.png', '01.png'].map((name) => readFileSync(join(cwd, STORE, name)))).toEqual([
    await blank(),
    await screen(20),
  ]);
});

test('two traces or pictures compare with nothing promoted', async () => {
  const options = { cwd: await project(), floor: 'medium' };
  const { signals, outPath } = await diffTraces(OLD, NEW, { ...options, out: 'diff.json' });
  expect(signals[0].evidence.screenshots).toEqual([`${NEW}/b.png`, `${OLD}/b.png`]);
  expect(JSON.parse(readFileSync(outPath, 'utf8')).signals).toEqual(signals);
  await expect(diffTraces(OLD, NEW, { ...options, out: `${OLD}/b.md` })).rejects.toMatchObject({
    code: 'file-in-the-way',
  });

  const { findings, before } = await diffPictures(`${OLD}/b.png`, `${NEW}/b.png`, {
    ...options,
    out: 'marked',
  });
  expect(findings).toMatchObject([{ kind: 'removed', severity: 'medium' }]);
  const frame = await diffPictures(before.path, before.marked, options);
  expect(frame.findings).toMatchObject([{ box: { y: 16, h: 9 } }]);
});
