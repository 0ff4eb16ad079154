// Proxies and other emulators have the basic endpoints only, and leave out what they think nobody reads.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { openTracker } from '../../src/tracker/connect.js';
import { syncIssues } from '../../src/workflows/issues.js';
import { locateEpic, reportToEpic } from '../../src/workflows/verify/epic.js';
import { movesOf, runFolder } from '../issues/support.js';

/** Lists, creates, edits and comments. It sends no `Link` and no ids, and cannot show one issue. */
async function bareServer(tracker, { count = 200, pages = true, lacking = 404 } = {}) {
  const isGitLab = tracker === 'gitlab';
  const numbered = (number) => (isGitLab ? { iid: number } : { number });
  const issues = Array.from({ length: count }, (_, index) => ({ ...numbered(index + 1), title: 'Old' }));
  const comments = [];
  const stored = ({ labels, state_event: event, ...fields }) => ({
    ...fields,
    ...(labels && { labels: isGitLab ? labels.split(',') : labels }),
    ...(event && { state: event === 'close' ? 'closed' : 'opened' }),
  });
  const added = (list, item) => list[list.push(item) - 1];

  function answer(call, page, body) {
    const number = call.match(/^(?:PATCH|PUT) \/issues\/(\d+)$/)?.[1];
    if (number) return Object.assign(issues[number - 1], stored(body));
    if (call === 'GET /issues') return pages ? issues.slice(100 * (page - 1), 100 * page) : issues;
    if (call === 'POST /issues') return added(issues, { ...numbered(issues.length + 1), ...stored(body) });
    if (!/(comments|notes)$/.test(call)) return undefined;
    return body ? added(comments, { id: comments.length + 1, ...body }) : comments;
  }
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    const call = `${request.method} ${pathname.replace(/^.*shop/, '')}`;
    const reply = answer(call, searchParams.get('page') ?? 1, await json(request).catch(() => undefined));
    response.writeHead(reply ? 200 : lacking).end(JSON.stringify(reply));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const apiUrl = `http://127.0.0.1:${server.address().port}/api`;
  const env = { GITHUB_TOKEN: 'made-up', GITLAB_TOKEN: 'made-up' };
  return { issues, comments, options: { tracker, repo: 'acme/shop', apiUrl, env, cwd: process.cwd() } };
}

test.each([
  ['github', 404],
  ['github', 501],
  ['gitlab', 404],
])('the life cycle and an epic on a bare %s that answers %i to the rest', async (tracker, lacking) => {
  const { issues, comments, options } = await bareServer(tracker, { lacking });
  const sync = async (spec) => {
    const { items, warnings } = await syncIssues(runFolder(spec), { ...options, apply: true });
    return [...movesOf(items), ...items.flatMap(({ error }) => error ?? []), ...warnings];
  };
  expect(await sync({ found: ['price'] })).toEqual(['create: no match']);
  const issue = issues[200];
  issue.labels.push('team:web');
  const found = [{ name: 'price', severity: 'critical' }];
  expect(await sync({ day: 2, found })).toEqual(['update: severity changed']);
  if (tracker === 'github') {
    expect(issue.labels.filter((name) => /^(sev|team)/.test(name))).toEqual([
      'team:web',
      'severity:critical',
    ]);
  }
  expect(await sync({ day: 3 })).toEqual(['close: fixed']);
  expect(issue.state).toBe('closed');

  const scores = [{ criterion: 'calm', weight: 1, threshold: 1, earned: 0, graded: true }];
  const verdict = { decision: 'REJECT', scores, findings: [], reasoning: [] };
  await reportToEpic(
    await locateEpic(1, options),
    { verdict, command: 'x', commit: 'abc1234' },
    { apply: true },
  );
  expect(issues.slice(201)).toMatchObject([{ title: expect.stringMatching(/^Visual refinement: calm/) }]);
  expect(comments[1].body).toMatch(/^Refinement filed: #202 /);
});

test('a server without pages is read once, and an answer that cannot be read is explained', async () => {
  const { issues, options } = await bareServer('github', { count: 100, pages: false });
  const tracker = await openTracker(options);
  expect(await tracker.listIssues()).toHaveLength(100);
  delete issues[3].title;
  await expect(tracker.listIssues()).rejects.toMatchObject({
    reason: expect.stringContaining('At [3].title'),
  });
});
