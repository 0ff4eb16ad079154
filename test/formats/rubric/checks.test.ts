import { describe, expect, test } from 'vitest';
import { placeInFlow } from '../../../src/formats/rubric/names.js';
import { targetsLiquidGlass } from '../../../src/formats/rubric/read/swift-project.js';
import { axeEntry, brief, evaluateFiles } from './support.js';

describe('onboarding', () => {
  const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);
  const heading = (text) => `- main:\n  - 'heading "${text}" [level=1]'\n`;
  const list = (count, item = (n) => `${n}. Task`) =>
    `- list:\n${upTo(count)
      .map((n) => `  - listitem: ${item(n)}\n`)
      .join('')}`;
  const screens = (count, nameOf, treeOf) =>
    Object.fromEntries(upTo(count).map((n) => [nameOf(n), treeOf(n)]));
  const hops = (count) => upTo(count - 1).map((n) => ({ from: `s${n}`, to: `s${n + 1}` }));
  const found = async (trees) => {
    const files = Object.entries(trees).map(([name, tree]) => [`ax-snapshots/${name}`, tree]);
    const { findings, notes } = await evaluateFiles(Object.fromEntries(files));
    expect(notes.join()).not.toContain('skipped file');
    return findings.map(({ severity, locator }) => `${severity} ${locator}`);
  };

  test.each([
    ['signup-step-2-1780000000500', 'signup', 2],
    ['signup_2026-05-28T20-28-20Z_step_03', 'signup', 3],
    ['signup-20260528-202820', 'signup', undefined],
    ['signup-step-2-account', 'signup', 2],
    ['SignupStep4', 'Signup', 4],
    ['signup-2-375', 'signup', 2],
    ['cart-1280', 'cart', undefined],
    ['cart-375-2', 'cart', undefined],
    ['next-step-1280', 'next-step', undefined],
    ['doorstep-3', 'doorstep', 3],
    ['step-1', 'step', 1],
  ])('%s belongs to the flow %s', (screen, flow, step) =>
    expect(placeInFlow(screen)).toEqual({ flow, step }),
  );

  test.each([
    ['8 stated steps', { 'pay-step-1.yaml': heading('Step 1 of 8') }, 'high pay'],
    ['9 stated steps', { 'pay.yaml': heading('STEP 2 OF 9: Card') }, 'high pay'],
    [
      'the largest total',
      { 'pay-1.yaml': heading('Step 1 of 3'), 'pay-2.yaml': heading('Step 2 of 10') },
      'critical pay',
    ],
    [
      'two viewports once',
      { 'pay-1280.yaml': heading('Step 1 of 8'), 'pay-375.yaml': heading('Step 1 of 8') },
      'high pay',
    ],
    ['a wizard in a dialog', { 'pay.yaml': '- dialog "Set up":\n  - heading "Step 1 of 8"' }, 'high pay'],
    [
      'a native heading',
      { 'a.json': { url: '/welcome', ui_elements: [{ role: 'AXHeading', title: 'Step 1 of 8' }] } },
      'high /welcome',
    ],
    [
      'headings with no total',
      screens(
        8,
        (n) => `pay-${n}.yaml`,
        (n) => heading(`Step ${n}`),
      ),
      'high pay',
    ],
    [
      'captured screens',
      screens(
        10,
        (n) => `wizard-step-${n}.yaml`,
        () => heading('Hello'),
      ),
      'critical wizard',
    ],
    ['a numbered list', { 'onboarding.yaml': list(8) }, 'high onboarding'],
    ['a list under a telling URL', { 'a.yaml': `url: /wizard\ntree:\n${list(8)}` }, 'high /wizard'],
    ['transitions', { 'wizard.json': { transitions: hops(8) } }, 'high wizard'],
  ])('counts %s', async (_, trees, expected) => expect(await found(trees)).toEqual([expected]));

  test.each([
    ['7 steps', { 'onboarding.yaml': heading('Step 1 of 7') }],
    [
      'a stated total under the screen count',
      screens(
        9,
        (n) => `wizard-${n}.yaml`,
        () => heading('Step 1 of 3'),
      ),
    ],
    [
      'viewport widths',
      screens(
        9,
        (n) => `onboarding-${300 + n * 100}.yaml`,
        () => heading('Hello'),
      ),
    ],
    ['a list elsewhere', { 'recipe.yaml': list(12) }],
    ['a list on a later step', { 'wizard-1.yaml': heading('Hello'), 'wizard-2.yaml': list(12) }],
    ['a list of amounts', { 'wizard.yaml': list(12, (n) => `${n * 5} GB`) }],
    [
      'a manual',
      {
        'manual.yaml': upTo(9)
          .map((n) => heading(`Step ${n}`))
          .join(''),
      },
    ],
    ['prose', { 'wizard.yaml': '- paragraph: See step 3 of 12 in the manual' }],
    ['an optional item', { 'wizard.yaml': list(8, (n) => `${n}. Task${n === 4 ? ' (optional)' : ''}`) }],
    [
      'a skippable screen',
      screens(
        8,
        (n) => `wizard-${n}.yaml`,
        (n) => `- button "${n === 4 ? 'Skip' : 'Next'}"`,
      ),
    ],
    [
      'a confirmation',
      screens(
        8,
        (n) => `wizard-${n}.yaml`,
        (n) => (n === 8 ? '- alertdialog "Quit?"' : heading('Hi')),
      ),
    ],
    [
      'a transition to a dialog',
      { 'wizard.json': { transitions: [...hops(7), { from: 's7', to: 'quit', kind: 'dialog' }] } },
    ],
  ])('finds nothing in %s', async (_, trees) => expect(await found(trees)).toEqual([]));

  test('an alert on a screen does not make it a confirmation', async () => {
    const trees = screens(
      8,
      (n) => `wizard-${n}.yaml`,
      (n) => `${heading(`Step ${n}`)}- alert\n- link "Skip to content"`,
    );
    expect(await found(trees)).toEqual(['high wizard']);
  });
});

describe('axe', () => {
  test('reports each critical or serious entry once, unchanged, from every shape of file', async () => {
    const label = axeEntry('label', 'critical', [['#w', '#qty']], ['#other']);
    const result = await evaluateFiles({
      'ax-snapshots/axe-a.json': [label, axeEntry('region', 'moderate', ['p']), axeEntry('x', null, ['p'])],
      'ax-snapshots/axe-b.json': {
        violations: [axeEntry('list', 'serious', ['iframe', 'ul'])],
        incomplete: [axeEntry('bypass', 'serious', ['html'])],
      },
      'ax-snapshots/axe-c.json': [{ violations: [axeEntry('tabindex', 'serious', ['a'])] }],
    });
    expect(brief(result)).toEqual([
      'critical axe-label #w > #qty',
      'high axe-list iframe > ul',
      'high axe-tabindex a',
    ]);
    expect(result.findings[0]).toMatchObject({
      fingerprint: '6e2be5a0f5a060ce',
      evidence_path: 'ax-snapshots/axe-a.json',
    });
    expect(JSON.stringify(result.findings[0].axe_result)).toBe(JSON.stringify(label));
  });

  test('a long locator is stored cut, and the description says so', async () => {
    const { findings } = await evaluateFiles({
      'ax-snapshots/axe-a.json': [axeEntry('label', 'critical', ['😀'.repeat(300)])],
    });
    expect(findings[0]).toMatchObject({ locator: '😀'.repeat(256), fingerprint: '873f33afa02a79ee' });
    expect(findings[0].description).toContain('first 256 characters');
  });
});

describe('console', () => {
  const json = (type, text, url) => JSON.stringify({ ts: 1, type, text, location: { url } });

  test('reads NDJSON among the output of a test runner', async () => {
    const result = await evaluateFiles({
      'console.log': [
        'Running 2 tests',
        json('error', 'status of 404', 'http://a.test/x.png?v=1#top'),
        json('log', 'HTTP 503', 'http://a.test/api'),
        json('error', 'TypeError: x\n    at f (http://a.test/app.js?t=9:4:22)', ''),
        '',
        '[1, 2]',
        '{"type":"error","text":"cut sho',
        '{"type":"error","text":"Oops","location":null}',
        json('error', '[HMR] Update failed'),
        json('warning', 'Slow'),
      ].join('\n'),
      'console.ndjson': json('error', 'Uncaught driver fault'),
    });
    expect(brief(result)).toEqual([
      'high error-uncaught-exception http://a.test/app.js:4',
      'medium error-generic unknown',
      'medium error-http-4xx http://a.test/x.png',
      'medium error-http-5xx http://a.test/api',
    ]);
    expect(result.text).toContain('skipped 3 lines of console.log');
  });

  test('reads plain text, with colours and messages of several lines', async () => {
    const result = await evaluateFiles({
      'console.log': [
        '[  468ms] [ERROR] Mail a @ b failed with status code 500 @ http://a.test:3000/send?to=1:0',
        '[  470ms] [WARNING] Slow @ http://a.test/:0',
        '[  500ms] [ERROR] Could not save:',
        'the basket is empty @ http://a.test/cart.js:12',
        '[  600ms] Error: boom',
        '    at http://a.test/app.js:7:1',
        '  2 passed',
        '\u001b[31m[\u00a0700ms] [ERROR]\u001b[0m No origin @ :0',
      ].join('\n'),
    });
    expect(brief(result)).toEqual([
      'high error-uncaught-exception http://a.test/app.js:7',
      'medium error-generic http://a.test/cart.js',
      'medium error-generic unknown',
      'medium error-http-5xx http://a.test:3000/send',
    ]);
    expect(result.text).toContain('skipped 1 line of console.log');
  });
});

describe('Liquid Glass', () => {
  const SWIFT_26 = { 'Package.swift': 'platforms: [.iOS(.v26)]' };
  const frame = (identifier, role_description, children = []) => ({
    role: 'group',
    role_description,
    identifier,
    children,
  });
  const home = {
    'ax-snapshots/Home.json': {
      ui_elements: [
        frame('root', 'group .background(.white)', [frame('bar', '.background(.ultraThinMaterial)')]),
        { ...frame('bar-2', 'group'), modifiers: ['.blur(radius: 4)'] },
        frame('side', '.glassEffect(.regular)'),
        frame('course', 'Reading Material. Blur your notes'),
      ],
    },
  };
  const rated = ({ findings }) => findings.map((f) => `${f.severity} ${f.locator} ${f.evidence_path}`).sort();

  test.each([
    ['.iOS("26")', true],
    ['.macOS("26.0")', true],
    ['.iOS(.v17), .macOS( .v27 )', true],
    ['url: "https://a.test", platforms: [.iOS(.v26)]', true],
    ['.macOS(.v10_15), .iOS("18.26")', false],
    ['.watchOS(.v26)', false],
    ['.iOS(.v18) // .iOS(.v26)\n/* .macOS(.v26)\n*/', false],
  ])('%j targets it: %s', (manifest, expected) => expect(targetsLiquidGlass(manifest)).toBe(expected));

  test('reports annotated and listed frames, with the best evidence there is', async () => {
    const modifiers = {
      legacy_material_frames: ['Player.bar'],
      blur_modifier_frames: ['Menu.back'],
      glassEffect_frames: ['Menu.top'],
    };
    const files = {
      ...home,
      'ax-snapshots/glass-modifiers-1.json': modifiers,
      'screenshots/dark/Player-1780000000500.png': '',
    };
    expect(rated(await evaluateFiles(files, SWIFT_26))).toEqual([
      'medium Home.bar ax-snapshots/Home.json',
      'medium Home.bar-2 ax-snapshots/Home.json',
      'medium Menu.back ax-snapshots/glass-modifiers-1.json',
      'medium Player.bar screenshots/dark/Player-1780000000500.png',
    ]);
  });

  test.each([
    ['docs/apple-hig-exceptions.md', '- `Home.bar-2` stays.', ['Home.bar-2']],
    ['docs/apple-hig-exceptions.md', 'Keep Home.bar.', ['Home.bar']],
    ['liquid-glass-exceptions.md', '## _Home_', ['Home.bar', 'Home.bar-2']],
    ['docs/apple-hig-exceptions.md', 'MyHome, Homework, Home.ba and Other.Home', []],
    ['docs/java-exceptions.md', 'Home', []],
  ])('%s saying %j excepts %j', async (path, text, excepted) => {
    const { findings } = await evaluateFiles(home, { ...SWIFT_26, [path]: text });
    expect(findings).toHaveLength(2);
    expect(findings.flatMap((f) => (f.severity === 'low' ? f.locator : [])).sort()).toEqual(excepted);
  });

  test('the nearest manifest decides', async () => {
    const { findings, notes } = await evaluateFiles(home, {
      ...SWIFT_26,
      '.orchestrator/Package.swift': '.iOS(.v18)',
    });
    expect(findings).toEqual([]);
    expect(notes).toContain('liquid-glass-conformance: skipped (platform target < 26)');
  });
});
