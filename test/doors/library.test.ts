import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import * as library from '../../src/index.js';
import { browsers } from '../support/browser.js';
import { tempDir } from '../support/files.js';
import { page } from '../support/site.js';
import { examplesIn, node, project, ROOT } from './project.js';

const { audit, evaluate, merge, recheck, rules } = library;
const ID = 'acme-button-height';
const LOW_BUTTON = page('<button class="buy">Buy now</button>', { head: '<style>.buy{height:30px}</style>' });
const QUICK = { viewports: '800x600', probes: false, browsers };

const idsOf = ({ findings }) => findings.map(({ checkId }) => checkId);
const checkText = (fields = '', run = '*run() {}') =>
  `{ id: 'team-rule', title: 'T', category: 'layout', severity: 'low', why: 'W', fix: 'F', ${run}, ${fields} }`;

test('the docs name every export', () => {
  const docs = readFileSync(join(ROOT, 'docs/library.md'), 'utf8');
  expect(Object.keys(library).filter((name) => !new RegExp(`[\` ]${name}[\`(,]`).test(docs))).toEqual([]);
});

test('the examples run, and the check is applied by each workflow', { timeout: 300_000 }, async () => {
  const cwd = project({ ...examplesIn('library.md'), 'a.html': LOW_BUTTON });
  const { stdout, stderr } = await node(['audit.mjs', 'a.html'], cwd, { UXRAY_PROBES: '0' });
  expect(stdout, stderr).toMatch(new RegExp(`^FIX_REQUIRED\nhigh ${ID} `));

  const shard = await audit('a.html', { cwd, ...QUICK, shard: '1/1' });
  const merged = await merge(shard.runDir, { cwd });
  const [finding] = merged.findings;
  expect(finding).toMatchObject({
    checkId: ID,
    summary: '"Buy now" is 30 px high, not 40.',
    measured: { heightPx: 30 },
    cause: { selector: '.buy', declaration: 'height: 30px' },
  });
  const statusNow = async (options = {}) =>
    (await recheck([finding.fingerprint], { cwd, browsers, run: merged.runDir, ...options })).rechecked[0]
      .status;
  expect(await statusNow()).toBe('still-there');
  expect(await statusNow({ config: false })).toBe('not-confirmed');

  const run = merged.runDir;
  const ignore = [{ check: ID, selector: '.buy', reason: 'Old design' }];
  expect((await evaluate(run, { cwd, ignore })).ignored).toMatchObject([{ checkId: ID }]);
  expect((await evaluate(run, { cwd, checks: { [ID]: 'low' } })).findings[0].severity).toBe('low');
  expect(await rules({ cwd })).toContainEqual(expect.objectContaining({ id: ID, enabled: true }));

  // The run names the module, and that alone must not run it.
  const trace = join(cwd, 'loaded');
  const module = join(cwd, 'checks/button-height.mjs');
  const write = `(await import('node:fs')).writeFileSync(${JSON.stringify(trace)}, '');`;
  writeFileSync(
    module,
    `${write} export default ${checkText('', 'run: () => [{ kind: "failed", subject: 1 }]')}`,
  );
  const without = await evaluate(run, { cwd, config: false });
  expect(existsSync(trace)).toBe(false);
  expect(idsOf(without)).toEqual([]);
  expect(without.notSeen[0].note).toMatch(/custom checks of button-height\.mjs, which did not run/);

  const edited = await evaluate(run, { cwd });
  expect(existsSync(trace)).toBe(true);
  expect(edited.notSeen.find(({ kind }) => kind === 'errored').note).toMatch(
    /^team-rule stopped with an error: .*subject must be a node/,
  );
});

describe('a module of checks is refused', () => {
  test.each([
    ['that is missing', undefined, /does not exist/],
    ['that does not parse', 'export default {', /cannot be loaded/],
    ['without a default export', 'export const a = 1', /exports no check/],
    ['with a wrong severity', `export default ${checkText("severity: 'bad'")}`, /severity must be one of/],
    ['with an unknown field', `export default ${checkText('needs: []')}`, /needs/],
    ['with an async check', `export default ${checkText('', 'async run() {}')}`, /not async/],
    ['with an id of ours', `export default ${checkText("id: 'clipped-text'")}`, /taken by uxray/],
    ['with an id like axe’s', `export default ${checkText("id: 'axe-mine'")}`, /taken by uxray/],
    ['with one id twice', `export default [${checkText()}, ${checkText()}]`, /taken by a check in/],
  ])('%s', async (_, source, words) => {
    const cwd = tempDir(source ? { 'c.mjs': source } : {});
    const error = await rules({ cwd, customChecks: 'c.mjs' }).catch((thrown) => thrown);
    expect(error.code).toBe('invalid-custom-check');
    expect(`${error.message} ${error.reason}`).toMatch(words);
  });
});

test('Node itself loads an edited module again, of either kind', async () => {
  const cwd = project({
    'main.mjs': `import { writeFileSync } from 'node:fs';
      import { rules } from 'uxray';
      for (const round of ['one', 'two']) {
        const check = (id) => ${JSON.stringify(checkText("id: 'team-@'"))}.replace('@', id + '-' + round);
        writeFileSync('c.mjs', 'export default ' + check('esm'));
        writeFileSync('c.cjs', 'module.exports = ' + check('cjs'));
        const all = await rules({ customChecks: ['c.mjs', 'c.cjs'] });
        console.log(all.map(({ id }) => id).filter((id) => id.startsWith('team-')).join());
      }`,
  });
  const { stdout, stderr } = await node(['main.mjs'], cwd);
  expect(stdout, stderr).toBe('team-esm-one,team-cjs-one\nteam-esm-two,team-cjs-two\n');
});
