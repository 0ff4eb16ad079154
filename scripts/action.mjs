// The steps of the GitHub Action (action.yml). Inputs become arguments directly: no shell reads them.
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const CLI = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const { env } = process;

const input = (name) => (env[`INPUT_${name}`] ?? '').trim();
const linesOf = (name) =>
  input(name)
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
const summarise = (markdown) => appendFileSync(env.GITHUB_STEP_SUMMARY, `${markdown}\n`);

function setOutputs(outputs) {
  const end = randomUUID();
  for (const [name, value] of Object.entries(outputs))
    appendFileSync(env.GITHUB_OUTPUT, `${name}<<${end}\n${value}\n${end}\n`);
}

/** The log holds text from pages, which the runner must not take for its own commands. */
function uxray(...args) {
  const token = randomUUID();
  console.log(`::stop-commands::${token}`);
  const { status } = spawnSync(process.execPath, [CLI, ...args], { stdio: ['ignore', 1, 1] });
  console.log(`::${token}::`);
  return status ?? 1;
}

function auditFlags() {
  const named = { BASE_URL: '--base-url', BASELINE: '--baseline', FAIL_ON: '--fail-on', CONFIG: '--config' };
  return [
    ...linesOf('JOURNEYS').map((journey) => `--journey=${journey}`),
    ...Object.entries(named).flatMap(([name, flag]) => (input(name) ? `${flag}=${input(name)}` : [])),
    ...(input('NEW_ONLY').toLowerCase() === 'true' ? ['--new-only'] : []),
    // A flag's value is the rest of its line.
    ...linesOf('ARGS').map((line) => line.replace(/^(--[\w-]+)\s+/, '$1=')),
  ];
}

async function audit() {
  const folder = mkdtempSync(join(env.RUNNER_TEMP, 'uxray-'));
  const runDir = join(folder, 'run');
  const status = uxray('audit', ...auditFlags(), `--out=${runDir}`, '--', ...linesOf('TARGETS'));
  if (!existsSync(join(runDir, 'evaluation.json'))) {
    summarise('## uxray: nothing could be audited\n\nThe log of the "Audit" step says why.');
    return setOutputs({ status: status || 1, verdict: 'BLOCKED' });
  }
  const { report } = await import('../dist/workflows/report.js');
  const { readResult } = await import('../dist/workflows/run/stored-result.js');
  const { verdict, findings } = await readResult(runDir);
  summarise((await report(runDir, { format: 'markdown' })).text);
  const category = input('ARTIFACT_NAME') || undefined;
  const sarif = await report(runDir, { format: 'sarif', out: join(folder, 'uxray.sarif'), category });
  setOutputs({ status, verdict, findings: findings.length, 'run-dir': runDir, 'sarif-file': sarif.path });
}

/** The token of a fork's pull request cannot write, and that must not hide the gate. */
function comment() {
  const where = ['--tracker=github', `--repo=${env.GITHUB_REPOSITORY}`, `--pr=${env.PULL_REQUEST}`];
  // Each audit of a workflow keeps a comment of its own.
  if (input('ARTIFACT_NAME') !== 'uxray') where.push(`--site=${input('ARTIFACT_NAME')}`);
  if (uxray('issues', 'comment', env.RUN_DIR, ...where) !== 0)
    console.log(
      '::warning title=uxray::The comment was not written. The log says why; it needs "pull-requests: write".',
    );
}

function gate() {
  if (env.REPORT_URL) summarise(`[Download the report](${env.REPORT_URL}), and open \`report.html\`.`);
  if (env.STATUS === '0') return;
  const tripped = env.STATUS === '2';
  const reason = tripped
    ? 'A finding tripped the gate.'
    : 'The audit could not be done, or not for every page.';
  console.log(`::error title=uxray::${reason} See the job summary.`);
  process.exitCode = tripped ? 2 : 1;
}

await { audit, comment, gate }[process.argv[2]]();
