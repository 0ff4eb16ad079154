import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { keepWarm } from '../../src/workflows/warm.js';
import { tempDir } from '../support/files.js';

test('the warm browser follows the launch settings of the config', async () => {
  const cwd = tempDir();
  const warm = keepWarm();
  onTestFinished(warm.close);
  const browserWith = (config) => {
    writeFileSync(
      join(cwd, 'uxray.config.json'),
      JSON.stringify({ browser: process.env.UXRAY_BROWSER, ...config }),
    );
    return warm.lend({ cwd, env: {} }, (browsers) => browsers.current());
  };

  const first = await browserWith({ localOnly: true });
  expect((await browserWith({ localOnly: true, locale: 'de' })) === first).toBe(true);
  await expect(browserWith({ localOnly: true, connect: 'not-an-address' })).rejects.toMatchObject({
    code: 'invalid-connect',
  });
  await expect(browserWith({ localOnly: true, browser: join(cwd, 'no-browser') })).rejects.toThrow(
    /no-browser/,
  );
  await vi.waitUntil(() => !first.isConnected(), { timeout: 60_000 });
});
