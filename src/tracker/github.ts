import { z } from 'zod';
import {
  type Connection,
  createMissing,
  fitLine,
  labelShape,
  labelWatch,
  missingFrom,
  oldestFirst,
  wholeBody,
} from './adapter.js';
import { type Call, connectHttp } from './http.js';
import { ignoring, NO_ENDPOINT } from './http-failure.js';
import type { Comment, Issue, Thread, Tracker } from './tracker.js';

const LIMITS = { title: 256, body: 65_536, label: 50 };
const MAX_LABEL_DESCRIPTION = 100;
const CLOSED_AS = ['completed', 'not_planned', 'duplicate'] as const;

const rawIssue = z.object({
  number: z.int(),
  id: z.number().default(0),
  html_url: z.string().catch(''),
  title: z.string(),
  body: z.string().nullish(),
  state: z.enum(['open', 'closed']).default('open'),
  state_reason: z.string().nullish(),
  labels: z.array(z.union([z.string(), labelShape])).default([]),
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
    html_url: z.string().catch(''),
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

  async function getIssue(number: number): Promise<Issue | undefined> {
    const purpose = `read #${number} of ${repo}`;
    const raw = await http
      .send({ method: 'GET', path: `${root}/issues/${number}`, purpose }, rawIssue)
      .catch(ignoring(410, ...NO_ENDPOINT));
    // The same statuses mean a wrong repository, or one with issues off. The list tells, by failing too.
    if (!raw) return (await listIssues()).find((issue) => issue.number === number);
    // A transferred issue answers from another repository, under another number.
    return raw.pull_request || raw.number !== number ? undefined : issueOf(raw);
  }

  // Pull requests share the numbers and the comments of issues.
  const listComments = ({ number }: Thread) =>
    http.list(
      { path: `${root}/issues/${number}/comments`, purpose: `read the comments on #${number}` },
      commentShape,
    );

  /** Resolves with the whole set to send instead, where labels cannot be changed one by one. */
  async function changeLabels(
    number: number,
    added: string[],
    removed: string[],
  ): Promise<string[] | undefined> {
    const path = `${root}/issues/${number}`;
    const purpose = `update #${number}`;
    const calls: Call[] = removed.map((name) => ({
      method: 'DELETE',
      path: `${path}/labels/${encodeURIComponent(name)}`,
      purpose,
    }));
    if (added.length > 0)
      calls.unshift({ method: 'POST', path: `${path}/labels`, body: { labels: added }, purpose });
    for (const call of calls) {
      if ((await http.send(call, z.unknown()).catch(ignoring(403, ...NO_ENDPOINT))) !== undefined) continue;
      const present = (await getIssue(number))?.labels;
      return present && [...missingFrom(removed, present), ...missingFrom(present, added)];
    }
    return undefined;
  }

  return {
    kind: 'github',
    repo,
    limits: LIMITS,
    listIssues,
    getIssue,
    listComments,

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

    async updateIssue(number, { body, state, duplicateOf, addLabels = [], removeLabels = [] }) {
      const added = addLabels.map(labelName);
      const fields = {
        ...(body !== undefined && { body: wholeBody(body, LIMITS) }),
        ...(state && { state, state_reason: state === 'closed' ? 'completed' : 'reopened' }),
      };
      // Labels go first: the body records the change, so a run that dies between the two is done again.
      const labels = await changeLabels(number, added, removeLabels.map(labelName));
      const send = (changes: object) => {
        const write =
          Object.keys(changes).length > 0 ? { method: 'PATCH' as const, body: changes } : undefined;
        const call: Call = {
          method: 'GET',
          path: `${root}/issues/${number}`,
          purpose: `update #${number}`,
          ...write,
        };
        return http.send(call, issueShape);
      };
      // Older servers do not know this reason.
      const asDuplicate =
        duplicateOf &&
        (await send({ ...fields, state_reason: 'duplicate', duplicate_issue_id: duplicateOf.id }).catch(
          ignoring(400, 422),
        ));
      return watchLabels(asDuplicate ?? (await send({ ...fields, ...(labels && { labels }) })), added);
    },

    ensureLabels(labels) {
      const path = `${root}/labels`;
      return createMissing(
        labels.map((label) => ({ ...label, name: labelName(label.name) })),
        () => http.list({ path, purpose: `list the labels of ${repo}` }, labelShape),
        ({ name, color, description }) => {
          const body = { name, color, description: fitLine(description, MAX_LABEL_DESCRIPTION) };
          return http.send({ method: 'POST', path, body, purpose: `create the label ${name}` }, z.unknown());
        },
      );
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
        (
          await http.list({ path, purpose }, z.object({ id: z.number() })).catch(ignoring(...NO_ENDPOINT))
        )?.some(({ id }) => id === child.id);
      const link = async () => {
        if (await isLinked()) return true;
        const sent = await http
          .send({ method: 'POST', path, body: { sub_issue_id: child.id }, purpose }, z.object({}))
          .catch(ignoring(422));
        // 422: the parent is full, the child has another, or an attempt whose answer was lost has landed.
        return sent !== undefined || isLinked();
      };
      // Older Enterprise servers have no sub-issues, and linking takes more rights than filing.
      return (await link().catch(ignoring(403, 410, ...NO_ENDPOINT))) ?? false;
    },
  };
}
