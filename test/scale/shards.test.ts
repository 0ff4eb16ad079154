import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readShare } from '../../src/workflows/audit/shards.js';
import { audit } from '../../src/workflows/audit.js';
import { merge } from '../../src/workflows/merge.js';
import { uxray } from '../support/cli.js';
import { readJson, readJsonLines, tempDir } from '../support/files.js';
import { page, serve } from '../support/site.js';

const SHARED_FAULT = '<img id="logo" src="data:," width="40" height="40">';
const pageWith = (name, colour = 'black') =>
  page(
    `${SHARED_FAULT}<p id="${name}" style="color:${colour}">About ${name}</p><script>console.error('No ${name}')</script>`,
  );

/** All of a run that does not tell when, or in which folder, it was made. */
function essenceOf(dir) {
  const { steps, walks } = readJson(join(dir, 'run.json'));
  return {
    steps: steps.map(({ name, url, outcome, files, screenshots }) => ({
      name,
      url,
      outcome,
      files,
      screenshots,
    })),
    walks: walks.map(({ id }) => id),
    findings: readJsonLines(join(dir, 'findings.jsonl'))
      .slice(1)
      .map(({ run_id: _id, ...finding }) => finding),
    evaluation: readJson(join(dir, 'evaluation.json')),
    console: readJsonLines(join(dir, 'console.log')).map(({ text }) => text),
    hasReport: readFileSync(join(dir, 'report.html')).length > 0,
  };
}

test('merged shards equal one run, with a journey and a baseline', async () => {
  const routes = { '/a': pageWith('a'), '/b': pageWith('b'), '/c': pageWith('c') };
  const site = await serve(routes);
  const cwd = tempDir({
    'look.yaml': 'name: look\nsteps:\n  - goto: /a\n',
    'uxray.config.yaml': `viewports: [600x400]\nprobes: false\nbaseUrl: ${site.url()}`,
  });
  await audit(['/a', '/b'], { cwd, out: 'before' });
  routes['/b'] = pageWith('b', 'darkred');

  const asked = { cwd, journeys: 'look.yaml', baseline: './before' };
  await audit(['/a', '/b', '/c'], { ...asked, out: 'one' });
  const command = ['audit', '/a', '/b', '/c', '--journey', 'look.yaml', '--baseline', './before'];
  const shards = await Promise.all(
    [1, 2].map((index) => uxray([...command, '--shard', `${index}/2`, '--out', `shards/${index}`], { cwd })),
  );
  expect(shards.map(({ status }) => status)).toEqual([0, 0]);
  expect(readJson(join(cwd, 'shards/2/run.json')).steps.map(({ route }) => route)).toEqual(['/a', '/c']);

  const merged = await uxray(['merge', 'shards', '--out', 'whole', '--fail-on', 'medium'], { cwd });
  expect(merged.status).toBe(2);
  const whole = essenceOf(join(cwd, 'whole'));
  expect(whole).toEqual(essenceOf(join(cwd, 'one')));
  expect(whole.findings.find(({ checkId }) => checkId === 'broken-image').occurrences).toHaveLength(4);
  expect(whole.findings.map(({ category }) => category)).toContain('regression');

  const refusalOf = (runs, out = 'refused') => merge(runs, { cwd, out }).catch((error) => error);
  expect(await refusalOf(['shards/1'])).toMatchObject({
    code: 'shard-missing',
    message: 'A shard is missing: 2/2.',
  });
  expect(await refusalOf(['shards/1', 'one'])).toMatchObject({ code: 'not-a-shard' });
  expect(await refusalOf(['shards'], 'shards/2')).toMatchObject({ code: 'shard-missing' });
  expect(await refusalOf(['shards/1', 'shards/2'], 'shards/2')).toMatchObject({ code: 'out-taken' });

  // With one page, the second shard has nothing to do.
  const idle = await uxray(['audit', '/a', '--shard', '2/2', '--out', 'idle'], { cwd });
  expect(idle.status).toBe(0);
  expect(await refusalOf(['shards/1', 'idle'])).toMatchObject({
    code: 'shards-differ',
    reason: expect.stringContaining('different pages'),
  });

  const runFile = join(cwd, 'shards/2/run.json');
  const second = readJson(runFile);
  const madeWith = (tool) =>
    writeFileSync(runFile, JSON.stringify({ ...second, tool: { ...second.tool, ...tool } }));
  madeWith({ uxray: '99.0.0' });
  expect(await refusalOf(['shards'])).toMatchObject({
    code: 'shards-differ',
    reason: expect.stringContaining('the other by 99.0.0'),
  });
  madeWith({ browser: '1.2.3' });
  rmSync(join(cwd, 'shards/2', second.steps[1].files.events));
  const { run, notSeen } = await merge('shards', { cwd, out: 'patchy' });
  expect(notSeen[0]).toMatchObject({
    kind: 'mixed-browsers',
    note: expect.stringMatching(/1\.2\.3 .*shard 2/),
  });
  expect(run.steps.filter(({ blocker }) => blocker)).toMatchObject([
    { route: '/c', blocker: { kind: 'damaged' } },
  ]);
});

test.each(['0/2', '3/2', '1', '1/0', '', '-1/2', '1/2/3', '$CI_NODE_INDEX/2'])(
  '--shard %j is refused',
  (typed) => {
    expect(() => readShare(typed)).toThrow('names no shard');
  },
);
