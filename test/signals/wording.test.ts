import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readDiffReply } from '../../src/formats/signals/diff-reply.js';
import { applyAnswers } from '../../src/workflows/judge.js';
import { compareWithBaseline } from '../../src/workflows/reflect/compare.js';
import { reflect } from '../../src/workflows/reflect.js';
import { uxray } from '../support/cli.js';
import { readJson, tempDir } from '../support/files.js';
import { fakeModel } from '../support/judge.js';
import { png } from '../support/pictures.js';
import { step, traceText } from './support.js';

test.each([
  ['Two things.\n\n- [2] B\r\n* [1]: A', [[1], [0]], undefined],
  ['- [1, 2] Both', [[0, 1]], undefined],
  [
    'Two things.\n- A\n* B\n---\n**Bold**',
    [
      [0, 1],
      [0, 1],
    ],
    undefined,
  ],
  ['- [1] A\n- B\n- C', [[0], [1]], /Dropped 1 bullet/],
  ['- [7] Invented\n- [1] A\n- [1] Again', [[0]], /Dropped 2 bullets/],
  ['- no-meaningful-changes', [], /stands/],
  ['Looks fine.', [], /neither/],
])('the reply %j, of two changes', (reply, changes, warning) => {
  const read = readDiffReply(reply, 2);
  expect(read.bullets.map((bullet) => bullet.changes)).toEqual(changes);
  expect(read.warning).toEqual(warning && expect.stringMatching(warning));
});

const hasBlock = (x, y) =>
  (x > 10 && x < 50 && y > 10 && y < 40) || (x > 180 && x < 230 && y > 150 && y < 190);

async function project() {
  const was = await png(240, 200, (x, y) => (hasBlock(x, y) ? [20, 20, 20] : [255, 255, 255]));
  const now = await png(240, 200, (x, y) => (hasBlock(x, y) ? [240, 120, 0] : [255, 255, 255]));
  const trace = (dir) =>
    traceText(
      [0, 1].map((index) =>
        step(index, { action: 'click', target: `Pay ${index}`, screenshot: `${dir}/${index}.png` }),
      ),
    );
  return tempDir({
    'old/journey-trace.yaml': trace('old'),
    'new/journey-trace.yaml': trace('new'),
    ...Object.fromEntries(
      [
        'old/0',
        'old/1',
        'new/0',
        'thoughts/local/baselines/order/00',
        'thoughts/local/baselines/order/01',
      ].map((name) => [`${name}.png`, was]),
    ),
    'new/1.png': now,
  });
}

const REPLY = '- [1] The Help link at the top of the cart is unreadable.\n- [9] The logo is gone.';
const boxesOf = ({ signals }) => signals.flatMap(({ evidence }) => evidence.bboxes);

test('a model words the measured changes, and neither adds nor erases one', async () => {
  const cwd = await project();
  const measured = await compareWithBaseline('new', 'old', { cwd });
  expect(measured.signals).toHaveLength(2);
  const { env, calls } = await fakeModel(({ model }) => ({
    reply: model === 'quiet' ? 'NO-MEANINGFUL-CHANGES' : REPLY,
  }));
  const options = { cwd, env, judge: 'anthropic', failOn: 'high' };

  const worded = await compareWithBaseline('new', 'old', options);
  expect(calls).toMatchObject([
    {
      model: expect.stringContaining('opus'),
      data: {
        action: 'click',
        target: 'Pay 1',
        noiseFloor: 'medium',
        changes: [{ number: 1 }, { number: 2 }],
      },
    },
  ]);
  expect(calls[0].text).toMatch(/Image 1: "The baseline"[\s\S]*Image 2: "Now"/);
  expect(worded.signals).toMatchObject([
    {
      severity: 'high',
      title: 'The Help link at the top of the cart is...',
      measured: { description: measured.signals[0].description },
    },
    measured.signals[1],
  ]);
  expect(boxesOf(worded)).toEqual(boxesOf(measured));
  expect(worded.gate.tripped).toBe(false);
  expect((await compareWithBaseline('new', 'old', { ...options, failOnModel: true })).gate.tripped).toBe(
    true,
  );

  const quiet = await compareWithBaseline('new', 'old', { ...options, model: 'quiet' });
  expect(quiet.signals).toEqual(measured.signals);

  const { report } = await reflect('new', { ...options, baseline: 'old' });
  expect(report.signals.filter(({ type }) => type === 'regression')).toEqual(worded.signals);
});

test('an agent words the changes of traces and of pictures', async () => {
  const cwd = await project();
  const answer = async ({ folder, open: [{ id }] }) => {
    writeFileSync(join(folder, 'answers.json'), JSON.stringify({ [id]: { reply: REPLY } }));
    expect(await applyAnswers(folder, { cwd })).toMatchObject({ accepted: [id], open: [] });
  };
  await answer((await compareWithBaseline('new', 'old', { cwd, judge: 'agent', out: 'diff.json' })).judge);
  expect(readJson(join(cwd, 'diff.json')).signals[0].measured.worded_by).toBe('agent');

  const diff = async () =>
    JSON.parse(
      (await uxray(['diff', 'old/1.png', 'new/1.png', '--judge', 'agent', '--json'], { cwd })).stdout,
    );
  await answer((await diff()).judge);
  expect(await diff()).toMatchObject({
    changes: [{}, {}],
    gate: null,
    judge: { usage: { input_tokens: 0 } },
    wordings: [{ text: expect.stringContaining('Help link'), changes: [0] }],
  });
  expect(readFileSync(join(cwd, '.uxray/diffs/.gitignore'), 'utf8')).toBe('*\n');
});

test('the report that an agent’s wording writes again keeps its preset', async () => {
  const cwd = await project();
  await reflect('new', { cwd, baseline: 'old', judge: 'agent', preset: 'wcag-aa' });
  expect(readJson(join(cwd, 'new/judge/reflect-baseline.job.json')).rerun.preset).toBe('wcag-aa');
});
