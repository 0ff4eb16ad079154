// Where journeys start.
import type { Environment } from '../../core/environment.js';
import { UserError } from '../../core/errors.js';
import type { Journey } from '../../core/journey.js';
import { openTargets, type Target } from '../../drivers/sites/targets.js';
import { fillVariables } from '../../formats/journey/variables.js';

export interface Site {
  /** What relative addresses in a journey start from. */
  baseUrl: string;
  /** An address as findings name it: a local file by its `file:` URL, since the port that served it is gone. */
  urlOf(address: string): string;
}

const webSite = (baseUrl: string): Site => ({ baseUrl, urlOf: (address) => address });

/** The site of an address, an HTML file or the pages of a folder. */
function siteAt(targets: readonly Target[]): Site | undefined {
  const depthOf = ({ address }: Target) => address.split('/').length;
  const [top] = targets.filter(({ blocker }) => !blocker).sort((a, b) => depthOf(a) - depthOf(b));
  if (!top?.url.startsWith('file:')) return top && webSite(top.address);
  const { origin, pathname } = new URL(top.address);
  const root = new URL(`./${'../'.repeat(pathname.split('/').length - 2)}`, top.url).href;
  return {
    baseUrl:
      targets.length > 1 || top.url.endsWith('/index.html') ? new URL('.', top.address).href : top.address,
    urlOf: (address) =>
      address.startsWith(`${origin}/`) ? root + address.slice(origin.length + 1) : address,
  };
}

function ownSiteOf(journey: Journey, env: Environment): Site | undefined {
  const first = [...journey.before, ...journey.steps][0]?.actions[0];
  const starts = [first?.kind === 'goto' ? first.url : undefined, journey.startUrl];
  const start = starts
    .map((text) => fillVariables(text ?? '', { env, unique: '' }))
    .find((address) => /^https?:\/\//.test(address) && URL.canParse(address));
  return start === undefined ? undefined : webSite(new URL('/', start).href);
}

/** A journey starts from `base`, else from the full address that it names, else where the audited pages are. */
export async function openSites(
  journeys: readonly Journey[],
  {
    base,
    pages,
    cwd,
    env,
  }: { base: string | undefined; pages: readonly Target[]; cwd: string; env: Environment },
): Promise<{ siteOf(journey: Journey): Site; close(): Promise<void> }> {
  const opened = base !== undefined && journeys.length > 0 ? await openTargets([base], { cwd }) : undefined;
  const pagesSite = siteAt(pages);
  const siteOf = (journey: Journey): Site => {
    const site = siteAt(opened?.targets ?? []) ?? ownSiteOf(journey, env);
    if (site) return site;
    if (pagesSite) return { ...pagesSite, baseUrl: new URL('/', pagesSite.baseUrl).href };
    throw new UserError('no-base-url', {
      message: `The journey in ${journey.file} does not say which site it is for.`,
      next: 'Pass --base-url, as in "--base-url http://localhost:3000", or start it with a full address.',
    });
  };
  // Refused now, before a browser is started.
  for (const journey of journeys) siteOf(journey);
  return { siteOf, close: async () => opened?.close() };
}
