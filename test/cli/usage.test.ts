import { Command } from 'commander';
import { expect, test } from 'vitest';
import { addSettingFlags, settingsFrom } from '../../src/cli/options.js';
import { createProgram } from '../../src/cli/program.js';
import { uxray } from '../support/cli.js';
import { tempDir } from '../support/files.js';

test('repeatable flags leave the targets alone', () => {
  const command = addSettingFlags(new Command().argument('[targets...]'), [
    'viewports',
    'headers',
    'localOnly',
  ]);
  command.parse(['--viewport', '1x2', 'a', '--viewport=3x4', '--header', 'A: b', 'b'], { from: 'user' });
  expect(command.args).toEqual(['a', 'b']);
  expect(settingsFrom(command.opts())).toEqual({ viewports: ['1x2', '3x4'], headers: ['A: b'] });
});

test.each([
  ['audti', "Unknown command 'audti'.", 'Did you mean audit?'],
  ['page.html', "Unknown command 'page.html'.", 'To audit a page, put "audit" before its address.'],
  ['audit --viewprot 1x1', "Unknown option '--viewprot'.", 'Did you mean --viewport?'],
  ['audit --auth=hunter2', "Unknown option '--auth'.", 'See "uxray audit --help".'],
  ['demo --timeout', "Option '--timeout <time>' needs a value.", 'See "uxray demo --help".'],
  ['login', "Missing required argument 'url'.", 'See "uxray login --help".'],
])('uxray %s', async (line, message, next) => {
  const parsing = createProgram().parseAsync(line.split(' '), { from: 'user' });
  await expect(parsing).rejects.toMatchObject({ code: 'usage', message, next });
});

/** Runs the CLI with every package but commander, bundled ones too, made to fail when it is imported. */
function withOnlyCommander(args, env = {}) {
  const cwd = tempDir({
    'register.mjs': `import { register } from 'node:module'; register('./hooks.mjs', import.meta.url);`,
    'hooks.mjs': `export function resolve(name, context, next) {
      if (/^(node:|file:|\\.|commander$)/.test(name)) return next(name, context);
      throw new Error('no package may load');
    }
    export async function load(url, context, next) {
      const file = await next(url, context);
      if (String(file.source).includes('node_modules/zod/')) throw new Error('no package may load');
      return file;
    }`,
  });
  return uxray(args, { cwd, env: { NODE_OPTIONS: '--import ./register.mjs', ...env } });
}

test('help needs no package but commander', async () => {
  const { status, stdout, stderr } = await withOnlyCommander(['audit', '--help']);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout).toMatch(/--fail-on.*Examples:/s);
});

test('an unexpected error shows its stack only on request', async () => {
  const [brief, debug] = await Promise.all([
    withOnlyCommander(['evaluate']),
    withOnlyCommander(['evaluate'], { UXRAY_DEBUG: '1' }),
  ]);
  expect(brief).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('no package may load'),
  });
  expect(brief.stderr).not.toMatch(/^\s+at /m);
  expect(debug.stderr).toMatch(/^\s+at /m);
});

test('with --json, a usage error is one document too', async () => {
  const { status, stdout, stderr } = await uxray(['audit', '--nonsense', '--json'], { cwd: tempDir() });
  expect(status).toBe(1);
  expect(JSON.parse(stdout).error).toMatchObject({ code: 'usage', message: "Unknown option '--nonsense'." });
  expect(stderr).toBe(`Error: Unknown option '--nonsense'.\n  Next: See "uxray audit --help".\n`);
});
