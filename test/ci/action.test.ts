import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { gitlabText } from '../../src/workflows/init/templates.js';
import { report } from '../../src/workflows/report.js';
import { CLI, uxray } from '../support/cli.js';
import { readJson, readJsonLines, tempDir } from '../support/files.js';
import { page } from '../support/site.js';
import { startFakeGitHub } from '../support/tracker-fakes.js';
import { ACTION, bash, runAction } from './runner.js';
import { parseJunit, parseSarif, readOurs, validatorOf, yamlBlocks } from './support.js';

const CONFIG = 'probes: false\nviewports: 375x667\n';
const siteIn = (folder) => ({
  [`${folder}/index.html`]: page('<p class="wide">A paragraph that is too wide</p><button></button>', {
    head: '<link rel="stylesheet" href="css/app.css">',
  }),
  [`${folder}/css/app.css`]: 'p { color: black }\n.wide { width: 600px; background: #eee }\n',
});

test('no expression reaches a shell, and the docs name every input and output', () => {
  expect(ACTION.runs.steps.filter(({ run }) => run?.includes('${{'))).toEqual([]);
  const names = Object.keys({ ...ACTION.inputs, ...ACTION.outputs });
  expect(names.filter((name) => !readOurs('docs/ci.md').includes(`\`${name}\``))).toEqual([]);
});

test('the action reports, uploads and comments before it fails', async () => {
  const site = 'my $HOME "site"';
  const workspace = tempDir({ ...siteIn(`web/${site}`), 'web/uxray.config.yaml': CONFIG });
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
  ])
    execFileSync('git', args, { cwd: workspace });
  const fake = await startFakeGitHub();
  fake.addPull({});
  const { GITHUB_TOKEN: token, ...api } = fake.env;
  const env = { ...api, GITHUB_REPOSITORY: 'acme/shop' };
  const github = { token, event: { pull_request: { number: 1 } } };
  const inputs = {
    targets: `${site}\n`,
    'fail-on': 'high',
    comment: 'true',
    args: '--mask main > h1\n',
    'working-directory': 'web',
    'artifact-name': 'shop',
  };
  const { status, log, ran, uploads, outputs, summary, path } = await runAction(inputs, {
    workspace,
    github,
    env,
  });

  expect({ status, ran }, log).toEqual({ status: 2, ran: ['install', 'audit', 'upload', 'comment', 'gate'] });
  expect(outputs, log).toMatchObject({ status: '2', verdict: 'FIX_REQUIRED' });
  const runDir = outputs['run-dir'];
  expect(uploads).toEqual([{ name: 'shop', path: runDir }]);
  expect(existsSync(join(runDir, 'report.html'))).toBe(true);
  expect(summary).toMatch(/^## uxray: fix required.*`css\/app.css:2`.*\[Download the report\]/s);
  expect(fake.commentsOn(1, 'pull'), log).toMatchObject([
    { body: expect.stringContaining('uxray on `shop`') },
  ]);
  expect(log).toMatch(
    /::stop-commands::(.+)\n[\s\S]*FIX_REQUIRED[\s\S]*::\1::[\s\S]*::error title=uxray::A finding/,
  );

  const sarif = parseSarif(readFileSync(outputs['sarif-file'], 'utf8'));
  expect(sarif.automationDetails.id).toMatch(/^shop\//);
  const places = sarif.results.map(({ ruleId, locations: [{ physicalLocation: at }] }) => [
    ruleId,
    decodeURIComponent(at.artifactLocation.uri),
    at.region.startLine,
  ]);
  expect(places, log).toEqual(
    expect.arrayContaining([
      ['axe-button-name', `web/${site}/index.html`, 1],
      ['sideways-scroll', `web/${site}/css/app.css`, 2],
    ]),
  );

  // The run is real, so it also tries the schemas.
  const run = readJson(join(runDir, 'run.json'));
  const [runErrors, lineErrors] = [await validatorOf('run'), await validatorOf('findings')];
  const lines = readJsonLines(join(runDir, 'findings.jsonl'));
  expect(outputs.findings).toBe(String(lines[0].findings_count));
  expect(run.settings.mask).toEqual(['main > h1']);
  expect([...runErrors(run), ...lines.flatMap(lineErrors)]).toEqual([]);
  expect(runErrors({ ...run, steps: [{ ...run.steps[0], outcome: 'fine' }] })).not.toEqual([]);
  expect(lineErrors({ ...lines[1], severity: 'grave' })).not.toEqual([]);
  expect(lineErrors({ ...lines[1], occurrences: undefined })).not.toEqual([]);

  const nightly = yamlBlocks().find(({ page, text }) => page === 'docs/ci.md' && text.includes('cron'));
  const synced = await bash(parse(nightly.text).jobs.sync.steps.at(-1).run, {
    cwd: workspace,
    env: { ...process.env, ...env, PATH: path, GITHUB_TOKEN: token, RUN_DIR: runDir },
  });
  expect(synced.status, synced.log).toBe(0);
  expect(fake.issues.map(({ title }) => title).join()).toContain('scroll sideways');
});

test('an audit that makes no run fails the job, and says so', async () => {
  const { status, ran, outputs, summary, log } = await runAction(
    { targets: 'dist', 'fail-on': 'grave' },
    { workspace: tempDir(), skip: ['install'] },
  );
  expect({ status, ran }).toEqual({ status: 1, ran: ['audit', 'gate'] });
  expect(outputs).toMatchObject({ status: '1', verdict: 'BLOCKED', 'run-dir': '' });
  expect(summary).toContain('nothing could be audited');
  expect(log).toContain('--fail-on cannot be "grave"');
});

test('the GitLab job leaves its reports when it fails, and the command writes the others', async () => {
  const cwd = tempDir({ ...siteIn('dist'), 'uxray.config.yaml': CONFIG, 'package.json': '{}' });
  mkdirSync(join(cwd, 'node_modules/.bin'), { recursive: true });
  symlinkSync(CLI, join(cwd, 'node_modules/.bin/uxray'));
  const { script, artifacts } = parse(gitlabText('')).uxray;
  const { status, log } = await bash(script.join('\n').replace('audit dist', 'audit dist ./missing.html'), {
    cwd,
    env: { ...process.env, CI_PROJECT_DIR: cwd },
  });
  expect(status, log).toBe(1);

  expect(readJson(join(cwd, artifacts.reports.codequality))).toEqual(
    expect.arrayContaining([
      expect.objectContaining({
        check_name: 'sideways-scroll',
        severity: 'major',
        location: { path: 'dist/css/app.css', lines: { begin: 2 } },
      }),
      expect.objectContaining({
        check_name: 'page-not-audited',
        location: { path: 'uxray.config.yaml', lines: { begin: 1 } },
      }),
    ]),
  );
  const cases = await parseJunit(readFileSync(join(cwd, artifacts.reports.junit), 'utf8'));
  expect(cases.find(({ name }) => name === 'sideways-scroll').problem.text).toContain(
    'Cause: .wide { width: 600px } in css/app.css:2',
  );
  expect(cases.filter(({ state }) => state === 'error')).toMatchObject([
    { suite: 'missing.html at 375x667' },
  ]);
  expect(cases.find(({ name }) => name === 'text-overlap').state).toBe('passed');

  const [run] = artifacts.paths;
  const printed = await uxray(['report', run, '--format', 'markdown', '--json'], { cwd });
  expect(JSON.parse(printed.stdout)).toMatchObject({
    format: 'markdown',
    path: null,
    text: expect.stringContaining('incomplete'),
  });
  expect(await report(run, { cwd, out: 'a/b.sarif' })).toMatchObject({
    format: 'sarif',
    path: join(cwd, 'a/b.sarif'),
  });
  expect((await report(run, { cwd })).path).toBe(join(cwd, run, 'report.html'));
  await report(run, { cwd, out: 'shared/ui.html', images: 'beside' });
  expect(existsSync(join(cwd, 'shared/ui-images'))).toBe(true);
  await expect(report(run, { cwd, format: 'sarif', out: `${run}/run.json` })).rejects.toMatchObject({
    code: 'file-in-the-way',
  });
});

test.each([
  [{ format: 'sariff' }, 'Did you mean "sarif"?'],
  [{ out: 'report.json' }, '--format sarif or --format gitlab'],
  [{ format: 'junit', images: 'beside' }, 'Leave out --images'],
  [{ images: 'linked' }, 'inline, beside'],
  [{ out: '' }, 'Is a variable unset?'],
  [{ format: 'markdown' }, 'make one with "uxray audit'],
])('report refuses %o', async (options, next) => {
  await expect(report(undefined, { ...options, cwd: tempDir() })).rejects.toMatchObject({
    next: expect.stringContaining(next),
  });
});
