import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import Ajv from 'ajv';
import { expect, onTestFinished } from 'vitest';
import { openTab } from '../../src/drivers/web/tab.js';
import { DESKTOP, sharedBrowser, testSettings } from '../support/browser.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const readOurs = (path) => readFileSync(`${ROOT}${path}`, 'utf8');

/** Every YAML block of the README and the docs. */
export const yamlBlocks = () =>
  [
    'README.md',
    ...readdirSync(`${ROOT}docs`)
      .filter((name) => name.endsWith('.md'))
      .map((name) => `docs/${name}`),
  ].flatMap((page) =>
    Array.from(readOurs(page).matchAll(/^```yaml\n([\s\S]*?)^```/gm), ([, text]) => ({ page, text })),
  );

/** A function from a value to its errors against one of our schemas. */
export async function validatorOf(name) {
  await import('../../scripts/write-schemas.mjs');
  const ajv = new Ajv({ strictTypes: false, allowMatchingProperties: true, validateFormats: false });
  const validate = ajv.compile(JSON.parse(readOurs(`dist/schemas/${name}.schema.json`)));
  return (value) => (validate(value) ? [] : validate.errors);
}

/** The SARIF schema is of draft 4, which only the older ajv that its package brings can read. */
function sarifErrors(log) {
  const require = createRequire(createRequire(import.meta.url).resolve('@microsoft/jest-sarif'));
  const ajv = new (require('ajv'))({ schemaId: 'auto', allErrors: true });
  ajv.addMetaSchema(require('ajv/lib/refs/json-schema-draft-04.json'));
  ajv.validate(require('./schemas/sarif-2.1.0-rtm.5.json'), log);
  return ajv.errors ?? [];
}

/** Checks the schema and what GitHub's code scanning asks for, and returns the one run. */
export function parseSarif(text) {
  const log = JSON.parse(text);
  expect(sarifErrors(log)).toEqual([]);
  expect(log).toMatchObject({ $schema: expect.stringContaining('sarif'), version: '2.1.0' });
  expect(log.runs).toHaveLength(1);
  const [run] = log.runs;
  const { name, rules } = run.tool.driver;
  expect(name).toBe('uxray');
  expect(run.automationDetails.id).toMatch(/^.+\/[^/]+$/);
  for (const { shortDescription, fullDescription, help, properties } of rules) {
    for (const { text } of [shortDescription, fullDescription, help]) expect(text).toMatch(/^.{1,1024}$/s);
    expect(properties.tags.length).toBeLessThanOrEqual(20);
  }
  const ids = new Set(rules.map(({ id }) => id));
  const isWhole = ({ ruleId, message, locations: [{ physicalLocation }] }) =>
    ids.has(ruleId) &&
    message.text &&
    physicalLocation.region.startLine >= 1 &&
    /^[^/:][^:]*$/.test(physicalLocation.artifactLocation.uri);
  expect(run.results.filter((result) => !isWhole(result))).toEqual([]);
  const hashes = run.results.map(({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash);
  expect(new Set(hashes.filter(Boolean)).size).toBe(run.results.length);
  expect(run.results.length).toBeLessThanOrEqual(5000);
  return run;
}

/** By Chromium's XML parser, which refuses all that is not well formed. */
async function parseXml(text) {
  const tab = await openTab(await sharedBrowser(), {
    url: 'about:blank',
    viewport: DESKTOP,
    settings: testSettings(),
  });
  onTestFinished(tab.close);
  return tab.page.evaluate((xml) => {
    const document = new DOMParser().parseFromString(xml, 'application/xml');
    const error = document.querySelector('parsererror');
    if (error) throw new Error(error.textContent);
    const tree = (node) => ({
      tag: node.tagName,
      ...Object.fromEntries(Array.from(node.attributes, ({ name, value }) => [name, value])),
      text: node.children.length ? undefined : node.textContent,
      children: Array.from(node.children, tree),
    });
    return tree(document.documentElement);
  }, text);
}

/** Returns the cases, after checking each tally. */
export async function parseJunit(text) {
  const root = await parseXml(text);
  const casesOf = (suite) =>
    suite.children.map(({ name, children: [problem] }) => ({
      suite: suite.name,
      name,
      state: problem?.tag ?? 'passed',
      problem,
    }));
  const all = root.children.flatMap(casesOf);
  for (const [node, cases] of [[root, all], ...root.children.map((suite) => [suite, casesOf(suite)])]) {
    const count = (wanted) => String(cases.filter(({ state }) => state === wanted).length);
    expect(node).toMatchObject({
      tests: String(cases.length),
      failures: count('failure'),
      errors: count('error'),
      skipped: count('skipped'),
    });
  }
  return all;
}
