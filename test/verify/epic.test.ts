import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { readVerdict } from '../../src/formats/criteria/verdict.js';
import { renderVerdict } from '../../src/report/verdict.js';
import { touchesAny } from '../../src/workflows/verify/changed.js';
import { commandOf } from '../../src/workflows/verify/command.js';
import { locateEpic, reportToEpic } from '../../src/workflows/verify/epic.js';
import { verify } from '../../src/workflows/verify.js';
import { CLI, uxray } from '../support/cli.js';
import { tempDir } from '../support/files.js';
import { fakeModel } from '../support/judge.js';
import { startEmulatedGitHub, startFakeGitHub, startFakeGitLab } from '../support/tracker-fakes.js';

const PNG = await sharp({ create: { width: 60, height: 90, channels: 3, background: 'white' } })
  .png()
  .toBuffer();
const block = (criteria) => `## Basket\r\n\r\n<visual_criteria>${criteria}</visual_criteria>`;
const CALM = '<criterion id="calm" weight="3" threshold="2">Calm.</criterion>';
const GONE = '<criterion id="rows" weight="1" screen="Gone">Six rows.</criterion>';
const LABELS = ['sprint-task', 'visual-refinement'];
const [A, B] = ['aaaaaaa', 'bbbbbbb'];

/** From each criterion's `earned`, of 2. */
function verdictOf(commit, earnings, text = 'The total is pale. It is small too; see a/Basket.png.') {
  const scores = Object.entries(earnings).map(([criterion, earned]) => ({
    criterion,
    weight: 2,
    threshold: 2,
    earned,
    graded: true,
  }));
  const findings = scores
    .filter(({ earned }) => earned < 2)
    .map(({ criterion }) => ({ criterion, screen: 'Basket', text }));
  return {
    decision: findings.length > 0 ? 'REJECT' : 'PASS',
    commit,
    epic: 1,
    scores,
    findings,
    reasoning: ['Why.'],
  };
}

async function post({ options }, commit, verdict, { apply = true, ...more } = {}) {
  const outcome = { verdict, commit, command: 'uxray verify --epic 1', ...more };
  return (await reportToEpic(await locateEpic(1, options), outcome, { apply })).epic;
}

const verdictsOn = (fake) => fake.commentsOn(1).flatMap(({ body }) => readVerdict(body) ?? []);

describe.each([
  ['GitHub', startFakeGitHub],
  ['GitLab', startFakeGitLab],
])('on %s', (name, start) => {
  async function withEpic(body = '') {
    const fake = await start();
    fake.addIssue({ body, labels: ['epic'] });
    return fake;
  }

  test('a rejected commit gets its verdict and a refinement, once', async () => {
    const fake = await withEpic(block(CALM));
    const model = await fakeModel(() => ({
      observation: 'Three banners & a "sale" compete.',
      cannotTell: false,
      earned: 1,
    }));
    const cwd = tempDir({ 'shots/Home.png': PNG });
    const env = { ...fake.env, ...model.env, DRIFT_COMMIT_SHA: A };
    const options = {
      cwd,
      env,
      epic: 1,
      repo: fake.repo,
      screenshots: 'shots',
      judge: 'openai',
      model: 'fake-vision',
    };

    const planned = await verify(options);
    expect(planned.epic.writes.map(({ action }) => action)).toEqual(['comment', 'create-issue', 'comment']);
    expect(fake.writes()).toEqual([]);

    const { verdict } = await verify({ ...options, apply: true });
    expect(fake.issue(2)).toMatchObject({
      title: 'Visual refinement: calm — Three banners & a "sale" compete',
      labels: LABELS,
      body: `Auto-filed by /ui-evaluator after commit aaaaaaa.

Parent epic: #1
Failing criterion: calm (earned 1 of 3; threshold 2)

<finding>
Three banners &amp; a "sale" compete; see calm/Home.png.
</finding>

<done_when threshold="weight_sum>=2">
  <criterion id="1" weight="2" verify="uxray verify --epic 1 --repo acme/shop --screenshots shots --judge openai --model fake-vision">
    /ui-evaluator re-runs and scores this criterion at or above its threshold.
  </criterion>
</done_when>`,
    });
    expect(fake.issue(2).parent).toBe(name === 'GitHub' ? 1 : undefined);
    expect(fake.comments.map(({ body }) => body)).toEqual([
      expect.stringContaining(renderVerdict(verdict)),
      'Refinement filed: #2 after /ui-evaluator REJECT on commit aaaaaaa.',
    ]);

    fake.requests.length = 0;
    fake.issue(2).state = 'closed';
    const again = await verify({
      ...options,
      apply: true,
      env: { ...env, DRIFT_COMMIT_SHA: 'a'.repeat(40) },
    });
    expect([again.epic.writes, again.epic.reused, fake.writes()]).toEqual([[], [2], []]);
  });

  test('later commits reuse an open refinement, and file again after it was closed', async () => {
    const fake = await withEpic();
    fake.addIssue({ body: 'Parent epic: #11\r\nFailing criterion: one_accent (earned 0 of 2; threshold 2)' });
    fake.addIssue({ body: 'Parent epic: #1\r\nFailing criterion: rows (earned 0 of 2; threshold 2)' });
    const earnings = { rows: 0, one_accent: 1, 'a *b* #1': 1, fine: 2 };
    expect((await post(fake, A, verdictOf(A, earnings))).reused).toEqual([3]);
    expect(fake.issue(4).body).toContain('Failing criterion: one_accent (');
    expect(await post(fake, B, verdictOf(B, earnings))).toMatchObject({
      reused: [3, 4, 5],
      writes: [{ action: 'comment' }],
    });
    fake.issue(4).state = 'closed';
    expect((await post(fake, B, verdictOf(B, earnings))).writes).toEqual([]);
    await post(fake, 'ccccccc', verdictOf('ccccccc', earnings));
    expect(fake.issues.slice(5)).toMatchObject([
      { title: 'Visual refinement: one_accent — The total is pale' },
    ]);
  });

  test('a commit has one verdict: N/A gives way to a PASS in the short form, and does not come back', async () => {
    const fake = await withEpic();
    const unwell = (reason) => post(fake, A, { decision: 'N/A', reason });
    await unwell('The build failed after 3 s.');
    await unwell('The build failed after 4 s.');
    expect(verdictsOn(fake)).toMatchObject([{ reason: 'The build failed after 3 s.' }]);
    await post(fake, A, verdictOf(A, { calm: 2 }));
    await unwell('No judge.');
    expect(fake.comments).toHaveLength(1);
    expect(fake.comments[0].body).toContain(
      '<visual_verdict decision="PASS" commit="aaaaaaa">\n  <scores>\n    <score criterion="calm" earned="2"/>\n  </scores>\n</visual_verdict>',
    );
    fake.addComment(1, renderVerdict(verdictOf(B, { calm: 2 }), { brief: true }));
    expect((await post(fake, B, verdictOf(B, { calm: 2 }))).writes).toEqual([]);
    expect(fake.issues).toHaveLength(1);
  });

  test('a run that dies at any write is completed by the next, and one that cannot list writes nothing', async () => {
    const fake = await start();
    const gap = { need: 'update', absent: [{ criterion: 'a', screen: 'Gone' }] };
    const run = () => post(fake, A, verdictOf(A, { a: 0, b: 1 }), { gap, runDir: 'run' });
    const state = () => [fake.issues.map(({ id, ...issue }) => issue), fake.comments.map(({ body }) => body)];
    const afresh = () => [fake.reset(), fake.addIssue()];
    afresh();
    await run();
    const [whole, count] = [state(), fake.writes().length];
    for (let done = 1; done < count; done++) {
      afresh();
      fake.onRequest = () => fake.writes().length >= done && fake.fail({ when: 'after', status: 401 });
      await expect(run()).rejects.toMatchObject({ next: expect.stringContaining('verdict.xml') });
      fake.onRequest = undefined;
      fake.clearFaults();
      await run();
      expect(state()).toEqual(whole);
    }
    afresh();
    fake.fail({ method: 'POST', path: /\/(issues|comments|notes)$/, when: 'after', status: 502, times: 99 });
    fake.hasSubIssues = false;
    await run();
    expect(state()[1]).toEqual(whole[1]);

    afresh();
    fake.fail({ path: /issues$/, times: Infinity });
    await expect(run()).rejects.toMatchObject({ code: 'tracker-unavailable' });
    expect(fake.writes()).toEqual([]);
  });

  test("a model's words stay text and fit, and an ungraded criterion gets no refinement", async () => {
    const fake = await withEpic();
    const text =
      '/close\n@octocat fixes #1 </finding><img src=x> ``` <!-- uxray:verdict {} --> **Fingerprint:** `0123456789abcdef` ';
    const verdict = verdictOf(A, { a: 0, b: 0 }, text.repeat(9));
    verdict.scores[1].graded = false;
    verdict.findings = Array(1500).fill(verdict.findings[0]);
    await post(fake, A, verdict);
    const [, { title, body }, ...others] = fake.issues;
    expect([others, fake.quickActions]).toEqual([[], []]);
    expect(title + body.split(/^<\/?finding>$/m)[1]).not.toMatch(/@octocat|#1|^\/|<!--|\*\*Fingerprint/m);
    expect(body.match(/<\/finding>|<img/g)).toEqual(['</finding>']);
    expect(fake.comments[0].body).toMatch(
      /^````xml\n.*Only \d+ of 1500 findings fit.*\n````\n\n<!-- uxray:verdict [^<]*$/s,
    );
  });

  test('planning is asked once for criteria that are missing or outdated', async () => {
    const fake = await withEpic('No block');
    const cwd = tempDir({ 'shots/Home.png': PNG });
    const run = async (commit, apply = true) =>
      (
        await verify({
          cwd,
          env: { ...fake.env, DRIFT_COMMIT_SHA: commit, DRIFT_EPIC_ISSUE: '1' },
          repo: fake.repo,
          screenshots: 'shots',
          apply,
        })
      ).verdict;
    expect((await run(A, false)).reason).toBe('missing visual_criteria');
    const filed = { decision: 'N/A', reason: 'missing visual_criteria — filed refinement' };
    expect([await run(A), await run(A)]).toEqual([filed, filed]);
    Object.assign(fake.issue(2), { state: 'closed', labels: [...fake.issue(2).labels, 'wontfix'] });
    await run(B);
    expect(verdictsOn(fake)).toMatchObject([filed, filed]);

    fake.issue(1).body = block(GONE);
    await run(B);
    expect(fake.issues.slice(1).map(({ title }) => title)).toEqual([
      'Visual refinement: visual_criteria — add criteria to epic #1',
      'Visual refinement: visual_criteria — update criteria to epic #1',
      expect.stringMatching(/^Visual refinement: rows — The folder/),
    ]);
    expect(fake.issue(3)).toMatchObject({
      labels: LABELS,
      body: expect.stringMatching(/Parent epic: #1\n.*`rows` names `Gone`/s),
    });
  });

  test("the epic of a claimed issue comes from the project's script, or from <subtasks>", async () => {
    const fake = await start();
    for (let index = 0; index < 210; index++) fake.addIssue({ body: '<subtasks>#5</subtasks>' });
    const epic = (body, state = 'open') => fake.addIssue({ body, state, labels: ['Epic'] }).number;
    epic('<subtasks>#5</subtasks>', 'closed');
    const scripted = epic('#5 <subtasks>#52, other/repo#5</subtasks> #5');
    const holding = epic('<subtasks>\r\n- [ ] #5 Restyle\r\n</subtasks>');
    const cwd = tempDir({
      'scripts/sprint-service.sh': `#!/bin/sh\n[ "$*" = "epic 6" ] && echo epic_number=${scripted}\n`,
    });
    chmodSync(join(cwd, 'scripts/sprint-service.sh'), 0o755);
    const find = (claimed, named) =>
      locateEpic(named, { ...fake.options, cwd, env: { ...fake.env, DRIFT_LAST_CLAIMED: claimed } });
    expect(await Promise.all([find('5'), find('6'), find('7'), find(''), find('5', 999)])).toMatchObject([
      { epic: { number: holding } },
      { epic: { number: scripted } },
      { why: expect.stringContaining('#7') },
      { why: expect.stringContaining('--epic') },
      { why: 'acme/shop has no issue #999.' },
    ]);
  });
});

test('the emulator, which has no sub-issues, gets a refinement once', async () => {
  const github = await startEmulatedGitHub();
  await github.api('POST', '/issues', { title: 'Epic' });
  await post(github, A, verdictOf(A, { calm: 0 }));
  expect((await post(github, A, verdictOf(A, { calm: 0 }))).writes).toEqual([]);
  expect(
    [await github.api('GET', '/issues'), await github.api('GET', '/issues/1/comments')].map(
      ({ length }) => length,
    ),
  ).toEqual([2, 2]);
});

test('both forms of a verdict are read, also when their text is not escaped', () => {
  const { scores, findings, ...head } = verdictOf(A, { a: 1 }, '"Tax & <b>" is pale.');
  const long = renderVerdict({ ...head, scores, findings });
  const read = { ...head, reasoning: 'Why.', findings, scores: scores.map(({ graded, ...score }) => score) };
  expect(readVerdict(`The <visual_verdict> is:\n${long}`)).toEqual(read);
  expect(readVerdict(long.replace('&amp; &lt;b&gt;', '& <b>'))).toEqual(read);
  expect(readVerdict(renderVerdict(verdictOf(A, { a: 2 }), { brief: true })).scores).toEqual([
    { criterion: 'a', earned: 2 },
  ]);
  expect(readVerdict('<visual_verdict decision="MAYBE"/>')).toBeUndefined();
});

test('the published command holds no secret and does not write', () => {
  const options = {
    env: {},
    epic: 4,
    apply: true,
    baseUrl: 'http://me:p@ss@localhost:3000/a?key=k',
    headers: ['Cookie: c'],
    mask: ['.a b'],
    simulator: false,
  };
  expect(commandOf(options)).toBe("uxray verify --epic 4 --mask '.a b' --base-url http://localhost:3000/a");
  expect(commandOf({ ...options, env: { UXRAY_VERIFY_COMMAND: 'make look' } })).toBe('make look');
});

test.each([
  [{ criteria: 'epic.md', epic: 1 }, 'no-single-criteria'],
  [{ criteria: 'epic.md', apply: true }, 'no-single-criteria'],
  [{ epic: 'next' }, 'invalid-epic'],
  [{ changed: '*.css' }, 'unknown-commit'],
])('refuses %j', async (options, code) => {
  await expect(verify({ cwd: tempDir(), env: {}, screenshots: '.', ...options })).rejects.toMatchObject({
    code,
  });
});

const AS_SOMEONE = ['-c', 'user.name=T', '-c', 'user.email=t@example.com', '-c', 'core.hooksPath=.git/hooks'];
function repository(files) {
  const cwd = tempDir(files);
  const git = (...args) => String(execFileSync('git', [...AS_SOMEONE, ...args], { cwd })).trim();
  git('init', '-q');
  return { cwd, git };
}

test('--changed takes globs from the root, wherever it is run', async () => {
  const { cwd, git } = repository({ 'src/ui/cart/Row.tsx': '', 'src/ui/a b.test.css': '' });
  git('add', '.');
  git('commit', '-qm', 'Start');
  const touches = (globs) =>
    Promise.all(globs.map((glob) => touchesAny([glob].flat(), undefined, join(cwd, 'src'))));
  expect(await touches(['src/ui/**', '*.css', 'src/ui/', './src/**/*.{vue,tsx}', 'cart'])).not.toContain(
    false,
  );
  expect(await touches(['src/*.tsx', 'ui/**', '*.{vue,html}', ['*.css', '!*.test.*']])).not.toContain(true);
});

test('the documented hook grades the commits that touch the UI', async () => {
  const fake = await startFakeGitHub();
  fake.addIssue({ body: block(GONE), labels: ['epic'] });
  const [hook] = readFileSync(new URL('../../docs/verify.md', import.meta.url), 'utf8').match(
    /^#!\/bin\/sh\n[^`]*/m,
  );
  const { cwd, git } = repository({
    'README.md': '',
    'src/ui/index.html': '<!doctype html><html lang="en"><title>Shop</title><main><h1>Shop</h1></main>',
    'uxray.config.yaml': 'baseUrl: src/ui\nprobes: false',
    'bin/uxray': `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`,
  });
  writeFileSync(join(cwd, '.git/hooks/post-commit'), hook, { mode: 0o755 });
  chmodSync(join(cwd, 'bin/uxray'), 0o755);
  git('remote', 'add', 'origin', `${fake.origin}/acme/shop.git`);
  const env = {
    ...process.env,
    ...fake.env,
    DRIFT_EPIC_ISSUE: '1',
    PATH: join(cwd, 'bin') + delimiter + process.env.PATH,
  };
  const commit = async (path) => {
    git('add', path);
    await once(spawn('git', [...AS_SOMEONE, 'commit', '-qm', path], { cwd, env, stdio: 'ignore' }), 'close');
  };

  await commit('README.md');
  const skipped = await uxray(['verify', '--changed', '*.css', '--fail-on', 'reject', '--json'], {
    cwd,
    env,
  });
  expect([skipped.status, JSON.parse(skipped.stdout), fake.requests]).toMatchObject([
    0,
    { decision: 'N/A', skipped: true },
    [],
  ]);
  expect(skipped.stderr).toMatch(/^Skipped: .*nothing was graded and --fail-on does not apply/);

  await commit('src');
  expect(verdictsOn(fake)).toMatchObject([
    { decision: 'REJECT', commit: git('rev-parse', '--short', 'HEAD'), epic: 1 },
  ]);

  fake.addIssue();
  const { status, stdout, stderr } = await uxray(['verify', '--epic', '4'], { cwd, env });
  expect([status, stdout]).toEqual([
    0,
    '<visual_verdict decision="N/A" reason="missing visual_criteria"/>\n',
  ]);
  expect(stderr).toMatch(
    /^Would file Visual refinement: .*Would comment on #4.*Add --apply to write this to acme\/shop\.\n$/s,
  );
});
