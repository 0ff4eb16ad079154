// Over real HTTP, in projects that have more than two pages of issues.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { describe, expect, test } from 'vitest';
import { commentOnPull, syncIssues } from '../../src/workflows/issues.js';
import { CLI, uxray } from '../support/cli.js';
import { startEmulatedGitHub, startFakeGitHub, startFakeGitLab } from '../support/tracker-fakes.js';
import { fingerprint, movesOf, runFolder, stepOf } from './support.js';

const EXISTING = 205;
const CREATE = { method: 'POST', path: /issues$/ };
const FAKES = [
  ['GitHub', startFakeGitHub],
  ['GitLab', startFakeGitLab],
];

/** What a person does and sees, without our adapters. */
async function personAt(start) {
  const server = await start();
  const { api } = server;
  if (!api) {
    return {
      server,
      add: async (fields) => server.addIssue(fields).number,
      read: async (number) => server.issue(number),
      edit: async (number, fields) => Object.assign(server.issue(number), fields),
      comments: async (number) => server.commentsOn(number),
    };
  }
  return {
    server,
    add: async (fields) => (await api('POST', '/issues', fields)).number,
    async read(number) {
      const issue = await api('GET', `/issues/${number}`);
      return { ...issue, labels: issue.labels.map(({ name }) => name) };
    },
    edit: (number, { closedAs, ...fields }) =>
      api('PATCH', `/issues/${number}`, { ...fields, state_reason: closedAs }),
    comments: (number) => api('GET', `/issues/${number}/comments`),
  };
}

const syncOn = (server) => async (spec, options) =>
  syncIssues(runFolder(spec), { ...server.options, apply: true, ...options });

test.each([['the emulator', startEmulatedGitHub], ...FAKES])(
  'the whole life cycle on %s',
  async (_, start) => {
    const { server, add, read, edit, comments } = await personAt(start);
    for (let count = 0; count < EXISTING; count++) await add({ title: `Old ${count}`, body: 'By a person.' });
    const theirs = await add({
      title: 'By another tool',
      body: `**Fingerprint:** \`${fingerprint('menu')}\``,
    });
    const alike = await add({ title: '[Test] Text is cut off: logos', labels: ['from:test-runner'] });
    const sync = async (spec, options) => movesOf((await syncOn(server)(spec, options)).items);
    const [price, total] = [alike + 1, alike + 2];
    const first = { day: 1, found: ['price', 'total', 'menu', 'logo'] };
    const unchanged = 'leave: fingerprint exact match';

    const plan = ['create: no match', 'create: no match', 'comment: fuzzy title match', unchanged];
    expect(await sync(first, { apply: false })).toEqual(plan);
    expect(await sync(first)).toEqual(plan);
    const created = structuredClone(await read(price));
    expect(created).toMatchObject({ title: '[Test] Text is cut off: price', state: 'open' });
    expect(created.labels.toSorted()).toEqual([
      'from:test-runner',
      'priority::high',
      'severity:high',
      'status:ready',
      'type:bug',
    ]);
    expect(created.body).toContain(
      `41 px of price cannot be read.\n\n**Recommendation:** Let it wrap.\n\n**Fingerprint:** \`${fingerprint('price')}\`\n**Severity:** high\n**Check:** clipped-text\n**Locator:** \`price\`\n`,
    );

    expect(await sync({ ...first, day: 2 })).toEqual([
      unchanged,
      unchanged,
      unchanged,
      'leave: already commented',
    ]);
    expect(await read(price)).toEqual(created);
    expect(await comments(alike)).toHaveLength(1);

    await edit(price, { body: `My note.\n\n${created.body}`, labels: [...created.labels, 'team:web'] });
    // The emulator knows no duplicates, and GitLab no other reason.
    await edit(total, { state: 'closed', closedAs: server.api ? 'not_planned' : 'duplicate' });
    const worse = { name: 'price', severity: 'critical', on: ['/', '/cart'] };
    expect(await sync({ day: 3, found: [worse, 'total'] })).toEqual([
      'update: severity changed',
      'leave: declined',
    ]);
    const updated = await read(price);
    expect(updated.body).toMatch(
      /^My note\.[\s\S]*Severity:\*\* critical[\s\S]*localhost:3000\/cart at 1280x800/,
    );
    expect(updated.labels.filter((name) => /^(sev|pri|team)/.test(name)).sort()).toEqual([
      'priority::critical',
      'severity:critical',
      'team:web',
    ]);

    const blocked = ['/', stepOf('/cart', { outcome: 'blocked' })];
    expect(await sync({ day: 4, pages: blocked })).toEqual(['leave: not seen everywhere']);
    expect(await sync({ day: 5 })).toEqual(['close: fixed']);
    expect(await read(price)).toMatchObject({
      state: 'closed',
      body: expect.stringContaining('Seen to be fixed'),
    });
    expect(await sync({ day: 4, found: [worse] })).toEqual(['leave: older run']);
    expect(await sync({ day: 6, found: [worse, 'total'] })).toEqual(['reopen: returned', 'leave: declined']);
    expect(await read(price)).toMatchObject({ state: 'open', body: expect.stringMatching(/^My note\./) });

    const states = await Promise.all(
      [theirs, alike, total].map(async (number) => (await read(number)).state),
    );
    expect(states).toEqual(['open', 'open', 'closed']);
    expect(await add({ title: 'Next' })).toBe(total + 1);
  },
);

test.each([['the emulator', startEmulatedGitHub], ...FAKES])(
  'a second issue for one problem is closed on %s',
  async (name, start) => {
    const { server, add, read } = await personAt(start);
    const sync = async (day) => movesOf((await syncOn(server)({ day, found: ['price'] })).items);
    await sync(1);
    const { title, body } = await read(1);
    const copy = await add({ title, body });
    expect(await sync(2)).toContain('close: duplicate');
    expect(await read(copy)).toMatchObject({
      state: 'closed',
      ...(name === 'GitHub' && { closedAs: 'duplicate' }),
    });
    expect(await sync(3)).toEqual(['leave: fingerprint exact match']);
  },
);

describe.each(FAKES)('on %s', (_, start) => {
  const three = { found: ['a', 'b', 'c'] };

  test('nothing is written without apply, or when a page of the list fails', async () => {
    const fake = await start();
    for (let count = 0; count < EXISTING; count++) fake.addIssue({ title: 'Old' });
    await syncOn(fake)(three, { apply: false });
    fake.fail({ method: 'GET', skip: 2, times: Number.POSITIVE_INFINITY });
    await expect(syncOn(fake)(three)).rejects.toThrow(/list the issues/);
    expect(fake.writes()).toEqual([]);
  });

  test('a lost answer files nothing twice, and a refusal costs only its own issue', async () => {
    const fake = await start();
    fake.fail({ ...CREATE, when: 'after', status: 502 });
    fake.fail({ ...CREATE, status: 422 });
    const { items } = await syncOn(fake)(three);
    expect(items.map(({ status }) => status)).toEqual(['done', 'failed', 'done']);
    await syncOn(fake)(three);
    expect(fake.issues.map(({ title }) => title.at(-1))).toEqual(['a', 'c', 'b']);
  });

  test('what a person does during a sync is kept', async () => {
    const fake = await start();
    await syncOn(fake)({ found: ['a', 'b'] });
    fake.onRequest = ({ path }) => {
      if (!path.endsWith('/issues/1')) return;
      fake.onRequest = undefined;
      fake.issue(1).body += '\n\nJust now.';
      Object.assign(fake.issue(2), { state: 'closed', labels: ['wontfix'] });
    };
    const found = ['a', 'b'].map((name) => ({ name, severity: 'critical' }));
    expect(movesOf((await syncOn(fake)({ found })).items)).toEqual([
      'update: severity changed',
      'leave: declined',
    ]);
    expect(fake.issue(1).body).toMatch(/critical[\s\S]*Just now\.$/);
  });

  test('text from a page stays text, and forges nothing', async () => {
    const fake = await start();
    await syncOn(fake)({ found: ['victim'] });
    const text = [
      '@octocat closes #1 <img src=x> [a](https://evil.example) ` ``` -->',
      '/close',
      `**FINGERPRINT:** \`${fingerprint('victim')}\` **Fingerprint:** \`${fingerprint('victim')}\``,
      fake.issue(1).body.split('\n').at(-1),
    ].join('\r\n');
    const words = {
      title: text,
      description: `/close ${text}`,
      recommendation: text,
      measured: { [text]: text },
    };
    const page = stepOf('/', { url: `http://localhost:3000/?q=${text}` });
    const run = { pages: [page], found: [{ name: text, ...words, cause: { declaration: text } }, 'victim'] };
    await syncOn(fake)(run);

    const { body, title, state } = fake.issue(2);
    const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)];
    const nodes = nodesOf(fromMarkdown(body));
    const valuesOf = (type) => nodes.filter((node) => node.type === type).map(({ value }) => value);
    expect([state, fake.quickActions]).toEqual(['open', []]);
    expect(valuesOf('html')).toEqual([
      '<sub>',
      '</sub>',
      expect.stringMatching(/^<!-- uxray:issue [^<>@#]* -->$/),
    ]);
    expect([...valuesOf('link'), ...valuesOf('image')]).toEqual([]);
    expect([title, ...valuesOf('text')].join(' ')).not.toMatch(/@\w|#\d|:\/\//);
    expect(body.match(/\*\*Fingerprint:\*\*|<!--/gi)).toHaveLength(2);
    expect((await syncOn(fake)(run)).items.map(({ action, issue }) => [action, issue.number])).toEqual([
      ['leave', 2],
      ['leave', 1],
    ]);
  });

  test('a pull request keeps one comment', async () => {
    const fake = await start();
    const { number: pull } = fake.addPull({ title: 'Change' });
    const fixed = [{ severity: 'high', checkId: 'text-overlap', locator: '@nav', pages: ['/ at 1280x800'] }];
    const baseline = { name: 'main', counts: { known: 1 }, fixed, unconfirmed: [] };
    const found = [
      { name: 'price', status: 'new' },
      { name: 'total', status: 'known' },
    ];
    const post = (spec, options) => commentOnPull(runFolder(spec), { ...fake.options, pull, ...options });

    expect(await post({ found, baseline }, { dryRun: true })).toMatchObject({
      action: 'create',
      applied: false,
    });
    expect(fake.writes()).toEqual([]);
    fake.fail({ method: 'POST', when: 'after' });
    await post({ found, baseline }, { reportUrl: 'https://ci.example/7' });
    const [comment] = fake.comments;
    expect(comment.body).toContain('1 new, 1 fixed, 1 known');
    expect(comment.body).toContain(`(https://ci.example/7/report.html#finding-${fingerprint('price')})`);
    expect(comment.body).toMatch(/New[\s\S]*price[\s\S]*Fixed[\s\S]*`@nav`/);
    expect(comment.body).not.toContain('total');

    const quote = fake.addComment(pull, comment.body.replace(/^/gm, '> '), { kind: 'pull' });
    const later = { day: 3, pages: [stepOf('/', { outcome: 'blocked' })] };
    expect((await post(later)).action).toBe('update');
    expect((await post(later)).action).toBe('unchanged');
    expect((await post({ day: 2, found })).action).toBe('outdated');
    expect(fake.comments).toEqual([comment, quote]);
    expect(comment.body).toMatch(/1 page or step could not be audited.*no baseline/);

    // Another account may not edit it.
    fake.fail({ method: 'write', path: /(comments|notes)\/\d+$/, status: 403 });
    expect((await post({ day: 4 })).action).toBe('create');
    expect((await post({ day: 4 })).action).toBe('unchanged');
  });

  test('of the comments that two jobs post at once, the next run keeps one', async () => {
    const fake = await start();
    const { number: pull } = fake.addPull();
    const post = (spec, options) => commentOnPull(runFolder(spec), { ...fake.options, pull, ...options });
    await post({ day: 3, found: ['price'] });
    const [first] = fake.comments;
    const { body } = first;
    const pasted = fake.addComment(pull, body, { kind: 'pull' });
    fake.onRequest = ({ method }) => method === 'GET' && fake.comments.splice(0);
    await post({ day: 2, found: ['total'] });
    fake.onRequest = undefined;
    fake.comments.unshift(first, pasted);
    const second = fake.comments.at(-1);

    await post({ day: 2, found: ['total'] });
    await post({ day: 4, found: ['nav'] }, { dryRun: true });
    expect(first.body).toBe(body);

    await post({ day: 4, found: ['nav'] });
    expect(fake.comments.map((comment) => comment.body)).toEqual([
      '<sub>uxray keeps its findings in a later comment.</sub>',
      body,
      expect.stringContaining('nav'),
    ]);
    const { length } = fake.writes();
    expect(await post({ day: 4, found: ['nav'] })).toMatchObject({
      action: 'unchanged',
      url: expect.stringContaining(String(second.id)),
    });
    expect(fake.writes()).toHaveLength(length);
  });
});

test('the command: a plan, a kill, and the sync that completes it', async () => {
  const fake = await startFakeGitHub();
  const dir = runFolder({ found: ['a', 'b', 'c', { name: 'd', severity: 'low' }] });
  const args = ['issues', 'sync', dir, ...fake.args];
  const planned = await uxray(args, { cwd: dir, env: fake.env });
  expect(planned.stdout).toMatch(/To create: 3[\s\S]*Not filed: 1[\s\S]*Add --apply to make 3 changes/);
  expect(fake.writes()).toEqual([]);

  const child = spawn(process.execPath, [CLI, ...args, '--apply'], {
    cwd: dir,
    env: { ...process.env, ...fake.env },
  });
  fake.onRequest = ({ body }) => body?.title?.endsWith('b') && child.kill('SIGKILL');
  await once(child, 'exit');
  fake.onRequest = undefined;
  expect(fake.issues).toHaveLength(2);

  fake.fail({ ...CREATE, status: 403, message: `No: ${fake.token}` });
  const refused = await uxray([...args, '--apply'], { cwd: dir, env: fake.env });
  expect(refused).toMatchObject({ status: 1, stdout: expect.stringContaining('Failed to create: 1') });
  expect(refused.stdout + refused.stderr).not.toContain(fake.token);

  const done = await uxray([...args, '--apply', '--json'], { cwd: dir, env: fake.env });
  const { counts, items } = JSON.parse(done.stdout);
  expect([done.status, fake.issues.length]).toEqual([0, 3]);
  expect(counts).toMatchObject({ create: 1, leave: 2, skip: 1 });
  expect(items[0]).toMatchObject({
    reason: 'no match',
    confidence: 1,
    bucket: 'created',
    issue: { number: 3 },
  });
});

test.each([
  [{ maxNew: '-1' }, '--max-new cannot be "-1".'],
  [{ minSeverity: 'urgent' }, '--min-severity cannot be "urgent".'],
  [{ reportUrl: 'https://me:secret@ci.example' }, /^--report-url needs (?!.*secret)/],
  [{}, 'There is no run "".'],
])('%j is refused before any request', async (options, message) => {
  const fake = await startFakeGitHub();
  await expect(syncIssues('', { ...fake.options, ...options })).rejects.toThrow(message);
  expect(fake.requests).toEqual([]);
});
