import { z } from 'zod';
import { type Connection, fitLine, labelWatch, missingFrom, oldestFirst, wholeBody } from './adapter.js';
import { connectHttp } from './http.js';
import { ignoring } from './http-failure.js';
import type { Comment, Issue, Thread, Tracker } from './tracker.js';

const LIMITS = { title: 256, body: 65_536, label: 50 };
const MAX_LABEL_DESCRIPTION = 100;
const CLOSED_AS = ['completed', 'not_planned', 'duplicate'] as const;

const named = z.object({ name: z.string() }).transform(({ name }) => name);

const rawIssue = z.object({
  number: z.int(),
  id: z.number(),
  html_url: z.string().default(''),
  title: z.string(),
  body: z.string().nullish(),
  state: z.enum(['open', 'closed']),
  state_reason: z.string().nullish(),
  labels: z.array(z.union([z.string(), named])).default([]),
  pull_request: z.unknown().optional(),
});

function issueOf(raw: z.output<typeof rawIssue>): Issue {
  const { number, id, title, state, labels } = raw;
  const closedAs = CLOSED_AS.find((reason) => state === 'closed' && reason === raw.state_reason);
  return {
    number,
    id,
    url: raw.html_url,
    title,
    body: raw.body ?? '',
    state,
    ...(closedAs && { closedAs }),
    labels,
  };
}

const issueShape = rawIssue.transform(issueOf);

const commentShape = z
  .object({
    id: z.number(),
    html_url: z.string().default(''),
    body: z.string().nullish(),
    user: z.object({ login: z.string() }).nullish(),
  })
  .transform(
    ({ id, html_url, body, user }): Comment => ({ id, url: html_url, body: body ?? '', author: user?.login }),
  );

export function gitHubTracker(connection: Connection): Tracker {
  const { repo, token } = connection;
  const headers = { authorization: `Bearer ${token}`, accept: 'application/vnd.github+json' };
  const rights = 'write access to issues (and to pull requests, to comment there)';
  const http = connectHttp({ ...connection, name: 'GitHub', rights, headers }, connection);
  const root = `/repos/${repo}`;
  const watchLabels = labelWatch(connection);
  const labelName = (name: string) => fitLine(name, LIMITS.label);

  async function listIssues(): Promise<Issue[]> {
    const path = `${root}/issues?state=all&sort=created&direction=asc`;
    const listed = await http.list({ path, purpose: `list the issues of ${repo}` }, rawIssue);
    return oldestFirst(listed.filter((raw) => !raw.pull_request).map(issueOf));
  }

  // Pull requests share the numbers and the comments of issues.
  const listComments = ({ number }: Thread) =>
    http.list(
      { path: `${root}/issues/${number}/comments`, purpose: `read the comments on #${number}` },
      commentShape,
    );

  return {
    kind: 'github',
    repo,
    limits: LIMITS,
    listIssues,
    listComments,

    async getIssue(number) {
      const purpose = `read #${number} of ${repo}`;
      const raw = await http
        .send({ method: 'GET', path: `${root}/issues/${number}`, purpose }, rawIssue)
        .catch(ignoring(404, 410));
      // A transferred issue answers from another repository, under another number.
      if (raw) return raw.pull_request || raw.number !== number ? undefined : issueOf(raw);
      // The same statuses mean a wrong repository, or one with issues off. The list tells, by failing too.
      await http.send({ method: 'GET', path: `${root}/issues?per_page=1`, purpose }, z.unknown());
      return undefined;
    },

    async createIssue(issue, isIt) {
      const labels = issue.labels.map(labelName);
      const body = { title: fitLine(issue.title, LIMITS.title), body: wholeBody(issue.body, LIMITS), labels };
      const created = await http.create(
        { method: 'POST', path: `${root}/issues`, body, purpose: `file an issue in ${repo}` },
        issueShape,
        async () => (await listIssues()).findLast(isIt),
      );
      return watchLabels(created, labels);
    },

    async updateIssue(number, { title, body, state, addLabels = [], removeLabels = [] }) {
      const path = `${root}/issues/${number}`;
      const purpose = `update #${number}`;
      const labels = addLabels.map(labelName);
      const fields = {
        ...(title !== undefined && { title: fitLine(title, LIMITS.title) }),
        ...(body !== undefined && { body: wholeBody(body, LIMITS) }),
        ...(state && { state, state_reason: state === 'closed' ? 'completed' : 'reopened' }),
      };
      // Labels go first: the body records the change, so a run that dies between the two is done again.
      if (labels.length > 0) {
        await http
          .send({ method: 'POST', path: `${path}/labels`, body: { labels }, purpose }, z.unknown())
          .catch(ignoring(403, 404));
      }
      for (const name of removeLabels.map(labelName)) {
        await http
          .send(
            { method: 'DELETE', path: `${path}/labels/${encodeURIComponent(name)}`, purpose },
            z.unknown(),
          )
          .catch(ignoring(403, 404));
      }
      const call = Object.keys(fields).length > 0 ? { method: 'PATCH' as const, body: fields } : undefined;
      return watchLabels(await http.send({ method: 'GET', path, purpose, ...call }, issueShape), labels);
    },

    async ensureLabels(labels) {
      if (labels.length === 0) return;
      const path = `${root}/labels`;
      const present = await http.list({ path, purpose: `list the labels of ${repo}` }, named);
      for (const label of labels) {
        const [name] = missingFrom(present, [labelName(label.name)]);
        if (name === undefined) continue;
        const body = {
          name,
          color: label.color,
          description: fitLine(label.description, MAX_LABEL_DESCRIPTION),
        };
        // 422: it is there by now. 403 and 404: the token may file issues, but not label them.
        await http
          .send({ method: 'POST', path, body, purpose: `create the label ${name}` }, z.unknown())
          .catch(ignoring(403, 404, 422));
        present.push(name);
      }
    },

    async addComment(thread, text, isIt) {
      const path = `${root}/issues/${thread.number}/comments`;
      return http.create(
        {
          method: 'POST',
          path,
          body: { body: wholeBody(text, LIMITS) },
          purpose: `comment on #${thread.number}`,
        },
        commentShape,
        async () => (await listComments(thread)).findLast(isIt),
      );
    },

    async editComment({ number }, id, text) {
      const path = `${root}/issues/comments/${id}`;
      const body = { body: wholeBody(text, LIMITS) };
      return http.send(
        { method: 'PATCH', path, body, purpose: `edit a comment on #${number}` },
        commentShape,
      );
    },

    async addSubIssue(parent, child) {
      const path = `${root}/issues/${parent.number}/sub_issues`;
      const purpose = `make #${child.number} a sub-issue of #${parent.number}`;
      const isLinked = async () =>
        (await http.list({ path, purpose }, z.object({ id: z.number() }))).some(({ id }) => id === child.id);
      const link = async () => {
        if (await isLinked()) return true;
        const sent = await http
          .send({ method: 'POST', path, body: { sub_issue_id: child.id }, purpose }, z.object({}))
          .catch(ignoring(422));
        // 422: the parent is full, the child has another, or an attempt whose answer was lost has landed.
        return sent !== undefined || isLinked();
      };
      // Older Enterprise servers have no sub-issues, and linking takes more rights than filing.
      return (await link().catch(ignoring(403, 404, 410))) ?? false;
    },
  };
}
