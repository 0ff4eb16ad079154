import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { updateLearnings } from '../../src/formats/satisfaction/learnings.js';
import { tempDir } from '../support/files.js';

const issue = { scenarioId: 'pay', classification: 'app_issue', description: 'Dead: “Pay” #1' };

async function updated(content, issues = [issue, issue]) {
  const root = tempDir({ 'sat/learnings.yaml': content });
  const update = async (runId) => {
    await updateLearnings({ root, satDir: join(root, 'sat') }, runId, { scenarios: [{ id: 'pay' }], issues });
    return readFileSync(join(root, 'sat/learnings.yaml'));
  };
  const once = await update('run-2');
  expect(await update('run-3')).toEqual(once);
  return once;
}

const BEFORE = `# Ours.   Keep.
fixed_issues:   [ 'old   thing' ]  # odd spacing
weak_areas: []   # none yet

scenario_feedback:
-   scenario_id: other
    reason: >-
        Folded
        text

# Below the list
cycle_learnings: {a: 1}`;

const AFTER = `# Ours.   Keep.
fixed_issues:   [ 'old   thing' ]  # odd spacing
weak_areas:   # none yet
  - area: pay
    description: "Dead: “Pay” #1"
    first_seen: run-2
    issue_count: 2

scenario_feedback:
-   scenario_id: other
    reason: >-
        Folded
        text
- scenario_id: pay
  quality: good
  reason: Found 2 app issues.

# Below the list
cycle_learnings: {a: 1}`;

test.each([
  ['UTF-8', (text) => Buffer.from(text)],
  ['a mark and CRLF', (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['Latin-1', (text) => Buffer.from(`# café\n${text.replace('“Pay”', '\\u201cPay\\u201d')}`, 'latin1')],
])('every other byte stays, in %s', async (_name, encode) => {
  expect((await updated(encode(BEFORE))).toString('latin1')).toBe(encode(AFTER).toString('latin1'));
});

test('an entry is updated in place, keeps its first run, and loses its double', async () => {
  const text = `weak_areas:
  - area: pay # mine
    description: Slow
    first_seen: run-1
    issue_count: 5 # was bad
    owner: kim
scenario_feedback:
  - scenario_id: pay
    quality: good
  - {scenario_id: pay}
  # last words
`;
  expect(String(await updated(text, [{ ...issue, classification: 'runner_issue' }]))).toBe(
    text
      .replace('count: 5', 'count: 0')
      .replace('good\n  - {scenario_id: pay}', 'bad\n    reason: Gave only runner issues.'),
  );
});

test.each([
  ['an empty file', '', ''],
  ['only a comment', '# hello', '# hello\n'],
  ['bare keys', 'weak_areas:\nscenario_feedback: # later\n', 'scenario_feedback: # later\n'],
  ['nulls', 'weak_areas: ~\nscenario_feedback: null\nx:   1\n', 'x:   1\n'],
  [
    'flow lists',
    'weak_areas: [ {area: a} ] # c\nscenario_feedback: [{scenario_id: pay, quality: bad}]',
    '[ {area: a}, ',
  ],
  ['JSON', '{"weak_areas":   [], "scenario_feedback": []}', '{"weak_areas":   ['],
  ['document markers', '---\n# c\nfixed_issues: []\n...\n', '# c\n'],
])('%s takes the entries', async (_name, text, kept) => {
  const result = String(await updated(text));
  expect(result).toContain(kept);
  expect(parse(result).weak_areas.at(-1)).toEqual({
    area: 'pay',
    description: issue.description,
    first_seen: 'run-2',
    issue_count: 2,
  });
  expect(parse(result).scenario_feedback).toEqual([
    { scenario_id: 'pay', quality: 'good', reason: 'Found 2 app issues.' },
  ]);
});

test('a list that is an alias of the people’s own is not edited', async () => {
  await expect(updated('fixed_issues: &none []\nweak_areas: *none\n')).rejects.toMatchObject({
    code: 'uneditable-yaml',
  });
  await expect(updated('weak_areas: &none []\nfixed_issues: *none\n')).rejects.toMatchObject({
    code: 'uneditable-yaml',
  });
});
