import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openTracker } from '../../src/tracker/connect.js';
import { addressOf } from '../../src/tracker/connect-address.js';
import { connectHttp } from '../../src/tracker/http.js';
import { parseRemote } from '../../src/tracker/remote.js';
import { tempDir } from '../support/files.js';
import { startFakeGitHub, startFakeGitLab } from '../support/tracker-fakes.js';

// These only work an address out. Nothing is sent to it.
const locate = (remotes, choice = {}, env = {}) =>
  addressOf(
    choice,
    [remotes].flat().flatMap((remote) => parseRemote(remote) ?? []),
    env,
  );
const GITHUB = ['github', 'https://api.github.com', 'acme/shop', true];

test.each([
  ['git@github.com:acme/shop.git', {}, {}, GITHUB],
  ['ssh://git@ssh.github.com:443/acme/shop.git', {}, {}, GITHUB],
  ['https://me:secret@GitHub.com/acme/shop/', {}, {}, GITHUB],
  ['http://github.com/acme/shop', {}, {}, GITHUB],
  [[], { tracker: 'GitHub', repo: 'acme/shop' }, {}, GITHUB],
  [
    '/srv/git/a/b.git',
    {},
    { GITHUB_API_URL: 'https://api.github.com/', GITHUB_REPOSITORY: 'acme/shop' },
    GITHUB,
  ],
  [['git@gitlab.com:a/b', 'git@github.com:acme/shop'], { tracker: 'github' }, {}, GITHUB],
  [
    'git@gitlab.com:a/b/c.d.git',
    {},
    { GITHUB_TOKEN: 't' },
    ['gitlab', 'https://gitlab.com/api/v4', 'a/b/c.d', true],
  ],
  [
    'ssh://git@gitlab.corp.test:2222/a/b.git',
    {},
    {},
    ['gitlab', 'https://gitlab.corp.test/api/v4', 'a/b', false],
  ],
  [
    'https://github.corp.test:8443/a/b',
    {},
    {},
    ['github', 'https://github.corp.test:8443/api/v3', 'a/b', false],
  ],
  [
    'https://github.com.corp.test/a/b',
    {},
    {},
    ['github', 'https://github.com.corp.test/api/v3', 'a/b', false],
  ],
  ['git@corp.ghe.com:a/b', {}, {}, ['github', 'https://api.corp.ghe.com', 'a/b', false]],
  ['git@code.test:a/b', {}, { GH_HOST: 'code.test' }, ['github', 'https://code.test/api/v3', 'a/b', true]],
  [
    'https://code.test/git/a/b',
    { apiUrl: 'https://code.test/git/api/v4' },
    {},
    ['gitlab', 'https://code.test/git/api/v4', 'a/b', true],
  ],
])('the remote %s with %j and %j', (remotes, choice, env, [kind, url, repo, isTrusted]) => {
  expect(locate(remotes, choice, env)).toEqual({ kind, url, repo, isTrusted });
});

test.each([
  ['git@code.test:a/b', {}, 'tracker-unknown'],
  ['git@github.com:a/b', { tracker: 'jira' }, 'tracker-unknown'],
  ['git@github.com:a/b', { tracker: 'gitlab' }, 'tracker-repo'],
  ['C:/work/a/b', { tracker: 'github' }, 'tracker-repo'],
  ['git@github.com:a/b', { repo: '../user' }, 'tracker-repo'],
  ['git@github.com:a/b', { repo: 'https://me:secret@github.com/a/b' }, 'tracker-repo'],
  ['git@github.com:a/b', { apiUrl: 'https://me:secret@code.test' }, 'tracker-address'],
])('refuses the remote %s with %j', (remote, choice, code) => {
  const message = expect.not.stringContaining('secret');
  expect(() => locate(remote, choice)).toThrow(expect.objectContaining({ code, message }));
});

/** A checkout whose remote is the fake, and a `gh` and a `glab` that run `script`. */
function checkout(fake, script) {
  const program = `#!/bin/sh\necho "$*" >> calls\n${script}\n`;
  const cwd = tempDir({ 'bin/gh': program, 'bin/glab': program });
  for (const name of ['gh', 'glab']) chmodSync(join(cwd, 'bin', name), 0o755);
  execFileSync('git', ['init', '-q'], { cwd });
  execFileSync(
    'git',
    ['remote', 'add', 'origin', `${fake.origin.replace('//', '//me:secret@')}/acme/shop.git`],
    { cwd },
  );
  const PATH = join(cwd, 'bin') + delimiter + process.env.PATH;
  return { cwd, open: (env) => openTracker({ tracker: fake.kind, cwd, env: { PATH, ...env } }) };
}

test.each([
  ['gh', startFakeGitHub, 'auth token --hostname'],
  ['glab', startFakeGitLab, 'config get token --host'],
])('%s lends its login for the host, when no variable holds a token for it', async (_, start, call) => {
  const fake = await start();
  const { cwd, open } = checkout(fake, `case "$*" in *--host*) echo ${fake.token};; esac`);
  await (await open(fake.env)).listIssues();
  expect(existsSync(join(cwd, 'calls'))).toBe(false);

  await (await open({ GITHUB_TOKEN: 'public', GITLAB_TOKEN: 'public' })).listIssues();
  expect(readFileSync(join(cwd, 'calls'), 'utf8')).toContain(`${call} ${new URL(fake.url).host}\n`);
  expect(JSON.stringify(fake.requests)).not.toMatch(/public|secret/);
});

test.each([
  [startFakeGitHub, 'echo "$GITHUB_TOKEN$GH_ENTERPRISE_TOKEN"'],
  [startFakeGitHub, 'echo "not logged in"; exit 1'],
  [startFakeGitLab, 'echo "$GITLAB_TOKEN"'],
  [startFakeGitLab, 'echo the-token-for-any-host'],
])('a host that only the remote names gets no general token (%#)', async (start, script) => {
  const fake = await start();
  const env = { GITHUB_TOKEN: 'public', GH_ENTERPRISE_TOKEN: 'public', GITLAB_TOKEN: 'public' };
  await expect(checkout(fake, script).open(env)).rejects.toMatchObject({
    code: 'tracker-token',
    next: expect.stringContaining(`--api-url ${fake.url}`),
  });
});

test('a missing or malformed token is named, not shown', async () => {
  const { options } = await startFakeGitHub();
  await expect(openTracker({ ...options, env: {} })).rejects.toMatchObject({
    next: expect.stringContaining('Set GITHUB_TOKEN'),
  });
  await expect(openTracker({ ...options, env: { GH_TOKEN: 'a\nb' } })).rejects.toThrow(
    /^GH_TOKEN holds characters/,
  );
});

test('writes to another machine go one at a time, with a wait between them', async () => {
  // No request leaves this process.
  const events = [];
  vi.stubGlobal('fetch', async (_, { method }) => events.push(method) && Response.json({}));
  vi.spyOn(performance, 'now').mockReturnValue(0);
  onTestFinished(() => void vi.unstubAllGlobals().restoreAllMocks());
  const http = connectHttp(
    { url: 'https://tracker.invalid', headers: {} },
    { sleep: async (ms) => void events.push(ms) },
  );
  const send = (method) => http.send({ method, path: '/', purpose: 'test' }, { parse: (value) => value });
  await Promise.all([send('POST'), send('PATCH')]);
  await send('GET');
  expect(events).toEqual(['POST', 1000, 'PATCH', 'GET']);
});
