import { expect, test } from 'vitest';
import { writeFindings } from '../../src/report/findings.js';

function linesAbout(cause) {
  const lines = [];
  const line = (_indent, [text], label) => lines.push([label?.[1].trim(), text]);
  const finding = {
    checkId: 'a',
    severity: 'low',
    summary: '',
    evidence_path: 'a.png',
    occurrences: [],
    cause,
  };
  writeFindings({ out: { line, gap() {}, terminal: { cwd: '/' } }, runDir: '/run' }, [finding]);
  return Object.fromEntries(lines.filter(([label]) => ['cause', 'component', 'test id'].includes(label)));
}

test('the terminal shows each part of a cause that is known', () => {
  expect(
    linesAbout({ declaration: 'width: 24rem', selector: '.w-96', class: 'w-96', testId: 'plan' }),
  ).toEqual({
    cause: 'class w-96 (width: 24rem)',
    'test id': 'plan',
  });
  expect(linesAbout({ declaration: 'width: 9px' })).toEqual({ cause: 'width: 9px (inline)' });
  expect(linesAbout({ component: 'Card', componentFile: 'src/Card.vue' })).toEqual({
    component: 'Card in src/Card.vue',
  });
  expect(linesAbout(undefined)).toEqual({});
});
