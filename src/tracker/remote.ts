// The repositories that a checkout's git remotes name.
import type { Environment } from '../core/environment.js';
import { outputOf } from '../io/program.js';

export interface Remote {
  /** Of the web site: `https://host`, with a port only if the remote is itself on the web. */
  origin: string;
  /** Such as `acme/shop` or `acme/web/shop`. */
  path: string;
}

/** Where the public trackers take SSH on port 443. */
const OTHER_NAME = /^(?:ssh|altssh|www)\.(?=git(?:hub|lab)\.com$)/;

/** Credentials in the address are dropped here, so that nothing later can show or use them. */
export function parseRemote(address: string): Remote | undefined {
  // One letter before the colon is a Windows drive.
  const scp = address.includes('://') ? null : address.match(/^(?:[^/]*@)?([^/:@]{2,}):(.+)$/);
  const whole = scp ? `ssh://${scp[1]}/${scp[2]}` : address;
  if (!URL.canParse(whole)) return undefined;
  const { protocol, hostname, port, pathname } = new URL(whole);
  const path = pathname.replace(/^\/+|(\.git)?\/*$/g, '');
  if (!hostname || protocol === 'file:' || !path.includes('/')) return undefined;
  const host = hostname.toLowerCase().replace(OTHER_NAME, '');
  const isWeb = /^https?:$/.test(protocol) && !/^git(hub|lab)\.com$/.test(host);
  return { origin: isWeb ? `${protocol}//${host}${port && `:${port}`}` : `https://${host}`, path };
}

/** `origin` comes first. */
export async function remotesOf(cwd: string, env: Environment): Promise<Remote[]> {
  const listed = await outputOf('git', ['remote', '-v'], cwd, { PATH: process.env.PATH, ...env });
  return Array.from(listed.matchAll(/^(\S+)\t(.+) \(fetch\)/gm))
    .sort((a, b) => Number(b[1] === 'origin') - Number(a[1] === 'origin'))
    .flatMap(([, , address = '']) => parseRemote(address) ?? []);
}
