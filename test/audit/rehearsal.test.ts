import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { auditNow } from '../support/audit.js';
import { tempDir } from '../support/files.js';
import { serve } from '../support/site.js';

test('a setting that the browser refuses is one error, before any page is opened or file written', async () => {
  const site = await serve({});
  const cookies = [{ name: 'a;b', value: 'c', domain: '127.0.0.1', expires: -5 }];
  const cwd = tempDir({ 'state.json': JSON.stringify({ cookies }) });
  for (const [options, message] of [
    [{ waitFor: '###' }, /"###" is not a selector/],
    [{ mocks: [{ url: '/a{b', body: 'x' }] }, /mock for "\/a\{b"/],
    [{ mocks: [{ url: '/a', file: 'gone.json' }] }, /mock for "\/a"/],
    [{ storageState: join(cwd, 'state.json') }, /cookie that the browser refuses/],
    [{ headers: 'Host: shop' }, /sets Host/],
  ]) {
    await expect(auditNow(site.url(), { cwd, out: 'run', ...options })).rejects.toThrow(message);
  }
  expect([readdirSync(cwd), site.requests]).toEqual([['state.json'], []]);
});
