import { describe, expect, test } from 'vitest';
import { undecided } from '../../src/checks/check.js';
import { examine } from '../../src/checks/engine/examine.js';
import { fingerprint, memoryTracker, stepOf } from './support.js';

const CLOSE = ['close: fixed'];
const STAY = ['leave: not seen everywhere'];
const SAME = ['leave: fingerprint exact match'];
const gap = (kind, note) => [{ kind, note, steps: ['/cart'] }];
const cart = (fields) => ['/', stepOf('/cart', fields)];

async function filed(spec) {
  const tracker = memoryTracker();
  expect(await tracker.sync(spec)).toEqual(['create: no match']);
  return tracker;
}

describe('an issue closes only when the run would have shown its problem', () => {
  const onBoth = { name: 'price', on: ['/', '/cart'] };

  test.each([
    ['the same pages', {}, CLOSE],
    ['more pages', { pages: ['/new', '/cart', '/', '/@375'] }, CLOSE],
    ['another port', { pages: cart({ url: 'http://127.0.0.1:4173/cart' }) }, CLOSE],
    ["a container's address", { pages: cart({ url: 'http://172.17.0.3:8080/cart' }) }, CLOSE],
    ['a redirect to the same page', { pages: cart({ finalUrl: 'http://localhost:3000/cart/?v=2' }) }, CLOSE],
    ['a redirect to another page', { pages: cart({ finalUrl: 'http://localhost:3000/closed' }) }, STAY],
    [
      'nothing left for the check to look at',
      { outcomes: { '/cart': { 'clipped-text': 'inapplicable' } } },
      CLOSE,
    ],
    ['another check errored', { outcomes: { '/cart': { 'text-overlap': 'errored' } } }, CLOSE],
    ['fewer pages', { pages: ['/'] }, STAY],
    ['another viewport', { pages: ['/', '/cart@375'] }, STAY],
    ['another site', { pages: cart({ url: 'https://blog.example/cart' }) }, STAY],
    ['another site, by name', { site: 'admin' }, STAY],
    ['a blocked page', { pages: cart({ outcome: 'blocked' }) }, STAY],
    ['a blank page', { outcomes: { '/cart': { 'blank-page': 'failed' } } }, STAY],
    ['a frame that did not load', { pages: cart({ notSeen: [{ kind: 'frame', note: '' }] }) }, STAY],
    ['the check off', { checks: { 'clipped-text': 'off' } }, STAY],
    ['the check errored', { outcomes: { '/cart': { 'clipped-text': 'errored' } } }, STAY],
    ['the check skipped', { outcomes: { '/cart': { 'clipped-text': 'skipped' } } }, STAY],
    ['the check undecided', { outcomes: { '/cart': { 'clipped-text': 'undecided' } } }, STAY],
    [
      'the check undecided here, and failed elsewhere on the page',
      {
        outcomes: { '/cart': { 'clipped-text': 'failed' } },
        notSeen: gap('undecided', 'clipped-text could not decide: x'),
      },
      STAY,
    ],
    ['the dark theme', { settings: { colorScheme: 'dark' } }, STAY],
    ['a login', { settings: { storageState: true } }, STAY],
    ['a new mask', { settings: { mask: ['.price'] } }, STAY],
    ['a dismissed banner', { settings: { dismiss: ['#accept'] } }, STAY],
    ['a shard', { shard: { index: 1, count: 2 } }, ['leave: shard']],
    ['an ignore rule', { ignored: [fingerprint('price')] }, ['leave: ignored']],
    ['an older run', { day: 4 }, ['leave: older run']],
  ])('%s', async (_, later, expected) => {
    const { plan } = await filed({ day: 5, found: [onBoth] });
    expect(plan({ day: 6, ...later })).toEqual(expected);
  });

  test('a rule of a family answers for itself', async () => {
    const { plan } = await filed({ found: [{ ...onBoth, checkId: 'axe-label' }] });
    // The engine itself words the doubt, since the rule is read from its note.
    async function doubting(id) {
      const run = () => [{ ...undecided(undefined, 'No way to tell.'), rule: { id } }];
      const examiner = {
        checks: [{ id: 'axe-violations', needs: [], run }],
        policy: { checks: {}, ignore: [] },
      };
      const { outcomes, gaps } = await examine({ step: stepOf('/cart'), answers: {} }, examiner);
      expect(outcomes).toEqual({ 'axe-violations': 'undecided' });
      return { outcomes: { '/cart': outcomes }, notSeen: gaps.flatMap(({ kind, note }) => gap(kind, note)) };
    }
    expect(plan(await doubting('axe-color-contrast'))).toEqual(CLOSE);
    expect(plan(await doubting('axe-label'))).toEqual(STAY);
    expect(plan({ checks: { 'axe-region': 'off' } })).toEqual(CLOSE);
    expect(plan({ checks: { 'axe-label': 'off' } })).toEqual(STAY);
  });

  test.each([
    [['1.3.1'], CLOSE],
    [undefined, STAY],
  ])('under the preset, a finding that fails the criteria %j', async (wcag, expected) => {
    const { plan } = await filed({ found: [{ ...onBoth, checkId: 'axe-label', wcag }] });
    expect(plan({ preset: 'wcag-aa' })).toEqual(expected);
  });

  test("a journey's step is known by what it does, and must be carried out", async () => {
    const walks = [{ id: 'buy', journey: { id: 'buy', file: 'my journeys/buy.yaml' } }];
    const step = (route, target, status = 'pass') =>
      stepOf(route, { action: { kind: 'click', target }, play: { walk: 'buy', text: target, status } });
    const walked = (...pages) => ({ walks, pages, settings: { baseUrl: 'http://me:secret@localhost:3000' } });
    const { plan, issues } = await filed({
      ...walked(step('/order/1', 'Pay')),
      found: [{ name: 'total', on: ['/order/1'] }],
    });
    expect(issues[0].body).toContain(
      "audit --journey 'my journeys/buy.yaml' --base-url http://localhost:3000 ",
    );
    expect(plan(walked(step('/order/2', 'Pay')))).toEqual(CLOSE);
    expect(plan(walked(step('/order/1', 'Pay', 'fail')))).toEqual(STAY);
    expect(plan(walked(step('/order/1', 'Back')))).toEqual(STAY);
    expect(plan({ pages: ['/order/1'] })).toEqual(STAY);
  });

  test("a model's finding needs a model's answer", async () => {
    const opinion = {
      name: 'logo',
      on: ['/cart'],
      checkId: 'model-overlap',
      check: 'model-audit',
      source: 'model',
    };
    const { plan, issues } = await filed({ found: [opinion] });
    const judged = (outcome) => ({ outcomes: { '/cart': { 'model-audit': outcome } } });
    expect(issues[0].body).toContain('a model’s opinion');
    expect(plan({})).toEqual(STAY);
    expect(plan(judged('undecided'))).toEqual(STAY);
    expect(plan({ ...judged('failed'), notSeen: gap('unjudged', 'No model audited it.') })).toEqual(STAY);
    expect(plan(judged('passed'))).toEqual(CLOSE);
  });

  test('what a sweep found needs a sweep', async () => {
    const swept = stepOf('/cart', { timings: { sweep: 1 } });
    const narrow = stepOf('/cart@500', { variant: { kind: 'sweep', of: '/cart' } });
    const { plan, issues } = await filed({
      pages: [swept, narrow],
      found: [{ name: 'nav', on: ['/cart@500'] }],
    });
    expect(issues[0].body).toContain('uxray audit http://localhost:3000/cart --sweep\n');
    expect(plan({ pages: ['/cart', '/cart@500'] })).toEqual(STAY);
    expect(plan({ pages: [{ ...swept, notSeen: [{ kind: 'sweep', note: 'Cut short.' }] }] })).toEqual(STAY);
    expect(plan({ pages: [swept] })).toEqual(CLOSE);
  });

  test('a named host may change its port, and a page may always lead to another', async () => {
    const at = (port) => [stepOf('/', { url: `http://web:${port}/`, finalUrl: `http://web:${port}/en` })];
    const { plan } = await filed({ pages: at(3000), found: ['price'] });
    expect(plan({ pages: at(4173) })).toEqual(CLOSE);
  });

  test('a name for the site holds across hosts', async () => {
    const at = (host) => ({ site: 'shop', pages: [stepOf('/', { url: `https://${host}.example/` })] });
    const { plan } = await filed({ ...at('preview-1'), found: ['price'] });
    expect(plan(at('preview-2'))).toEqual(CLOSE);
  });

  test('a narrower run forgets no place, and lowers no severity', async () => {
    const { sync, plan } = await filed({ found: [{ ...onBoth, severity: 'critical' }] });
    expect(await sync({ day: 2, pages: ['/'], found: ['price'] })).toEqual(SAME);
    expect(await sync({ day: 3, pages: ['/about'], found: [{ name: 'price', on: ['/about'] }] })).toEqual([
      'update: reach changed',
    ]);
    expect(plan({ day: 4, pages: ['/', '/about'] })).toEqual(STAY);
    expect(plan({ day: 4, pages: ['/', '/cart'] })).toEqual(STAY);
    expect(plan({ day: 4, pages: ['/', '/cart', '/about'] })).toEqual(CLOSE);
  });

  test('a fault on 10,000 pages fits the body, and still needs every one of them', async () => {
    const pages = Array.from({ length: 10_000 }, (_, index) => `/product/${index}`);
    const everywhere = { pages, found: [{ name: 'header', on: pages }] };
    const { plan, issues } = await filed(everywhere);
    const added = pages.slice(0, 20).map((page) => `${page}/reviews`);
    expect(issues[0].body.length).toBeLessThan(8000);
    expect(issues[0].body).toContain('and 9990 more places');
    expect(plan(everywhere)).toEqual(SAME);
    expect(plan({ pages: [...pages.slice(1), ...added] })).toEqual(STAY);
    expect(plan({ pages: [...pages, ...added] })).toEqual(CLOSE);
  });

  test.each([
    ['is gone', (body) => body.replace(/<!--.*-->/, ''), SAME],
    ['is damaged', (body) => body.replace('"reach":{', '"reach":['), SAME],
    ['is from a newer uxray', (body) => body.replace('"version":1', '"version":2'), ['leave: newer uxray']],
  ])('never, when its state %s', async (_, edit, whileFound) => {
    const { plan, issues } = await filed({ found: ['price'] });
    issues[0].body = edit(issues[0].body);
    expect(plan({})).toEqual([]);
    expect(plan({ found: [{ name: 'price', severity: 'critical' }] })).toEqual(whileFound);
  });
});

describe("people's work survives", () => {
  const worse = {
    day: 2,
    found: [{ name: 'price', severity: 'critical', description: 'All of it is cut off.' }],
  };

  test('an update replaces only the paragraphs that nobody has edited', async () => {
    const { sync, issues } = await filed({ found: ['price'] });
    const [issue] = issues;
    issue.title = 'Prices are unreadable';
    issue.labels.push('team:web');
    const edited = issue.body
      .replace('Let it wrap.', 'Ask design first.')
      .replace(/\*\*See it[\s\S]*```\n\n/, '');
    issue.body = `From support:\n\n\n- [ ] one  \n\n${edited}\n\nP.S.`.replaceAll('\n', '\r\n');

    expect(await sync(worse)).toEqual(['update: severity changed']);
    expect(issue.body).toMatch(/^From support:\r\n\r\n\r\n- \[ \] one {2}\r\n\r\nAll of it is cut off\./);
    expect(issue.body).toMatch(/Ask design first[\s\S]*\*\*Severity:\*\* critical[\s\S]*-->\r\n\r\nP\.S\.$/);
    expect(issue.body).not.toMatch(/Let it wrap|41 px|See it again/);
    expect(issue.title).toBe('Prices are unreadable');
    expect(issue.labels.toSorted()).toEqual([
      'from:test-runner',
      'priority::critical',
      'severity:critical',
      'status:ready',
      'team:web',
      'type:bug',
    ]);
  });

  test('a priority that a person set stays', async () => {
    const { sync, issues } = await filed({ found: ['price'] });
    issues[0].labels = ['severity:high', 'priority::low'];
    await sync(worse);
    expect(issues[0].labels).toEqual(['priority::low', 'severity:critical']);
  });

  test('a fixed issue that a person opens again is not closed again', async () => {
    const { sync, issues } = await filed({ found: ['price'] });
    expect(await sync({ day: 2 })).toEqual(CLOSE);
    issues[0].state = 'open';
    expect(await sync({ day: 3 })).toEqual(['leave: reopened by a person']);
  });

  test.each([
    [{ closedAs: 'not_planned' }, 'leave: declined'],
    [{ closedAs: 'duplicate' }, 'leave: declined'],
    [{ closedAs: 'completed', labels: ['WontFix'] }, 'leave: declined'],
    [{ labels: ["status::won't fix"] }, 'leave: declined'],
    [{ closedAs: 'completed' }, 'reopen: returned'],
  ])('closed with %j: %s', async (fields, move) => {
    const { plan, issues } = await filed({ found: ['price'] });
    Object.assign(issues[0], { state: 'closed' }, fields);
    expect(plan({ day: 2, found: ['price'] })).toEqual([move]);
  });

  test('a copy that was closed as a duplicate does not keep the original closed', async () => {
    const { sync, issues } = await filed({ found: ['price'] });
    issues.push({ ...issues[0], number: 2 });
    Object.assign(issues[0], { state: 'closed', closedAs: 'duplicate' });
    expect(await sync({ day: 2 })).toEqual(CLOSE);
    await sync({ day: 3, found: ['price'] });
    expect(issues.map(({ state }) => state)).toEqual(['closed', 'open']);
  });
});

describe('two syncs at the same moment', () => {
  async function twice(first, second) {
    const [tracker, other] = [await filed({ found: [first] }), await filed({ found: [second] })];
    tracker.issues.push({ ...other.issues[0], number: 2 });
    return { ...tracker, states: () => tracker.issues.map(({ state }) => state) };
  }

  test('leave one issue after the next, unless a person wants both', async () => {
    const { sync, issues, states } = await twice('price', 'price');
    expect(await sync({ day: 2, found: ['price'] })).toEqual(['close: duplicate', ...SAME]);
    expect(states()).toEqual(['open', 'closed']);
    expect(issues[1].body).toContain('Closed as a duplicate of #1');
    Object.assign(issues[0], { state: 'closed', closedAs: 'duplicate' });
    expect(await sync({ day: 3, found: ['price'] })).toEqual(['leave: declined']);
    for (const issue of issues) issue.state = 'open';
    expect(await sync({ day: 4, found: ['price'] })).toEqual(SAME);
  });

  test('lose no place that only the second saw', async () => {
    const onCart = { name: 'price', on: ['/cart'] };
    const { sync, plan, states } = await twice('price', onCart);
    expect(await sync({ day: 2, pages: ['/'], found: ['price'] })).toEqual(SAME);
    expect(plan({ day: 3, pages: ['/'] })).toEqual([...CLOSE, ...STAY]);
    expect(plan({ day: 3 })).toEqual([...CLOSE, ...CLOSE]);
    await sync({ day: 3, pages: ['/cart'], found: [onCart] });
    expect(states()).toEqual(['open', 'closed']);
    expect(plan({ day: 4, pages: ['/'] })).toEqual(STAY);
  });
});

describe('what is filed', () => {
  const found = ['low', 'medium', 'high', 'critical'].map((severity) => ({ name: severity, severity }));
  const titlesOf = ({ issues }) => issues.map(({ title }) => title.split(': ')[1]);

  test('the worst first, up to the limit, and the rest next time', async () => {
    const tracker = memoryTracker();
    await tracker.sync({ found }, { maxNew: 1 });
    expect(titlesOf(tracker)).toEqual(['critical']);
    await tracker.sync({ found });
    expect(titlesOf(tracker)).toEqual(['critical', 'high']);
    await tracker.sync({ found }, { pick: async (candidates) => [candidates[1].fingerprint] });
    expect(titlesOf(tracker)).toEqual(['critical', 'high', 'low']);
    await tracker.sync({ found }, { minSeverity: 'medium' });
    expect(tracker.issues[3].labels).toEqual([
      'from:test-runner',
      'severity:medium',
      'status:ready',
      'type:bug',
    ]);
  });

  test('a problem that drops below the minimum is not taken for fixed', async () => {
    const { sync } = await filed({ found: ['price'] });
    expect(await sync({ found: [{ name: 'price', severity: 'low' }] })).toEqual(['update: severity changed']);
  });

  const foreign = (fields) => ({
    number: 1,
    state: 'open',
    labels: ['from:test-runner'],
    body: '',
    ...fields,
  });
  const marker = (print) => `Seen before.\r\n\r\n**Fingerprint:** \`${print}\``;

  test.each([
    ['has the marker', { title: 'Other', labels: [], body: marker(fingerprint('price')) }, SAME[0]],
    ['is two edits away', { title: '[Test] Text is cut off: prize!' }, 'comment: fuzzy title match'],
    ['is three edits away', { title: '[Test] Text is cut off: prize!!' }, 'create: no match'],
    [
      'has another fingerprint',
      { title: 'Text is cut off: price', body: marker('0'.repeat(16)) },
      'create: no match',
    ],
    ["is no test runner's", { title: 'Text is cut off: price', labels: [] }, 'create: no match'],
  ])("another tool's issue that %s", (_, fields, move) => {
    expect(memoryTracker([foreign(fields)]).plan({ found: ['price'] })).toEqual([move]);
  });

  test('an older issue with the hash of an uncut locator', () => {
    const body = `${marker('1'.repeat(16))}\n**Check:** clipped-text\n**Locator:** \`${'x'.repeat(300)}\``;
    expect(memoryTracker([foreign({ title: 'Old', body })]).plan({ found: ['x'.repeat(256)] })).toEqual(SAME);
  });

  test('code and addresses in the advice can be copied', async () => {
    const recommendation = 'Use `top: 50%`, as https://docs.example/a#b says. Not `x``@y` or $&.';
    const { issues } = await filed({ found: [{ name: 'price', recommendation }] });
    expect(issues[0].body).toContain(
      'Use `top: 50%`, as `https://docs.example/a#b` says. Not \\`x\\`\\`@\u2060y\\` or',
    );
  });

  test("axe's help is a link, and the details are a list of their own", async () => {
    const help = 'https://dequeuniversity.com/rules/axe/4.14/label';
    const recommendation = `See ${help}. Not ${help}/../x`;
    const { issues } = await filed({ found: [{ name: '#pay', recommendation, wcag: ['4.1.2'] }] });
    expect(issues[0].title).toBe('[Test] Text is cut off: #pay');
    expect(issues[0].body).toContain(`See <${help}>. Not \`${help}/../x\``);
    expect(issues[0].body).toContain('\n\n**Details:**\n- **WCAG:** 4.1.2');
  });

  test('the largest text and state that there can be fit a body', async () => {
    const long = (sign) => sign.repeat(5000);
    const pages = Array.from({ length: 1500 }, (_, index) => `/${'😀'.repeat(220)}${index}`);
    const words = { title: long('😀'), description: long('~'), recommendation: long('~') };
    const cause = Object.fromEntries(
      ['declaration', 'selector', 'file', 'component', 'componentFile', 'testId'].map((key) => [
        key,
        long('😀'),
      ]),
    );
    const measured = Object.fromEntries(Array.from({ length: 50 }, (_, index) => [index, long('😀')]));
    const { issues } = await filed({
      pages,
      found: [{ name: long('😀'), on: pages, ...words, cause, measured }],
    });
    expect(Buffer.byteLength(issues[0].body)).toBeLessThan(50_000);
    expect(issues[0].title.length).toBeLessThanOrEqual(256);
  });
});
