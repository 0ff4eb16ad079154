// The actions that go somewhere: `goto`, `back`, `reload` and `scroll`.
import type { Action } from '../../../core/journey.js';
import { quote } from '../../../core/text.js';
import { pageOf } from '../../../facts/page.js';
import { findTargets } from '../../../facts/targets/find.js';
import { browserMessageOf } from '../blocked.js';
import { navigate } from '../navigate.js';
import { call } from '../worlds.js';
import { type Actor, elementBehind, keepTrying, look, type Readied, TARGET_PATIENCE_MS } from './actor.js';
import { missingError, queryFor } from './approach.js';
import { StepError } from './step-error.js';

/**
 * Resolves a journey's address. Under a base such as `/shop`, both `/cart` and `/shop/cart` are `/shop/cart`.
 * A base that names a file, such as `/shop/index.html`, is the page for `/`, and its folder holds the others.
 */
export function resolveAddress(address: string, baseUrl: string | undefined): string | undefined {
  const base = URL.parse(baseUrl ?? '');
  if (!base || /^([a-z][a-z\d+.-]*:|\/\/|[?#])/i.test(address)) return URL.parse(address, base?.href)?.href;
  if (/^\/([?#]|$)/.test(address)) return new URL(address.slice(1), base).href;
  const folder = base.pathname.replace(/\/[^/]*\.(html?|php|aspx?)$|\/$/i, '');
  const hasPrefix = address.startsWith(folder) && /^([/?#]|$)/.test(address.slice(folder.length));
  return new URL(hasPrefix ? address : `${folder}/${address.replace(/^\//, '')}`, base).href;
}

export async function readyGoto(
  { tab }: Actor,
  address: string,
  baseUrl: string | undefined,
): Promise<Readied> {
  const url = resolveAddress(address, baseUrl ?? tab.auditedOrigin);
  if (!url || !/^https?:/.test(url)) {
    const next = 'Give a path such as /cart, or an address that starts with http:// or https://.';
    throw new StepError({ kind: 'unreadable', reason: `${quote(address)} is not a web address.`, next });
  }
  return { live: await look(tab), act: () => navigate(tab, url) };
}

export async function readyHistory({ tab, input, effort }: Actor, kind: 'back' | 'reload'): Promise<Readied> {
  const failure = (reason: string, next: string) =>
    new StepError({ kind: 'navigation-failed', reason, next });
  const { currentIndex, entries } = await tab.cdp.send('Page.getNavigationHistory');
  if (kind === 'back' && !entries[currentIndex - 1]?.url.startsWith('http'))
    throw failure('There is no page to go back to.', 'Go to another page first.');
  const act = async () => {
    effort[input === 'keyboard' ? 'keys' : 'clicks'] += 1;
    await tab.page[kind === 'back' ? 'goBack' : 'reload']({ waitUntil: 'domcontentloaded' }).catch(
      (error) => {
        const [message = ''] = browserMessageOf(error).split('\n');
        if (tab.page.isClosed()) throw error;
        if (!/interrupted by another navigation/.test(message))
          throw failure(`The page did not load: ${message}`, 'Check that the server is still up.');
      },
    );
  };
  return { live: await look(tab), act };
}

export function readyScroll(actor: Actor, { to }: Extract<Action, { kind: 'scroll' }>): Promise<Readied> {
  const { tab, input, effort } = actor;
  if (input === 'keyboard') effort.keys += 1;
  return keepTrying(tab, TARGET_PATIENCE_MS, async (): Promise<Readied> => {
    const live = await look(tab);
    if (typeof to === 'string') return { live, act: () => call(live.worlds[0], 'scrollMain', to) };
    const [page, query] = [pageOf(live.snapshot), queryFor(tab, { target: to.target, purpose: 'see' })];
    // Looking at the first of several does no harm.
    const node = findTargets(page, query).find(({ face }) => face)?.face;
    if (!node) throw missingError(page, query);
    const handle = elementBehind(live, node);
    return { live, node, act: () => call(handle.world, 'bringIntoView', handle, 'center') };
  });
}
