import { expect, test } from 'vitest';
import { renderRule, renderRules } from '../../src/report/rules.js';
import { explainRule, rules } from '../../src/workflows/rules.js';

const PIPE = { colour: false, columns: Number.POSITIVE_INFINITY, cwd: '/' };

test("axe's rules are folded, except on request and where the config changes one", async () => {
  const list = await rules({ config: false, checks: { 'axe-region': 'off', 'axe-label': 'low' } });
  const brief = renderRules(list, PIPE);
  expect(brief).toMatch(/^ {2}off +axe-region .*\(config: switched off\)$/m);
  expect(brief).toMatch(/^ {2}low +axe-label .*\(config: low in place of \w+\)$/m);
  expect(brief).toMatch(/and \d+ rules of axe-violations/);
  expect(brief).not.toContain('axe-button-name');

  const full = renderRules(list, PIPE, { all: true });
  expect(list.filter(({ id }) => !full.includes(` ${id} `))).toEqual([]);
});

test('explains a rule, with the ignore rules that name it', async () => {
  const ignore = [{ check: 'axe-button-name', selector: '.old', reason: 'Goes next month' }];
  const text = renderRule(await explainRule('Button-Name', { config: false, ignore }), PIPE);
  expect(text).toMatch(/^axe-button-name .*WCAG +4\.1\.2.*Fix +\w.*on \.old: Goes next month\n$/s);
});

test('an unknown id is refused with the nearest one', async () => {
  await expect(explainRule('axe-buton-name', { config: false })).rejects.toMatchObject({
    code: 'unknown-check',
    next: expect.stringContaining('Did you mean "axe-button-name"?'),
  });
});
