import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, it } from 'vitest';
import { ownFiles, startLedger } from '../../src/store/ledger.js';
import { RERUNS } from '../../src/workflows/judge/reruns.js';
import { applyAnswers, listQuestions } from '../../src/workflows/judge.js';
import { uxray } from '../support/cli.js';
import { filesUnder, tempDir } from '../support/files.js';
import { GOOD, open, picture, question, schema } from './asking.js';

const reasoned = schema.refine(({ score, note }) => score > 0 || note, 'A zero needs a note');

async function job(dir, cwd = dir) {
  const judge = await open({ judge: 'agent' }, { dir, cwd });
  const judged = await Promise.all([...'abc'].map((name) => judge.ask(question(name, { schema: reasoned }))));
  await judge.close();
  return judged;
}
RERUNS.test = (dir, { cwd }) => job(dir, cwd);

const answer = (dir, answers) => writeFileSync(join(dir, 'judge/answers.json'), JSON.stringify(answers));

it('refuses the job of a newer uxray, with a judge or without, but replaces a damaged one', async () => {
  const dir = tempDir();
  await job(dir);
  const file = join(dir, 'judge/test.job.json');
  writeFileSync(file, '{"version": 2}');
  for (const settings of [{}, { judge: 'agent' }])
    await expect(open(settings, { dir })).rejects.toMatchObject({ code: 'newer-run' });

  writeFileSync(file, '{"version": 1');
  await job(dir);
  expect((await listQuestions(dir)).open).toHaveLength(3);
});

it('writes questions into the ledger, keeps good answers and explains bad ones', async () => {
  const dir = tempDir();
  await startLedger(dir);
  const [a, b, c] = (await job(dir)).map(({ id }) => id);
  const [{ file }] = (await listQuestions(dir)).open;
  const [image] = readFileSync(file, 'utf8').match(/\.\.\/images\/\w+\.png/);
  expect(readFileSync(join(dirname(file), image))).toEqual(picture);
  await expect(applyAnswers(dir, { cwd: dir })).rejects.toMatchObject({ code: 'no-answers' });

  answer(dir, { [a]: GOOD, [b]: { score: 9, note: null }, [c]: { score: 0, note: null }, nope: GOOD });
  expect(await applyAnswers('judge', { cwd: dir })).toMatchObject({
    accepted: [a],
    rejected: [
      { id: b, problem: expect.stringContaining('score: Too big') },
      { id: 'nope' },
      { id: c, problem: expect.stringContaining('A zero needs a note') },
    ],
    open: [{ id: b }, { id: c }],
  });

  answer(dir, { [b]: GOOD, [c]: GOOD });
  expect(await applyAnswers(dir, { cwd: dir })).toMatchObject({ rejected: [], open: [], merged: ['test'] });
  expect(await job(tempDir(), dir)).toEqual(
    Array(3).fill({ status: 'answered', answer: GOOD, model: 'agent' }),
  );
  const own = await ownFiles(dir);
  expect(filesUnder(join(dir, 'judge')).filter((path) => !own.has(relative(dir, path)))).toEqual([]);
});

it('lists with status 0, and gives status 1 for a rejected answer', async () => {
  const cwd = tempDir();
  const [{ id }] = await job(cwd);
  const listed = await uxray(['judge', 'list', '.'], { cwd });
  expect(listed).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`3 open questions\n  ${id}  a`),
  });
  writeFileSync(join(cwd, 'mine.json'), JSON.stringify({ [id]: 'fine' }));
  const applied = await uxray(['judge', 'apply', '.', '--answers', 'mine.json', '--json'], { cwd });
  expect([applied.status, JSON.parse(applied.stdout).rejected[0].id]).toEqual([1, id]);
});
