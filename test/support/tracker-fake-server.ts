// What the two fake trackers share: state, paging and faults. tracker-fakes.ts says how to use them.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export const REPO = 'acme/shop';

export const answer = (status, json, headers = {}) => ({ status, json, headers });
export const refuse = (status, message, headers = {}) => answer(status, { message }, headers);
export const isLonger = (text, max) => Array.from(text ?? '').length > max;

export function page(fake, { path, query }, items, defaultSize) {
  const size = Math.min(Number(query.per_page ?? defaultSize), 100);
  const number = Number(query.page ?? 1);
  const link = (to, rel) =>
    `<${fake.linkOrigin ?? fake.origin}${path}?${new URLSearchParams({ ...query, page: to })}>; rel="${rel}"`;
  const links = [
    number > 1 && link(number - 1, 'prev'),
    number * size < items.length && link(number + 1, 'next'),
  ];
  const header = links.filter(Boolean).join(', ');
  return answer(200, items.slice((number - 1) * size, number * size), header ? { link: header } : {});
}

/** `routes` maps "METHOD pattern" to a handler, which gets the pattern's groups. */
export function route(routes, method, path) {
  for (const [key, handle] of Object.entries(routes)) {
    const match = `${method} ${path}`.match(new RegExp(`^${key}$`));
    if (match) return handle(...match.slice(1).map(decodeURIComponent));
  }
  return undefined;
}

function takeFault(faults, { method, path }) {
  return faults.find((fault) => {
    const isMethod = fault.method === 'write' ? method !== 'GET' : (fault.method ?? method) === method;
    const isPath = fault.path instanceof RegExp ? fault.path.test(path) : path.includes(fault.path ?? '');
    return isMethod && isPath && fault.skip-- <= 0 && fault.times-- > 0;
  });
}

async function readBody(incoming) {
  const bytes = await buffer(incoming);
  const type = incoming.headers['content-type'] ?? '';
  if (type.startsWith('multipart/'))
    return new Response(bytes, { headers: { 'content-type': type } }).formData();
  return type.includes('json') ? JSON.parse(bytes.toString()) : undefined;
}

export async function startFake(dialect, { keep = false }) {
  const faults = [];
  let lastId = 9000;
  const add = (list, fields) => {
    const peers = dialect.sharesNumbers ? [...fake.issues, ...fake.pulls] : list;
    const number = peers.reduce((most, peer) => Math.max(most, peer.number), 0) + 1;
    list.push({
      number,
      id: ++lastId,
      title: `Number ${number}`,
      body: '',
      state: 'open',
      labels: [],
      ...fields,
    });
    return list.at(-1);
  };
  const lists = {
    issues: [],
    pulls: [],
    comments: [],
    labels: [],
    uploads: [],
    quickActions: [],
    requests: [],
    sleeps: [],
  };
  const switches = {
    canLabel: true,
    issuesOff: false,
    hasSubIssues: true,
    movedTo: undefined,
    linkOrigin: undefined,
    onRequest: undefined,
  };
  const fake = {
    ...lists,
    ...switches,
    kind: dialect.kind,
    repo: REPO,
    token: `made-up-${dialect.kind}-token`,
    addIssue: (fields = {}) => add(fake.issues, fields),
    addPull: (fields = {}) => add(fake.pulls, fields),
    addComment(number, body, fields = {}) {
      const isPull = dialect.sharesNumbers && fake.pulls.some((pull) => pull.number === number);
      fake.comments.push({
        id: ++lastId,
        kind: isPull ? 'pull' : 'issue',
        number,
        body,
        author: 'someone',
        ...fields,
      });
      return fake.comments.at(-1);
    },
    issue: (number) => fake.issues.find((issue) => issue.number === Number(number)),
    commentsOn: (number, kind = 'issue') =>
      fake.comments.filter(
        (each) => each.number === Number(number) && (dialect.sharesNumbers || each.kind === kind),
      ),
    writes: () => fake.requests.filter(({ method }) => method !== 'GET'),
    fail: (fault = {}) => void faults.push({ when: 'before', status: 500, times: 1, skip: 0, ...fault }),
    rateLimit: ({ seconds = 1, ...fault } = {}) =>
      fake.fail({ ...dialect.rateLimit, headers: { 'retry-after': String(seconds) }, ...fault }),
    clearFaults: () => void faults.splice(0),
    reset() {
      for (const name of Object.keys(lists)) fake[name].length = 0;
      Object.assign(fake, switches);
      fake.clearFaults();
    },
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };

  async function respond(incoming) {
    const { pathname: path, searchParams } = new URL(incoming.url, fake.origin);
    const { method, headers } = incoming;
    const request = {
      method,
      path,
      query: Object.fromEntries(searchParams),
      headers,
      body: await readBody(incoming),
    };
    fake.requests.push(request);
    await fake.onRequest?.(request);
    const fault = takeFault(faults, request);
    const handled = fault?.when === 'before' ? undefined : await dialect.handle(fake, request);
    const reply = fault ? refuse(fault.status, fault.message ?? 'Injected fault', fault.headers) : handled;
    request.status = reply.status;
    return reply;
  }

  const server = createServer(async (incoming, response) => {
    const { status, json, headers } = await respond(incoming).catch((error) => refuse(400, String(error)));
    if (status === 0) response.destroy();
    else
      response
        .writeHead(status, { 'content-type': 'application/json', ...headers })
        .end(JSON.stringify(json));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  if (!keep) onTestFinished(fake.close);

  const origin = `http://127.0.0.1:${server.address().port}`;
  const url = origin + dialect.prefix;
  const env = { [dialect.urlVariable]: url, [dialect.tokenVariable]: fake.token };
  const sleep = async (ms) => void fake.sleeps.push(ms);
  return Object.assign(fake, {
    origin,
    url,
    env,
    args: ['--tracker', dialect.kind, '--repo', REPO],
    options: { tracker: dialect.kind, repo: REPO, apiUrl: url, cwd: tmpdir(), env, sleep },
  });
}
