// Every reader of outside text, behind one face: a file's name, a valid sample, and `read(path)`.
import { dirname } from 'node:path';
import { resolveSettings } from '../../src/config/resolve.js';
import { InvalidCriteria } from '../../src/core/criteria.js';
import { UserError } from '../../src/core/errors.js';
import { readUrlList } from '../../src/drivers/sites/targets.js';
import { readStorageState } from '../../src/drivers/web/storage-state.js';
import { parseAria } from '../../src/facts/aria.js';
import { readEnvFile } from '../../src/formats/capture/env-file.js';
import { parseCriteria } from '../../src/formats/criteria/read.js';
import { readJourneys } from '../../src/formats/journey/read.js';
import { literalSecretsOf } from '../../src/formats/journey/secrets.js';
import { sentenceStep } from '../../src/formats/journey/steps.js';
import { toViolations } from '../../src/formats/rubric/read/axe.js';
import { parseConsoleLog } from '../../src/formats/rubric/read/console-log.js';
import { toTree } from '../../src/formats/rubric/read/tree.js';
import { readLearnings } from '../../src/formats/satisfaction/learnings.js';
import { readPersona } from '../../src/formats/satisfaction/persona-file.js';
import { readTrajectory } from '../../src/formats/satisfaction/trajectory.js';
import { consoleEventOf } from '../../src/formats/signals/console.js';
import { readTrace } from '../../src/formats/signals/read-trace.js';
import { readJson } from '../../src/io/json.js';
import { readText } from '../../src/io/read.js';
import { parseYaml } from '../../src/io/yaml.js';
import { readAnswers } from '../../src/judge/apply.js';
import { readState } from '../../src/tracker/sync/state.js';
import * as samples from './samples.js';

const ofText = (parse) => async (path) => parse(await readText(path));

async function config(path) {
  return (await resolveSettings({ cwd: dirname(path), config: path, env: {} })).settings;
}

async function journeys(path) {
  const read = await readJourneys([path], { cwd: dirname(path), env: {} });
  return read.map((journey) => ({ ...journey, secrets: literalSecretsOf(journey) }));
}

async function trace(path) {
  const read = await readTrace(path);
  return { ...read, events: read.trace.steps.flatMap((step) => step.console.map(consoleEventOf)) };
}

function aria(text) {
  const tree = parseAria(text, (message) => {
    throw new UserError('over-limit', { message, next: 'Leave it out.' });
  });
  return tree && { url: tree.url, nodes: tree.nodes.map(({ parent, children, ...node }) => node) };
}

async function axeResults(path) {
  const data = await readJson(path);
  // Its caller turns this one into a note.
  return Array.isArray(data?.violations ?? data) ? toViolations(data, 'axe.json') : undefined;
}

const learnings = (path) => readLearnings({ satDir: dirname(path), root: dirname(path) });

const reader = (file, sample, read) => ({ file, sample, read });

export const READERS = {
  config: reader('uxray.config.yaml', samples.CONFIG, config),
  journey: reader('order.yaml', samples.JOURNEY, journeys),
  stories: reader('stories.yaml', samples.STORIES, journeys),
  scenario: reader('order.md', samples.SCENARIO, journeys),
  sentences: reader(
    'sentences.txt',
    samples.SENTENCES.join('\n'),
    ofText((text) => text.split('\n').map(sentenceStep)),
  ),
  persona: reader('regular.yaml', samples.PERSONA, readPersona),
  criteria: reader('criteria.xml', samples.CRITERIA, ofText(parseCriteria)),
  trace: reader('journey-trace.yaml', samples.TRACE, trace),
  'console log': reader('console.log', samples.CONSOLE_LOG, ofText(parseConsoleLog)),
  'ARIA snapshot': reader('snapshot.md', samples.ARIA_PAGE, ofText(aria)),
  'accessibility tree': reader(
    'tree.yaml',
    samples.ARIA_TREE,
    ofText((text) => toTree(parseYaml(text, 'tree.yaml').value, 'tree.yaml')),
  ),
  'axe results': reader('axe.json', samples.AXE_RESULTS, axeResults),
  trajectory: reader('trajectory-order.json', samples.TRAJECTORY, readTrajectory),
  learnings: reader('learnings.yaml', samples.LEARNINGS, learnings),
  'storage state': reader('state.json', samples.STORAGE_STATE, readStorageState),
  'judge answers': reader('answers.json', samples.ANSWERS, readAnswers),
  'URL list': reader('urls.txt', samples.URL_LIST, readUrlList),
  'env file': reader('login.env', samples.ENV_FILE, async (path) => [...(await readEnvFile(path))]),
  'issue state': reader('body.md', samples.ISSUE_BODY, ofText(readState)),
};

/** What a user is shown without a stack trace. Faulty criteria become a verdict. */
export const isRefusal = (error) => error instanceof UserError || error instanceof InvalidCriteria;
