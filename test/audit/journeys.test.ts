// Journeys from their file to the run, through the library and the command.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readImage } from '../../src/io/image.js';
import { audit } from '../../src/workflows/audit.js';
import { evaluateRun } from '../../src/workflows/evaluate/own-run.js';
import { uxray } from '../support/cli.js';
import { filesUnder, readJson, tempDir } from '../support/files.js';
import { page, serve } from '../support/site.js';

const NO_AXE = { checks: { 'axe-violations': 'off' } };
const variable = (name) => `\${${name}}`;
const statuses = ({ run }, walk = run.walks[0].id) =>
  run.steps.filter(({ play, variant }) => play?.walk === walk && !variant).map(({ play }) => play.status);

const SIGN_IN =
  page(`<form><p><label>Email <input name="email"></label><p><label>Password <input type="password"></label>
  <p><button>Sign in</button></form><p role="status" id="out"></p><script>
  document.forms[0].onsubmit = async (event) => {
    event.preventDefault();
    const [email, password] = event.target.elements;
    console.log('Sending', password.value);
    const reply = await fetch('/api/session', { method: 'POST', body: email.value + ' ' + password.value });
    if (!reply.ok) return;
    sessionStorage.token = 'se55ion-t0ken-0001';
    out.textContent = 'Welcome back. Your total is $NaN';
  }</script>`);

function shop() {
  const bodies = [];
  const session = async (request, response) => {
    bodies.push((await request.toArray()).join(''));
    response.end('{}');
  };
  const account = page(
    `<script>if (!sessionStorage.token) location.replace('/login')</script><p>Your orders</p>`,
  );
  const routes = {
    '/': page('<a href="/login">Sign in</a>'),
    '/login': SIGN_IN,
    '/api/session': session,
    '/account': account,
  };
  return serve(routes).then((site) => ({ ...site, bodies }));
}

const SIGN_IN_JOURNEY = `name: sign-in
steps:
  - goto: /login
  - fill: { target: Email, value: "a-${variable('UNIQUE')}@example.com" }
  - fill: { target: Password, value: "${variable('SHOP_PASSWORD')}" }
  - click: Sign in
  - expect: Welcome back
    highRes: true
`;
const env = { ...process.env, SHOP_PASSWORD: 'C0rrect-h0rse' };

test('every step keeps its evidence and no secret, faults are replayed, and the run evaluates again', async () => {
  const site = await shop();
  const cwd = tempDir({ 'sign-in.yaml': SIGN_IN_JOURNEY });
  const result = await audit([], {
    cwd,
    env,
    journeys: 'sign-in.yaml',
    baseUrl: site.url(),
    faults: 'errors',
    ...NO_AXE,
  });
  const { run, runDir } = result;

  expect(statuses(result)).toEqual(Array(5).fill('pass'));
  for (const { screenshots, screenshotsBefore, files, viewport } of run.steps) {
    expect(viewport).toEqual({ width: 1280, height: 800 });
    const paths = [
      screenshots[0].path,
      screenshotsBefore[0].path,
      files.snapshot,
      files.before,
      files.events,
    ];
    expect(paths.filter((path) => !existsSync(join(runDir, path)))).toEqual([]);
  }
  expect(await readImage(join(runDir, run.steps[4].highRes.path))).toMatchObject({
    width: 2432,
    height: 1520,
  });
  expect(
    result.findings
      .map(({ checkId, occurrences }) => [checkId, occurrences.map(({ step, fault }) => fault ?? step)])
      .sort(),
  ).toEqual([
    ['leaked-value', [3, 4]],
    ['silent-failure', ['errors']],
  ]);
  expect(site.bodies).toEqual([expect.stringMatching(/^a-\w{8}@example.com C0rrect-h0rse$/)]);
  expect(filesUnder(runDir).filter((file) => readFileSync(file, 'latin1').includes('C0rrect'))).toEqual([]);
  expect(existsSync(join(runDir, 'journey-trace.yaml'))).toBe(true);
  expect(readJson(join(runDir, 'trajectory-sign-in.json')).steps).toHaveLength(5);

  const bytes = readFileSync(result.findingsPath, 'utf8');
  await evaluateRun(runDir, { cwd });
  expect(readFileSync(result.findingsPath, 'utf8')).toBe(bytes);
});

test('a step that the app fails is a finding, and one that cannot be read is a runner issue', async () => {
  const site = await shop();
  const scenario = (id, ...steps) =>
    `---\nid: ${id}\ntitle: ${id}\n---\n## Steps\n${steps.map((step, index) => `${index + 1}. ${step}`).join('\n')}\n`;
  const cwd = tempDir({
    'uxray.config.yaml': `baseUrl: ${site.url()}\ntimeout: 8\nchecks: { axe-violations: off }`,
    'app/missing.md': scenario(
      'missing',
      'Open the sign-in page',
      'Click "Sign on"',
      'Enter "hunter2-x" in the Password field',
    ),
    'runner/vague.md': scenario('vague', 'Admire the page', 'Click "Sign in"'),
    'runner/wrong-start.yaml': 'url: /gone\nsteps:\n  - click: Sign in',
  });
  const [app, runner] = await Promise.all(
    ['app', 'runner'].map((dir) =>
      uxray(['audit', '--journey', dir, '--out', `out-${dir}`, '--json'], { cwd }),
    ),
  );

  const failed = JSON.parse(app.stdout);
  expect(app.status).toBe(0);
  expect(failed.walks[0].steps.map(({ status }) => status)).toEqual(['pass', 'fail', 'skip']);
  expect(failed.findings).toMatchObject([
    { checkId: 'step-failed', description: expect.stringContaining('"Sign in"') },
  ]);
  expect(Object.values(failed.scores.persona_scores).filter((score) => score > 40)).toEqual([]);
  expect(
    filesUnder(join(cwd, 'out-app')).filter((file) => readFileSync(file, 'latin1').includes('hunter2')),
  ).toEqual([]);

  const vague = JSON.parse(runner.stdout);
  expect(runner.status).toBe(1);
  expect(vague.walks[0].steps).toMatchObject([
    { status: 'fail', failure: { kind: 'unreadable' } },
    { status: 'skip' },
  ]);
  // The page that a journey starts on is no step of it.
  expect(vague.walks[1].steps).toMatchObject([
    { failure: { kind: 'runner-error', reason: expect.stringContaining('404') } },
  ]);
  expect(vague.findings).toEqual([]);
});

test('the setup journey signs in once for every page, and its failure stops the audit', async () => {
  const site = await shop();
  const cwd = tempDir({
    'setup.yaml': SIGN_IN_JOURNEY,
    'wrong.yaml': 'name: wrong\nsteps:\n  - goto: /\n  - Dance',
  });
  const result = await audit(site.url('/account'), { cwd, env, setup: 'setup.yaml', ...NO_AXE });
  expect(result.run.steps.map(({ outcome }) => outcome)).toEqual(['seen', 'seen']);
  expect(site.bodies).toHaveLength(1);

  await expect(audit(site.url('/account'), { cwd, setup: 'wrong.yaml' })).rejects.toMatchObject({
    code: 'setup-failed',
    reason: expect.stringContaining('wrong.yaml:4'),
  });
});

test.each([
  [{ journeys: 'j.yaml' }, 'no-base-url'],
  [{ personas: 'all', baseUrl: 'http://localhost:1' }, 'no-journey'],
  [{ journeys: 'j.yaml', faults: 'chaos' }, 'unknown-fault'],
])('%o is refused before a browser is looked for', async (options, code) => {
  const cwd = tempDir({ 'j.yaml': 'name: j\nsteps:\n  - goto: /' });
  await expect(audit([], { cwd, browser: join(cwd, 'none'), ...options })).rejects.toMatchObject({ code });
});
