import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeAtomic } from '../../src/io/write.js';
import { RERUNS } from '../../src/workflows/judge/reruns.js';
import { reflect } from '../../src/workflows/reflect.js';
import { auditNow, svg } from '../support/audit.js';
import { readJson, tempDir } from '../support/files.js';
import { fakeModel } from '../support/judge.js';
import { png } from '../support/pictures.js';
import { page } from '../support/site.js';

const [SONNET, OPUS] = ['claude-sonnet-4-6', 'claude-opus-4-7'];
const claim = (kind, box) => ({ observation: 'It is wrong.', kind, image: 1, box, text: null });
const widthOf = ({ images }) => images[0].readUInt32BE(16);

/** Each step's picture is known by its width. The first is high-resolution, and the fourth repeats the third. */
async function recordedSession() {
  const cwd = tempDir();
  const widths = [2000, 410, 420, 420, 430];
  const steps = [];
  for (const [index, width] of widths.entries()) {
    const stripes = await png(width, 300, (x) => (x % 20 < 10 ? [0, 0, 90] : [250, 250, 250]));
    writeFileSync(join(cwd, `${index}.png`), stripes);
    const capture =
      index === 0 ? { resolution: '2000x300', device_scale_factor: 2, mode: 'high-res' } : undefined;
    const outcome = index === 4 ? 'fail' : 'pass';
    steps.push({
      index,
      action: 'verify',
      target: 'Cart',
      outcome,
      screenshot: `${index}.png`,
      console: [],
      capture,
    });
  }
  const summary = { total_steps: 5, passed: 4, failed: 1, duration_ms: 5 };
  const trace = { id: 'trace', timestamp: '2026-03-01T00:00:00Z', session: 'cart', steps, summary };
  writeFileSync(join(cwd, 'journey-trace.yaml'), JSON.stringify(trace));
  return cwd;
}

test('a foreign trace climbs the ladder, and boxes come back in the screenshot’s pixels', async () => {
  const cwd = await recordedSession();
  const { env, calls } = await fakeModel((question) => ({
    claims: widthOf(question) === 1568 ? [claim('overlap', { x: 1176, y: 0, w: 392, h: 47 })] : [],
  }));
  const { report, judge } = await reflect(cwd, { cwd, env, judge: 'anthropic' });

  expect(report.reflect_meta).toEqual({
    default_model: SONNET,
    escalated_model: OPUS,
    by_step: {
      0: { model: SONNET, reason: 'default' },
      1: { model: OPUS, reason: 'prior_signal_escalation' },
      2: { model: SONNET, reason: 'default' },
      3: { model: SONNET, reason: 'default' },
      4: { model: OPUS, reason: 'fail_escalation' },
    },
  });
  expect(judge.usage.calls).toBe(4);
  expect(calls.map(({ text }) => text.includes('taken for its detail'))).toEqual([true, false, false, false]);
  const tagged = (tag, { signals } = report) => signals.filter(({ tags }) => tags.includes(tag));
  const [overlap] = tagged('model-overlap');
  expect(overlap.title).toContain('(top right)');
  expect(overlap.evidence.bboxes).toEqual([{ screenshot: '0.png', x: 1500, y: 0, w: 500, h: 60 }]);
  expect(tagged('high-res-pairing')).toMatchObject([{ type: 'anomaly', severity: 'low' }]);
  expect(report.not_judged.join()).not.toContain('small print');

  const checks = { 'step-failed': 'off' };
  const replayed = await reflect(cwd, { cwd, env: {}, checks, failOn: 'low' });
  expect([tagged('model-overlap', replayed.report), replayed.gate.tripped]).toEqual([[overlap], false]);
  expect((await reflect(cwd, { cwd, checks, failOn: 'low', failOnModel: true })).gate.tripped).toBe(true);

  const pinned = (await reflect(cwd, { cwd, env, judge: 'anthropic', model: OPUS })).report;
  expect(Object.values(pinned.reflect_meta.by_step)).toEqual(
    Array(5).fill({ model: OPUS, reason: 'env_override' }),
  );
  expect(tagged('high-res-pairing', pinned)).toEqual([]);
});

test('an agent answers a trace in one round', async () => {
  const cwd = await recordedSession();
  const asked = await reflect(cwd, { cwd, judge: 'agent' });
  expect(asked.judge.open).toHaveLength(4);
  expect(asked.report.reflect_meta).toBeUndefined();
  expect(asked.report.not_judged.join()).toContain('Step 0: No model read the small print');

  const answer = { claims: [claim('clipped', { x: 0, y: 0, w: 60, h: 40 })] };
  const record = JSON.stringify({ version: 1, provider: 'agent', asked: 'agent', model: 'agent', answer });
  for (const { id } of asked.judge.open) await writeAtomic(join(cwd, `judge/records/${id}.json`), record);
  const { rerun } = readJson(join(cwd, 'judge/reflect.job.json'));
  const { report, judge } = await RERUNS.reflect(cwd, { ...rerun, judge: 'agent', cwd, env: {} });
  expect(judge.open).toEqual([]);
  expect(report.signals.find(({ tags }) => tags.includes('model-clipped')).evidence.steps).toEqual([
    0, 1, 2, 3, 4,
  ]);
});

test('a trace of ours is judged with its layout', { timeout: 60_000 }, async () => {
  const cwd = tempDir({
    'site/index.html': page(
      '<img id="boots" alt="Boots" src="a.svg" style="position:absolute;left:0;top:100px">',
    ),
    'site/a.svg': svg('green'),
    'look.yaml': 'stories:\n  - name: look\n    url: /\n    workflow: Verify the page shows "Test page"\n',
  });
  const { env } = await fakeModel(() => ({
    claims: [claim('wrong-picture', { x: 0, y: 95, w: 110, h: 110 })],
  }));
  const options = { cwd, env, judge: 'anthropic' };
  const { runDir } = await auditNow([], { cwd, journeys: ['look.yaml'], baseUrl: 'site' });
  const { report } = await reflect(runDir, options);

  const signals = report.signals.filter(({ tags }) => tags.includes('model'));
  expect(signals.map(({ evidence }) => evidence.bboxes[0])).toMatchObject([
    { y: 100, w: 100, note: '#boots' },
  ]);
  expect(report.reflect_meta.by_step[0]).toEqual({ model: SONNET, reason: 'default' });
  expect(report.not_judged.join()).not.toContain('no model looked');
});
