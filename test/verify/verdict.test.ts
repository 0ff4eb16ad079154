import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { verify } from '../../src/workflows/verify.js';
import { uxray } from '../support/cli.js';
import { filesUnder, tempDir } from '../support/files.js';
import { fakeModel, httpError } from '../support/judge.js';

const plain = (background) => sharp({ create: { width: 60, height: 90, channels: 3, background } });
const SHOTS = {
  'shots/Home.png': await plain('white').png().toBuffer(),
  'shots/my orders.PNG': await plain('grey').jpeg().toBuffer(),
  'shots/notes.txt': 'Not a screen',
};
const CALM = '<criterion id="calm" weight="3" threshold="2">Calm.</criterion>';
const ROWS = '<assert kind="in-view" selector="li" min="1"/>';
const project = (criteria) =>
  tempDir({ ...SHOTS, 'epic.md': `<visual_criteria>${criteria}</visual_criteria>` });
const answer = (earned, cannotTell = false) => ({ observation: `Seen as ${earned}.`, cannotTell, earned });
const ARGS = ['verify', '--criteria', 'epic.md', '--screenshots', 'shots'];

test.each([
  [
    'at its threshold',
    CALM,
    answer(2),
    { decision: 'PASS', scores: [{ earned: 2 }], findings: [{ screen: 'Home' }] },
  ],
  [
    'the lowest screen counts',
    CALM,
    answer(1),
    {
      decision: 'REJECT',
      scores: [{ earned: 1 }],
      findings: [{ source: 'model', text: 'Seen as 1; see calm/Home.png.' }],
      reasoning: ['calm earned 1 and needs 2.'],
    },
  ],
  ['doubt counts against', CALM, answer(3, true), { decision: 'REJECT', scores: [{ earned: 0 }] }],
  ['more than the weight', CALM, answer(4), { decision: 'N/A', reason: expect.stringContaining('earned') }],
  ['a fraction', CALM, answer(2.5), { decision: 'N/A' }],
  ['prose', CALM, 'Looks good!', { decision: 'N/A' }],
  ['a refusing server', CALM, httpError(400), { decision: 'N/A' }],
  [
    'an assert that cannot be measured',
    `<criterion id="a" weight="3">T${ROWS}</criterion>`,
    answer(3),
    { decision: 'N/A', reason: expect.stringContaining('bare screenshot') },
  ],
  [
    'the same, with a violation in sight',
    `<criterion id="a" weight="3">T${ROWS}</criterion>`,
    answer(0),
    { decision: 'REJECT' },
  ],
  [
    'a missing screen beside a broken model',
    `${CALM}<criterion id="b" weight="1" screen="Basket">T</criterion>`,
    'Broken',
    {
      decision: 'REJECT',
      scores: [{ graded: false }, { earned: 0, graded: true }],
      findings: [{ text: expect.stringContaining('no Basket.png') }],
    },
  ],
])('with a model: %s', async (_, criteria, onHome, verdict) => {
  const { env } = await fakeModel(({ data }) => (data.screen === 'Home' ? onHome : answer(3)));
  const result = await verify({
    cwd: project(criteria),
    env,
    criteria: 'epic.md',
    screenshots: 'shots',
    judge: 'openai',
    model: 'fake-vision',
  });
  expect(result.verdict).toMatchObject(verdict);
});

test.each([
  [CALM, {}, 'calm needs a judge'],
  [CALM, { judge: 'anthropic' }, 'ANTHROPIC_API_KEY is not set'],
  [CALM, { screenshots: '.' }, 'no screens were found'],
  [`<criterion id="a" weight="1" threshold="0" judge="none">T${ROWS}</criterion>`, {}, 'bare screenshot'],
  ['', {}, 'missing visual_criteria'],
  [CALM + CALM, {}, 'invalid visual_criteria: the id "calm" is repeated'],
])('N/A: %s %j', async (criteria, options, reason) => {
  const { verdict } = await verify({
    cwd: project(criteria),
    env: {},
    criteria: 'epic.md',
    screenshots: 'shots',
    ...options,
  });
  expect(verdict).toEqual({ decision: 'N/A', reason: expect.stringContaining(reason) });
});

test.each([
  [{ screenshots: undefined }, 'no-single-source'],
  [{ simulator: true }, 'no-single-source'],
  [{ screenshots: 'nowhere' }, 'unreadable-folder'],
  [{ criteria: 'nowhere.md' }, 'unreadable-file'],
  [{ env: { DRIFT_EPIC_ISSUE: '../x' } }, 'invalid-epic'],
])('refuses %j', async (options, code) => {
  await expect(
    verify({ cwd: project(CALM), env: {}, criteria: 'epic.md', screenshots: 'shots', ...options }),
  ).rejects.toMatchObject({ code });
});

test('screenshots are real PNGs under safe, distinct names, and the verdict names commit and epic', async () => {
  const cwd = project(
    '<criterion id="../A" weight="1" screen="My Orders">T</criterion><criterion id="a" weight="1" screen="home"><screen>Gone</screen>T</criterion>',
  );
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], {
      cwd,
      stdio: 'pipe',
    });
  git('init');
  git('commit', '--allow-empty', '-m', 'Start');
  const options = { cwd, criteria: 'epic.md', screenshots: 'shots', screenshotRoot: 'kept' };

  const { verdict } = await verify({ ...options, env: { DRIFT_EPIC_ISSUE: '41' } });
  expect(verdict).toMatchObject({ epic: 41, commit: String(git('rev-parse', '--short', 'HEAD')).trim() });
  const saved = filesUnder(join(cwd, 'kept')).sort();
  expect(saved.map((path) => relative(cwd, path))).toEqual([
    'kept/41/A/My-Orders.png',
    'kept/41/a-2/home.png',
  ]);
  expect((await sharp(saved[0]).metadata()).format).toBe('png');
  const env = { DRIFT_COMMIT_SHA: 'abc1234', DRIFT_EPIC_ISSUE: '41', UXRAY_EPIC_ISSUE: '#7' };
  expect((await verify({ ...options, env })).verdict).toMatchObject({ epic: 7, commit: 'abc1234' });
});

test('with an agent the verdict is N/A until its answers are applied', async () => {
  const cwd = project(CALM);
  const asked = await uxray([...ARGS, '--judge', 'agent', '--out', 'run'], { cwd });
  expect(asked).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^<visual_verdict decision="N\/A" reason="[^\n]+"\/>\n$/),
  });
  const ids = Array.from(asked.stderr.matchAll(/(\w+) +criterion calm on/g), ([, id]) => id);
  expect(ids).toHaveLength(2);
  expect(asked.stderr).toMatch(/Report +run.report\.html/);
  const title = () => readFileSync(join(cwd, 'run/report.html'), 'utf8').match(/<title>(.*?) ·/)[1];
  expect(title()).toBe('The criteria were not graded');

  writeFileSync(
    join(cwd, 'run/judge/answers.json'),
    JSON.stringify(Object.fromEntries(ids.map((id) => [id, answer(3)]))),
  );
  expect(await uxray(['judge', 'apply', 'run'], { cwd })).toMatchObject({ status: 0 });
  expect(readFileSync(join(cwd, 'run/verdict.xml'), 'utf8')).toMatch(/^<visual_verdict decision="PASS">/);
  expect(title()).toBe('The criteria are met');

  const again = await uxray([...ARGS, '--judge', 'agent', '--out', 'run', '--fail-on', 'reject', '--json'], {
    cwd,
  });
  expect([again.status, JSON.parse(again.stdout)]).toMatchObject([
    0,
    { decision: 'PASS', run_dir: join(cwd, 'run') },
  ]);
  expect(await uxray([...ARGS, '--fail-on', 'reject'], { cwd })).toMatchObject({
    status: 2,
    stdout: expect.stringContaining('N/A'),
  });
});
