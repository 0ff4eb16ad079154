// A tracker's "no", as an error that says what to do and holds no token.
import { UserError, type UserErrorDetails } from '../core/errors.js';
import { quote } from '../core/text.js';

export interface Api {
  name: 'GitHub' | 'GitLab';
  /** Without a slash at the end. */
  url: string;
  repo: string;
  token: string;
  /** The variable or the program that the token came from. */
  tokenSource: string;
  /** The rights that the token needs, in the tracker's words. */
  rights: string;
  headers: Record<string, string>;
}

export interface Reply {
  /** 0 when no answer came; `text` then says why. */
  status: number;
  headers: Headers;
  text: string;
  /** Why a successful answer cannot be read. */
  flaw?: string;
}

export class TrackerError extends UserError {
  readonly status: number;

  constructor(code: string, status: number, details: UserErrorDetails) {
    super(code, details);
    this.status = status;
  }
}

/** For `catch`: these statuses give `undefined`, and all else is thrown on. */
export const ignoring =
  (...statuses: number[]) =>
  (error: unknown): undefined => {
    if (error instanceof TrackerError && statuses.includes(error.status)) return undefined;
    throw error;
  };

/** How old servers, proxies and emulators answer for an endpoint that they lack. */
export const NO_ENDPOINT = [404, 405, 501];

/** Both trackers nest their complaints in lists and objects of many shapes. */
function wordsOf(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  if (!(value instanceof Object)) return [];
  return Object.entries(value).flatMap(([key, part]) =>
    /^(documentation_url|status|resource|value)$/.test(key) ? [] : wordsOf(part),
  );
}

function complaintOf({ status, text, flaw }: Reply): string {
  if (flaw) return flaw;
  if (status === 0) return text;
  try {
    return wordsOf(JSON.parse(text)).join('; ');
  } catch {
    return '';
  }
}

function adviceFor(api: Api, status: number): [code: string, problem: string, next: string] {
  const { name, url, repo, tokenSource, rights } = api;
  const checkAddress = 'Check --api-url, and --tracker.';
  if (status === 0)
    return ['unreachable', `${url} did not answer`, 'Check the network and --api-url, and run again.'];
  if (status < 300) return ['reply', `${url} does not answer as ${name} does`, checkAddress];
  if (status < 400) {
    return [
      'moved',
      `${url} redirects to where the token is not sent`,
      'Give the new address with --api-url.',
    ];
  }
  if (status === 401) return ['token', `${name} rejects the token`, `Renew the token from ${tokenSource}.`];
  if (status === 403) {
    const next = `Give the token from ${tokenSource} ${rights}, and check that ${repo} has issues turned on and is not archived.`;
    return ['forbidden', `${name} does not allow it`, next];
  }
  if (status === 404) {
    const next = `Check --repo and the number, and that the token from ${tokenSource} may see ${repo}.`;
    return ['not-found', `${name} does not know it`, next];
  }
  if (status === 405) return ['moved', `${repo} seems to have moved`, 'Give its new path with --repo.'];
  if (status === 410) {
    return [
      'issues-off',
      `issues are turned off in ${repo}`,
      'Turn them on in its settings, or choose another --repo.',
    ];
  }
  if (status < 500 && status !== 408)
    return ['refused', `${name} refused it`, 'Mend what it names, and run again.'];
  return ['unavailable', `${name} is failing`, 'Run again later. That run completes this one.'];
}

export function failureOf(api: Api, purpose: string, reply: Reply): TrackerError {
  const [code, problem, next] = adviceFor(api, reply.status);
  const complaint = complaintOf(reply)
    .replaceAll(api.token, '[token]')
    .replace(/\p{Cc}/gu, ' ');
  const said = [reply.status > 0 && `HTTP ${reply.status}`, complaint && quote(complaint, 300)];
  return new TrackerError(`tracker-${code}`, reply.status, {
    message: `Could not ${purpose}: ${problem}.`,
    reason: said.filter(Boolean).join(': '),
    next,
  });
}
