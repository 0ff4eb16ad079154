// GitHub's REST API for issues, at the path of an Enterprise server.
import { answer, isLonger, page, REPO, refuse, route } from './tracker-fake-server.js';

const PREFIX = '/api/v3';
const MAX_SUB_ISSUES = 100;
const notFound = () => refuse(404, 'Not Found');
const invalid = (message) => answer(422, { message: 'Validation Failed', errors: [{ message }] });
const same = (a, b) => a.toLowerCase() === b.toLowerCase();

function oversize({ title, body, labels = [] }) {
  if (isLonger(title, 256)) return invalid('title is too long (maximum is 256 characters)');
  if (isLonger(body, 65_536)) return invalid('body is too long (maximum is 65536 characters)');
  return labels.some((name) => isLonger(name, 50))
    ? invalid('name is too long (maximum is 50 characters)')
    : undefined;
}

function routes(fake, request) {
  const { query, body } = request;
  const all = () => [...fake.issues, ...fake.pulls].sort((a, b) => a.number - b.number);
  const paged = (items) => page(fake, request, items, 30);
  const issueJson = (issue) => ({
    id: issue.id,
    number: issue.number,
    html_url: `${fake.origin}/${REPO}/issues/${issue.number}`,
    title: issue.title,
    body: issue.body || null,
    state: issue.state,
    state_reason: issue.state === 'closed' ? (issue.closedAs ?? 'completed') : null,
    labels: issue.labels.map((name) => ({ name })),
    ...(fake.pulls.includes(issue) && { pull_request: {} }),
  });
  const commentJson = ({ id, number, body, author }) => ({
    id,
    body,
    html_url: `${fake.origin}/${REPO}/issues/${number}#issuecomment-${id}`,
    user: { login: author },
  });
  const on =
    (handle) =>
    (number, ...rest) => {
      const issue = all().find((each) => each.number === Number(number));
      return issue ? handle(issue, ...rest) : notFound();
    };
  const label = (issue, names) => {
    for (const name of names) {
      if (!fake.labels.some((known) => same(known.name, name))) fake.labels.push({ name, color: 'ededed' });
      if (issue.labels.some((has) => same(has, name))) continue;
      issue.labels = [...issue.labels, fake.labels.find((known) => same(known.name, name)).name];
    }
  };
  const childrenOf = (parent) => fake.issues.filter((issue) => issue.parent === parent.number);

  return {
    'GET /issues': () => {
      const { state = 'open', direction = 'desc' } = query;
      const listed = all().filter((issue) => state === 'all' || issue.state === state);
      return paged((direction === 'asc' ? listed : listed.reverse()).map(issueJson));
    },
    'POST /issues': () => {
      const fault = body.title ? oversize(body) : invalid('title cannot be blank');
      if (fault) return fault;
      const issue = fake.addIssue({ title: body.title, body: body.body ?? '' });
      if (fake.canLabel) label(issue, body.labels ?? []);
      return answer(201, issueJson(issue));
    },
    'GET /issues/(\\d+)': on((issue) => answer(200, issueJson(issue))),
    'PATCH /issues/(\\d+)': on((issue) => {
      if (oversize(body)) return oversize(body);
      Object.assign(issue, { title: body.title ?? issue.title, body: body.body ?? issue.body });
      if (body.state && body.state !== issue.state) {
        issue.state = body.state;
        issue.closedAs = body.state === 'closed' ? (body.state_reason ?? 'completed') : undefined;
      }
      if (body.labels && fake.canLabel) label(Object.assign(issue, { labels: [] }), body.labels);
      return answer(200, issueJson(issue));
    }),
    'POST /issues/(\\d+)/labels': on((issue) => {
      if (!fake.canLabel) return refuse(403, 'Must have admin rights to Repository.');
      if (oversize(body)) return oversize(body);
      label(issue, body.labels);
      return answer(200, issueJson(issue).labels);
    }),
    'DELETE /issues/(\\d+)/labels/(.+)': on((issue, name) => {
      if (!fake.canLabel || !issue.labels.some((has) => same(has, name))) return notFound();
      issue.labels = issue.labels.filter((has) => !same(has, name));
      return answer(200, issueJson(issue).labels);
    }),
    'GET /issues/(\\d+)/comments': on(({ number }) => paged(fake.commentsOn(number).map(commentJson))),
    'POST /issues/(\\d+)/comments': on(
      ({ number }) =>
        oversize(body) ??
        answer(201, commentJson(fake.addComment(number, body.body, { author: 'uxray-bot' }))),
    ),
    'PATCH /issues/comments/(\\d+)': (id) => {
      const comment = fake.comments.find((each) => each.id === Number(id));
      if (!comment) return notFound();
      return oversize(body) ?? answer(200, commentJson(Object.assign(comment, { body: body.body })));
    },
    'GET /labels': () => paged(fake.labels),
    'POST /labels': () => {
      if (!fake.canLabel) return notFound();
      if (fake.labels.some(({ name }) => same(name, body.name))) return invalid('already_exists');
      if (isLonger(body.name, 50) || isLonger(body.description, 100)) return invalid('too long');
      if (!/^[0-9a-f]{6}$/i.test(body.color)) return invalid('color is invalid');
      fake.labels.push(body);
      return answer(201, body);
    },
    ...(fake.hasSubIssues && {
      'GET /issues/(\\d+)/sub_issues': on((parent) => paged(childrenOf(parent).map(issueJson))),
      'POST /issues/(\\d+)/sub_issues': on((parent) => {
        const child = fake.issues.find(({ id }) => id === body.sub_issue_id);
        if (!child) return notFound();
        if (child.parent) return invalid('Sub issue may only have one parent');
        if (childrenOf(parent).length >= MAX_SUB_ISSUES) return invalid('Parent cannot have more sub-issues');
        child.parent = parent.number;
        return answer(201, issueJson(parent));
      }),
    }),
  };
}

export const gitHub = {
  kind: 'github',
  prefix: PREFIX,
  urlVariable: 'GITHUB_API_URL',
  tokenVariable: 'GITHUB_TOKEN',
  sharesNumbers: true,
  rateLimit: { status: 403, message: 'You have exceeded a secondary rate limit.' },

  handle(fake, request) {
    const { method, path, query, headers } = request;
    if (headers.authorization !== `Bearer ${fake.token}`) return refuse(401, 'Bad credentials');
    const [, repo, rest] = path.match(/^\/api\/v3\/(?:repos\/([^/]+\/[^/]+)|repositories\/1)(.*)$/) ?? [];
    if (fake.movedTo && repo === REPO) {
      const location = `${fake.url}/repositories/1${rest}?${new URLSearchParams(query)}`;
      return refuse(method === 'GET' ? 301 : 307, 'Moved Permanently', { location });
    }
    if (rest === undefined || (repo && repo !== (fake.movedTo ?? REPO))) return notFound();
    if (fake.issuesOff && rest.startsWith('/issues')) return refuse(410, 'Issues are disabled for this repo');
    return route(routes(fake, request), method, rest) ?? notFound();
  },
};
