// biome-ignore-all lint/suspicious/noTemplateCurlyInString: journeys have variables of this form
import { basename, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { UserError } from '../../../src/core/errors.js';
import { parseEntry } from '../../../src/formats/journey/entry.js';
import { ownJourney } from '../../../src/formats/journey/journeys.js';
import { readJourneys } from '../../../src/formats/journey/read.js';
import { readScenario } from '../../../src/formats/journey/scenario.js';
import { literalSecretsOf } from '../../../src/formats/journey/secrets.js';
import { fillVariables, variablesIn } from '../../../src/formats/journey/variables.js';
import { tempDir } from '../../support/files.js';

const read = (files, paths = ['.'], env = {}) => readJourneys(paths, { cwd: tempDir(files), env });
const withSteps = (...steps) => `steps:\n${steps.map((step) => `  - ${step}\n`).join('')}`;
const parse = (text) => ownJourney(parseEntry(text, '/j.yaml'));

const SHAPES = [
  [{ kind: 'goto', url: '/a' }, 'goto: /a', 'goto: { url: /a }', 'Go to /a', 'do: Go to /a'],
  [{ kind: 'back' }, 'back', 'back:', 'back: true'],
  [{ kind: 'click', target: '1.10' }, 'click: 1.10', 'click: { target: 1.10 }', 'Click: 1.10 # a comment'],
  [{ kind: 'click', target: 'css=#a' }, 'click: css=#a', 'click: { selector: "#a" }'],
  [
    { kind: 'click', target: 'A', role: 'link', double: true },
    'click: { text: A, role: link, double: true }',
  ],
  [{ kind: 'hover', target: 'A' }, 'hover: A', 'hover: { target: A }'],
  [
    { kind: 'fill', target: 'Zip', value: '01234' },
    'fill: { target: Zip, value: 01234 }',
    'fill: { Zip: 01234 }',
    'fill: { field: Zip, with: 01234 }',
    'Fill Zip: 01234',
  ],
  [{ kind: 'fill', target: 'Value', value: 'True' }, 'fill: { Value: True }'],
  [{ kind: 'fill', target: 'A', value: '' }, 'fill: { target: A, value: "" }'],
  [{ kind: 'type', value: '1e3' }, 'type: 1e3', 'type: { text: 1e3 }'],
  [{ kind: 'type', target: 'A', value: 'b' }, 'type: { target: A, value: b }'],
  [{ kind: 'select', value: 'L' }, 'select: L', 'select: { option: L }'],
  [
    { kind: 'select', target: 'Size', value: 'L' },
    'select: { target: Size, value: L }',
    'select: { target: Size, label: L }',
    'select: { label: Size, option: L }',
    'select: { Size: L }',
  ],
  [
    { kind: 'check', target: 'A', checked: true },
    'check: A',
    'check: { target: A }',
    'check: [A]',
    'check: { A: yes }',
  ],
  [
    { kind: 'check', target: 'A', checked: false },
    'uncheck: A',
    'check: { target: A, checked: false }',
    'check: { A: false }',
  ],
  [{ kind: 'press', key: 'Control+k' }, 'press: ctrl+K', 'press: { key: Control+K }'],
  [{ kind: 'press', key: 'Enter', target: 'A' }, 'press: { key: Enter, target: A }'],
  [
    { kind: 'scroll', to: 'bottom' },
    'scroll: bottom',
    'scroll: { to: bottom }',
    'scroll: Bottom.',
    'scroll: to  the\u00a0bottom',
    'scroll: the bottom of the page',
    'scroll: ｂｏｔｔｏｍ',
  ],
  [{ kind: 'scroll', to: { target: 'Top' } }, 'scroll: { target: Top }'],
  [{ kind: 'scroll', to: { target: 'FAQ' } }, 'scroll: FAQ', 'scroll: { to: FAQ }'],
  [
    { kind: 'upload', target: 'A', files: ['b'] },
    'upload: { target: A, file: b }',
    'upload: { target: A, files: [b] }',
    'upload: { A: b }',
  ],
  [
    { kind: 'dialog', accept: true },
    'dialog: accept',
    'dialog: { accept: true }',
    'dialog: { dismiss: false }',
  ],
  [
    { kind: 'dialog', accept: false },
    'dialog: dismiss',
    'dialog: { accept: false }',
    'dialog: { action: cancel }',
    'dialog: { dismiss: true }',
  ],
  [{ kind: 'dialog', accept: true, text: 'A' }, 'dialog: { text: A }', 'dialog: { accept: true, text: A }'],
  [
    { kind: 'expect', target: 'A' },
    'expect: A',
    'expect: { text: A }',
    'expect: { visible: A }',
    'expect: { text: A, absent: false }',
    'wait: A',
    'wait: { for: A }',
  ],
  [
    { kind: 'expect', target: 'A', absent: true },
    'expect: { absent: A }',
    'expect: { text: A, absent: true }',
    'expect: { text: A, absent: True. }',
    'expect: { target: A, visible: false }',
    'wait: { gone: A }',
  ],
  [{ kind: 'expect-url', url: '/a' }, 'expect: { url: /a }', 'expect-url: /a', 'wait: { url: /a }'],
  [
    { kind: 'wait', ms: 500 },
    'wait: 500  ms.',
    'wait: 500',
    'wait: 500ms',
    'wait: 0.5s',
    'wait: { ms: 500 }',
    'wait: { seconds: 0.5 }',
  ],
  [{ kind: 'wait' }, 'wait', 'wait:', 'wait: idle', 'wait: Idle.'],
  [{ kind: 'screen', name: 'A' }, 'screen: A'],
];

describe('our YAML', () => {
  test.each(SHAPES.flatMap(([action, ...steps]) => steps.map((step) => [step, action])))(
    'reads %s',
    (step, action) => {
      expect(parse(withSteps(step)).steps[0].actions).toEqual([action]);
    },
  );

  test('keeps names, lines, preparation and capture modes, and leaves variables unfilled', async () => {
    const text = `version: 1
name: Sign up
tags: [onboarding, 2024]
before:
  - goto: /reset
steps:
  - fill:
      target: Email
      value: a-\${UNIQUE}@\${HOST}
    highRes: true
  - { do: Click Save, capture: high-res }
  - Go back [high-res]
  - upload: { target: Photo, file: me.png }
`;
    const cwd = tempDir({ 'j/a.yaml': text, 'j/me.png': '' });
    expect(await readJourneys(['j/a.yaml'], { cwd, env: { HOST: 'example.com' } })).toMatchObject([
      {
        id: 'sign-up',
        name: 'Sign up',
        tags: ['onboarding', '2024'],
        file: join(cwd, 'j/a.yaml'),
        form: 'journey',
        before: [{ text: 'Go to /reset', line: 5 }],
        steps: [
          { text: 'Fill "Email" with "a-${UNIQUE}@${HOST}"', line: 7, highRes: true },
          { text: 'Click Save', line: 11, highRes: true },
          { text: 'Go back', line: 12, highRes: true },
          { line: 13, actions: [{ files: [join(cwd, 'j/me.png')] }] },
        ],
      },
    ]);
  });

  const password = (value) => withSteps('goto: /', `fill:\n      target: Password\n      value: ${value}`);
  test.each([
    ['', 1, 'steps:'],
    ['name: a\nstep:\n  - back', 2, 'Did you mean "steps"?'],
    ['version: 2\nsteps: [back]', 1, 'version: 1'],
    ['Version: 2\nsteps: [back]', 1, 'version: 1'],
    ['name: a\nsteps:\u00a0[back]', 2, 'no-break space'],
    ['```yaml\nsteps: [back]\n```', 1, 'code fence'],
    ['steps: []', 1, 'no steps'],
    ['steps:\n  click: A', 1, 'Start each step'],
    ['steps: [back]\n---\nsteps: [back]', 2, 'its own file'],
    [withSteps('back', 'clik: A'), 3, 'Did you mean "click"?'],
    [withSteps('click: A\n    expect: B'), 3, 'Start a new step'],
    [withSteps('fill: A\n    value: hunter2'), 3, 'beside the action'],
    [withSteps('click:'), 2, 'Nothing is given'],
    [withSteps('click: Order #12'), 2, 'single quotes'],
    [withSteps('fill: { target: A }'), 2, 'incomplete'],
    [withSteps('fill: { taget: A, vaule: hunter2 }'), 2, 'Did you mean "target"?'],
    [withSteps('fill: { target: A, value: a,hunter2 }'), 2, 'comma'],
    [withSteps('fill: { target: A, value: ${B} }'), 2, 'inside { }'],
    [withSteps('press: Save'), 2, 'use "click"'],
    [withSteps('wait: 2'), 2, 'wait: 2s'],
    [withSteps('scroll: 300'), 2, 'pixels'],
    [withSteps('scroll: Left'), 2, 'sideways'],
    [withSteps('dialog: maybe'), 2, 'dialog: accept'],
    [withSteps('expect: {}'), 2, 'incomplete'],
    [withSteps('expect: { absent: true }'), 2, 'incomplete'],
    [withSteps('expect: { url: / }'), 2, 'cannot fail'],
    [withSteps('goto: "javascript:go()"'), 2, 'no web address'],
    [withSteps('Upload me.png to Photo'), 2, 'no file me.png'],
    [withSteps('back', 'Fill A with ${constructor}'), 3, 'Set constructor'],
    ...[
      '*hunter2',
      '!hunter2',
      '&hunter2',
      '|hunter2',
      '@hunter2',
      '[hunter2]',
      '"\\qhunter2"',
      'a: hunter2',
      '#hunter2',
      '!a!hunter2',
      ']hunter2',
    ].map((value) => [password(value), 5, 'uote']),
  ])('refuses %j', async (text, line, fix) => {
    const error = await read({ 'j.yaml': text }, ['j.yaml']).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UserError);
    expect(error.message).toContain(`j.yaml:${line}: `);
    const said = [error.message, error.reason, error.next, error.cause].join(' ');
    expect(said).toContain(fix);
    expect(said).not.toContain('hunter2');
  });

  test('gives a journey or a UserError for any damage', () => {
    const step = fc.constantFrom(...SHAPES.flatMap(([, ...steps]) => steps));
    const noise = fc.oneof(
      fc.constantFrom(...'{}[]:,-&*!|>?#"\n', '<<: ', '~', '!!binary ', '&a ', '*a '),
      step,
    );
    const attempt = (steps, at, cut, insert) => {
      const text = withSteps(...steps);
      try {
        return parse(text.slice(0, at) + insert + text.slice(at + cut)).steps.length > 0;
      } catch (error) {
        if (error instanceof UserError) return true;
        throw error;
      }
    };
    fc.assert(
      fc.property(fc.array(step, { minLength: 1, maxLength: 3 }), fc.nat(60), fc.nat(9), noise, attempt),
      { seed: 4, numRuns: 2000 },
    );
  });
});

const STORIES = `stories:
  - name: "Sign in: works"
    type: happy
    url: http://localhost:3000/login
    owner: web
    tags: [auth]
    workflow: |
      Navigate to the login page

      # Nothing is typed.
      Click the Sign in button
  - name: Sign in works
    url: /login
    workflow: >
      Press Tab
      Verify it feels fast
`;

describe('stories', () => {
  test('are a journey each, with a step on each line', async () => {
    expect(await read({ 's.yml': STORIES })).toMatchObject([
      {
        id: 'sign-in-works',
        form: 'story',
        tags: ['auth'],
        startUrl: 'http://localhost:3000/login',
        steps: [
          { line: 8, actions: [{ kind: 'goto', url: 'http://localhost:3000/login' }] },
          { line: 11, actions: [{ kind: 'click', target: 'Sign in' }] },
        ],
      },
      {
        id: 'sign-in-works-2',
        startUrl: '/login',
        steps: [{ line: 15 }, { line: 16, actions: [{ kind: 'unreadable' }] }],
      },
    ]);
  });

  test('are refused for a slip in a key', async () => {
    await expect(read({ 's.yml': STORIES.replace('workflow', 'worklow') })).rejects.toMatchObject({
      message: expect.stringContaining('s.yml:7:'),
      next: 'Did you mean "workflow"?',
    });
  });
});

const SCENARIO = `---
id: Join_2.0
title: Join
priority: High
tags: auth, first-run
---
## Context
A first
visit.

## Steps
1. Click **Join** in
   the header
2. Fill in the form:
   - Email: <pat@example.com>
   - Password: pa*ss*w0rd

\`\`\`
## Edge Cases
3. Click Nothing
\`\`\`

### Then
3. Verify \`Welcome\` is visible <!-- new -->

## Expected Satisfaction
- It is quick

## Edge Cases
* A typo
`;

describe('scenarios', () => {
  test('are read section by section', async () => {
    expect(await readScenario(join(tempDir({ 's.md': SCENARIO.replaceAll('\n', '\r\n') }), 's.md'))).toEqual({
      id: 'Join_2.0',
      title: 'Join',
      persona: 'any',
      priority: 'high',
      tags: ['auth', 'first-run'],
      context: 'A first visit.',
      steps: [
        { text: 'Click **Join** in the header', line: 12 },
        { text: 'Fill in the form:', line: 14, introduces: true },
        { text: 'Email: pat@example.com', line: 15 },
        { text: 'Password: pa*ss*w0rd', line: 16 },
        { text: 'Verify `Welcome` is visible', line: 24 },
      ],
      expected: ['It is quick'],
      edgeCases: ['A typo'],
    });
  });

  test('keep their id when it is safe, and walk the steps under a heading', async () => {
    const journeys = await read({ 'a.md': SCENARIO, 'b.md': SCENARIO.replace('Join_2.0', '../../Up') });
    expect(journeys.map(({ id }) => id)).toEqual(['Join_2.0', 'up']);
    expect(journeys[0].steps.map(({ actions }) => actions[0].kind)).toEqual([
      'click',
      'fill',
      'fill',
      'expect',
    ]);
  });

  test.each([
    [SCENARIO.replace('## Steps', '## Stops'), 's.md:1: The scenario has no steps.'],
    [SCENARIO.replace('title: Join', 'title: a: b'), 's.md:3: This is not valid YAML.'],
    [`## Steps\n${'- '.repeat(5000)}Go back`, 's.md:2: This is nested deeper'],
    ['---\nid: a\n## Steps\n1. Go back', 's.md:1: The front matter never ends.'],
  ])('are refused when malformed (%#)', async (text, message) => {
    await expect(read({ 's.md': text }, ['s.md'])).rejects.toThrow(message);
  });
});

describe('a folder', () => {
  const others = {
    '.gitkeep': '',
    '.sat-state.yaml': 'steps: 3',
    'manifest.json': '{"steps": []}',
    'README.md': '## Steps\n1. Install',
    'learnings.yaml': 'fixed_issues: []',
    'personas/newbie.yaml': 'name: Newbie\nbehaviors: [Clicks twice]',
    'runs/report.md': '# Report\n- Steps: 1/2',
    'runs/journey-trace.yaml': 'timestamp: 2026-01-01\nsteps:\n  - index: 0',
  };

  test('gives its journeys in order, each once, and passes over other files', async () => {
    const files = {
      ...others,
      'b.yaml': withSteps('back'),
      'a/c.md': SCENARIO,
      'a/b.yml': withSteps('back'),
    };
    const journeys = await read(files, ['.', 'b.yaml']);
    expect(journeys.map(({ id, file }) => `${id} ${basename(file)}`)).toEqual([
      'b b.yml',
      'Join_2.0 c.md',
      'b-2 b.yaml',
    ]);
  });

  test('is refused when it has none, or a broken one', async () => {
    await expect(read(others)).rejects.toThrow('There are no journeys in');
    await expect(read({ 'a.yaml': withSteps('back'), 'b.yaml': 'stepz:\n  - click: A' })).rejects.toThrow(
      'b.yaml:1:',
    );
  });
});

describe('secrets and variables', () => {
  test('finds what is typed literally into secret fields', () => {
    const journey = parse(
      withSteps(
        'fill: { Email: pat@example.com, Shipping: fast, Password: one1, css=#cardNumber: 4242 }',
        'Fill the PIN field with ${PIN}',
        'Click the Passcode field and type "two2"',
        'Log in as "pat" with password "three 3"',
        'Verify the password field is cleared',
      ),
    );
    expect(literalSecretsOf(journey)).toEqual(['one1', '4242', 'two2', 'three 3']);
    expect(journey.steps[0].text).not.toMatch(/one1|4242/);
  });

  test('fills each variable once', () => {
    const text = '${A}-${UNIQUE}-${A} $B';
    expect(variablesIn(text)).toEqual(['A']);
    expect(fillVariables(text, { env: { A: '$&${C}' }, unique: 'u' })).toBe('$&${C}-u-$&${C} $B');
    expect(() => fillVariables(text, { env: { A: '' }, unique: 'u' })).toThrow('A, which is empty');
  });
});
