import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { NAMES } from '../../src/config/names.js';
import { resolveSettings } from '../../src/config/resolve.js';
import { settingsSchema } from '../../src/core/settings.js';
import { tempDir } from '../support/files.js';

const page = readFileSync(new URL('../../docs/configuration.md', import.meta.url), 'utf8');

test('the docs have a row for each setting, with its flag and variable', () => {
  for (const key of Object.keys(settingsSchema.shape)) {
    const row = page.split('\n').find((line) => line.startsWith(`| \`${key}\` |`));
    const { flag = key, variables = [] } = NAMES[key] ?? {};
    for (const name of [flag, ...variables]) expect(row, key).toContain(`\`${name}\``);
  }
});

test('the documented example is a valid config', async () => {
  const cwd = tempDir({ 'uxray.config.yaml': page.match(/```yaml\n([^`]*)```/)[1] });
  const { settings } = await resolveSettings({ cwd, env: { PREVIEW_TOKEN: 't' } });
  expect(settings).toMatchObject({ headers: { Authorization: 'Bearer t' }, dismiss: ['#accept-cookies'] });
});
