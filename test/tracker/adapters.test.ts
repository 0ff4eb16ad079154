import { describe, expect, test } from 'vitest';
import { openTracker } from '../../src/tracker/connect.js';
import { startEmulatedGitHub, startFakeGitHub, startFakeGitLab } from '../support/tracker-fakes.js';

const FAKES = [
  ['GitHub', startFakeGitHub],
  ['GitLab', startFakeGitLab],
];
const NEW = { title: 'Text is cut', body: 'Seen on /cart', labels: ['ux'] };
const isNew = ({ title }) => title === NEW.title;
const never = () => false;

async function open(start, options = {}) {
  const fake = await start();
  const told = [];
  const tracker = await openTracker({ ...fake.options, onWait: (text) => told.push(text), ...options });
  return { fake, tracker, told };
}

test.each([...FAKES, ['emulated GitHub', startEmulatedGitHub]])(
  'an issue lives its life on %s',
  async (_, start) => {
    const { tracker, told } = await open(start);
    const label = { name: 'severity: high/2', color: 'd93f0b', description: 'x'.repeat(200) };
    await tracker.ensureLabels([label, label]);
    await tracker.ensureLabels([label]);
    const { number } = await tracker.createIssue({ ...NEW, labels: ['theirs', label.name] }, never);
    const change = {
      body: 'Gone',
      state: 'closed',
      addLabels: ['fixed'],
      removeLabels: [label.name, 'absent'],
    };
    const closed = await tracker.updateIssue(number, change);
    expect(closed).toMatchObject({ title: NEW.title, body: 'Gone', state: 'closed' });
    expect(closed.labels.toSorted()).toEqual(['fixed', 'theirs']);
    expect(await tracker.listIssues()).toEqual([closed]);
    expect(await tracker.updateIssue(number, {})).toEqual(closed);
    const reopened = await tracker.updateIssue(number, { state: 'open' });
    expect([reopened.state, reopened.closedAs]).toEqual(['open', undefined]);
    expect([await tracker.getIssue(number), await tracker.getIssue(99)]).toEqual([reopened, undefined]);

    const thread = { kind: 'issue', number };
    const { id } = await tracker.addComment(thread, 'One', never);
    await tracker.editComment(thread, id, 'Two');
    expect(await tracker.listComments(thread)).toMatchObject([
      { id, body: 'Two', url: expect.stringContaining(`${id}`) },
    ]);
    expect(told).toEqual([]);
  },
);

describe.each(FAKES)('%s', (_, start) => {
  test('lists every page, oldest first, without pull requests, and follows no Link to another origin', async () => {
    const { fake, tracker } = await open(start);
    const other = await start();
    fake.linkOrigin = other.origin;
    for (let index = 0; index < 230; index++) {
      fake.addIssue(index % 2 ? { state: 'closed', closedAs: 'duplicate' } : {});
      if (index % 10 === 0) fake.addPull();
    }
    const listed = await tracker.listIssues();
    expect(listed.map(({ id, closedAs }) => [id, closedAs])).toEqual(
      fake.issues.map(({ id, closedAs }) => [id, closedAs]),
    );
    expect([fake.requests.length, other.requests.length]).toEqual([3, 0]);

    fake.fail({ skip: 1, times: Infinity });
    await expect(tracker.listIssues()).rejects.toMatchObject({ code: 'tracker-unavailable' });
  });

  test('comments on a pull request', async () => {
    const { fake, tracker } = await open(start);
    fake.addIssue();
    const { number } = fake.addPull();
    await tracker.addComment({ kind: 'pull', number }, 'Two new', never);
    expect(fake.comments).toMatchObject([{ kind: 'pull', number }]);
    expect(await tracker.listComments({ kind: 'issue', number: 1 })).toEqual([]);
  });

  test.each([
    ['before', 500],
    ['before', 0],
    ['after', 502],
    ['after', 504],
    ['after', 0],
    ['after', 201],
  ])('writes once when a create fails %s it lands, with status %i', async (when, status) => {
    const { fake, tracker } = await open(start);
    fake.fail({ method: 'POST', when, status });
    const { number } = await tracker.createIssue(NEW, isNew);
    fake.fail({ method: 'POST', when, status });
    await tracker.addComment({ kind: 'issue', number }, 'Again', ({ body }) => body === 'Again');
    expect([fake.issues.length, fake.comments.length]).toEqual([1, 1]);
  });

  test('does not send a create again that may yet land, or that it cannot look for', async () => {
    const { fake, tracker } = await open(start);
    fake.fail({ method: 'POST', status: 504 });
    await expect(tracker.createIssue(NEW, isNew)).rejects.toMatchObject({ code: 'tracker-unavailable' });
    fake.fail({ when: 'after', times: Infinity });
    await expect(tracker.createIssue(NEW, isNew)).rejects.toMatchObject({ code: 'tracker-unavailable' });
    expect([fake.writes().length, fake.issues.length]).toEqual([2, 1]);
  });

  test('finds a create that the list shows late', async () => {
    const { fake, tracker } = await open(start);
    fake.fail({ method: 'POST' });
    fake.onRequest = () => fake.requests.length === 3 && fake.addIssue(NEW);
    await tracker.createIssue(NEW, isNew);
    expect(fake.issues).toHaveLength(1);
  });

  test('waits as long as a rate limit asks, and gives up on a long one', async () => {
    const { fake, tracker, told } = await open(start);
    const date = 'Thu, 01 Jan 2026 00:00:00 GMT';
    const reset = String(Date.parse(date) / 1000 + 30);
    fake.rateLimit({ headers: {}, times: 2 });
    fake.rateLimit({ seconds: 7 });
    fake.rateLimit({ headers: { date, 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': reset } });
    await tracker.createIssue(NEW, never);
    expect(fake.sleeps).toEqual([60_000, 120_000, 7000, 31_000]);
    expect(told[2]).toMatch(/is limiting requests\. Waiting 7 s\./);
    expect(fake.issues).toHaveLength(1);

    fake.rateLimit({ seconds: 3000 });
    await expect(tracker.listIssues()).rejects.toMatchObject({
      code: 'tracker-rate-limit',
      next: expect.stringContaining('50 min'),
    });
  });

  test('cuts titles and labels to size, and never a body', async () => {
    const { fake, tracker } = await open(start);
    const { title, body, label } = tracker.limits;
    const issue = await tracker.createIssue(
      { title: '🌱'.repeat(300), body: 'b'.repeat(body), labels: ['l'.repeat(300)] },
      never,
    );
    expect([[...issue.title].length, issue.body.length, issue.labels[0].length]).toEqual([
      title,
      body,
      label,
    ]);
    await expect(
      tracker.updateIssue(1, { body: 'b'.repeat(body + 1), addLabels: ['x'] }),
    ).rejects.toMatchObject({ code: 'tracker-size' });
    expect(fake.writes()).toHaveLength(1);
  });

  test('files without labels when it may not set them, and says so once', async () => {
    const { fake, tracker, told } = await open(start);
    fake.canLabel = false;
    await tracker.ensureLabels([{ name: 'ux', color: 'ffffff', description: '' }]);
    await tracker.createIssue(NEW, never);
    await tracker.updateIssue(1, { body: 'New', addLabels: ['high'] });
    expect(fake.issues).toMatchObject([{ body: 'New', labels: [] }]);
    expect(told).toEqual([expect.stringContaining('may not set labels')]);
  });

  test('follows a moved project', async () => {
    const { fake, tracker } = await open(start);
    fake.movedTo = 'acme/store';
    expect(await tracker.listIssues()).toEqual([]);
    await tracker.createIssue(NEW, never);
    expect(await tracker.listIssues()).toMatchObject([NEW]);
  });

  test('keeps the token from another origin, and out of errors', async () => {
    const { fake, tracker } = await open(start);
    const other = await start();
    fake.fail({ status: 307, headers: { location: `${other.url}/issues` } });
    await expect(tracker.listIssues()).rejects.toMatchObject({ code: 'tracker-moved' });
    expect(other.requests).toEqual([]);
    fake.fail({ status: 401, message: `No such token: ${fake.token}` });
    await expect(tracker.listIssues()).rejects.toMatchObject({
      reason: 'HTTP 401: "No such token: [token]"',
    });
  });

  test('explains a wrong repository, issues that are off, odd answers and a server that is gone', async () => {
    const { fake, tracker } = await open(start);
    const lost = await openTracker({ ...fake.options, repo: 'acme/other' });
    await expect(lost.getIssue(1)).rejects.toMatchObject({ code: 'tracker-not-found' });
    fake.issuesOff = true;
    await expect(tracker.getIssue(1)).rejects.toMatchObject({
      next: expect.stringMatching(/Turn them on|turned on/),
    });
    fake.fail({ status: 200, times: Infinity });
    await expect(tracker.listIssues()).rejects.toMatchObject({ code: 'tracker-reply' });
    fake.clearFaults();
    fake.fail({ status: 0, times: Infinity });
    await expect(tracker.listIssues()).rejects.toMatchObject({ code: 'tracker-unreachable' });
  });
});

test('GitHub links a sub-issue once, and does without where it cannot', async () => {
  const { fake, tracker } = await open(startFakeGitHub);
  const [parent, child, other] = [fake.addIssue(), fake.addIssue(), fake.addIssue()];
  fake.fail({ method: 'POST', when: 'after' });
  expect([await tracker.addSubIssue(parent, child), await tracker.addSubIssue(parent, child)]).toEqual([
    true,
    true,
  ]);
  expect(await tracker.addSubIssue(other, child)).toBe(false);
  fake.hasSubIssues = false;
  expect(await tracker.addSubIssue(parent, other)).toBe(false);
  expect(fake.issues.map((issue) => issue.parent)).toEqual([undefined, 1, undefined]);
  expect(await tracker.getIssue(fake.addPull().number)).toBeUndefined();
  fake.hasSubIssues = true;
  fake.fail({ method: 'GET', status: 404 });
  expect(await tracker.addSubIssue(parent, other), 'a server that cannot list them').toBe(true);
});

test('GitLab takes a picture, hides its system notes, and runs a bare quick action', async () => {
  const { fake, tracker } = await open(startFakeGitLab);
  const url = await tracker.uploadImage('a (1).png', Uint8Array.of(137, 80, 0));
  expect(fake.uploads).toEqual([{ name: 'a__1_.png', bytes: Buffer.from([137, 80, 0]), url }]);
  const issue = await tracker.createIssue({ ...NEW, body: 'Text\n/cl\rose', labels: ['a,b'] }, never);
  expect(issue).toMatchObject({ state: 'closed', body: 'Text', labels: ['a b'] });
  fake.addComment(1, 'changed the description', { system: true });
  expect(await tracker.listComments({ kind: 'issue', number: 1 })).toEqual([]);
});
