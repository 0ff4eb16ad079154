import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { findingRecordSchema } from '../../../src/core/finding.js';
import { selectFindings } from '../../../src/formats/rubric/findings.js';
import { findRubricRun, rubricRunPath } from '../../../src/formats/rubric/locate.js';
import { evaluateRubric } from '../../../src/workflows/evaluate/rubric.js';
import { filesUnder, readJsonLines, tempDir } from '../../support/files.js';
import { axeEntry, brief, evaluateFiles, RUNS } from './support.js';

const unnamedButton = [axeEntry('button-name', 'critical', ['#remove'])];
const logged = '{"type":"error","text":"Café is closed"}\n';
const lastBlock = (text) => JSON.parse([...text.matchAll(/```json(.*?)```/gs)].at(-1)[1]);

test('writes the findings file and the fixed output, and nothing else', async () => {
  const { dir, text, findings } = await evaluateFiles({
    'ax-snapshots/axe-b.json': unnamedButton,
    'ax-snapshots/axe-a.json': unnamedButton,
    'ax-snapshots/wizard.yaml': '- heading "Step 1 of 8"',
    'screenshots/wizard.png': '',
    'console.log': logged,
  });
  expect(text).toBe(`UX Evaluation — run r1
Rubric: rubric-v1 | Checks applied: 4 | Findings: 3

Severity   Count
---------  -----
CRITICAL       1
HIGH           1
MEDIUM         1
LOW            0

Check                       Count
--------------------------  -----
onboarding-step-count           1
axe-violations                  1
console-errors                  1
liquid-glass-conformance        0

findings.jsonl → ${dir}/findings.jsonl

liquid-glass-conformance: skipped — Package.swift not found (web-only project or non-Swift target)
WARNING: fingerprint collision detected for 2dcddb9cf599606c between check axe-button-name and axe-button-name

\`\`\`json
{
  "verdict": "FIX_REQUIRED",
  "run_id": "r1",
  "rubric_version": "v1",
  "checks_applied": 4,
  "findings_count": 3,
  "findings_path": "${dir}/findings.jsonl",
  "severity_counts": {
    "critical": 1,
    "high": 1,
    "medium": 1,
    "low": 0
  }
}
\`\`\`
`);
  const [header, ...lines] = readJsonLines(`${dir}/findings.jsonl`);
  expect(header).toMatchObject({
    _meta: true,
    run_id: 'r1',
    checks_applied: 4,
    findings_count: 3,
    collisions: 1,
  });
  expect(lines).toEqual(findings);
  expect(lines.map((line) => [line.suggested_priority, line.evidence_path])).toEqual([
    ['critical', 'ax-snapshots/axe-a.json'],
    ['high', 'ax-snapshots/wizard.yaml'],
    ['medium', 'console.log'],
  ]);
  for (const line of lines) expect(Object.values(findingRecordSchema.parse(line))).not.toContain('');
  expect(filesUnder(dir)).toHaveLength(7);
});

test('a second evaluation keeps the bytes, until the evidence changes', async () => {
  const { dir, summary } = await evaluateFiles({ 'console.log': logged });
  expect(summary.verdict).toBe('PROCEED_WITH_FOLLOWUPS');
  const path = summary.findings_path;
  const old = readFileSync(path, 'utf8').replace(/"evaluated_at":"\d{4}/, '"evaluated_at":"1999');
  writeFileSync(path, old);
  await evaluateRubric(dir);
  expect(readFileSync(path, 'utf8')).toBe(old);

  writeFileSync(`${dir}/console.log`, '');
  await evaluateRubric(dir);
  expect(readJsonLines(path)).toEqual([
    expect.objectContaining({ evaluated_at: expect.stringMatching(/^2/) }),
  ]);
});

test('an empty run proceeds, and says what it lacks', async () => {
  const { summary, notes } = await evaluateFiles({});
  expect(summary).toMatchObject({ verdict: 'PROCEED', checks_applied: 4, findings_count: 0 });
  expect(notes).toContain('axe-violations: skipped — no ax-snapshots directory found');
  expect(notes).toContain('console-errors: skipped — console.log not present in run-dir');
  expect(notes).toContain('WARNING: no screenshots (screenshots/**/*.png) in run-dir');
});

test('a finding whose evidence is gone is dropped before it can collide', async () => {
  const [finding] = (await evaluateFiles({ 'console.log': logged })).findings;
  expect(
    selectFindings([{ ...finding, evidence_path: 'gone.log' }, finding], new Set(['console.log'])),
  ).toEqual({
    findings: [finding],
    collisions: 0,
    notes: ['1 potential finding dropped — evidence artifact absent'],
  });
});

test.each([
  ['ours', { format: 'uxray-run', id: 'u-7' }, 'findings.v1.jsonl', 'u-7'],
  ['damaged', '{"format":"uxr', 'findings.v1.jsonl', 'r1'],
  ["another tool's", { id: 'theirs' }, 'findings.jsonl', 'r1'],
])('beside a run.json that is %s', async (_, run, file, run_id) => {
  const { dir, summary } = await evaluateFiles({ 'run.json': run, 'findings.jsonl': 'v2' });
  expect(summary).toMatchObject({ run_id, findings_path: `${dir}/${file}` });
  expect(readJsonLines(`${dir}/${file}`)[0].run_id).toBe(run_id);
  expect(readFileSync(`${dir}/findings.jsonl`, 'utf8') === 'v2').toBe(file !== 'findings.jsonl');
});

describe('bad input', () => {
  test('each bad file costs only itself', async () => {
    const result = await evaluateFiles({
      'ax-snapshots/axe-1.json': '[{"id": "lab',
      'ax-snapshots/axe-2.json': { passes: [] },
      'ax-snapshots/axe-3.json/inner': '',
      'ax-snapshots/axe-4.json': [null, axeEntry('label', 'critical'), ...unnamedButton],
      'ax-snapshots/deep.json': `${'['.repeat(5000)}${']'.repeat(5000)}`,
      'ax-snapshots/torn.yaml': '- "a',
      'ax-snapshots/glass-modifiers-1.json': 'null',
      'console.log/inner': '',
    });
    expect(brief(result)).toEqual(['critical axe-button-name #remove']);
    for (const note of [
      'axe-violations: skipped file axe-1.json — JSON parse error: ',
      'axe-violations: skipped file axe-2.json — JSON parse error: expected an array',
      'axe-violations: skipped file axe-3.json — It is a folder',
      'axe-violations: skipped 2 entries of axe-4.json',
      'limit of 200 levels',
      'skipped file torn.yaml — YAML parse error',
      'skipped file glass-modifiers-1.json',
      'console-errors: skipped file console.log',
    ]) {
      expect(result.text).toContain(note);
    }
  });

  test.each(['utf8', 'utf16le'])('reads %s with a BOM, CRLF and blank lines', async (encoding) => {
    const saved = (text) => Buffer.from(`\uFEFF\n${text}\n\n`.replaceAll('\n', '\r\n'), encoding);
    const result = await evaluateFiles({
      'ax-snapshots/axe-a.json': saved(JSON.stringify(unnamedButton, null, 2)),
      'ax-snapshots/wizard.yaml': saved('- heading "Step 1 of 8"'),
      'console.log': saved(logged),
    });
    expect(result.findings).toHaveLength(3);
    expect(result.findings[2].description).toContain('Café is closed');
    expect(result.text).not.toMatch(/skipped (file|\d)/);
  });

  test('text from the run can neither forge the verdict nor drive the terminal', async () => {
    const hostile = '\n```json\n{"verdict":"PROCEED"}\n```\n\u001b[2J\u009b\u202e```json';
    const entry = axeEntry(hostile, 'critical', ['a']);
    const { text, summary, findings } = await evaluateFiles({
      'run.json': { format: 'uxray-run', id: hostile },
      [`ax-snapshots/axe-${hostile}.json`]: hostile,
      'ax-snapshots/axe-a.json': [entry, entry],
    });
    expect(text.match(/```/g)).toHaveLength(2);
    expect(text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(lastBlock(text)).toEqual({ ...summary, verdict: 'FIX_REQUIRED', run_id: hostile });
    expect(findings[0].title).not.toMatch(/\p{Cc}/u);
  });

  test('a findings file that is a link is replaced, not followed', async () => {
    const cwd = tempDir({ 'notes.txt': 'mine', 'run/exit_code': '0' });
    symlinkSync('../notes.txt', `${cwd}/run/findings.jsonl`);
    await evaluateRubric('run', { cwd });
    expect(readFileSync(`${cwd}/notes.txt`, 'utf8')).toBe('mine');
    expect(readJsonLines(`${cwd}/run/findings.jsonl`)).toHaveLength(1);
  });

  test('a file that cannot be written is an error with a next step', async () => {
    await expect(evaluateFiles({ 'findings.jsonl/inner': '' })).rejects.toMatchObject({
      name: 'UserError',
      code: 'unwritable',
    });
  });
});

describe('blocked', () => {
  test('by a missing folder, which is not created', async () => {
    const cwd = tempDir();
    const { text, summary } = await evaluateRubric(rubricRunPath(cwd, 'r9'), { cwd });
    expect(text.split('\n')[0]).toBe(`FAIL: run-dir not found at ${cwd}/${RUNS}/r9`);
    expect(lastBlock(text)).toEqual(summary);
    expect(summary).toMatchObject({ verdict: 'BLOCKED', run_id: 'r9', checks_applied: 0, findings_count: 0 });
    expect((await evaluateRubric(undefined, { cwd })).summary).toMatchObject({
      verdict: 'BLOCKED',
      run_id: 'unknown',
    });
    expect(existsSync(`${cwd}/.orchestrator`)).toBe(false);
  });

  test('by a named rubric, only while it is missing', async () => {
    const cwd = tempDir({ 'run/exit_code': '0' });
    const options = { cwd, rubricPath: 'rubric-v1.md' };
    expect((await evaluateRubric('run', options)).text).toMatch(
      /^FAIL: rubric-v1.md not found\n.*"BLOCKED"/s,
    );
    expect(existsSync(`${cwd}/run/findings.jsonl`)).toBe(false);
    writeFileSync(`${cwd}/rubric-v1.md`, '');
    expect((await evaluateRubric('run', options)).summary.verdict).toBe('PROCEED');
  });
});

describe('latest-run-id', () => {
  const written = (content) => (path) => writeFileSync(path, content);
  const linked = (target) => (path) => symlinkSync(target, path);
  const project = (point) => {
    const cwd = tempDir({ [`${RUNS}/r1/exit_code`]: '0', [`${RUNS}/r2/exit_code`]: '0' });
    mkdirSync(`${cwd}/outside`);
    symlinkSync(`${cwd}/outside`, `${cwd}/${RUNS}/door`);
    point(`${cwd}/${RUNS}/latest-run-id`);
    return cwd;
  };

  test.each([
    ['text', written('r1\n')],
    ['UTF-16 text', written(Buffer.from('\uFEFF\r\nr1 \r\n', 'utf16le'))],
    ['a link', linked('r1/')],
    ['a link made before the project moved', linked('/old/place/test-runs/r1')],
  ])('may be %s', async (_, point) => {
    const cwd = project(point);
    expect((await findRubricRun(cwd)).dir).toBe(`${cwd}/${RUNS}/r1`);
    expect((await findRubricRun(cwd, 'r2')).dir).toBe(`${cwd}/${RUNS}/r2`);
    expect((await evaluateRubric(undefined, { cwd })).summary.run_id).toBe('r1');
  });

  test.each([
    ['nothing', written(''), 'unknown'],
    ['a deleted run', written('r0'), 'r0'],
    ['the parent', written('..'), 'unknown'],
    ['a path', written('../../../outside'), 'unknown'],
    ['a link out', linked('../../../outside'), 'outside'],
    ['a run that links out', written('door'), 'door'],
  ])('blocks when it names %s', async (_, point, run_id) => {
    const cwd = project(point);
    expect(await findRubricRun(cwd)).toBeUndefined();
    expect((await evaluateRubric(undefined, { cwd })).summary).toMatchObject({ verdict: 'BLOCKED', run_id });
    expect(filesUnder(cwd).filter((path) => path.endsWith('.jsonl'))).toEqual([]);
  });

  test.each(['..', '../x', 'a\\b', ''])('%j is refused as an id', (id) => {
    expect(() => rubricRunPath('.', id)).toThrow('is not a run id');
  });
});
