import { z } from 'zod';
import {
  type Connection,
  createMissing,
  fitLine,
  labelShape,
  labelWatch,
  oldestFirst,
  wholeBody,
} from './adapter.js';
import { type Call, connectHttp } from './http.js';
import { ignoring, NO_ENDPOINT, TrackerError } from './http-failure.js';
import type { Comment, Issue, Thread, Tracker } from './tracker.js';

/** Descriptions may be a little longer, but comments end at a million characters. */
const LIMITS = { title: 255, body: 1_000_000, label: 255 };

const issueShape = z
  .object({
    iid: z.int(),
    id: z.number().default(0),
    web_url: z.string().catch(''),
    title: z.string(),
    description: z.string().nullish(),
    state: z.string().default('opened'),
    labels: z.array(z.string()).default([]),
    moved_to_id: z.number().nullish(),
    _links: z.object({ closed_as_duplicate_of: z.string().nullish() }).nullish(),
  })
  .transform((raw): Issue => {
    const { iid: number, id, web_url: url, title, labels } = raw;
    const state = raw.state === 'closed' ? 'closed' : 'open';
    // A moved issue lives on elsewhere, like a duplicate.
    const isDuplicate = state === 'closed' && Boolean(raw._links?.closed_as_duplicate_of ?? raw.moved_to_id);
    return {
      number,
      id,
      url,
      title,
      body: raw.description ?? '',
      state,
      ...(isDuplicate && { closedAs: 'duplicate' }),
      labels,
    };
  });

const rawNote = z.object({
  id: z.number(),
  body: z.string(),
  system: z.boolean().optional(),
  author: z.object({ username: z.string() }).nullish(),
});

const threadPath = ({ kind, number }: Thread) =>
  `/${kind === 'pull' ? 'merge_requests' : 'issues'}/${number}`;
const threadName = ({ kind, number }: Thread) => `${kind === 'pull' ? '!' : '#'}${number}`;

/** A comma would part one label into two. */
const labelName = (name: string) => fitLine(name.replaceAll(',', ' '), LIMITS.label);

export function gitLabTracker(connection: Connection): Tracker {
  const { url, repo, token, tokenSource } = connection;
  // What glab lends may be an OAuth token, which only the first header takes.
  const headers: Record<string, string> =
    tokenSource === 'glab' ? { authorization: `Bearer ${token}` } : { 'private-token': token };
  const rights = 'the api scope and the Reporter role';
  const http = connectHttp({ ...connection, name: 'GitLab', rights, headers }, connection);
  const watchLabels = labelWatch(connection);
  let root = `/projects/${encodeURIComponent(repo)}`;

  /** The old path of a moved project can be read but not written to. Its id can. */
  async function inProject<T>(call: Call, send: (call: Call) => Promise<T>): Promise<T> {
    try {
      return await send({ ...call, path: root + call.path });
    } catch (error) {
      if (!(error instanceof TrackerError && error.status === 405)) throw error;
      const { id } = await http.send(
        { method: 'GET', path: root, purpose: call.purpose },
        z.object({ id: z.number() }),
      );
      root = `/projects/${id}`;
      return send({ ...call, path: root + call.path });
    }
  }
  const send = <T>(call: Call, shape: z.ZodType<T>) => inProject(call, (whole) => http.send(whole, shape));
  const create = <T>(call: Call, shape: z.ZodType<T>, find: () => Promise<T | undefined>) =>
    inProject(call, (whole) => http.create(whole, shape, find));

  const commentOf = (thread: Thread, { id, body, author }: z.output<typeof rawNote>): Comment => ({
    id,
    url: `${url.replace(/\/api\/v4$/, '')}/${repo}/-${threadPath(thread)}#note_${id}`,
    body,
    author: author?.username,
  });
  const commentShape = (thread: Thread) => rawNote.transform((note) => commentOf(thread, note));

  async function listIssues(): Promise<Issue[]> {
    const path = `${root}/issues?scope=all&state=all&order_by=created_at&sort=asc`;
    return oldestFirst(await http.list({ path, purpose: `list the issues of ${repo}` }, issueShape));
  }

  async function listComments(thread: Thread): Promise<Comment[]> {
    const path = `${root}${threadPath(thread)}/notes?order_by=created_at&sort=asc`;
    const notes = await http.list({ path, purpose: `read the comments on ${threadName(thread)}` }, rawNote);
    return notes.filter((note) => !note.system).map((note) => commentOf(thread, note));
  }

  return {
    kind: 'gitlab',
    repo,
    limits: LIMITS,
    listIssues,
    listComments,

    async getIssue(number) {
      const purpose = `read #${number} of ${repo}`;
      const issue = await send({ method: 'GET', path: `/issues/${number}`, purpose }, issueShape).catch(
        ignoring(...NO_ENDPOINT),
      );
      // A wrong project gives the same status. The list tells, by failing too.
      return issue ?? (await listIssues()).find((listed) => listed.number === number);
    },

    async createIssue(issue, isIt) {
      const labels = issue.labels.map(labelName);
      const body = {
        title: fitLine(issue.title, LIMITS.title),
        description: wholeBody(issue.body, LIMITS),
        labels: labels.join(','),
      };
      const call: Call = { method: 'POST', path: '/issues', body, purpose: `file an issue in ${repo}` };
      return watchLabels(
        await create(call, issueShape, async () => (await listIssues()).findLast(isIt)),
        labels,
      );
    },

    async updateIssue(number, { body, state, addLabels = [], removeLabels = [] }) {
      const labels = addLabels.map(labelName);
      const fields = {
        ...(body !== undefined && { description: wholeBody(body, LIMITS) }),
        ...(state && { state_event: state === 'closed' ? 'close' : 'reopen' }),
        ...(labels.length > 0 && { add_labels: labels.join(',') }),
        ...(removeLabels.length > 0 && { remove_labels: removeLabels.map(labelName).join(',') }),
      };
      const write = Object.keys(fields).length > 0 ? { method: 'PUT' as const, body: fields } : undefined;
      const call: Call = { method: 'GET', path: `/issues/${number}`, purpose: `update #${number}`, ...write };
      return watchLabels(await send(call, issueShape), labels);
    },

    ensureLabels(labels) {
      return createMissing(
        labels.map((label) => ({ ...label, name: labelName(label.name) })),
        () => http.list({ path: `${root}/labels`, purpose: `list the labels of ${repo}` }, labelShape),
        ({ name, color, description }) => {
          const body = { name, color: `#${color}`, description };
          return send(
            { method: 'POST', path: '/labels', body, purpose: `create the label ${name}` },
            z.unknown(),
          );
        },
      );
    },

    async addComment(thread, text, isIt) {
      const path = `${threadPath(thread)}/notes`;
      return create(
        {
          method: 'POST',
          path,
          body: { body: wholeBody(text, LIMITS) },
          purpose: `comment on ${threadName(thread)}`,
        },
        commentShape(thread),
        async () => (await listComments(thread)).findLast(isIt),
      );
    },

    async editComment(thread, id, text) {
      const path = `${threadPath(thread)}/notes/${id}`;
      const purpose = `edit a comment on ${threadName(thread)}`;
      return send(
        { method: 'PUT', path, body: { body: wholeBody(text, LIMITS) }, purpose },
        commentShape(thread),
      );
    },

    // The REST API cannot give an issue children.
    addSubIssue: async () => false,

    async uploadImage(name, png) {
      const body = new FormData();
      body.set(
        'file',
        new Blob([Uint8Array.from(png)], { type: 'image/png' }),
        name.replace(/[^\w.-]/g, '_'),
      );
      const call: Call = { method: 'POST', path: '/uploads', body, purpose: 'upload a screenshot' };
      return (await send(call, z.object({ url: z.string() }))).url;
    },
  };
}
