import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join, relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  readEvidence,
  stepFiles,
  writeConsoleLog,
  writeEvidence,
  writeRunFile,
} from '../../src/store/evidence.js';
import { readRun, writeRun } from '../../src/store/run-file.js';
import { createRunDir, findRun, isOurRun } from '../../src/store/runs.js';
import { markWritten } from '../../src/store/writer.js';
import { filesUnder, readJsonLines, tempDir } from '../support/files.js';

const viewport = { width: 375, height: 667 };

function evidenceOf(name) {
  const node = { target: ['a'], html: '<a>', any: [{ id: 'x', data: null }], all: [], none: [] };
  return {
    step: {
      ...{ name, index: 0, url: 'http://localhost/', route: '/', viewport, action: { kind: 'goto' } },
      ...{
        outcome: 'seen',
        timings: {},
        screenshots: [],
        files: { ...stepFiles(name), before: undefined },
        notes: [],
        notSeen: [],
      },
    },
    answers: { 'declaration {"node":0}': null },
    snapshot: {
      ...{ version: 1, url: 'http://localhost/', title: '\uFFFD', viewport },
      ...{ area: { x: 0, y: 0, w: 375, h: 667.5 }, scroll: { x: 0, y: 0 } },
      nodes: [{ tag: 'html', parent: -1, attrs: JSON.parse('{"__proto__":"x"}') }],
      styles: [{ display: 'flex' }],
    },
    aria: '- text: "a\r\n"',
    axe: {
      violations: [{ id: 'a', tags: [], description: '', help: '', helpUrl: '', nodes: [node] }],
      incomplete: [],
    },
    console: [{ ts: 1, type: 'error', text: `${name}\nfailed`, location: {} }],
  };
}

async function storeRun(cwd, { out = undefined, keepRuns = 20, names = ['home'], finished = true } = {}) {
  const { id, dir } = await createRunDir({ cwd, out, keepRuns });
  const evidence = names.map(evidenceOf);
  const time = '2030-01-01T00:00:00.000Z';
  const run = {
    ...{ format: 'uxray-run', version: 1, id, startedAt: time, ...(finished && { finishedAt: time }) },
    tool: { uxray: '1', platform: 'linux' },
    settings: { checks: {}, ignore: [], locale: 'de' },
    steps: evidence.map(({ step }) => step),
  };
  for (const item of evidence) {
    await writeEvidence(dir, item);
    await writeRunFile(dir, `screenshots/${item.step.name}.png`, 'png');
  }
  await writeConsoleLog(dir, run);
  await writeRun(dir, run);
  return { id, dir, run, evidence };
}

const listing = (dir) =>
  filesUnder(dir)
    .map((file) => relative(dir, file))
    .sort();
const setWriter = (dir, pid) => writeFileSync(join(dir, '.uxray-writer'), `${pid} ${hostname()}`);
const endedPid = () => Number(execFileSync(process.execPath, ['-p', 'String(process.pid)']));

describe('a stored run', () => {
  test('reads back as it was written, key order included', async () => {
    const { dir, run, evidence } = await storeRun(tempDir(), { names: ['home', 'cart'] });
    expect(await readRun(dir)).toEqual(run);
    expect(JSON.stringify(await readEvidence(dir, run.steps[1]))).toBe(JSON.stringify(evidence[1]));
    expect(readJsonLines(join(dir, 'console.log'))).toEqual(evidence.flatMap((item) => item.console));
  });

  test('may hold a snapshot over the limit for inputs', async () => {
    const dir = tempDir();
    const evidence = evidenceOf('big');
    evidence.snapshot.title = 'x'.repeat(65 * 2 ** 20);
    await writeEvidence(dir, evidence);
    expect((await readEvidence(dir, evidence.step)).snapshot.title.length).toBe(65 * 2 ** 20);
  });

  test.each([
    ['run.json', (text) => text.slice(0, 40), 'damaged-run', /run.json is not valid JSON/],
    ['run.json', (text) => text.replace('"version": 1', '"version": 2'), 'newer-run', /version 2/],
    [
      'run.json',
      (text) => text.replace('snapshots/home', '../home'),
      'damaged-run',
      /steps\[0\].files.snapshot/,
    ],
    ['snapshots/home.json', () => '[]', 'damaged-run', /home.json, at the top/],
    ['snapshots/home.events.json', () => '{"version":9}', 'newer-run', /version 9/],
    ['ax-snapshots/home.yaml', undefined, 'damaged-run', /home.yaml. It does not exist/],
  ])('damage to %s is named (%#)', async (file, change, code, reason) => {
    const cwd = tempDir();
    const { dir } = await storeRun(cwd);
    if (change) writeFileSync(join(dir, file), change(readFileSync(join(dir, file), 'utf8')));
    else rmSync(join(dir, file));
    const reading = readRun(dir).then((run) => readEvidence(dir, run.steps[0]));
    await expect(reading).rejects.toMatchObject({ code, reason: expect.stringMatching(reason) });
    expect((await findRun(cwd)).dir).toBe(dir);
  });
});

describe('.uxray/runs', () => {
  test('ignores itself, and finds a run by id or the newest finished one', async () => {
    const cwd = tempDir();
    expect(await findRun(cwd)).toBeUndefined();
    const [first, second] = [
      await storeRun(cwd),
      await storeRun(cwd),
      await storeRun(cwd, { finished: false }),
    ];
    expect((await findRun(cwd)).dir).toBe(second.dir);
    expect((await findRun(cwd, first.id)).dir).toBe(first.dir);
    expect(await findRun(cwd, `../runs/${first.id}`)).toBeUndefined();
    expect(readFileSync(join(cwd, '.uxray/runs/.gitignore'), 'utf8')).toBe('*\n');
  });

  test('prunes old and abandoned runs, and spares renamed, foreign and busy ones', async () => {
    const cwd = tempDir({ '.uxray/runs/20200101-000000-000abcd/run.json': '{}' });
    const dirs = [];
    for (let count = 0; count < 5; count++) dirs.push((await storeRun(cwd)).dir);
    const [renamed, busy, abandoned, old, recent] = dirs;
    renameSync(renamed, `${renamed}-release`);
    setWriter(busy, process.ppid);
    setWriter(abandoned, endedPid());
    const { dir } = await storeRun(cwd, { keepRuns: 2 });
    const foreign = join(cwd, '.uxray/runs/20200101-000000-000abcd');
    const kept = [foreign, `${renamed}-release`, busy, recent, dir];
    expect([...kept, abandoned, old].filter(existsSync)).toEqual(kept);
    expect(await isOurRun(foreign)).toBe(false);
  });
});

describe('--out', () => {
  test("replaces an earlier run and keeps people's files", async () => {
    const cwd = tempDir({ 'out/notes.md': 'mine' });
    const { dir } = await storeRun(cwd, { out: 'out', names: ['old'], finished: false });
    await markWritten(dir);
    for (const file of ['screenshots/mine.png', 'findings.copy.jsonl', 'findings.jsonl'])
      writeFileSync(join(dir, file), '');
    await createRunDir({ cwd, out: 'out', keepRuns: 1 });
    expect(listing(dir)).toEqual([
      '.uxray-writer',
      'findings.copy.jsonl',
      'notes.md',
      'screenshots/mine.png',
      'uxray-files.txt',
    ]);
    expect(existsSync(join(dir, 'snapshots'))).toBe(false);
    await expect(writeRunFile(dir, 'screenshots/mine.png', 'ours')).rejects.toMatchObject({
      code: 'file-in-the-way',
    });
    expect(existsSync(join(cwd, '.uxray'))).toBe(false);
  });

  test.each(['run.json', 'findings.v1.jsonl', 'console.log', 'screenshots/a.png', 'judge/a'])(
    "refuses a folder with somebody else's %s, and leaves it as it was",
    async (file) => {
      const dir = tempDir({ [file]: 'mine' });
      await expect(createRunDir({ cwd: dir, out: '.', keepRuns: 1 })).rejects.toMatchObject({
        code: 'out-taken',
      });
      expect(listing(dir)).toEqual([file]);
    },
  );

  test('refuses a file, and a run that another process is writing', async () => {
    const cwd = tempDir({ file: '' });
    await expect(storeRun(cwd, { out: 'file' })).rejects.toMatchObject({ code: 'unwritable' });
    setWriter((await storeRun(cwd, { out: 'out' })).dir, process.ppid);
    await expect(storeRun(cwd, { out: 'out' })).rejects.toMatchObject({ code: 'out-busy' });
  });

  test('a ledger cannot reach outside its folder', async () => {
    const cwd = tempDir({ 'mine.txt': '' });
    mkdirSync(join(cwd, 'out'));
    writeFileSync(join(cwd, 'out/uxray-files.txt'), `../mine.txt\n${join(cwd, 'mine.txt')}\n`);
    await storeRun(cwd, { out: 'out' });
    expect(existsSync(join(cwd, 'mine.txt'))).toBe(true);
  });
});

test('of two jobs that ask for one folder at once, one gets it', async () => {
  const cwd = tempDir();
  const take = () =>
    createRunDir({ cwd, out: 'out', keepRuns: 1 }).then(
      () => 'taken',
      ({ code }) => code,
    );
  expect((await Promise.all([take(), take()])).sort()).toEqual(['out-busy', 'taken']);
  await markWritten(join(cwd, 'out'));
  expect(await take()).toBe('taken');
});

test('a stored file that is nested beyond the limit is refused by name', async () => {
  const cwd = tempDir({ 'run.json': `{"settings":${'['.repeat(5000)}${']'.repeat(5000)}}` });
  await expect(readRun(cwd)).rejects.toThrow(/run\.json.*200/);
});
