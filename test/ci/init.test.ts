import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { resolveSettings } from '../../src/config/resolve.js';
import { init } from '../../src/workflows/init.js';
import { checkIdsIn } from '../../src/workflows/run/known-rules.js';
import { uxray } from '../support/cli.js';
import { tempDir } from '../support/files.js';
import { readOurs, validatorOf } from './support.js';

const read = (...parts) => readFileSync(join(...parts), 'utf8');

test('the config changes nothing as written, and loads with every example switched on', async () => {
  const configErrors = await validatorOf('config');
  const cwd = tempDir();
  await init({ cwd });
  expect(readdirSync(cwd)).toEqual(['uxray.config.yaml']);
  const text = read(cwd, 'uxray.config.yaml');
  expect(existsSync(new URL(text.match(/^# yaml-language-server: \$schema=(.+)/)[1]))).toBe(true);
  const defaults = await resolveSettings({ config: false, env: {} });
  expect((await resolveSettings({ cwd, env: {} })).settings).toEqual(defaults.settings);

  const allOn = text.replace(/^# (?!yaml-language-server)/gm, '');
  const { settings, given } = await resolveSettings({
    cwd: tempDir({ 'uxray.config.yaml': allOn }),
    env: { PREVIEW_TOKEN: 't' },
  });
  await checkIdsIn(settings);
  expect(given.size).toBeGreaterThan(12);
  expect(settings).toMatchObject({ dismiss: ['#accept-cookies'], headers: { Authorization: 'Bearer t' } });
  expect([...configErrors(parse(text)), ...configErrors(parse(allOn))]).toEqual([]);
});

test('the command writes what is missing, and replaces only by force', async () => {
  const cwd = tempDir({ 'uxray.config.yml': 'timeout: 5\n', 'node_modules/uxray/package.json': '{}' });
  const { status, stdout } = await uxray(['init', '--skill', '--ci', 'github'], { cwd });
  expect(status).toBe(0);
  expect(stdout).toMatch(/kept +uxray.config.yml\ncreated +.github\/workflows\/uxray.yml[\s\S]*--force/);
  expect(read(cwd, 'uxray.config.yml')).toBe('timeout: 5\n');
  expect(read(cwd, '.claude/skills/uxray/SKILL.md')).toBe(readOurs('skill/SKILL.md'));

  expect((await init({ cwd, force: true })).files).toEqual([
    { path: join(cwd, 'uxray.config.yml'), action: 'replaced' },
  ]);
  expect(read(cwd, 'uxray.config.yml')).toContain(
    '$schema=./node_modules/uxray/dist/schemas/config.schema.json\n',
  );
});

test('a JSON config stays JSON', async () => {
  const cwd = tempDir({ 'uxray.config.json': '{}' });
  await init({ cwd, force: true });
  expect([...(await resolveSettings({ cwd, env: {} })).given]).toEqual(['viewports']);
  expect(JSON.parse(read(cwd, 'uxray.config.json')).version).toBe(1);
});

test('CI files go to the root of the repository, and a pipeline is never replaced', async () => {
  const root = tempDir({ '.git/HEAD': '', '.gitlab-ci.yml': 'theirs: {}\n', 'apps/web/package.json': '{}' });
  const cwd = join(root, 'apps/web');
  const { next } = await init({ cwd, ci: 'gitlab', force: true });
  expect(read(root, '.gitlab-ci.yml')).toBe('theirs: {}\n');
  expect(next[0]).toContain('- local: .gitlab/uxray.yml');
  expect(parse(read(root, '.gitlab/uxray.yml')).uxray.before_script).toContain("cd './apps/web'");
  await init({ cwd, ci: 'github' });
  expect(parse(read(root, '.github/workflows/uxray.yml')).jobs.audit.defaults.run['working-directory']).toBe(
    'apps/web',
  );
});

test('the GitLab job is the one in the docs', async () => {
  const cwd = tempDir();
  await init({ cwd, ci: 'gitlab' });
  expect(parse(read(cwd, '.gitlab-ci.yml'))).toEqual({ include: [{ local: '.gitlab/uxray.yml' }] });
  expect(readOurs('docs/ci.md')).toContain(read(cwd, '.gitlab/uxray.yml'));
});

test('an unknown host is refused before anything is written', async () => {
  const cwd = tempDir();
  await expect(init({ cwd, ci: 'jenkins' })).rejects.toMatchObject({ next: 'Use github or gitlab.' });
  expect(readdirSync(cwd)).toEqual([]);
});
