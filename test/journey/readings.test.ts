// biome-ignore-all lint/suspicious/noTemplateCurlyInString: journeys write their variables this way
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readJourneys } from '../../src/formats/journey/read.js';
import { objectionTo } from '../../src/formats/journey/reading-rules.js';
import { audit } from '../../src/workflows/audit.js';
import { uxray } from '../support/cli.js';
import { filesUnder, readJson, tempDir } from '../support/files.js';
import { fakeModel } from '../support/judge.js';
import { page, serve } from '../support/site.js';

test.each([
  ['Enter a valid email', 'Fill "Email" with "a-${UNIQUE}@b.co"', undefined],
  ['Enter a wrong password', 'Fill "Password" with "nope-123"', undefined],
  ['Sign in with ${PIN}', 'Fill "PIN" with "${PIN}"', undefined],
  ['Head for checkout', 'Go to /checkout', undefined],
  ['Head for help on http://localhost:1', 'Go to http://localhost:1/help', undefined],
  ['Attach me.png somewhere', 'Upload "me.png" to "Avatar"', undefined],
  ['Verify the spinner is gone', 'Verify css=.spinner is gone', undefined],
  ['Verify a greeting shows', 'Verify "Welcome back" is visible', undefined],
  ['Enter a valid email', 'Wiggle it', /cannot read/],
  ['Enter a valid email', 'Fill "Email" with "${HOME}"', /adds the variable HOME/],
  ['Head for checkout', 'Go to http://localhost:1/checkout', /address/],
  ['Head for help on http://localhost:12', 'Go to http://localhost:1', /address/],
  ['Attach me.png somewhere', 'Upload "notes.txt" to "Avatar"', /uploads/],
  ['Log in with password hunter', 'Fill "Password" with "hunter"', /secret/],
  ['Verify a greeting shows', 'Verify css=body is visible', /any page/],
  ['Verify a greeting shows', 'Verify the URL contains "localhost"', /any page/],
  ['Verify no error shows', 'Verify "Zebra" is gone', /any page/],
  ['Verify a greeting shows', 'Click "Home"', /tests nothing/],
  ['Pay for it', 'Wait 1 second', /does nothing/],
])('%s, read as %s', (sentence, step, objection) => {
  expect(objectionTo([step], sentence)).toEqual(objection && expect.stringMatching(objection));
});

const SECRET = 'Tr0ub4dor-3';
const SIGN_IN = 'Log in as "pat" with password "${SECRET_1}"';
const READING = ['Fill "Name" with "pat"', 'Fill "Password" with "${SECRET_1}"', 'Click "Enter shop"'];
const FORM =
  page(`<label>Name <input id="who"></label> <label>Password <input id="word" type="password"></label>
  <button onclick="said.textContent = word.value.length === ${SECRET.length} ? 'Hello ' + who.value : 'No'">Enter shop</button>
  <p role="status" id="said"></p>`);
const answer = (steps) => ({ reason: 'Plain enough.', cannotTell: steps.length === 0, steps });

async function shop(...steps) {
  const site = await serve({ '/': FORM });
  const all = ['Go to /', SIGN_IN.replace('${SECRET_1}', SECRET), ...steps];
  const cwd = tempDir({ 'trips/in.yaml': `steps:\n${all.map((step) => `  - ${step}\n`).join('')}` });
  const walk = async (options) => {
    const { run, runDir, judge } = await audit([], {
      cwd,
      journeys: 'trips',
      baseUrl: site.url(),
      viewports: ['400x300'],
      ...options,
    });
    return { runDir, judge, plays: run.steps.flatMap(({ play }) => play ?? []) };
  };
  return { cwd, walk, file: join(cwd, 'trips/in.readings.json') };
}

test('a reading that worked is stored without secrets, and one that failed is not the app’s fault', async () => {
  const { cwd, walk, file } = await shop('Verify "Hello pat" is visible', 'Get out of here');
  const readings = { [SIGN_IN]: READING, 'Get out of here': ['Fill "Enter shop" with "x"'] };
  const { env, calls } = await fakeModel(({ data }) => answer(readings[data.sentence] ?? []));

  const { plays, judge } = await walk({ env, judge: 'anthropic', maxCalls: 3 });
  // Two sentences leave the audit one call.
  expect([calls.length, judge.usage.calls]).toEqual([3, 3]);
  expect(plays.map(({ status }) => status)).toEqual(['pass', 'pass', 'pass', 'fail']);
  expect(plays[1].text).toContain('read as: Fill "Name"');
  expect(plays[3].failure).toMatchObject({
    kind: 'unreadable',
    reason: expect.stringMatching(/reading .* did not work/),
  });
  expect(calls[0].images).toHaveLength(1);
  expect(calls[0].data.page.controls).toContainEqual({ role: 'button', name: 'Enter shop' });
  expect(readJson(file)).toEqual({
    version: 1,
    sentences: { [SIGN_IN]: { steps: READING, model: calls[0].model } },
  });

  const again = await walk({});
  expect(again.plays.map(({ status }) => status)).toEqual(['pass', 'pass', 'pass', 'fail']);
  expect(JSON.stringify(calls)).not.toContain(SECRET);
  expect(filesUnder(cwd).filter((path) => readFileSync(path).includes(SECRET))).toEqual([
    join(cwd, 'trips/in.yaml'),
  ]);

  writeFileSync(file, JSON.stringify({ version: 1, sentences: { [SIGN_IN]: { steps: ['Wiggle it'] } } }));
  await expect(readJourneys(['trips'], { cwd, env: {} })).rejects.toMatchObject({ code: 'invalid-readings' });
});

test('an agent’s reading is checked by "judge apply", and tried by the next walk', async () => {
  const { cwd, walk, file } = await shop();
  const { runDir, plays } = await walk({ judge: 'agent' });
  expect(plays[1].failure.next).toMatch(/coding agent/);
  const [{ id }] = readJson(join(runDir, 'judge/sentences.job.json')).questions;
  const apply = (steps) => {
    writeFileSync(join(runDir, 'judge/answers.json'), JSON.stringify({ [id]: answer(steps) }));
    return uxray(['judge', 'apply', join(runDir, 'judge')], { cwd });
  };
  expect(Object.values(await apply(['Fill "Name" with "${HOME}"'])).join()).toMatch(/adds the variable/);
  expect(existsSync(file)).toBe(false);
  await apply(READING);
  expect(readJson(file).sentences[SIGN_IN]).toEqual({ steps: READING, model: 'agent', untried: true });

  expect((await walk({})).plays[1].status).toBe('pass');
  expect(readJson(file).sentences[SIGN_IN]).toEqual({ steps: READING, model: 'agent' });
});
