import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { evaluate } from '../../src/workflows/evaluate.js';
import { RERUNS } from '../../src/workflows/judge/reruns.js';
import { auditNow, svg } from '../support/audit.js';
import { uxray } from '../support/cli.js';
import { readJson, tempDir } from '../support/files.js';
import { fakeModel, httpError, stopped } from '../support/judge.js';
import { page } from '../support/site.js';

const at = (x, y, w, h) => `position:absolute;margin:0;left:${x}px;top:${y}px;width:${w}px;height:${h}px`;
/** A filter hides the colour of the letters, and a gradient keeps their pixels from telling it. */
const UNMEASURABLE = 'background:linear-gradient(#fff,#ddd);filter:saturate(.9)';
const SHOP = page(`
  <img id="boots" alt="Boots" src="boots.svg" style="${at(20, 60, 100, 100)}">
  <img id="hat" alt="Hat" src="gone.png" style="${at(200, 60, 100, 100)}">
  <p id="status" style="${at(20, 200, 300, 24)}">Payment overdue</p>
  <p id="offer" style="${at(20, 260, 300, 24)};color:#ccc;${UNMEASURABLE}">Spring offer</p>
  <p id="terms" style="${at(20, 320, 300, 24)};${UNMEASURABLE}">Terms apply</p>
  <p id="secret" style="${at(400, 200, 200, 24)}">Card 4242</p>`);

const claim = (kind, [x, y, w, h], text = null, observation = `It has ${kind}.`) => ({
  observation,
  kind,
  image: 1,
  box: { x, y, w, h },
  text,
});
const CLAIMS = [
  claim('wrong-picture', [15, 55, 112, 108], null, 'The picture of boots is a green square.'),
  claim('misleading-state', [18, 198, 130, 26], 'payment overdue'),
  claim('misleading-state', [10, 190, 320, 40], 'Payment overdue!'),
  claim('broken-image', [200, 60, 100, 100]),
  claim('buried-status', [900, 900, 50, 50]),
  claim('buried-status', [500, 400, 100, 100]),
  claim('buried-status', [400, 200, 200, 24]),
  claim('overlap', [20, 200, 130, 24]),
  claim('broken-image', [20, 60, 100, 100]),
  claim('sideways-scroll', [0, 0, 800, 600]),
  claim('buried-status', [20, 200, 130, 24], 'Account closed'),
];
const answering =
  (claims, rule = (text) => (text === 'Spring offer' ? 'fail' : 'pass')) =>
  ({ data }) =>
    data.cases
      ? {
          answers: data.cases.map((one) => ({
            case: one.case,
            observation: 'Pale.',
            answer: rule(one.text),
          })),
        }
      : { claims };

const modelFindings = ({ findings }) => findings.filter(({ source }) => source === 'model');
const namesOf = (result) =>
  modelFindings(result).map((one) => `${one.checkId} ${one.occurrences[0].selector}`);
const hasOpenContrast = ({ notSeen }) => notSeen.some(({ note }) => note.startsWith('text-contrast'));

test('a model’s claims are grounded, kept apart from measurements, and replayed', {
  timeout: 120_000,
}, async () => {
  const cwd = tempDir({ 'shop.html': SHOP, 'boots.svg': svg('green') });
  let reply = answering(CLAIMS);
  const { env, calls } = await fakeModel((question) => reply(question));
  const checks = { 'broken-image': 'low', 'console-errors': 'off' };
  const judged = { cwd, env, judge: 'anthropic', checks, failOn: 'high' };
  const first = await auditNow('shop.html', { ...judged, mask: ['#secret'] });
  const { runDir } = first;

  expect(namesOf(first)).toEqual(
    expect.arrayContaining([
      'model-wrong-picture #boots',
      'model-misleading-state #status',
      'model-low-contrast #offer',
    ]),
  );
  expect(namesOf(first)).toHaveLength(3);
  const picture = modelFindings(first).find(({ checkId }) => checkId === 'model-wrong-picture');
  expect(picture.occurrences[0].box).toEqual({ x: 20, y: 60, w: 100, h: 100 });
  expect(first.judge.dropped).toEqual({
    outside: 1,
    blank: 1,
    masked: 1,
    contradicted: 3,
    misquoted: 1,
    repeated: 2,
  });
  expect(first.judge.settled.map(({ answer }) => answer)).toEqual(['fail', 'pass']);
  expect(hasOpenContrast(first)).toBe(false);
  expect(calls.at(-1).data.alreadyReported).toEqual([expect.stringContaining('An image failed to load')]);
  expect(first).toMatchObject({
    verdict: 'PROCEED_WITH_FOLLOWUPS',
    gate: { tripped: false },
    counts: { high: 1 },
  });

  // With no judge, the stored answers give the same bytes.
  const stored = () => [
    readFileSync(join(runDir, 'evaluation.json'), 'utf8'),
    readFileSync(first.findingsPath, 'utf8').replace(/^.*\n/, ''),
  ];
  const before = stored();
  const shown = await uxray(['evaluate', runDir, '--fail-on', 'high', '--fail-on-model'], { cwd });
  expect(stored()).toEqual(before);
  expect(JSON.parse(before[0]).judge.spent).toEqual({ calls: 2, inputTokens: 200, outputTokens: 20 });
  expect(calls).toHaveLength(2);
  expect(shown.status).toBe(2);
  expect(shown.stdout).toMatch(/model-wrong-picture · 1 finding · a model’s opinion/);
  expect(shown.stdout).toMatch(/Dropped +9 claims/);

  const ignore = [{ check: 'model-wrong-picture', selector: '#boots', reason: 'Known' }];
  const tuned = await evaluate(runDir, {
    cwd,
    ignore,
    checks: { ...checks, 'model-misleading-state': 'off' },
  });
  expect(namesOf(tuned)).toEqual(['model-low-contrast #offer']);

  // Other words and a rougher box are the same finding.
  reply = answering(
    [claim('wrong-picture', [40, 80, 100, 100], null, 'No boots here.')],
    () => 'cannot_tell',
  );
  const reworded = await evaluate(runDir, { ...judged, model: 'another' });
  expect(modelFindings(reworded).map(({ fingerprint }) => fingerprint)).toEqual([picture.fingerprint]);
  expect(hasOpenContrast(reworded)).toBe(true);

  const measured = first.findings.filter(({ source }) => source !== 'model');
  for (const [index, broken] of [
    stopped('refusal'),
    'Looks fine to me',
    { claims: 3 },
    httpError(400),
  ].entries()) {
    reply = () => broken;
    const result = await evaluate(runDir, { ...judged, model: `broken-${index}` });
    expect(result.findings).toEqual(measured);
    expect(hasOpenContrast(result)).toBe(true);
    expect(result.judge.failures).toHaveLength(2);
    expect(Object.values(result.outcomes)[0]['model-audit']).toBe('undecided');
  }

  const asked = await evaluate(runDir, { cwd, judge: 'agent', checks });
  const { id } = asked.judge.open.find(({ purpose }) => purpose.startsWith('audit'));
  const record = {
    version: 1,
    provider: 'agent',
    asked: 'agent',
    model: 'agent',
    answer: { claims: CLAIMS },
  };
  writeFileSync(join(runDir, `judge/records/${id}.json`), JSON.stringify(record));
  const { rerun } = readJson(join(runDir, 'judge/audit.job.json'));
  const merged = await RERUNS.audit(runDir, { ...rerun, judge: 'agent', cwd, env: {} });
  expect(namesOf(merged)).toHaveLength(2);
  expect(merged.judge.open).toHaveLength(1);

  // Only a judge that looked again can call a model's finding fixed.
  const again = { cwd, checks, mask: ['#secret'], baseline: runDir };
  const unjudged = await auditNow('shop.html', again);
  expect([unjudged.baseline.fixed.length, unjudged.baseline.unconfirmed.length]).toEqual([0, 2]);
  reply = answering([], () => 'pass');
  const cleared = await evaluate(unjudged.runDir, { ...judged, model: 'content' });
  expect(cleared.baseline.fixed).toHaveLength(2);
});

test('a judge with no key is refused before any page is opened', async () => {
  const cwd = tempDir({ 'shop.html': SHOP });
  const options = { cwd, env: {}, judge: 'anthropic', browser: join(cwd, 'no-browser') };
  await expect(auditNow('shop.html', options)).rejects.toThrow(/ANTHROPIC_API_KEY|key/i);
});
