import { gzipSync } from 'node:zlib';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { describe, expect, test } from 'vitest';
import { countBySeverity, verdictOf } from '../../src/core/severity.js';
import { renderGitlab } from '../../src/report/formats/gitlab.js';
import { renderJunit } from '../../src/report/formats/junit.js';
import { renderMarkdown } from '../../src/report/formats/markdown.js';
import { renderSarif } from '../../src/report/formats/sarif.js';
import { sourcesIn } from '../../src/report/formats/sources.js';
import { parseJunit, parseSarif } from './support.js';

const URL = 'http://localhost:3000/cart';
const stepOf = (more = {}) => ({
  name: 'cart-800',
  index: 0,
  url: URL,
  route: '/cart',
  viewport: { width: 800, height: 600 },
  outcome: 'seen',
  ...more,
});
const at = (more = {}) => ({ url: URL, viewport: '800x600', step: 0, frames: [], ...more });
const findingOf = (more = {}) => ({
  severity: 'high',
  check: 'clipped-text',
  checkId: 'clipped-text',
  fingerprint: '0123456789abcdef',
  category: 'typography',
  source: 'measured',
  locator: 'main › price',
  title: 'Text is cut: price',
  rule: 'Text is cut',
  summary: '4 px are hidden.',
  description: '4 px are hidden. It cannot be read.',
  recommendation: 'Use `min-height` here.',
  occurrences: [at()],
  ...more,
});
const runOf = (steps, more = {}) => ({
  id: 'r1',
  startedAt: '2030-01-01T00:00:00.000Z',
  finishedAt: '2030-01-01T00:00:02.000Z',
  tool: { uxray: '1.0.0' },
  steps,
  ...more,
});
const repositoryOf = (files, folder = '') => ({ url: 'file:///repo/', folder, files, lineCountOf: () => 50 });

function formatsOf({ findings = [], steps = [stepOf()], ...more }) {
  const run = runOf(steps);
  const result = {
    run,
    findings,
    verdict: verdictOf(findings),
    counts: countBySeverity(findings),
    ignored: [],
    expired: [],
    notSeen: [],
    outcomes: {},
    ...more,
  };
  const options = {
    pagesDir: '/repo',
    category: 'uxray',
    sources: sourcesIn(repositoryOf(['package.json', 'my css/a#b.css']), run),
  };
  return {
    markdown: () => renderMarkdown(result, options),
    sarifText: () => renderSarif(result, options),
    sarif: () => parseSarif(renderSarif(result, options)),
    junit: () => parseJunit(renderJunit(result, options)),
    gitlab: () => JSON.parse(renderGitlab(result, options)),
  };
}

describe('what was not seen is no pass', () => {
  const blocked = stepOf({
    name: 'pay-800',
    url: 'http://localhost:3000/pay',
    outcome: 'blocked',
    blocker: { kind: 'http_error', note: 'Status 500.', next: 'Mend the server.' },
  });

  test.each([
    ['one page of two', { steps: [stepOf(), blocked] }, 'incomplete'],
    ['every page', { steps: [blocked], verdict: 'BLOCKED' }, 'nothing could be audited'],
    [
      'a page at another width',
      { steps: [stepOf(), { ...blocked, variant: { kind: 'sweep', of: 'cart-800' } }] },
      'incomplete',
    ],
    ['a run with no page', { steps: [], verdict: 'BLOCKED' }, 'nothing could be audited'],
  ])('blocked: %s', async (_name, result, headline) => {
    const { markdown, sarif, junit, gitlab } = formatsOf(result);
    expect(markdown()).toMatch(new RegExp(`^## uxray: ${headline}[\\s\\S]*### Could not be audited`));
    expect(sarif()).toMatchObject({
      invocations: [{ executionSuccessful: false }],
      results: [{ ruleId: 'page-not-audited', level: 'error' }],
    });
    expect((await junit()).map(({ state }) => state)).toEqual(['error']);
    expect(gitlab()).toMatchObject([
      { check_name: 'page-not-audited', severity: 'blocker', location: { path: 'package.json' } },
    ]);
  });

  test('checks that could not tell, and steps that were not reached', async () => {
    const { markdown, sarif, junit, gitlab } = formatsOf({
      steps: [
        stepOf(),
        stepOf({
          name: 'buy.step-2',
          index: 1,
          outcome: 'skipped',
          play: { walk: 'buy', text: 'Click Pay' },
        }),
      ],
      outcomes: {
        'cart-800': {
          a: 'passed',
          b: 'undecided',
          c: 'errored',
          d: 'skipped',
          e: 'inapplicable',
          f: 'failed',
        },
      },
      notSeen: [{ kind: 'undecided', note: 'b could not decide.', steps: ['cart-800'] }],
    });
    expect((await junit()).map(({ name, state }) => `${name} ${state}`)).toEqual([
      'a passed',
      'b skipped',
      'c error',
      'd skipped',
      'f skipped',
      'not judged: b could not decide. skipped',
      'audited skipped',
    ]);
    expect(markdown()).toMatch(
      /2 things were not seen or not judged[\s\S]*The rest of buy was skipped[\s\S]*b could not decide/,
    );
    expect(sarif().results.map(({ ruleId }) => ruleId)).toEqual(['not-judged', 'not-judged']);
    expect(gitlab()[1].description).toContain('Not seen or not judged: b could not decide.');
  });

  test('a clean run is clean', async () => {
    const { markdown, sarif, junit, gitlab } = formatsOf({ outcomes: { 'cart-800': { a: 'passed' } } });
    expect(markdown()).toMatch(/^## uxray: no findings\n\n1 page audited\.\n\n<sub>/);
    expect(sarif()).toMatchObject({ invocations: [{ executionSuccessful: true }], results: [] });
    expect(await junit()).toMatchObject([{ name: 'a', state: 'passed' }]);
    expect(gitlab()).toEqual([]);
  });
});

test('JUnit has every finding, wherever it was seen', async () => {
  const findings = [
    findingOf({ check: 'swept', occurrences: [at({ viewport: '413x600' })] }),
    findingOf({ check: 'walked', occurrences: [at({ walk: 'buy', step: 1 })] }),
    findingOf({ check: 'nowhere', occurrences: [] }),
  ];
  const steps = [
    stepOf({ name: 'buy.step-2', index: 1, play: { walk: 'buy', text: 'Click Pay' } }),
    stepOf(),
  ];
  const cases = await formatsOf({ findings, steps, outcomes: { 'cart-800': { swept: 'passed' } } }).junit();
  expect(cases.map(({ suite, name, state }) => [suite, name, state])).toEqual([
    ['buy step 2: Click Pay', 'walked', 'failure'],
    [`${URL} at 800x600`, 'swept', 'failure'],
    ['The whole run', 'nowhere', 'failure'],
  ]);
});

test('text from a page stays text', async () => {
  const odd = '</details><img src=x> ]]> "a" & `b` [c](d) {0}\n# e \u0000\u001b\ud800\uffff';
  const cause = { declaration: odd, selector: odd, file: 'my css/a#b.css', line: 7, component: odd };
  const finding = findingOf({
    locator: odd,
    title: odd,
    rule: odd,
    summary: odd,
    recommendation: odd,
    cause,
  });
  const { markdown, sarif, junit } = formatsOf({
    findings: [finding],
    notSeen: [{ kind: 'frame', note: odd, steps: [] }],
  });

  const flat = (node) => [node, ...(node.children ?? []).flatMap(flat)];
  const nodes = flat(fromMarkdown(markdown()));
  expect(nodes.filter(({ type }) => type === 'link' || type === 'image')).toEqual([]);
  expect(nodes.filter(({ type }) => type === 'heading')).toHaveLength(3);
  const tags = nodes.filter(({ type }) => type === 'html').flatMap(({ value }) => value.match(/<\/?\w+/g));
  expect(tags.join('')).toBe('<details<summary<b</b</summary</details<sub</sub');

  expect((await junit())[0].problem.message).toBe(
    '</details><img src=x> ]]> "a" & `b` [c](d) {0} # e \ufffd\ufffd',
  );
  const [result] = sarif().results;
  expect(result.message.text).toContain('[c] (d) {{0}}');
  expect(result.locations[0].physicalLocation).toMatchObject({
    artifactLocation: { uri: 'my%20css/a%23b.css' },
    region: { startLine: 7 },
  });
});

test('new findings come first, and a model’s are marked', () => {
  const findings = [
    findingOf({ severity: 'critical', checkId: 'old', status: 'known' }),
    findingOf({ severity: 'low', checkId: 'fresh', status: 'new', source: 'model', fingerprint: 'f' }),
  ];
  const baseline = {
    name: 'main',
    counts: { new: 1, known: 1, fixed: 1 },
    fixed: [{ checkId: 'x', locator: 'y' }],
    unconfirmed: [{ checkId: 'u', locator: 'v' }],
    warnings: [],
  };
  const { markdown, sarif, gitlab } = formatsOf({ findings, baseline });
  expect(markdown()).toMatch(
    /\*\*1 new\*\*, 1 known, 1 fixed[\s\S]*`fresh` · A model’s opinion[\s\S]*Use `min-height` here[\s\S]*`old`[\s\S]*not proved fixed: `u on v`[\s\S]*### Fixed/,
  );
  expect(sarif().results).toMatchObject([
    { baselineState: 'unchanged', level: 'error' },
    { baselineState: 'new', level: 'note' },
  ]);
  expect(gitlab()).toMatchObject([
    { severity: 'critical' },
    { severity: 'info', description: expect.stringContaining('opinion') },
  ]);
});

test('a huge run keeps within the limits, and says what it leaves out', () => {
  const long = '語'.repeat(1100);
  const findings = Array.from({ length: 5200 }, (_, index) =>
    findingOf({
      checkId: `rule-${index % 200}`,
      fingerprint: `f${index}`,
      summary: long,
      severity: index === 5199 ? 'critical' : 'low',
    }),
  );
  Object.assign(findings[5199], {
    rule: long,
    description: '{'.repeat(2000),
    wcag: Array.from({ length: 30 }, (_, index) => `1.${index}`),
  });
  const { markdown, sarifText } = formatsOf({
    findings,
    notSeen: [{ kind: 'frame', note: 'A frame was not seen.', steps: [] }],
  });
  const summary = markdown();
  expect(Buffer.byteLength(summary)).toBeLessThan(2 ** 20);
  expect(summary).toMatch(/more findings, which the HTML report has[\s\S]*A frame was not seen/);
  const text = sarifText();
  expect(gzipSync(text).length).toBeLessThan(10e6);
  const { results } = parseSarif(text);
  expect(results[0].properties.severity).toBe('critical');
  expect(results.at(-1).message.text).toContain('leaves out the 202 least severe results');
});

describe('the file of a finding', () => {
  const FILES = [
    'package.json',
    'web/uxray.config.yaml',
    'web/src/Card.tsx',
    'web/public/css/app.css',
    'web/public/help.html',
    'web/src/scss/_card.scss',
    'a/css/two.css',
    'b/css/two.css',
    'web/journeys/buy.yaml',
    'docs/deep/down/index.html',
  ];
  const ANCHOR = 'web/uxray.config.yaml:1';
  const steps = [
    stepOf(),
    stepOf({ url: 'help', route: '/help?a=1' }),
    stepOf({ url: 'home', route: '/' }),
    stepOf({ url: 'file:///repo/b/x/p.html', route: '/x/p.html' }),
  ];
  const sources = sourcesIn(
    repositoryOf(FILES, 'web'),
    runOf(steps, { walks: [{ id: 'buy', journey: { file: 'journeys/buy.yaml' } }] }),
  );

  test.each([
    ['a served sheet', { file: 'css/app.css', line: 41 }, {}, 'web/public/css/app.css:41'],
    ['a source map’s source', { file: '../scss/_card.scss', line: 3 }, {}, 'web/src/scss/_card.scss:3'],
    ['a line past the end', { file: 'css/app.css', line: 51 }, {}, 'web/public/css/app.css:1'],
    [
      'a bundle, then the component',
      { file: 'assets/index-4f2a.css', line: 9, componentFile: '/repo/web/src/Card.tsx' },
      {},
      'web/src/Card.tsx:1',
    ],
    [
      'a component built elsewhere',
      { componentFile: 'C:\\build\\web\\src\\Card.tsx' },
      {},
      'web/src/Card.tsx:1',
    ],
    ['a dependency’s sheet', { file: 'node_modules/ui/web/src/scss/_card.scss' }, {}, ANCHOR],
    ['two sheets of one name', { file: 'css/two.css', line: 2 }, {}, ANCHOR],
    [
      'the one beside the page',
      { file: 'css/two.css', line: 2 },
      { url: 'file:///repo/b/x/p.html' },
      'b/css/two.css:2',
    ],
    ['the page of a route', undefined, { url: 'help' }, 'web/public/help.html:1'],
    ['no stray index.html', undefined, { url: 'home' }, ANCHOR],
    ['the journey', undefined, { walk: 'buy' }, 'web/journeys/buy.yaml:1'],
  ])('%s', (_name, cause, place, wanted) => {
    const { path, line } = sources.ofFinding(findingOf({ cause, occurrences: [at(place)] }));
    expect(`${path}:${line}`).toBe(wanted);
  });
});

test('a finding’s place has the conditions that it takes to see it', () => {
  const walked = { walk: 'pay', step: 1, fault: 'errors' };
  const findings = [
    findingOf({ occurrences: [at({ stress: 'text' })], widths: [320, 400] }),
    findingOf({ occurrences: [at(walked)] }),
    findingOf({ occurrences: [at({ walk: 'pay' }), at({ walk: 'pay', step: 1 })] }),
  ];
  expect(
    formatsOf({ findings })
      .gitlab()
      .map(({ description }) => description.split('800x600')[1]),
  ).toEqual([
    ', from 320 to 400 px wide, with longer labels.',
    ', step 2 of pay, under fault "errors".',
    '.',
  ]);
});

test('the JUnit of a large site tells a shared finding once, and fails every page that has it', async () => {
  const urls = Array.from({ length: 501 }, (_, index) => `${URL}/${index}`);
  const cases = await formatsOf({
    steps: urls.map((url) => stepOf({ name: url, url })),
    outcomes: Object.fromEntries(urls.map((url) => [url, { a: 'passed', b: 'passed' }])),
    findings: [findingOf({ occurrences: urls.map((url) => at({ url })) })],
  }).junit();
  const failures = cases.filter(({ state }) => state === 'failure');
  expect([cases.length, failures.length]).toEqual([1002, 501]);
  expect(failures.filter((failure) => JSON.stringify(failure).includes('Fix: '))).toHaveLength(1);
});
