import { setTimeout as sleep } from 'node:timers/promises';
import robotsParser from 'robots-parser';
import { UserError } from '../../core/errors.js';
import { type Client, USER_AGENT } from './client.js';

const RETRY_WAITS_MS = [300, 1200];

interface Parsed {
  isDisallowed(url: string, agent: string): boolean | undefined;
  getCrawlDelay(agent: string): number | undefined;
  getSitemaps(): string[];
}

// The package's types describe a default export that is not callable under `nodenext`.
const parse = robotsParser as unknown as (url: string, text: string) => Parsed;

export interface Robots {
  allows(address: string): boolean;
  delayMs: number;
  sitemaps: string[];
  /** Why it is not known what the file says, or whether there is one. */
  outage?: string;
}

/** A missing file allows all. */
export async function readRobots(root: string, client: Client): Promise<Robots> {
  const address = new URL('/robots.txt', root).href;
  const fetched = await client(address);
  const rules = parse(address, 'text' in fetched ? fetched.text : '');
  return {
    allows: (page) => !rules.isDisallowed(page, USER_AGENT),
    delayMs: (rules.getCrawlDelay(USER_AGENT) ?? 0) * 1000,
    sitemaps: rules.getSitemaps(),
    outage: 'failure' in fetched && fetched.isOutage ? fetched.failure : undefined,
  };
}

/** RFC 9309 takes a file that cannot be reached to forbid everything, which leaves nothing to look for. */
export async function requireRobots(root: string, client: Client, signal?: AbortSignal): Promise<Robots> {
  let robots = await readRobots(root, client);
  for (const waitMs of RETRY_WAITS_MS) {
    if (!robots.outage) break;
    await sleep(waitMs, undefined, { signal }).catch(() => signal?.throwIfAborted());
    robots = await readRobots(root, client);
  }
  if (!robots.outage) return robots;
  throw new UserError('robots-unreachable', {
    message: `Cannot read the robots.txt of ${new URL(root).origin}, so it is not known which pages may be opened.`,
    reason: robots.outage,
    next: 'Check the address, and try again when the site answers. If it is yours, pass --ignore-robots.',
  });
}
