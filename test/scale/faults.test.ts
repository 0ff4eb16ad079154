import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { launchBrowser } from '../../src/drivers/web/browser.js';
import { keepBrowser } from '../../src/drivers/web/browser-keeper.js';
import { readImage } from '../../src/io/image.js';
import { planAudit } from '../../src/workflows/audit/plan.js';
import { audit } from '../../src/workflows/audit.js';
import { browsers as shared, testSettings } from '../support/browser.js';
import { CLI } from '../support/cli.js';
import { filesUnder, readJson, readJsonLines, tempDir } from '../support/files.js';
import { page, serve } from '../support/site.js';

const PATHS = ['/one', '/two', '/three'];
const FLAGS = ['--viewport', '600x400', '--concurrency', '1', '--out', 'run'];
const FULL_DISK = new URL('../support/full-disk.mjs', import.meta.url).href;

/** Three pages with a fault each. The first request for the second one waits for `onSecond`. */
async function scene(onSecond) {
  const body = (path) => page(`<img id="${path.slice(1)}" src="data:," width="40" height="40">`);
  const pending = [onSecond];
  const site = await serve({
    '/one': body('/one'),
    '/two': async (_request, response) => {
      const status = (await pending.shift()?.()) === 'down' ? 502 : 200;
      response.writeHead(status, { 'content-type': 'text/html' }).end(body('/two'));
    },
    '/three': body('/three'),
  });
  const [cwd, temp] = [tempDir(), tempDir()];
  const start = (args, env = {}) => {
    const child = spawn(process.execPath, [CLI, 'audit', ...args], {
      cwd,
      env: { ...process.env, UXRAY_PROBES: 'off', TMPDIR: temp, ...env },
    });
    let stderr = '';
    child.stdout.resume();
    child.stderr.on('data', (chunk) => {
      stderr += chunk;
    });
    return { child, ended: once(child, 'close').then(([status]) => ({ status, stderr })) };
  };
  return {
    cwd,
    start,
    runDir: join(cwd, 'run'),
    urls: PATHS.map((path) => site.url(path)),
    visits: () => PATHS.map((path) => site.requests.filter(({ url }) => url === path).length),
    /** The browser's profile lies in the job's own temporary folder. */
    browserPids: () =>
      execFileSync('ps', ['-eww', '-o', 'pid=,args='], { encoding: 'utf8' })
        .split('\n')
        .filter((line) => line.includes(`--user-data-dir=${temp}`))
        .map((line) => Number.parseInt(line, 10)),
  };
}

async function expectNothingHalfWritten(runDir) {
  for (const file of filesUnder(runDir)) {
    expect(file).not.toMatch(/\.tmp-|\.part$/);
    if (file.endsWith('.json')) readJson(file);
    if (file.endsWith('.png')) await readImage(file);
  }
}

async function expectWhole({ runDir, browserPids }) {
  expect(readJson(join(runDir, 'run.json')).steps.map(({ route, outcome }) => [route, outcome])).toEqual(
    PATHS.map((path) => [path, 'seen']),
  );
  const faults = readJsonLines(join(runDir, 'findings.jsonl')).filter(
    ({ checkId }) => checkId === 'broken-image',
  );
  expect(faults.flatMap(({ occurrences }) => occurrences.map(({ selector }) => selector)).sort()).toEqual([
    '#one',
    '#three',
    '#two',
  ]);
  expect(existsSync(join(runDir, 'progress'))).toBe(false);
  await expectNothingHalfWritten(runDir);
  expect(browserPids()).toEqual([]);
}

test.each(['SIGKILL', 'SIGINT'])(
  'after %s no browser is left, and --resume does only the rest',
  async (signal) => {
    const at = await scene(() => {
      expect(at.browserPids()).not.toEqual([]);
      first.child.kill(signal);
      return first.ended;
    });
    const first = at.start([...at.urls, ...FLAGS]);
    const { stderr } = await first.ended;
    if (signal === 'SIGINT') expect(stderr).toContain('add --resume');
    await vi.waitFor(() => expect(at.browserPids()).toEqual([]), 20_000);
    await expectNothingHalfWritten(at.runDir);

    const other = audit(at.urls[0], { cwd: at.cwd, out: 'run', resume: true });
    await expect(other).rejects.toMatchObject({ code: 'resume-mismatch' });
    const dark = audit([], { cwd: at.cwd, out: 'run', resume: true, colorScheme: 'dark' });
    await expect(dark).rejects.toThrow(/other settings: colorScheme/);

    // The whole command again, or none of it.
    const again = signal === 'SIGKILL' ? [...at.urls, ...FLAGS] : ['--out', 'run'];
    expect((await at.start([...again, '--resume']).ended).status).toBe(0);
    expect(at.visits()).toEqual([1, 2, 1]);
    await expectWhole(at);
  },
);

test('a browser that is killed is replaced, while a second audit is kept out of the folder', async () => {
  const second = {};
  const at = await scene(async () => {
    Object.assign(second, await at.start([...at.urls, ...FLAGS]).ended);
    for (const pid of at.browserPids()) process.kill(pid, 'SIGKILL');
  });
  expect((await at.start([...at.urls, ...FLAGS]).ended).status).toBe(0);
  expect(second).toMatchObject({ status: 1, stderr: expect.stringMatching(/Another uxray.*Wait for it/s) });
  expect(at.visits()).toEqual([1, 2, 1]);
  await expectWhole(at);
});

test('a full disk ends the run with its finished pages kept', async () => {
  const at = await scene(() => writeFileSync(flag, ''));
  const flag = join(at.cwd, 'full');
  const { status, stderr } = await at.start([...at.urls, ...FLAGS], {
    NODE_OPTIONS: `--import ${FULL_DISK}`,
    DISK_FULL_FLAG: flag,
  }).ended;
  expect(status).toBe(1);
  expect(stderr).toMatch(/The disk is full.*Free some space.*--resume/s);
  expect(at.browserPids()).toEqual([]);
  await expectNothingHalfWritten(at.runDir);

  rmSync(flag);
  await audit([], { cwd: at.cwd, out: 'run', resume: true, browsers: shared });
  expect(at.visits()).toEqual([1, 2, 1]);
  await expectWhole(at);
});

test('a cancelled audit is taken up from .uxray/runs, and a page whose files were damaged is opened again', async () => {
  const cancel = new AbortController();
  const at = await scene(() => cancel.abort(new Error('Enough')));
  const sitemap = join(at.cwd, 'sitemap.txt');
  writeFileSync(sitemap, at.urls.join('\n'));
  const options = {
    cwd: at.cwd,
    sitemap,
    viewports: '600x400',
    concurrency: 1,
    probes: false,
    browsers: shared,
  };
  await expect(audit([], { ...options, signal: cancel.signal })).rejects.toThrow('Enough');
  const snapshot = filesUnder(at.cwd).find((file) => file.endsWith('/snapshots/one-600.json'));
  writeFileSync(snapshot, readFileSync(snapshot).subarray(0, 100));

  // The run goes on with the pages that it had found.
  writeFileSync(sitemap, at.urls[0]);

  const dir = join(snapshot, '../..');
  const said = [];
  const resuming = { ...options, resume: true, onProgress: ({ text }) => said.push(text) };
  writeFileSync(join(dir, '.uxray-writer'), '7 another-container');
  expect((await planAudit([], resuming)).interrupted).toBeUndefined();
  expect(said).toEqual([expect.stringContaining(`add --out "${dir}"`)]);
  expect((await planAudit([], { ...resuming, out: dir })).interrupted.dir).toBe(dir);
  rmSync(join(dir, '.uxray-writer'));

  const begun = readJson(join(dir, 'run.json'));
  writeFileSync(join(dir, 'run.json'), JSON.stringify({ ...begun, tool: { ...begun.tool, uxray: '0.0.1' } }));
  await expect(planAudit([], resuming)).rejects.toThrow('was begun by uxray 0.0.1');
  writeFileSync(join(dir, 'run.json'), JSON.stringify(begun));

  const { runDir } = await audit([], resuming);
  expect(snapshot.startsWith(runDir)).toBe(true);
  expect(at.visits()).toEqual([2, 2, 1]);
  await expectWhole({ ...at, runDir });
});

test('when no browser will start again, --resume does the pages that were left', async () => {
  const browser = await launchBrowser(testSettings());
  const launches = [browser];
  const browsers = keepBrowser(async () => launches.pop() ?? Promise.reject(new Error('Out of memory')));
  const at = await scene(() => browser.close());
  const options = { cwd: at.cwd, out: 'run', viewports: '600x400', concurrency: 1, probes: false };
  const { run } = await audit(at.urls, { ...options, browsers });
  expect(run.steps.map(({ outcome }) => outcome)).toEqual(['seen', 'blocked', 'blocked']);

  await audit(at.urls, { ...options, resume: true, browsers: shared });
  expect(at.visits()).toEqual([1, 2, 1]);
  await expectWhole(at);
});

test('when the server was down for a page, --resume does that page, and one whose picture is cut short', async () => {
  const at = await scene(() => 'down');
  const options = {
    cwd: at.cwd,
    out: 'run',
    viewports: '600x400',
    concurrency: 1,
    probes: false,
    browsers: shared,
  };
  const { run } = await audit(at.urls, options);
  expect(run.steps.map(({ outcome }) => outcome)).toEqual(['seen', 'blocked', 'seen']);
  const picture = join(at.runDir, run.steps[2].screenshots[0].path);
  writeFileSync(picture, readFileSync(picture).subarray(0, 100));

  await audit(at.urls, { ...options, resume: true });
  expect(at.visits()).toEqual([1, 2, 2]);
  await expectWhole(at);
});
