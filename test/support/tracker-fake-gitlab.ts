// GitLab's REST API for issues, notes and uploads. Quick actions really run.
import { answer, isLonger, page, REPO, refuse, route } from './tracker-fake-server.js';

const PROJECT_ID = 81;
const notFound = () => refuse(404, '404 Not found');
const tooLong = (field) => answer(400, { message: { [field]: ['is too long'] } });
const names = (list = '') => list.split(',').filter(Boolean);

const QUICK_ACTION =
  /^\/(close|reopen|label|unlabel|relabel|title|assign|unassign|confidential|lock|merge|approve|move|clone|duplicate|milestone|due|cc|todo|subscribe)(?:\s+(.*))?$/i;

/** Runs the quick actions in `text` and returns the rest. As in GitLab's plainer extractor, only ``` shields one. */
function runQuickActions(fake, target, text) {
  let isFenced = false;
  const kept = text
    .replaceAll('\r', '')
    .split('\n')
    .filter((line) => {
      if (line.startsWith('```')) isFenced = !isFenced;
      const [, name, argument = ''] = (!isFenced && line.trimEnd().match(QUICK_ACTION)) || [];
      if (!name) return true;
      fake.quickActions.push(line);
      const labels = argument.split(/\s+/).map((label) => label.replace(/^~/, ''));
      const changes = {
        close: { state: 'closed' },
        reopen: { state: 'open' },
        title: { title: argument },
        label: { labels: [...new Set([...target.labels, ...labels])] },
        unlabel: { labels: target.labels.filter((label) => !labels.includes(label)) },
      };
      Object.assign(target, changes[name.toLowerCase()]);
      return false;
    });
  return kept.join('\n').trimEnd();
}

function routes(fake, request) {
  const { query, body } = request;
  const paged = (items) => page(fake, request, items, 20);
  const sorted = (items) => paged(query.sort === 'asc' ? items : items.toReversed());
  const issueJson = (issue) => ({
    id: issue.id,
    iid: issue.number,
    web_url: `${fake.origin}/${REPO}/-/issues/${issue.number}`,
    title: issue.title,
    description: issue.body || null,
    state: issue.state === 'open' ? 'opened' : 'closed',
    labels: issue.labels,
    moved_to_id: null,
    _links: {
      closed_as_duplicate_of: issue.closedAs === 'duplicate' ? `${fake.url}/projects/81/issues/1` : null,
    },
  });
  const noteJson = ({ id, body, author, system = false }) => ({
    id,
    body,
    system,
    author: { username: author },
  });
  const oversize = () =>
    (isLonger(body.title, 255) && tooLong('title')) ||
    (isLonger(body.description, 1_048_576) && tooLong('description')) ||
    (isLonger(body.body, 1_000_000) && tooLong('note'));
  const write = (status, issue) => {
    if (fake.canLabel) {
      const wanted = [
        ...(body.labels === undefined ? issue.labels : names(body.labels)),
        ...names(body.add_labels),
      ];
      issue.labels = [...new Set(wanted)].filter((name) => !names(body.remove_labels).includes(name));
      const unknown = issue.labels.filter((name) => !fake.labels.some((known) => known.name === name));
      fake.labels.push(...unknown.map((name) => ({ name, color: '#6699cc' })));
    }
    issue.title = body.title ?? issue.title;
    if (body.state_event === 'close') issue.state = 'closed';
    if (body.state_event === 'reopen') Object.assign(issue, { state: 'open', closedAs: undefined });
    if (body.description !== undefined) issue.body = runQuickActions(fake, issue, body.description);
    return answer(status, issueJson(issue));
  };
  const on = (handle) => (list, number, id) => {
    const kind = list === 'issues' ? 'issue' : 'pull';
    const target = fake[`${kind}s`].find((each) => each.number === Number(number));
    return target ? handle(target, kind, Number(id)) : notFound();
  };

  return {
    'GET ': () => answer(200, { id: PROJECT_ID, path_with_namespace: fake.movedTo ?? REPO }),
    'GET /issues': () => {
      const { state = 'all' } = query;
      return sorted(fake.issues.map(issueJson).filter((issue) => state === 'all' || issue.state === state));
    },
    'POST /issues': () =>
      body.title ? oversize() || write(201, fake.addIssue()) : refuse(400, 'title is missing'),
    'GET /(issues)/(\\d+)': on((issue) => answer(200, issueJson(issue))),
    'PUT /(issues)/(\\d+)': on((issue) =>
      Object.keys(body).length === 0
        ? refuse(400, 'at least one parameter is needed')
        : oversize() || write(200, issue),
    ),
    'GET /(issues|merge_requests)/(\\d+)/notes': on(({ number }, kind) =>
      sorted(fake.commentsOn(number, kind).map(noteJson)),
    ),
    'POST /(issues|merge_requests)/(\\d+)/notes': on((target, kind) => {
      if (oversize()) return oversize();
      const text = runQuickActions(fake, target, body.body);
      if (!text) return answer(202, { commands_changes: {} });
      return answer(201, noteJson(fake.addComment(target.number, text, { kind, author: 'uxray-bot' })));
    }),
    'PUT /(issues|merge_requests)/(\\d+)/notes/(\\d+)': on((target, kind, id) => {
      const note = fake.commentsOn(target.number, kind).find((each) => each.id === id);
      if (!note) return notFound();
      return (
        oversize() ||
        answer(200, noteJson(Object.assign(note, { body: runQuickActions(fake, target, body.body) })))
      );
    }),
    'GET /labels': () => paged(fake.labels),
    'POST /labels': () => {
      if (!fake.canLabel) return refuse(403, '403 Forbidden');
      if (fake.labels.some(({ name }) => name === body.name)) return refuse(409, 'Label already exists');
      if (!/^#[0-9a-f]{6}$/i.test(body.color)) return refuse(400, 'color must be a valid color code');
      fake.labels.push(body);
      return answer(201, body);
    },
    'POST /uploads': async () => {
      const file = body.get('file');
      const url = `/uploads/${String(fake.uploads.length + 1).padStart(32, '0')}/${file.name}`;
      fake.uploads.push({ name: file.name, bytes: Buffer.from(await file.arrayBuffer()), url });
      return answer(201, {
        url,
        full_path: `/-/project/${PROJECT_ID}${url}`,
        markdown: `![${file.name}](${url})`,
      });
    },
  };
}

export const gitLab = {
  kind: 'gitlab',
  prefix: '/api/v4',
  urlVariable: 'CI_API_V4_URL',
  tokenVariable: 'GITLAB_TOKEN',
  sharesNumbers: false,
  rateLimit: { status: 429, message: 'Retry later' },

  handle(fake, request) {
    const { method, path, query, headers } = request;
    const token = headers['private-token'] ?? headers.authorization?.replace('Bearer ', '');
    if (token !== fake.token) return refuse(401, '401 Unauthorized');
    const [, encoded = '', rest] = path.match(/^\/api\/v4\/projects\/([^/]+)(.*)$/) ?? [];
    const project = decodeURIComponent(encoded);
    if (fake.movedTo && project === REPO) {
      if (method !== 'GET') return refuse(405, 'Non GET methods are not allowed for moved projects');
      const location = `${fake.url}/projects/${PROJECT_ID}${rest}?${new URLSearchParams(query)}`;
      return refuse(301, 'This resource has been moved permanently', { location });
    }
    if (![fake.movedTo ?? REPO, String(PROJECT_ID)].includes(project))
      return refuse(404, '404 Project Not Found');
    if (fake.issuesOff && rest.startsWith('/issues')) return refuse(403, '403 Forbidden');
    return route(routes(fake, request), method, rest) ?? notFound();
  },
};
