// What the browser shows at one moment of a capture, and whether that is the page asked for.
import { bareUrl, decoded, routeOf } from '../../core/url.js';
import { BlockedError, guarded } from '../../drivers/web/blocked.js';
import { errorSignOf } from '../../drivers/web/error-page.js';
import { loginWallOf } from '../../drivers/web/login-wall.js';
import { navigate, refuseBrowserPage } from '../../drivers/web/navigate.js';
import { settle, settleSeconds } from '../../drivers/web/settle.js';
import { signInFormOf, type Wall, wallOf } from '../../drivers/web/sign-in-form.js';
import { type LiveSnapshot, takeSnapshot } from '../../drivers/web/snapshot.js';
import type { Tab } from '../../drivers/web/tab.js';
import { matchAll } from '../../facts/match.js';
import { descendantsOf, isInside, type Page, type PageNode, pageOf } from '../../facts/page.js';
import { isVisible } from '../../facts/visibility.js';
import { CaptureBlocked, type CaptureBlockerKind } from '../../formats/capture/summary.js';

/** Lets a wait's own time-out, which says more, come first. */
const GRACE_SECONDS = 2;
const SIGN_IN_PAGE = /[/_.-](log[-_]?[io]n|sign[-_]?in|sso|auth|sessions?\/new)(\.\w+)?(\/|$)/i;
const ERROR_PAGE = /[/_-]([45]\d\d|errors?|not-?found)(\.\w+)?(\/|$)/i;

export interface Visit {
  tab: Tab;
  url: string;
  target: string | undefined;
}

export interface View {
  live: LiveSnapshot;
  page: Page;
  /** The elements that match the target and can be seen. */
  targets: PageNode[];
  wall: Wall | undefined;
}

/** The browser's own error page hides the address that it stands for. */
export function addressOf({ tab }: Visit): string | undefined {
  const { landing } = tab.traffic;
  if (!/^(chrome-error|about):/.test(tab.page.url())) return tab.page.url();
  return landing?.status === undefined ? undefined : landing.url;
}

const hashRouteOf = (address: string): string =>
  bareUrl(routeOf(address).split('#')[1] ?? '').replace(/\/$/, '');
const pathOf = (address: string): string => decoded(new URL(address).pathname).replace(/\/$/, '');
const askedFor = ({ url }: Visit, kind: RegExp): boolean => kind.test(pathOf(url) + hashRouteOf(url));

/** `guarded`, with the driver's blockers turned into one of capture's. */
export async function driven<T>(
  tab: Tab,
  kind: CaptureBlockerKind,
  seconds: number,
  work: () => Promise<T>,
): Promise<T> {
  try {
    return await guarded(tab, seconds + GRACE_SECONDS, work);
  } catch (error) {
    if (!(error instanceof BlockedError)) throw error;
    const { kind: cause, note, next } = error.blocker;
    throw new CaptureBlocked(cause === 'download' ? 'unexpected_content' : kind, `${note} ${next}`);
  }
}

export function open({ tab, url }: Visit): Promise<unknown> {
  return driven(tab, 'navigation_failed', tab.settings.timeout, () =>
    navigate(tab, url).catch((error) => {
      // An error status may come with a sign-in form, so it is judged once the page has been looked at.
      if (!(error instanceof BlockedError && error.blocker.kind === 'http_error')) throw error;
    }),
  );
}

async function wallIn(visit: Visit, page: Page, targets: readonly PageNode[]): Promise<Wall | undefined> {
  const wall = wallOf(page);
  if (await loginWallOf(visit.tab, visit.url)) return wall ?? { coversContent: false };
  const form = wall && signInFormOf(page);
  const isUnderReview =
    form && form.scope !== form.scope.root && targets.some((el) => isInside(el, form.scope));
  return askedFor(visit, SIGN_IN_PAGE) || isUnderReview ? undefined : wall;
}

/** Waits for a stable picture, but not for `waitFor`: behind a wall or a redirect it would never come. */
export function look(visit: Visit): Promise<View> {
  const { tab, target } = visit;
  const { settings } = tab;
  return driven(tab, 'navigation_failed', settleSeconds(tab) + settings.timeout, async () => {
    tab.settings = { ...settings, waitFor: [] };
    await settle(tab).finally(() => Object.assign(tab, { settings }));
    refuseBrowserPage(tab, visit.url);
    const live = await takeSnapshot(tab);
    const page = pageOf(live.snapshot);
    const matches = target === undefined ? [] : matchAll(page, target);
    const targets = matches.filter((el) => isVisible(el) || descendantsOf(el).some(isVisible));
    return { live, page, targets, wall: await wallIn(visit, page, targets) };
  });
}

/** Why the browser is not at the address asked for with a sound status, if it is not. */
export function detourOf(visit: Visit): CaptureBlocked | undefined {
  const { url, tab } = visit;
  const landed = addressOf(visit) ?? url;
  const code = tab.traffic.landing?.status ?? 0;
  const status = code >= 400 ? ` answered with HTTP status ${code}` : '';
  if (new URL(landed).origin !== new URL(url).origin || pathOf(landed) !== pathOf(url)) {
    const note = `${url} led to ${landed}${status && `, which${status}`}.`;
    return new CaptureBlocked('redirect', `${note} If that is the page to capture, give its address.`);
  }
  if (status)
    return new CaptureBlocked(
      'unexpected_content',
      `${url}${status}. Check the address and the server's log.`,
    );
  if (hashRouteOf(url) && hashRouteOf(landed) !== hashRouteOf(url)) {
    return new CaptureBlocked(
      'unexpected_content',
      `${url} shows another route: ${landed}. Check the address.`,
    );
  }
  return undefined;
}

export function refuseOtherPage(visit: Visit, { page }: View): void {
  const detour = detourOf(visit);
  if (detour) throw detour;
  const sign = askedFor(visit, ERROR_PAGE) ? undefined : errorSignOf(page);
  if (sign)
    throw new CaptureBlocked(
      'unexpected_content',
      `${visit.url} shows ${sign}. Check the address and the app.`,
    );
}
