import { expect, test } from 'vitest';
import { loadPersonas } from '../../src/formats/satisfaction/personas.js';
import { tempDir } from '../support/files.js';

test('all is the standard three, then the project’s own', async () => {
  const cwd = tempDir({
    'sat/personas/.gitkeep': '',
    'sat/personas/accessibility-user.yaml':
      'name: Sam\nfrustration_threshold: Low\nbehaviors:\n  - Note: tabs a lot\n',
    'sat/personas/commuter.yml':
      'name: Commuter\nconditions: {input: Touch, viewport: 360x640, zoom: 150%, reduced_motion: yes}',
  });
  const personas = await loadPersonas(['all'], { cwd });

  expect(personas.map(({ key }) => key)).toEqual([
    'confused-newbie',
    'power-user',
    'accessibility-user',
    'commuter',
  ]);
  expect(personas[2]).toMatchObject({
    name: 'Sam',
    frustrationThreshold: 'low',
    behaviors: ['Note: tabs a lot'],
    conditions: { input: 'keyboard', zoom: 2 },
  });
  expect(personas[3].conditions).toEqual({
    input: 'touch',
    viewport: { width: 360, height: 640 },
    zoom: 1.5,
    network: 'fast',
    reducedMotion: true,
  });
});

test('a file given by its path replaces the persona of its key, conditions and all', async () => {
  const cwd = tempDir({ 'mine/accessibility-user.yaml': 'conditions: {zoom: 4}' });
  const personas = await loadPersonas(['all', 'mine/accessibility-user.yaml'], { cwd });
  expect(personas).toHaveLength(3);
  expect(personas[2].conditions).toMatchObject({ input: 'mouse', zoom: 4 });
});

test.each([
  ['name: A\ntechnical_level: guru', /a\.yaml:2: technical_level/],
  ['name: A\nconditions:\n  input: voice', /a\.yaml:3: conditions\.input/],
  ['name: A\ncondition:\n  zoom: 2', /"condition" is not a key/],
  ['- a list', /not a persona/],
])('%j is refused with its line', async (text, message) => {
  await expect(loadPersonas(['a.yaml'], { cwd: tempDir({ 'a.yaml': text }) })).rejects.toThrow(message);
});

test('a slip in a name gets the nearest key', async () => {
  await expect(loadPersonas(['poweruser'], { cwd: tempDir() })).rejects.toMatchObject({
    code: 'unknown-persona',
    next: expect.stringContaining('Did you mean power-user?'),
  });
});
