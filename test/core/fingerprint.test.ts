import { expect, test } from 'vitest';
import { digestOf, fingerprintOf } from '../../src/core/fingerprint.js';

test.each([
  ['2dcddb9cf599606c', 'a11y', 'axe-button-name', '#remove'],
  ['6e2be5a0f5a060ce', 'a11y', 'axe-label', '#w > #qty'],
  ['2ec5f9d3f18394f3', 'onboarding', 'step-count-over-7', '/welcome'],
  ['dc0c2c583711ac44', 'console', 'error-uncaught-exception', 'unknown'],
  ['2604f59213eab9ef', 'liquid-glass', 'missing-glassEffect', '画面A.frame1'],
  ['4313e756ebc3a76b', 'a11y', 'axe-label', 'x'.repeat(256)],
  ['4313e756ebc3a76b', 'a11y', 'axe-label', 'x'.repeat(300)],
  ['873f33afa02a79ee', 'a11y', 'axe-label', '😀'.repeat(300)],
  ['bf6d01ecc5e1a276', 'a11y', 'axe-label', 'a\nb'],
])('the vector %s of %s %s', (fingerprint, scope, checkId, locator) => {
  expect(fingerprintOf(scope, checkId, locator)).toBe(fingerprint);
});

test('each LF, CR and NUL of a locator is hashed as a space', () => {
  expect(fingerprintOf('s', 'c', 'a\r\n\0b')).toBe(digestOf('s\nc\na   b'));
});
