import { expect, test } from 'vitest';
import { troublesMet } from '../../src/workflows/score/met-findings.js';

test("a model's finding on the control that a step used lowers no score", () => {
  const click = {
    step: { index: 0, action: { kind: 'click' } },
    actedOn: new Set([JSON.stringify([[], '#pay'])]),
    newMessages: new Set(),
    stayed: true,
  };
  const findings = ['measured', 'axe', 'model'].map((source) => ({
    source,
    fingerprint: source,
    checkId: 'faint',
    category: 'typography',
    severity: 'medium',
    title: 'Text is faint',
    summary: 'It is grey on white.',
    occurrences: [{ walk: 'shop', step: 0, selector: '#pay' }],
  }));
  expect(troublesMet({ id: 'shop' }, [click], findings).map(({ key }) => key)).toEqual(['measured', 'axe']);
});
