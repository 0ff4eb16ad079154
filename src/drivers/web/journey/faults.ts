// Makes a page's calls to its API fail or drag, in the browser. A call that is made to fail never reaches the server.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Route } from 'playwright-core';
import type { Fault } from '../../../core/walk.js';
import type { Tab } from '../tab.js';
import { isApiRequest, isWithheld } from './observe-requests.js';

const DELAY_MS = 3000;

/** Resolves with the function that undoes it. */
export async function injectFault(tab: Tab, fault: Fault): Promise<() => Promise<void>> {
  const disturb = async (route: Route) => {
    const request = route.request();
    const isDisturbed = isApiRequest(request) && !isWithheld(tab, request.url());
    if (isDisturbed && fault === 'errors') return route.fulfill({ status: 500, json: {} });
    if (isDisturbed) await sleep(DELAY_MS, undefined, { ref: false });
    // A page's routes come before its context's, so the user's mocks are next.
    return route.fallback();
  };
  // The page may have dropped the request, or closed, in the meantime.
  const handler = (route: Route) => disturb(route).catch(() => {});
  await tab.page.route('**', handler);
  return () => tab.page.unroute('**', handler);
}
