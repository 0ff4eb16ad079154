import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseEnvFile } from '../../src/formats/capture/env-file.js';
import { claimFolder, claimNextIteration, writeCaptureFiles } from '../../src/formats/capture/folder.js';
import { nextIteration, taskOfPage, verificationDir } from '../../src/formats/capture/layout.js';
import { loginVariableOf, readCredentials } from '../../src/formats/capture/login-variables.js';
import { findReference } from '../../src/formats/capture/reference.js';
import { compareWithDesign } from '../../src/formats/capture/tripwire.js';
import { tempDir } from '../support/files.js';

describe('layout', () => {
  test.each([
    ['http://localhost:3000/', 'home'],
    ['http://localhost:3000/Shop/Cart/?coupon=1#total', 'shop-cart'],
    ['http://localhost/docs/index.html', 'docs'],
    ['http://localhost/#/orders/7?tab=2', 'orders-7'],
    ['http://localhost/caf%C3%A9', 'café'],
    ['http://localhost/..%2F..%2Fup/100%', '2f-2fup-100'],
  ])('the task of %s is %s', (url, task) => expect(taskOfPage(url)).toBe(task));

  test.each(['..', '.', '', '.. ', '../x', 'a/../../x', '/tmp/x', '..\\x', 'C:x', 'a\nb'])(
    'the task id %j is refused',
    (task) => expect(() => verificationDir('/app', task)).toThrow(/cannot name a folder/),
  );

  test.each([
    [[], 1],
    [['iteration-2/actual.png', 'iteration-10/report.md', 'iteration-old/actual.png'], 11],
    [['iteration-1/actual.png', 'iteration-2/figma-expected.png'], 2],
    [['iteration-1'], 2],
  ])('after %j comes iteration %i', async (paths, next) => {
    expect(await nextIteration(tempDir(Object.fromEntries(paths.map((path) => [path, '']))))).toBe(next);
  });

  test('captures that run together get an iteration each', async () => {
    const dir = tempDir();
    const claimed = await Promise.all([1, 2, 3].map(() => claimNextIteration(dir)));
    expect(claimed.map((path) => basename(path)).sort()).toEqual([
      'iteration-1',
      'iteration-2',
      'iteration-3',
    ]);
  });

  test('the reference is looked for in the shared place, then in the iteration', async () => {
    const dir = tempDir({ 'iteration-1/figma-expected.png': '' });
    expect(await findReference(join(dir, 'iteration-1'))).toBe(join(dir, 'iteration-1/figma-expected.png'));
    writeFileSync(join(dir, 'figma-expected.png'), '');
    expect(await findReference(join(dir, 'iteration-1'))).toBe(join(dir, 'figma-expected.png'));
  });

  test('a file of ours that somebody changed is theirs, and nothing is removed', async () => {
    const dir = tempDir();
    await writeCaptureFiles(dir, { 'actual.png': 'ours', 'a11y-snapshot.yml': 'ours' }, () => {});
    writeFileSync(join(dir, 'actual.png'), 'annotated');
    await expect(claimFolder(dir)).rejects.toThrow(/did not write: actual\.png\.$/);
    expect(readFileSync(join(dir, 'actual.png'), 'utf8')).toBe('annotated');
    expect(existsSync(join(dir, 'a11y-snapshot.yml'))).toBe(true);
  });

  test("another tool's folder is refused untouched", async () => {
    const dir = tempDir({ 'pixel-gate/exit-code.txt': '1\r\n', 'pixel-gate/report.json': '{"suites":[]}' });
    await expect(claimFolder(dir)).rejects.toThrow(/pixel-gate\/report\.json, pixel-gate\/exit-code\.txt/);
    expect(readdirSync(dir)).toEqual(['pixel-gate']);
  });
});

describe('tripwire', () => {
  /** White, with the top rows black. */
  const image = (width, height, blackRows = 0) => ({
    width,
    height,
    data: Buffer.alloc(width * height * 4, 255).fill(Buffer.from([0, 0, 0, 255]), 0, width * blackRows * 4),
  });
  const outcome = (expected, actual, options = {}) => {
    const { passed, diff_pixel_ratio } = compareWithDesign(expected, actual, options).report;
    return [passed, diff_pixel_ratio];
  };

  test('passes up to the ratio, and leaves out what is masked', () => {
    expect(outcome(image(10, 100), image(10, 100, 5))).toEqual([true, 0.05]);
    expect(outcome(image(10, 100), image(10, 100, 6))).toEqual([false, 0.06]);
    expect(outcome(image(10, 100), image(10, 100, 6), { maxDiffRatio: 0.1 })).toEqual([true, 0.06]);
    const masks = [{ x: -5, y: 0, w: 10, h: 6 }];
    expect(outcome(image(10, 100), image(10, 100, 6), { masks })).toEqual([true, 0.03]);
  });

  test('unequal sizes differ, however slightly', () => {
    expect(outcome(image(10, 99), image(10, 100))).toEqual([false, 0.01]);
    expect(outcome(image(20, 10), image(10, 20), { maxDiffRatio: 1 })).toEqual([false, 2 / 3]);
  });

  test('a transparent export is white', () => {
    expect(outcome({ width: 10, height: 10, data: new Uint8Array(400) }, image(10, 10))).toEqual([true, 0]);
  });
});

describe('login variables', () => {
  test.each([
    [{ name: 'userName', autocomplete: 'email' }, 'USER_NAME'],
    [{ name: 'company-code' }, 'COMPANY_CODE'],
    [{ name: 'user[OTPCode]' }, 'USER_OTP_CODE'],
    [{ name: '', autocomplete: 'current-password', id: 'pw' }, 'CURRENT_PASSWORD'],
    [{ autocomplete: 'off', id: 'pin2', label: 'PIN' }, 'PIN2'],
    [{ label: 'Work e-mail *' }, 'WORK_E_MAIL'],
  ])('%j is %s', (field, key) => expect(loginVariableOf(field)).toBe(`TSH_UI_LOGIN_${key}`));

  test.each([
    ['A=p#ss=w$rd', 'p#ss=w$rd'],
    ['A=#first', '#first'],
    ['  export A = two words  # why', 'two words'],
    ['A= # unset', ''],
    ['A: colon', 'colon'],
    ['A=" a \\"b\\" \\\\ \\d # c " # why', ' a "b" \\ \\d # c '],
    ["A='$x \\n \"'", '$x \\n "'],
    ['A="open\nB=1', '"open'],
    ['A=old\nA=new\n# A=off\nKEY="one\nA=inside\n"', 'new'],
  ])('.env %j gives %j', (text, value) => expect(parseEnvFile(text).get('A')).toBe(value));

  test('come from the root of the repository, and the environment wins', async () => {
    const lines = [
      'UXRAY_LOGIN_A=own',
      'TSH_UI_LOGIN_A=alias',
      'UXRAY_LOGIN_B=file',
      'TSH_UI_LOGIN_C=é',
      'X=1',
    ];
    const root = tempDir({
      '.git': 'gitdir: elsewhere',
      '.env': Buffer.from(`\ufeff${lines.join('\r\n')}`, 'utf16le'),
      'web/.env': 'UXRAY_LOGIN_A=nested',
    });
    const { values } = await readCredentials(join(root, 'web'), { TSH_UI_LOGIN_B: 'env', UXRAY_LOGIN_C: '' });
    expect(Object.fromEntries(values)).toEqual({
      TSH_UI_LOGIN_A: 'own',
      TSH_UI_LOGIN_B: 'env',
      TSH_UI_LOGIN_C: 'é',
    });
  });
});
