// Stateful GitHub and GitLab servers on loopback, for the repository acme/shop.
//
//   const fake = await startFakeGitHub();   // or startFakeGitLab(); closed when the running test ends.
//                                           // Pass { keep: true } in beforeAll, and call close() yourself.
//   await openTracker(fake.options);        // { tracker, repo, apiUrl, cwd, env, sleep }; sleep only records
//   await uxray([..., ...fake.args], { env: fake.env });
//
// State, to read and to change as a person would. It has the same shape on both trackers:
//   issues     [{ number, id, title, body, state: 'open' | 'closed', closedAs?, labels, parent? }]
//   pulls      the same, for pull or merge requests. GitHub lists them among its issues.
//   comments   [{ id, kind: 'issue' | 'pull', number, body, author }]
//   labels     [{ name, color, description }]
//   uploads    [{ name, bytes, url }] (GitLab)
//   quickActions  the lines that GitLab ran and removed, such as '/close'
//   requests   [{ method, path, query, headers, body, status }]; writes() gives those that are not GET
//   sleeps     the milliseconds that options.sleep was asked to wait
//   addIssue(fields), addPull(fields), addComment(number, body, fields), issue(number), commentsOn(number, kind)
//   reset()    empties everything, faults and switches too
//
// Switches: canLabel = false (labels are dropped in silence), issuesOff = true, hasSubIssues = false (GitHub),
//   movedTo = 'acme/store' (the old path redirects; GitLab refuses writes to it), linkOrigin (of Link headers).
//
// Faults. Each takes the next `times` (1) matching requests, after letting `skip` (0) of them pass:
//   fail({ method, path, when, status, headers, message, times, skip })
//     method  'POST', or 'write' for all but GET;  path  a RegExp, or a part of the path
//     when    'before' (the default), or 'after' the request has taken effect
//     status  500 by default; 0 cuts the connection
//     The client tries a call four times, so `times: Infinity` makes an outage. clearFaults() ends it.
//   rateLimit({ seconds, ...as fail })      answers as that tracker does, with retry-after
//   onRequest = (request) => {}             runs first and is awaited: change state, or kill a process
import { createEmulator } from 'emulate';
import { onTestFinished } from 'vitest';
import { gitHub } from './tracker-fake-github.js';
import { gitLab } from './tracker-fake-gitlab.js';
import { REPO, startFake } from './tracker-fake-server.js';

export const startFakeGitHub = (options = {}) => startFake(gitHub, options);
export const startFakeGitLab = (options = {}) => startFake(gitLab, options);

/**
 * The `emulate` package's GitHub, with acme/shop in it. It has `url`, `env`, `options`, `args` and `close` like
 * the fakes, and `api(method, path, body)` to act as a person, with paths such as `/issues/3`.
 */
export async function startEmulatedGitHub({ keep = false } = {}) {
  const token = 'made-up-emulator-token';
  const emulator = await createEmulator({
    service: 'github',
    port: 0,
    hostname: '127.0.0.1',
    seed: {
      tokens: { [token]: { login: 'acme', scopes: ['repo'] } },
      github: { users: [{ login: 'acme' }], repos: [{ owner: 'acme', name: 'shop', auto_init: true }] },
    },
  });
  const close = () => emulator.close();
  if (!keep) onTestFinished(close);
  const url = `http://127.0.0.1:${new URL(emulator.url).port}`;
  const env = { GITHUB_API_URL: url, GITHUB_TOKEN: token };
  return {
    url,
    env,
    close,
    args: ['--tracker', 'github', '--repo', REPO],
    options: { tracker: 'github', repo: REPO, apiUrl: url, cwd: process.cwd(), env, sleep: async () => {} },
    async api(method, path, body) {
      const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
      const response = await fetch(`${url}/repos/${REPO}${path}`, {
        method,
        headers,
        body: JSON.stringify(body),
      });
      const text = await response.text();
      if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
      return text ? JSON.parse(text) : undefined;
    },
  };
}
