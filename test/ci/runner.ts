// Runs the script steps of action.yml as GitHub's runner does. Steps that use another action are only recorded.
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { parse } from 'yaml';
import { tempDir } from '../support/files.js';
import { ROOT, readOurs } from './support.js';

export const ACTION = parse(readOurs('action.yml'));

export function bash(script, options) {
  return new Promise((done) => {
    execFile(
      'bash',
      ['--noprofile', '--norc', '-eo', 'pipefail', '-c', script],
      options,
      (error, stdout, stderr) => done({ status: error ? error.code : 0, log: stdout + stderr }),
    );
  });
}

/** Knows what action.yml uses: names, quoted text, `==`, `!=` and `&&`. */
function evaluate(expression, context) {
  const read = (term) =>
    term.match(/^'(.*)'$/)?.[1] ?? term.split('.').reduce((at, key) => at?.[key], context) ?? '';
  const values = expression.split(' && ').map((clause) => {
    const [left, operator, right] = clause.split(' ');
    return operator ? (read(left) === read(right)) === (operator === '==') : read(left);
  });
  return values.reduce((a, b) => a && b);
}

export async function runAction(inputs, { workspace, github = {}, env = {}, skip = [] }) {
  const temp = tempDir({ summary: '', path: '' });
  const context = { inputs: {}, steps: {}, github };
  const fill = (text) =>
    String(text).replace(/\$\{\{ (.+?) \}\}/g, (_all, expression) => evaluate(expression, context));
  const fillAll = (map = {}) =>
    Object.fromEntries(Object.entries(map).map(([key, text]) => [key, fill(text)]));
  for (const [name, input] of Object.entries(ACTION.inputs))
    context.inputs[name] = inputs[name] ?? fill(input.default ?? '');
  const read = (name) => readFileSync(join(temp, name), 'utf8');
  const pathNow = () => [...read('path').split('\n').filter(Boolean), process.env.PATH].join(delimiter);

  const result = { status: 0, log: '', ran: [], uploads: [] };
  for (const step of ACTION.runs.steps) {
    if (result.status !== 0 || skip.includes(step.id) || (step.if && !evaluate(step.if, context))) continue;
    result.ran.push(step.id);
    if (step.uses) {
      result.uploads.push(fillAll(step.with));
      context.steps[step.id] = { outputs: { 'artifact-url': 'https://github.example/artifacts/1' } };
      continue;
    }
    writeFileSync(join(temp, 'output'), '');
    const { status, log } = await bash(step.run, {
      cwd: resolve(workspace, fill(step['working-directory'] ?? '.')),
      env: {
        ...process.env,
        PATH: pathNow(),
        RUNNER_TEMP: temp,
        GITHUB_ACTION_PATH: ROOT,
        GITHUB_OUTPUT: join(temp, 'output'),
        GITHUB_PATH: join(temp, 'path'),
        GITHUB_STEP_SUMMARY: join(temp, 'summary'),
        ...env,
        ...fillAll(step.env),
      },
    });
    const outputs = Array.from(
      read('output').matchAll(/^(.+)<<(.+)\n([\s\S]*?)\n\2$/gm),
      ([, name, , value]) => [name, value],
    );
    context.steps[step.id] = { outputs: Object.fromEntries(outputs) };
    Object.assign(result, { status, log: result.log + log });
  }
  const outputs = Object.fromEntries(
    Object.entries(ACTION.outputs).map(([name, { value }]) => [name, fill(value)]),
  );
  return { ...result, outputs, summary: read('summary'), path: pathNow() };
}
