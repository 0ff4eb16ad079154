import { dirname, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { groupBy, uniqueBy } from '../../core/collections.js';
import { UserError } from '../../core/errors.js';
import type { Blocker } from '../../core/run.js';
import { routeOf } from '../../core/url.js';
import { isWithin } from '../../io/paths.js';
import { readText } from '../../io/read.js';
import { type Input, type InputContext, readInput } from './input.js';
import { type StaticServer, serveFolder } from './static-server.js';
import { webRootFor } from './web-root.js';

export interface Target {
  /** As requested; a `file:` URL for a local file. */
  url: string;
  /** What the browser opens. */
  address: string;
  route: string;
  /** Set when there is nothing to open. `url` may then be any text. */
  blocker?: Blocker;
  /** The route of the page on which a crawl first met it. */
  linkedFrom?: string;
  /** It came from a sitemap. */
  isListed?: boolean;
}

type LocalInput = Extract<Input, { kind: 'local' }>;

/** One address or path a line. `#` starts a comment at the start of a line and after a space. */
export async function readUrlList(path: string): Promise<string[]> {
  const lines = (await readText(path)).split('\n');
  return lines.map((line) => line.replace(/(^|\s)#.*/, '').trim()).filter(Boolean);
}

function refuseIfNoneIsGood(inputs: Input[]): void {
  const bad = inputs.filter((input) => input.kind === 'bad');
  if (bad.length < inputs.length) return;
  const [first, ...others] = bad;
  throw new UserError('no-target', {
    message: first?.note ?? 'There is nothing to audit.',
    reason: others.length > 0 ? `None of the ${bad.length} inputs can be opened.` : undefined,
    next: first?.next ?? 'Name an http(s) address, an HTML file or a folder of pages.',
  });
}

/** What tells the pages of several local sites apart: each root's path from the folder that they share. */
function routePrefix(root: string, roots: string[]): string {
  let shared = root;
  while (shared !== dirname(shared) && !roots.every((other) => isWithin(shared, other)))
    shared = dirname(shared);
  const parts = relative(shared, root).split(sep).filter(Boolean);
  return parts.map((part) => `/${encodeURIComponent(part)}`).join('');
}

/** Turns what a person typed into pages to open, and serves the local ones until `close`. */
export async function openTargets(
  typed: string[],
  context: InputContext,
): Promise<{ targets: Target[]; close(): Promise<void> }> {
  const inputs = await Promise.all(typed.map((text) => readInput(text, context)));
  refuseIfNoneIsGood(inputs);

  const rooted: { input: LocalInput; root: string }[] = [];
  for (const input of inputs) {
    if (input.kind === 'local') rooted.push({ input, root: await webRootFor(input.folder, input.pages) });
  }
  const sites = groupBy(rooted, ({ root }) => root);
  const servers: StaticServer[] = [];
  const localTargets = new Map<Input, Target[]>();
  for (const [root, members] of sites) {
    const server = await serveFolder(
      root,
      members.map(({ input }) => input.path),
    );
    servers.push(server);
    const prefix = routePrefix(root, [...sites.keys()]);
    for (const { input } of members) {
      const targetOf = (page: string): Target => {
        const address = server.addressOf(page) + input.suffix;
        return { url: pathToFileURL(page).href + input.suffix, address, route: prefix + routeOf(address) };
      };
      localTargets.set(input, input.pages.map(targetOf));
    }
  }

  const targets = inputs.flatMap((input): Target[] => {
    if (input.kind === 'local') return localTargets.get(input) ?? [];
    if (input.kind === 'web')
      return [{ url: input.url, address: input.address, route: routeOf(input.address) }];
    const { url, note, next } = input;
    return [{ url, address: url, route: url, blocker: { kind: 'navigation_failed', note, next } }];
  });
  return {
    targets: uniqueBy(targets, ({ url, blocker }) => (blocker ? url : new URL(url).origin + routeOf(url))),
    async close() {
      await Promise.all(servers.map((server) => server.close()));
    },
  };
}
