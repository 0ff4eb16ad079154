import robotsParser from 'robots-parser';
import { type Client, USER_AGENT } from './client.js';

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
}

/** As RFC 9309 says, a missing file allows all, and a server's error forbids all. */
export async function readRobots(root: string, client: Client): Promise<Robots> {
  const address = new URL('/robots.txt', root).href;
  const fetched = await client(address);
  const isFaulty = 'failure' in fetched && (fetched.status ?? 0) >= 500;
  const rules = parse(address, 'text' in fetched ? fetched.text : '');
  return {
    allows: (page) => !isFaulty && !rules.isDisallowed(page, USER_AGENT),
    delayMs: (rules.getCrawlDelay(USER_AGENT) ?? 0) * 1000,
    sitemaps: rules.getSitemaps(),
  };
}
