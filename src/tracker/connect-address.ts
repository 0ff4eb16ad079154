// Which tracker, which repository, and at which address. Pure.
import type { Environment } from '../core/environment.js';
import { UserError } from '../core/errors.js';
import { quote } from '../core/text.js';
import type { Remote } from './remote.js';
import { TRACKER_KINDS, type TrackerKind } from './tracker.js';

export interface TrackerChoice {
  tracker?: string;
  repo?: string;
  apiUrl?: string;
}

export interface Address {
  kind: TrackerKind;
  repo: string;
  /** Of the API, without a slash at the end. */
  url: string;
  /** The user named this host, or it is the public one. Otherwise it merely stands in a git remote. */
  isTrusted: boolean;
}

const TRACKERS = {
  github: {
    site: 'https://github.com',
    apiVariable: 'GITHUB_API_URL',
    hostVariable: 'GH_HOST',
    repoVariable: 'GITHUB_REPOSITORY',
    tokenVariable: 'GITHUB_TOKEN',
    repoForm: /^[\w.-]+\/[\w.-]+$/,
  },
  gitlab: {
    site: 'https://gitlab.com',
    apiVariable: 'CI_API_V4_URL',
    hostVariable: 'GITLAB_HOST',
    repoVariable: 'CI_PROJECT_PATH',
    tokenVariable: 'GITLAB_TOKEN',
    repoForm: /^[\w.+-]+(\/[\w.+-]+)+$|^\d+$/,
  },
} as const;

function onlyKind(fits: (kind: TrackerKind) => unknown): TrackerKind | undefined {
  const [kind, other] = TRACKER_KINDS.filter(fits);
  return other ? undefined : kind;
}

function kindAt(address: string): TrackerKind | undefined {
  const { hostname, pathname } = new URL(address);
  if (/\/api\/v4\/?$/.test(pathname)) return 'gitlab';
  if (/\/api\/v3\/?$/.test(pathname) || hostname.endsWith('.ghe.com')) return 'github';
  return onlyKind((kind) => hostname.split(/[.-]/).includes(kind));
}

/** The address itself stays out of the error, since it may hold a password. */
function webAddress(text: string, source: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) {
    return url.origin + url.pathname.replace(/\/+$/, '');
  }
  throw new UserError('tracker-address', {
    message: `${source} must be an http or https address, without a name or password.`,
    next: 'Give one such as https://github.example.com/api/v3 or https://gitlab.example.com/api/v4.',
  });
}

function apiOfSite(kind: TrackerKind, site: string): string {
  if (kind === 'gitlab') return `${site}/api/v4`;
  return /^https:\/\/(github\.com|[^./]+\.ghe\.com)$/.test(site)
    ? site.replace('//', '//api.')
    : `${site}/api/v3`;
}

function chooseKind(
  tracker: string | undefined,
  apiUrl: string | undefined,
  remotes: Remote[],
  env: Environment,
): TrackerKind {
  const kind = tracker
    ? onlyKind((known) => known === tracker.toLowerCase())
    : ((apiUrl ? kindAt(apiUrl) : undefined) ??
      (remotes[0] && kindAt(remotes[0].origin)) ??
      onlyKind((known) => env[TRACKERS[known].apiVariable] || env[TRACKERS[known].hostVariable]) ??
      remotes.map(({ origin }) => kindAt(origin)).find(Boolean) ??
      onlyKind((known) => env[TRACKERS[known].tokenVariable]));
  if (kind) return kind;
  throw new UserError('tracker-unknown', {
    message: tracker
      ? `${quote(tracker)} is not a tracker that uxray knows.`
      : 'No git remote says which tracker to use.',
    next: 'Pass --tracker github or --tracker gitlab.',
  });
}

function namedApi(kind: TrackerKind, apiUrl: string | undefined, env: Environment): string | undefined {
  const { apiVariable, hostVariable, site } = TRACKERS[kind];
  const [api, host] = [env[apiVariable], env[hostVariable]];
  const url = apiUrl ?? (api && webAddress(api, apiVariable));
  if (url) {
    const isSite = url === site || (kind === 'gitlab' && new URL(url).pathname === '/');
    return isSite ? apiOfSite(kind, url) : url;
  }
  return host
    ? apiOfSite(kind, webAddress(host.includes('://') ? host : `https://${host}`, hostVariable))
    : undefined;
}

/** The host of the web site that an API belongs to, as `gh` and `glab` know it. */
export const siteHost = (url: string): string =>
  new URL(url).host.replace(/^api\.(?=github\.com$|[^.]+\.ghe\.com$)/, '');

export function addressOf(choice: TrackerChoice, remotes: Remote[], env: Environment): Address {
  const apiUrl = choice.apiUrl ? webAddress(choice.apiUrl, '--api-url') : undefined;
  const kind = chooseKind(choice.tracker, apiUrl, remotes, env);
  const { site, repoVariable, repoForm } = TRACKERS[kind];
  const named = namedApi(kind, apiUrl, env);
  const remote =
    remotes.find(({ origin }) => named && siteHost(origin) === siteHost(named)) ??
    remotes.find(({ origin }) => kindAt(origin) === kind) ??
    remotes.find(({ origin }) => kindAt(origin) === undefined);
  const url = named ?? apiOfSite(kind, remote?.origin ?? site);

  // GitLab can be installed in a folder, which then starts the path of a web remote.
  const folder = new URL(url).pathname.match(/^\/(.+\/)api\/v4$/)?.[1] ?? '';
  const remotePath = remote?.path.startsWith(folder) ? remote.path.slice(folder.length) : remote?.path;
  const repo = choice.repo ?? remotePath ?? env[repoVariable];
  if (!repo || !repoForm.test(repo) || /(^|\/)\.\.?(\/|$)/.test(repo)) {
    throw new UserError('tracker-repo', {
      message: repo
        ? 'The repository is not of the form OWNER/NAME.'
        : 'No git remote says which repository to use.',
      next: 'Pass --repo OWNER/NAME, such as --repo acme/shop.',
    });
  }
  return { kind, repo, url, isTrusted: named !== undefined || url === apiOfSite(kind, site) };
}
