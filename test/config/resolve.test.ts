import { homedir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { resolveSettings } from '../../src/config/resolve.js';
import { UserError } from '../../src/core/errors.js';
import { settingsSchema } from '../../src/core/settings.js';
import { checkIdsIn } from '../../src/workflows/run/known-rules.js';
import { tempDir } from '../support/files.js';

const resolve = (yaml, options = {}) =>
  resolveSettings({ cwd: tempDir({ 'uxray.config.yaml': yaml }), env: {}, ...options });

/** Everything that a front door could print of the refusal. */
async function refusalOf(resolving) {
  const error = await resolving.then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(UserError);
  return [error.message, error.reason, error.next, error.cause].filter(Boolean).join(' ');
}

const PHONE = { width: 375, height: 667 };

describe('sources', () => {
  test('an option beats the environment, which beats the file, which beats the default', async () => {
    const { settings, given } = await resolve('timeout: 10\nlocale: de\ncolorScheme: dark', {
      env: { UXRAY_TIMEOUT: '20', UXRAY_LOCALE: 'fr', UXRAY_COLOR_SCHEME: '', UXRAY_LOCAL_ONLY: '1' },
      timeout: 40,
      locale: undefined,
      out: 'not a setting',
    });
    expect(settings).toMatchObject({
      timeout: 40,
      locale: 'fr',
      colorScheme: 'dark',
      localOnly: true,
      keepRuns: 20,
      sweep: false,
    });
    expect([...given].sort()).toEqual(['colorScheme', 'localOnly', 'locale', 'timeout']);
  });

  test.each(['', '# nothing yet\n', 'version: 1\n$schema: x\n', 'mask:\nchecks:\ntimeout: # later\n'])(
    '%j leaves the defaults',
    async (yaml) => {
      const { settings, given } = await resolve(yaml);
      expect(settings).toEqual(settingsSchema.parse({}));
      expect(given.size).toBe(0);
    },
  );

  test('maps add up, lists are replaced, and "off" undoes', async () => {
    const yaml = 'headers: {X-A: a, X-B: b}\nchecks: {one: low}\nmask: [.a]\nfailOn: high';
    const { settings } = await resolve(yaml, {
      headers: ['x-b: c: d'],
      checks: { two: false },
      mask: '.b',
      failOn: 'off',
    });
    expect(settings.headers).toEqual({ 'X-A': 'a', 'x-b': 'c: d' });
    expect(settings).toMatchObject({ checks: { one: 'low', two: 'off' }, mask: ['.b'], failOn: undefined });
  });

  test("paths start at the file's folder, or at cwd for options", async () => {
    const config = {
      storageState: 'state.json',
      mocks: [{ url: '/api', file: '../api.json' }],
      webServer: { command: 'npm start', url: 'http://localhost:3000', cwd: '~/app' },
    };
    const cwd = tempDir({ 'ci/audit.json': JSON.stringify(config, null, '\t') });
    const { settings, configPath } = await resolveSettings({
      cwd,
      env: { UXRAY_CONFIG: 'ci/audit.json' },
      browser: 'bin/chrome',
    });
    expect(configPath).toBe(join(cwd, 'ci/audit.json'));
    expect(settings).toMatchObject({
      storageState: join(cwd, 'ci/state.json'),
      mocks: [{ file: join(cwd, 'api.json') }],
      webServer: { cwd: join(homedir(), 'app') },
      browser: join(cwd, 'bin/chrome'),
    });
  });

  test('config: false reads no file; a missing file and two files are refused', async () => {
    expect((await resolve('nonsense: 1', { config: false })).configPath).toBeUndefined();
    expect(await refusalOf(resolve('', { config: 'gone.yaml' }))).toMatch(/gone\.yaml\. It does not exist/);
    const cwd = tempDir({ 'uxray.config.yml': '', 'uxray.config.json': '{}' });
    expect(await refusalOf(resolveSettings({ cwd, env: {} }))).toContain(
      'both uxray.config.yml and uxray.config.json',
    );
  });
});

test.each([
  ['viewports: 375X667', { viewports: [PHONE] }],
  ['viewports: [375×667, 375 x 667, {width: 375, height: 667}]', { viewports: [PHONE] }],
  ['viewports: 375x667, 800x600', { viewports: [PHONE, { width: 800, height: 600 }] }],
  ['timeout: 45s', { timeout: 45 }],
  ['timeout: 500ms', { timeout: 0.5 }],
  ['timeout: 999', { timeout: 999 }],
  ['timeout: 5000', { timeout: 5 }],
  ['timeout: 2 min', { timeout: 120 }],
  ['failOn: HIGH\ncolorScheme: Dark', { failOn: 'high', colorScheme: 'dark' }],
  ['localOnly: Yes\nconcurrency: "3"', { localOnly: true, concurrency: 3 }],
  ['locale: de_de.UTF-8', { locale: 'de-DE' }],
  ['locale: no', { locale: 'no' }],
  ['headers: {A: b\u00a0c}', { headers: { A: 'b c' } }],
  ['ignore: {check: a, locator: b, reason: c, expires: 2030/1/31}', { ignore: [{ expires: '2030-01-31' }] }],
  ['browser: chromium', { browser: 'chromium' }],
  ['mask: .a, .b # two at once', { mask: ['.a, .b'] }],
  ['mask: "#ad" #quoted', { mask: ['#ad'] }],
  ['checks: {a: false, b: OFF, c: true, d: Low}', { checks: { a: 'off', b: 'off', c: 'on', d: 'low' } }],
  ['headers: {X-Version: 1.10}', { headers: { 'X-Version': '1.10' } }],
  [
    'ignore: {fingerprint: 0012345678901234, reason: 404}',
    { ignore: [{ fingerprint: '0012345678901234', reason: '404' }] },
  ],
  ['ignore: [{fingerprint: 1234567E12345678, reason: r}]', { ignore: [{ fingerprint: '1234567e12345678' }] }],
  [
    'mocks: {url: /a, method: post, json: {n: 1, none: null}}',
    { mocks: [{ method: 'POST', status: 200, json: { n: 1, none: null } }] },
  ],
  ['webServer: {command: x, url: "http://localhost:1", timeout: 120000}', { webServer: { timeout: 120 } }],
])('reads %s', async (yaml, expected) => {
  expect((await resolve(yaml)).settings).toMatchObject(expected);
});

test('reads a file that Windows saved as UTF-16', async () => {
  expect((await resolve(Buffer.from('\uFEFFtimeout: 7\r\n', 'utf16le'))).settings.timeout).toBe(7);
});

describe('refusals', () => {
  test.each([
    [
      'locale: de\nviewport:\n  - 375x667',
      'uxray.config.yaml:2: viewport is not a known key. Did you mean "viewports"?',
    ],
    ['fail-on: high', 'Did you mean "failOn"?'],
    ['constructor: 1', 'constructor is not a known key. Remove it'],
    [
      'ignore:\n  - check: a\n    selecter: b',
      ':3: ignore[0].selecter is not a known key. Did you mean "selector"?',
    ],
    ['ignore:\n  - check: a\n    selector: b', ':2: ignore[0] has no "reason"'],
    ['ignore:\n  - check: a\n    reason: b', 'ignore[0] needs a fingerprint, or a check with'],
    [
      'ignore: {check: a, locator: b, reason: c, expires: 01/02/2030}',
      'cannot be "01/02/2030". Give a date as YYYY-MM-DD.',
    ],
    ['viewports:\n  - 375x667\n  - phone', ':3: viewports[1] cannot be "phone". Give WIDTHxHEIGHT'],
    ['viewports: 0x667', 'cannot be "0x667"'],
    ['viewports: 375x66700', 'each from 1 to 10000'],
    ['viewports: []', 'viewports cannot be an empty list'],
    ['timeout: -1', 'timeout cannot be "-1". Give a time above zero'],
    ['timeout: 90m', 'timeout cannot be "90m". Give a time above zero and up to an hour'],
    ['concurrency: 1.5', 'Give a whole number from 1 up to 64.'],
    ['checks: {a: warn}', 'checks.a cannot be "warn". Use one of: off, on, critical, high, medium, low.'],
    ['locale: english', 'Give a language tag'],
    ['locale: en-', 'Give a language tag'],
    ['mask: #ad', 'mask loses "#ad", which YAML takes for a comment. Put the selector in quotes.'],
    ['dismiss:\n  - nav #close', ':2: dismiss[0] loses "#close"'],
    ['mask:\n  - [data-live]', 'in quotes if it starts with ['],
    ['version: 2\nnewKey: 1', 'version is 2, and this uxray reads version 1. Upgrade uxray.'],
    ['- timeout', 'is not a map of settings'],
    ['timeout: 1\ntimeout: 2', 'uxray.config.yaml:2 is not valid YAML. The parser reports: duplicate key.'],
  ])('%j', async (yaml, message) => {
    expect(await refusalOf(resolve(yaml))).toContain(message);
  });

  test('name the flag or the variable', async () => {
    expect(await refusalOf(resolve('', { viewports: ['375'] }))).toContain('--viewport cannot be "375"');
    expect(await refusalOf(resolve('', { env: { UXRAY_LOCAL_ONLY: 'maybe' } }))).toBe(
      'UXRAY_LOCAL_ONLY cannot be "maybe". Use true or false.',
    );
  });
});

describe('headers', () => {
  const yaml = `headers:\n  Authorization: Bearer \${TOKEN}`;

  test('read the environment, once', async () => {
    const { settings } = await resolve(yaml, { env: { TOKEN: `a$&\${B}\n` } });
    expect(settings.headers).toEqual({ Authorization: `Bearer a$&\${B}` });
  });

  test('need their variable, unless they are replaced or off', async () => {
    expect(await refusalOf(resolve(yaml, { env: { TOKEN: '' } }))).toContain(
      'variable TOKEN, which is not set',
    );
    expect((await resolve(yaml, { headers: 'authorization: x' })).settings.headers).toEqual({
      authorization: 'x',
    });
    expect((await resolve(yaml, { headers: false })).settings.headers).toEqual({});
  });

  test.each([
    'headers: Bearer hunter2',
    'headers: {Authorization Bearer hunter2: x}',
    'headers: {hunter2}',
    'headers: {A: [hunter2]}',
    'headers: {A: "hunter2\\nB: c"}',
    'headers:\n  A: *hunter2',
    'headers:\n  A: |hunter2',
    'headers:\n  A: !hunter2',
    'headers:\n  A: !hunter2!x y',
    'headers:\n  A: "x" hunter2',
    'headers:\n  A: Bearer: hunter2',
    'headers:\n  A: ]hunter2',
  ])('stay out of the refusal of %j', async (text) => {
    const refusal = await refusalOf(resolve(text));
    expect(refusal).toMatch(/uxray\.config\.yaml|header A/);
    expect(refusal).not.toContain('hunter2');
  });
});

describe('a check id or a selector that cannot be used', () => {
  const refusal = async (yaml, options) =>
    refusalOf(checkIdsIn({ ...(await resolve(yaml, options)).settings }));

  test.each([
    [
      'checks:\n  clipped-text: off\n  cliped-text: off',
      /^uxray.config.yaml:3: checks.cliped-text: .*"clipped-text"\?/,
    ],
    [
      'ignore:\n-\n- reason: a\n  selector: a\n  check: nope',
      /^uxray.config.yaml:5: ignore\[1\].check: .*"nope"/,
    ],
    [
      'ignore:\n  reason: a\n  check: clipped-text\n  selector: text=a',
      /^uxray.config.yaml:4: ignore.selector: .*CSS/,
    ],
  ])('is refused with its line (%#)', async (yaml, message) => {
    expect(await refusal(yaml, {})).toMatch(message);
  });

  test('is not blamed on the file when an option gave it', async () => {
    expect(await refusal('checks: { clipped-text: off }', { checks: { nope: false } })).not.toContain(
      '.yaml',
    );
  });
});
