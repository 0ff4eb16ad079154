import fc from 'fast-check';
import { expect, test } from 'vitest';
import { STANDARD_PERSONAS } from '../../src/core/persona.js';
import { judge } from '../../src/formats/satisfaction/judge.js';

const step = (number, { clicks = 0, keys = 0, confirmations = 0, ...rest } = {}) => ({
  number,
  text: `Step ${number}`,
  status: 'pass',
  isPause: false,
  durationMs: 100,
  effort: { clicks, keys, confirmations },
  ...rest,
});
const trouble = (concern, severity, rest = {}) => ({
  key: concern,
  step: 1,
  severity,
  type: 'ux-friction',
  concern,
  classification: 'app_issue',
  description: `Bad ${concern}.`,
  ...rest,
});
const attempt = (rest = {}) => ({
  isPlain: true,
  isSlowNetwork: false,
  steps: [step(1)],
  troubles: [],
  ...rest,
});
const judged = (...attempts) => judge([{ id: 'buy', title: 'Buy', attempts }], STANDARD_PERSONAS);
const scoresOf = (...attempts) => judged(...attempts).personas.map(({ score }) => score);

test.each([
  ['nothing', {}, [100, 100, 100]],
  ['an unclear step', { troubles: [trouble('clarity', 'high')] }, [70, 96, 90]],
  ['lost focus', { troubles: [trouble('access', 'medium')] }, [100, 100, 90]],
  ['a faint label', { troubles: [trouble('legibility', 'low')] }, [95, 98, 97]],
  [
    'clicks, keys and a confirmation',
    { steps: [step(1, { clicks: 2, keys: 12, confirmations: 1 })] },
    [99, 92, 99],
  ],
  ['a step just short of a wait', { steps: [step(1, { durationMs: 4999 })] }, [100, 100, 100]],
  ['a wait', { steps: [step(1, { durationMs: 5000 })] }, [97, 97, 98]],
  [
    'that wait on a slow network',
    { isSlowNetwork: true, steps: [step(1, { durationMs: 5000 })] },
    [100, 100, 100],
  ],
  [
    'a wait that is an issue',
    { steps: [step(1, { durationMs: 20_000 })], troubles: [trouble('speed', 'low')] },
    [97, 97, 98],
  ],
  ['a pause that was asked for', { steps: [step(1, { durationMs: 20_000, isPause: true })] }, [100, 99, 100]],
  ['a great many clicks', { steps: [step(1, { clicks: 90 })] }, [100, 80, 100]],
  [
    'a runner issue on the way',
    { troubles: [trouble('breakage', 'high', { classification: 'runner_issue' })] },
    [100, 100, 100],
  ],
])('%s, for the newbie, the power user and the keyboard user', (_name, given, scores) => {
  expect(scoresOf(attempt(given))).toEqual(scores);
});

test('a journey that the runner cut short is no pass, and no fault of the app', () => {
  const stop = trouble('breakage', 'low', { classification: 'runner_issue', isFailure: true });
  const { overallScore, personas, unfinished } = judged(attempt({ stoppedAt: 1, troubles: [stop] }));
  expect([overallScore, ...personas.map(({ score }) => score)]).toEqual([100, 40, 40, 40]);
  expect(unfinished).toEqual([
    "buy was not finished (it stopped at step 1): a runner issue, which is not the app's fault.",
  ]);
});

test('each persona has its own walk, else the plain one, and a shared problem is one issue', () => {
  const shared = trouble('clarity', 'medium');
  const stop = trouble('access', 'high', { isFailure: true });
  const { scenarios, issues, notJudged, unfinished, overallScore } = judged(
    attempt({ walk: 'plain', troubles: [shared] }),
    attempt({
      walk: 'keys',
      persona: 'accessibility-user',
      isPlain: false,
      stoppedAt: 1,
      troubles: [shared, stop],
    }),
  );
  expect(scenarios[0].experiences.map(({ walk, isOwnWalk, score }) => [walk, isOwnWalk, score])).toEqual([
    ['plain', false, 85],
    ['plain', false, 98],
    ['keys', true, 15],
  ]);
  expect(issues.map(({ severity, persona }) => [severity, persona])).toEqual([
    ['high', 'accessibility-user'],
    ['medium', 'confused-newbie'],
  ]);
  expect([overallScore, scenarios[0].score]).toEqual([85, 66]);
  expect(notJudged[0]).toContain('plain walk');
  expect(unfinished[0]).toContain('not finished by accessibility-user');
});

test('a keyboard walk stands in for nobody, and of two viewports the worse counts', () => {
  const own = { walk: 'keys', persona: 'accessibility-user', isPlain: false };
  const { personas, notJudged } = judged(
    attempt(own),
    attempt({ ...own, troubles: [trouble('access', 'low')] }),
  );
  expect(personas.map(({ key, score }) => [key, score])).toEqual([['accessibility-user', 96]]);
  expect(notJudged[0]).toContain('Confused Newbie, Power User');
});

test('the losses always add up to the score, and an unfinished journey has 40 at most', () => {
  const anyTrouble = fc
    .tuple(
      fc.constantFrom('clarity', 'access', 'speed', 'breakage'),
      fc.constantFrom('high', 'medium', 'low'),
      fc.uuid(),
    )
    .map(([concern, severity, key]) => trouble(concern, severity, { key }));
  fc.assert(
    fc.property(
      fc.array(anyTrouble, { maxLength: 20 }),
      fc.nat(40),
      fc.boolean(),
      (troubles, clicks, isStopped) => {
        const given = attempt({
          troubles,
          steps: [step(1, { clicks })],
          stoppedAt: isStopped ? 1 : undefined,
        });
        for (const { score, losses } of judged(given).scenarios[0].experiences) {
          expect(losses.reduce((sum, { points }) => sum + points, score)).toBe(100);
          expect(score).toBeGreaterThanOrEqual(0);
          expect(score).toBeLessThanOrEqual(isStopped ? 40 : 100);
        }
      },
    ),
  );
});
