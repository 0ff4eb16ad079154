// Light visits that only ask where a page leads: tabs are reused, and nothing is loaded that is only looked at.
import type { Browser } from 'playwright-core';
import { UserError } from '../../core/errors.js';
import { bareUrl } from '../../core/url.js';
import { ifInTime } from '../deadline.js';
import { withoutUserInfo } from '../sites/input.js';
import type { Refusal } from '../sites/pace.js';
import { BlockedError, guarded } from './blocked.js';
import type { BrowserKeeper } from './browser-keeper.js';
import type { Link } from './in-page/links.js';
import { loginWallOf } from './login-wall.js';
import { navigate, refuseBrowserPage, refuseErrorStatus, watchRefusals } from './navigate.js';
import { settle, settleSeconds } from './settle.js';
import { openTab, signInOf, type Tab, type TabSettings } from './tab.js';
import { call, worldsOf } from './worlds.js';

export type { Link };

/** A tab's memory grows with each page. */
const VISITS_PER_TAB = 100;
const FORGET_DEADLINE_MS = 5000;
/** An empty page on the site's origin, for which its server is not asked. */
const BLANK_PATH = '/uxray-blank';
const BLANK_ANSWER = {
  responseCode: 200,
  responseHeaders: [{ name: 'content-type', value: 'text/html' }],
  body: btoa('<link rel="icon" href="data:,">'),
};
const INTERCEPTED = ['Document', 'Image', 'Media', 'Font'] as const;

export type Sighting = { refusal?: Refusal } & (
  | { kind: 'page'; landed: string; links: Link[] }
  /** A redirect that was not followed. */
  | { kind: 'stopped'; before: string }
  | { kind: 'file' | 'sign-in' }
  | { kind: 'failed'; status?: number }
);

export interface Scout {
  /** `mayFollow` is asked before each redirect, whether the server's or a script's. */
  look(address: string, mayFollow: (address: string) => boolean): Promise<Sighting>;
  close(): Promise<void>;
}

interface Post {
  tab: Tab;
  visits: number;
  lastRefusal(): Refusal | undefined;
  mayOpen(address: string): boolean;
}

async function openPost(browser: Browser, url: string, settings: TabSettings): Promise<Post> {
  const viewport = settings.viewports.reduce((most, size) => (size.width > most.width ? size : most));
  const tab = await openTab(browser, { url, viewport, settings });
  const post: Post = { tab, visits: 0, lastRefusal: watchRefusals(tab), mayOpen: () => false };
  // A session of its own, since the tab's is busy with the user's headers.
  const cdp = await tab.page.context().newCDPSession(tab.page);
  const top = (await cdp.send('Page.getFrameTree')).frameTree.frame.id;
  cdp.on('Fetch.requestPaused', ({ requestId, request, resourceType, frameId }) => {
    const answer =
      request.url === tab.auditedOrigin + BLANK_PATH
        ? cdp.send('Fetch.fulfillRequest', { requestId, ...BLANK_ANSWER })
        : resourceType === 'Document' && frameId === top && post.mayOpen(request.url)
          ? cdp.send('Fetch.continueRequest', { requestId })
          : cdp.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
    answer.catch(() => {});
  });
  await cdp.send('Fetch.enable', { patterns: INTERCEPTED.map((resourceType) => ({ resourceType })) });
  return post;
}

/**
 * Puts cookies and storage back to what the sign-in gave, since the audit will meet each page that way, and
 * since it is chance which tab gets which page. The cache stays, which Playwright's routing would empty.
 * False when only a new tab will do.
 */
async function forgetPage(
  { page, cdp, auditedOrigin: origin }: Tab,
  settings: TabSettings,
): Promise<boolean> {
  const context = page.context();
  const state = await signInOf(settings);
  const own = state?.origins.find((stored) => stored.origin === origin);
  if (new URL(page.url()).origin !== origin || context.serviceWorkers().length > 0 || own?.indexedDB?.length)
    return false;
  // Pages write as they are left.
  await page.goto(origin + BLANK_PATH);
  await Promise.all([
    cdp.send('Storage.clearDataForOrigin', { origin, storageTypes: 'all' }),
    cdp.send('Network.clearBrowserCookies'),
  ]);
  await context.addCookies(state?.cookies ?? []);
  // The tab refills session storage by itself when it finds it empty.
  await page.evaluate(`sessionStorage.clear(); window.name = '';
    for (const { name, value } of ${JSON.stringify(own?.localStorage ?? [])}) localStorage.setItem(name, value);`);
  return true;
}

async function read(tab: Tab, address: string): Promise<Sighting> {
  Object.assign(tab.traffic, { landing: undefined });
  tab.traffic.network.length = 0;
  await navigate(tab, address);
  if (!/html/i.test(tab.traffic.landing?.contentType ?? 'html')) return { kind: 'file' };
  const top = async () => (await worldsOf(tab))[0];
  const isInert = await top()
    .then((world) => call(world, 'isInert'))
    .catch(() => false);
  if (!isInert) await settle(tab);
  refuseBrowserPage(tab, address);
  if (await loginWallOf(tab, address)) return { kind: 'sign-in' };
  refuseErrorStatus(tab);
  return { kind: 'page', landed: tab.page.url(), links: await call(await top(), 'readLinks') };
}

async function lookFrom(post: Post, address: string, mayFollow: (to: string) => boolean): Promise<Sighting> {
  const { tab } = post;
  const placeOf = (url: string) => bareUrl(withoutUserInfo(url));
  let before: string | undefined;
  post.visits += 1;
  post.mayOpen = (url) => {
    const isAllowed = placeOf(url) === placeOf(address) || mayFollow(url);
    if (!isAllowed) before ??= url;
    return isAllowed;
  };
  const sighting = await guarded(tab, tab.settings.timeout + settleSeconds(tab), () =>
    read(tab, address),
  ).catch((error): Sighting => {
    if (!(error instanceof BlockedError)) throw error;
    const { kind } = error.blocker;
    if (kind === 'download') return { kind: 'file' };
    const status = kind === 'http_error' ? tab.traffic.landing?.status : undefined;
    return { kind: 'failed', status, refusal: post.lastRefusal() };
  });
  post.mayOpen = () => false;
  return before === undefined ? sighting : { kind: 'stopped', before };
}

export function createScout(browsers: BrowserKeeper, settings: TabSettings): Scout {
  let idle: Post[] = [];

  async function lookOnce(browser: Browser, address: string, mayFollow: (to: string) => boolean) {
    const { origin } = new URL(address);
    idle = idle.filter(({ tab }) => !tab.page.isClosed());
    const at = idle.findIndex(({ tab }) => tab.auditedOrigin === origin);
    const post = (at >= 0 && idle.splice(at, 1)[0]) || (await openPost(browser, address, settings));
    const sighting = await lookFrom(post, address, mayFollow);
    // After anything but a page, the tab may be hung, or still on its way to an error page.
    const isSound = sighting.kind === 'page' && post.visits < VISITS_PER_TAB;
    if (isSound && (await ifInTime(forgetPage(post.tab, settings), FORGET_DEADLINE_MS))) idle.push(post);
    else await post.tab.close();
    return sighting;
  }

  return {
    async look(address, mayFollow) {
      for (let isRetry = false; ; isRetry = true) {
        const browser = await browsers.current();
        const sighting = await lookOnce(browser, address, mayFollow).catch((error): Sighting => {
          if (error instanceof UserError) throw error;
          return { kind: 'failed' };
        });
        settings.signal?.throwIfAborted();
        if (isRetry || browser.isConnected()) return sighting;
      }
    },
    async close() {
      await Promise.all(idle.splice(0).map(({ tab }) => tab.close()));
    },
  };
}
