// The token for one host. A variable does not say which host it is for, so only a trusted one gets it.
import type { Environment } from '../core/environment.js';
import { UserError } from '../core/errors.js';
import { outputOf } from '../io/program.js';
import { type Address, siteHost } from './connect-address.js';

const VARIABLES = { github: ['GITHUB_TOKEN', 'GH_TOKEN'], gitlab: ['GITLAB_TOKEN', 'GITLAB_ACCESS_TOKEN'] };
const ENTERPRISE_VARIABLES = ['GH_ENTERPRISE_TOKEN', 'GITHUB_ENTERPRISE_TOKEN'];
const PROGRAMS = { github: 'gh', gitlab: 'glab' };

const isToken = (text: string): boolean => /^[!-~]+$/.test(text);

async function lentToken({ kind, url, isTrusted }: Address, cwd: string, env: Environment): Promise<string> {
  // An empty PATH would mean the working folder.
  if (!env.PATH && !env.Path) return '';
  // Both programs would hand a variable's token out for any host.
  const bare = Object.fromEntries(Object.entries(env).filter(([name]) => !/_TOKEN$/i.test(name)));
  const ask = (...args: string[]) => outputOf(PROGRAMS[kind], args, cwd, bare);
  if (kind === 'github') return ask('auth', 'token', '--hostname', siteHost(url));
  const token = await ask('config', 'get', 'token', '--host', siteHost(url));
  // For a host that it does not know, glab falls back on its general token.
  return token && !isTrusted && token === (await ask('config', 'get', 'token')) ? '' : token;
}

export async function tokenFor(
  address: Address,
  cwd: string,
  env: Environment,
): Promise<{ token: string; tokenSource: string }> {
  const { kind, url, isTrusted } = address;
  const host = siteHost(url);
  const isEnterprise = kind === 'github' && host !== 'github.com';
  const names = [...(isEnterprise ? ENTERPRISE_VARIABLES : []), ...VARIABLES[kind]];
  const variable = names.find((name) => env[name]?.trim());
  if (variable && isTrusted) {
    const token = env[variable]?.trim() ?? '';
    if (isToken(token)) return { token, tokenSource: variable };
    throw new UserError('tracker-token', {
      message: `${variable} holds characters that no token has.`,
      next: 'Set it to the token alone, on one line.',
    });
  }

  const program = PROGRAMS[kind];
  const token = await lentToken(address, cwd, env);
  if (isToken(token)) return { token, tokenSource: program };
  const logIn = `run "${program} auth login --hostname ${host}"`;
  throw new UserError('tracker-token', {
    message: `There is no token for ${host}.`,
    reason: variable && `${variable} is not sent to a host that only the git remote names.`,
    next: isTrusted
      ? `Set ${VARIABLES[kind][0]}, or ${logIn}.`
      : `If ${host} is your tracker, pass --api-url ${url} with ${variable ?? VARIABLES[kind][0]} set, or ${logIn}.`,
  });
}
