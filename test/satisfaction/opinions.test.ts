import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { encodePng } from '../../src/io/image.js';
import { score } from '../../src/workflows/score.js';
import { uxray } from '../support/cli.js';
import { readJson, tempDir } from '../support/files.js';
import { fakeModel, httpError } from '../support/judge.js';

const RUN = 'sat/runs/run-20260302-100000';
const SCENARIO =
  '## Steps\n1. Pay\n## Expected Satisfaction\n- The total is plain\n## Edge Cases\n- The card is declined\n';
const STEPS = [
  { step_text: 'Open the shop', status: 'pass', page_summary: 'Title: Shop', after_screenshot: 'shop.png' },
  { step_text: 'Pay', status: 'fail', failure_reason: 'HTTP 500 from /pay', before_screenshot: 'shop.png' },
  { step_text: 'Read the receipt', status: 'skip' },
];

async function project() {
  const data = Uint8Array.from({ length: 64 * 64 * 4 }, (_, at) => (at % 4 === 3 ? 255 : (at * 37) % 251));
  return tempDir({
    'sat/scenarios/pay.md': SCENARIO,
    [`${RUN}/trajectory-pay.json`]: JSON.stringify({ status: 'completed', steps: STEPS }),
    [`${RUN}/shop.png`]: await encodePng({ width: 64, height: 64, data }),
  });
}

const issue = (rest = {}) => ({
  step: 1,
  description: 'The total hides behind jargon.',
  impact: 'Gives <b>up</b>',
  severity: 'low',
  type: 'ux-friction',
  concern: 'clarity',
  classification: 'app_issue',
  restatesMeasured: false,
  ...rest,
});
const answer = (issues, cannotTell = false) => ({ observation: 'Too small.', cannotTell, issues });
const scoresOf = ({ personas }) => personas.map((persona) => persona.score);

test('a model names issues, the formula charges the persona who saw them, and learnings apply', async () => {
  const cwd = await project();
  const measured = await score(RUN, { cwd });
  const replies = {
    'confused-newbie': answer([
      issue(),
      issue({ description: 'The same again.' }),
      issue({ step: 3 }),
      issue({ step: 9 }),
      issue({ step: 2, concern: 'breakage' }),
      issue({ step: 2, classification: 'scenario_issue' }),
      issue({ type: 'performance', concern: 'speed' }),
    ]),
    'power-user': answer([issue({ description: 'Wordy total, more jargon.' })]),
    'accessibility-user': answer([issue()], true),
  };
  const { env, calls } = await fakeModel(({ data }) => replies[data.persona.key]);
  const judged = await score(RUN, { cwd, env, judge: 'anthropic' });

  expect(calls[0].images).toHaveLength(1);
  expect(calls[0].data).toMatchObject({
    scenario: { expected: ['The total is plain'], edgeCases: ['The card is declined'] },
    steps: [{ pageSummary: 'Title: Shop' }, { reason: 'HTTP 500 from /pay' }, { outcome: 'skip' }],
    measured: [{ step: 2, classification: 'app_issue' }],
    stepsToJudge: [1, 2],
  });
  expect(scoresOf(measured).map((was, at) => was - scoresOf(judged)[at])).toEqual([6, 1, 0]);
  expect(judged.overallScore).toBe(measured.overallScore - 2);
  const stored = readJson(join(cwd, RUN, 'scores.json'));
  expect(stored.issues.map(({ model, persona }) => model && persona)).toEqual([undefined, 'confused-newbie']);
  expect(stored.uxray.judge.dropped).toEqual({ no_such_step: 2, repeated: 2, contradicted: 2 });
  expect(stored.uxray.not_judged.join()).toMatch(
    /could not tell, for pay steps 1 to 2 as accessibility-user/,
  );
  const report = readFileSync(join(cwd, RUN, 'report.md'), 'utf8');
  expect(report).toMatch(/model\\?\) The total hides/);
  expect(report).not.toContain('<b>up</b>');

  expect(scoresOf(await score(RUN, { cwd }))).toEqual(scoresOf(judged));
  writeFileSync(join(cwd, 'sat/learnings.yaml'), 'fixed_issues: [total jargon]\n');
  expect(scoresOf(await score(RUN, { cwd, env, judge: 'anthropic' }))).toEqual(scoresOf(measured));
  expect(calls).toHaveLength(3);
});

test('a model that fails loses nothing measured', async () => {
  const cwd = await project();
  const measured = await score(RUN, { cwd });
  const { env } = await fakeModel(({ data }) =>
    data.persona.key === 'power-user' ? 'Lovely!' : httpError(400),
  );
  const judged = await score(RUN, { cwd, env, judge: 'openai', model: 'fake-vision' });
  expect([judged.issues, judged.personas]).toEqual([measured.issues, measured.personas]);
  expect(judged.judge.failures).toHaveLength(3);
  expect(judged.notJudged[0]).toMatch(/measurements alone/);
});

test('an agent’s answers reach the scores through "judge apply"', async () => {
  const cwd = await project();
  const { judge, overallScore } = await score(RUN, { cwd, judge: 'agent' });
  expect(judge.open).toHaveLength(3);
  const answers = Object.fromEntries(judge.open.map(({ id }) => [id, answer([issue()])]));
  writeFileSync(join(judge.folder, 'answers.json'), JSON.stringify(answers));
  expect(await uxray(['judge', 'apply', judge.folder], { cwd })).toMatchObject({ status: 0 });
  expect(readJson(join(cwd, RUN, 'scores.json'))).toMatchObject({
    overall_score: overallScore - 2,
    uxray: { judge: { provider: 'agent', open_questions: 0 } },
  });
});
