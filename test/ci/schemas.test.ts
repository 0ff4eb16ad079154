import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { resolveSettings } from '../../src/config/resolve.js';
import { settingsSchema } from '../../src/core/settings.js';
import { readJourneys } from '../../src/formats/journey/read.js';
import { tempDir } from '../support/files.js';
import { ROOT, readOurs, validatorOf, yamlBlocks } from './support.js';

const [configErrors, journeyErrors] = [await validatorOf('config'), await validatorOf('journey')];
const succeeds = (work) =>
  work.then(
    () => true,
    (error) => (error.name === 'UserError' ? false : Promise.reject(error)),
  );

/** What the schema and the real reader each make of a text. */
async function verdictsOnConfig(text) {
  const reader = await succeeds(resolveSettings({ cwd: tempDir({ 'uxray.config.yaml': text }), env: {} }));
  return { reader, schema: configErrors(parse(text)).length === 0 };
}

async function verdictsOnJourney(text) {
  const reader = await succeeds(
    readJourneys(['j.yaml'], { cwd: tempDir({ 'j.yaml': text, 'me.png': '' }), env: {} }),
  );
  return { reader, schema: journeyErrors(parse(text)).length === 0 };
}

const [GOOD, BAD] = [
  { reader: true, schema: true },
  { reader: false, schema: false },
];

test.each([
  '',
  '# nothing',
  'timeout:',
  'version: 1',
  '$schema: x',
  'viewports: 375x667',
  'viewports: "375×667, 800X600"',
  'viewports: [{width: 375, height: 667}, 800x600]',
  'timeout: 2m',
  'timeout: 5000',
  'sweep: yes',
  'sweep: 0',
  'failOn: HIGH',
  'failOn: off',
  'webServer: false',
  'headers: off',
  'concurrency: "4"',
  'mask: .ad',
  'headers: "X-A: b"',
  'headers: ["X-A: b"]',
  'headers: {X-A: 1}',
  'checks: {a: off, b: false, c: Low}',
  'mocks: {url: /a, json: null}',
  'webServer: {command: x, url: "http://localhost:1", timeout: 90s}',
  'ios: {tabs: Home, buildTimeout: 10m}',
  'screens: {Cart: /cart}',
  'ignore: {fingerprint: "0123456789ABCDEF", reason: r, expires: 2030/6/1}',
])('config: %s', async (text) => expect(await verdictsOnConfig(text)).toEqual(GOOD));

test.each([
  'viewport: 375x667',
  'version: 2',
  '[a]',
  'viewports: wide',
  'viewports: []',
  'timeout: soon',
  'timeout: 0',
  'sweep: maybe',
  'failOn: severe',
  'colorScheme: off',
  'concurrency: 0',
  'concurrency: 1.5',
  'checks: {a: loud}',
  'checks: [a]',
  'mocks: [{status: 200}]',
  'mocks: [{url: /a, staus: 200}]',
  'webServer: {command: x}',
  'webServer: {command: x, url: localhost}',
  'ignore: [{check: a, reason: r}]',
  'ignore: [{check: a, selector: b}]',
  'ignore: [{fingerprint: abc, reason: r}]',
  'ignore: [{check: a, selector: b, reason: r, expires: 01/02/2030}]',
  'headers: token',
])('no config: %s', async (text) => expect(await verdictsOnConfig(text)).toEqual(BAD));

test.each([
  'Click Save',
  'back',
  'back:',
  'go-back:',
  'goto: /a',
  'visit: {url: /a}',
  'Click: Save',
  'click: 404',
  'tap: {text: Save, role: button}',
  'double_click: Fern',
  'hover: Menu',
  'fill: {target: Email, value: a}',
  'fill: {Email: a, Zip: 01234}',
  'fill: [{into: A, with: b}]',
  'type: fern',
  'select: {Country: France}',
  'select: {field: Country, label: France}',
  'check: [A, B]',
  'check: {target: News, checked: false}',
  'uncheck: {News: yes}',
  'press: [Tab, Enter]',
  'press: {key: Enter, in: Search}',
  'scroll:',
  'scroll: {to: bottom}',
  'upload: {target: Avatar, files: [me.png]}',
  'dialog: accept',
  'dialog: {text: Fern}',
  'expect: [A, {absent: Loading}]',
  'expect: {text: A, absent: true}',
  'expectUrl: /orders',
  'wait:',
  'wait: 2s',
  'wait: {ms: 200}',
  'screen: Basket',
  'do: Click Save',
  'Fill Email: a@b.co',
  '{click: A, highRes: true}',
  '{click: A, capture: high-res}',
])('step: %s', async (step) => expect(await verdictsOnJourney(`steps:\n  - ${step}`)).toEqual(GOOD));

test.each([
  'clik: Save',
  'click:',
  'click: [A]',
  'click: {role: button}',
  'click: {target: A, rol: button}',
  'fill: Email',
  'fill: {target: Email}',
  'fill: {target: Email, vaule: a}',
  '{click: A, expect: B}',
  '{fill: Email, value: a}',
  'highRes: true',
  '{click: A, highRes: very}',
  'dialog: maybe',
  'back: twice',
  'expect: {}',
  'press: {in: Search}',
])('no step: %s', async (step) => expect(await verdictsOnJourney(`steps:\n  - ${step}`)).toEqual(BAD));

test.each([
  'name: a',
  'steps: []',
  'version: 2\nsteps: [back]',
  'stpes: [back]',
  'steps: {click: A}',
  'stories: []',
  'stories: [{name: a}]',
])('no journey: %s', async (text) => expect(await verdictsOnJourney(text)).toEqual(BAD));

test('the examples of the docs and the demo’s journeys are valid', () => {
  const demo = readdirSync(`${ROOT}demo/journeys`).map((name) => ({
    page: name,
    text: readOurs(`demo/journeys/${name}`),
  }));
  const files = [...yamlBlocks(), ...demo].map(({ page, text }) => ({ page, value: parse(text) }));
  const journeys = files.filter(({ value }) => (value.steps || value.stories) && !value.run_id);
  const configs = files.filter(
    ({ value }) =>
      Object.keys(value).some((key) => key in settingsSchema.shape) && !value.steps && !value.jobs,
  );
  expect(Math.min(journeys.length, configs.length)).toBeGreaterThanOrEqual(3);
  for (const { page, value } of journeys) expect(journeyErrors(value), page).toEqual([]);
  for (const { page, value } of configs) expect(configErrors(value), page).toEqual([]);
});

test('every setting is in the schema, with a description', () => {
  const { properties } = JSON.parse(readOurs('dist/schemas/config.schema.json'));
  expect(Object.keys(settingsSchema.shape).filter((key) => !properties[key]?.description)).toEqual([]);
  expect(properties.timeout).toMatchObject({ default: 30, description: expect.stringContaining('ready') });
});
