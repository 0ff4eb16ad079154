// Tells a redirect to a sign-in page from an ordinary one.
import type { Blocker } from '../../core/run.js';
import { bareUrl, routeOf } from '../../core/url.js';
import type { Tab } from './tab.js';

const SIGN_IN_ROUTE =
  /(^|[^a-z])(log[-_]?[io]n|sign[-_]?in|sso|oauth2?|auth(orize|enticate)?|sessions?\/new)([^a-z]|$)/i;

/** The page's address without query, `index.html`, extension or trailing slash, which servers tidy freely. */
function placeOf(address: string): string {
  const { hostname, pathname } = new URL(address);
  const hashRoute = bareUrl(routeOf(address).split('#')[1] ?? '');
  return hostname.replace(/^www\./, '') + pathname.replace(/(\/index)?(\.html?)?\/*$/, '') + hashRoute;
}

export function wasRedirected(tab: Tab, requested: string): boolean {
  return placeOf(tab.page.url()) !== placeOf(requested);
}

/** The blocker for a visitor who asked for one page and was sent to sign in. */
export async function loginWallOf(tab: Tab, requested: string): Promise<Blocker | undefined> {
  if (!wasRedirected(tab, requested)) return undefined;
  const landed = tab.page.url();
  const isSignIn = (address: string) => SIGN_IN_ROUTE.test(placeOf(address).replace(/^[^/]*/, ''));
  // Somebody who asked for the sign-in page has got what they wanted.
  if (isSignIn(requested) && new URL(landed).origin === new URL(requested).origin) return undefined;
  const passwordFields = await tab.page.locator('input[type=password]').filter({ visible: true }).count();
  if (!isSignIn(landed) && passwordFields !== 1) return undefined;
  return {
    kind: 'auth',
    note: `${requested} sent the visitor to sign in at ${landed}.`,
    next: tab.settings.storageState
      ? 'The saved sign-in may have expired: run `uxray login` again.'
      : 'Sign in once with `uxray login <url>`, then pass the saved file with --storage-state.',
  };
}
