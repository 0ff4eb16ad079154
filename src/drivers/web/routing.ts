// Changes to a page's requests that the user asked for.
import type { BrowserContext, CDPSession, Page } from 'playwright-core';
import type { Mock } from '../../core/settings.js';

/**
 * Adds headers to requests for `origin` alone. Playwright's own overrides follow a redirect to any host,
 * so this uses the protocol, where each hop is matched anew.
 */
export async function sendHeaders(
  cdp: CDPSession,
  origin: string,
  extra: Record<string, string>,
): Promise<void> {
  const names = new Set(Object.keys(extra).map((name) => name.toLowerCase()));
  if (names.size === 0) return;
  cdp.on('Fetch.requestPaused', ({ requestId, request }) => {
    const own = Object.entries(request.headers).filter(([name]) => !names.has(name.toLowerCase()));
    const headers = [...own, ...Object.entries(extra)].map(([name, value]) => ({ name, value }));
    const isAudited = new URL(request.url).origin === origin;
    // The page may have dropped the request, or closed, in the meantime.
    cdp.send('Fetch.continueRequest', isAudited ? { requestId, headers } : { requestId }).catch(() => {});
  });
  const { protocol, host } = new URL(origin);
  await cdp.send('Fetch.enable', { patterns: [{ urlPattern: `${protocol}//*${host}/*` }] });
}

/** Stops the page from going where `mayOpen` refuses, by redirect or by script, until the result is called. */
export async function fence(page: Page, mayOpen: (address: string) => boolean): Promise<() => Promise<void>> {
  // A session of its own, since the tab's may be busy with the user's headers.
  const cdp = await page.context().newCDPSession(page);
  const top = (await cdp.send('Page.getFrameTree')).frameTree.frame.id;
  cdp.on('Fetch.requestPaused', ({ requestId, request, frameId }) => {
    const answer =
      frameId !== top || mayOpen(request.url)
        ? cdp.send('Fetch.continueRequest', { requestId })
        : cdp.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
    answer.catch(() => {});
  });
  await cdp.send('Fetch.enable', { patterns: [{ resourceType: 'Document' }] });
  return () => cdp.detach().catch(() => {});
}

/** Opens an empty page on `origin` without asking its server. The route stays. */
export async function openBlank(page: Page, origin: string): Promise<void> {
  const blank = `${origin}/uxray-blank`;
  await page.route(blank, (route) =>
    route.fulfill({ contentType: 'text/html', body: '<link rel="icon" href="data:,">' }),
  );
  await page.goto(blank);
}

export async function installMocks(context: BrowserContext, mocks: readonly Mock[]): Promise<void> {
  // Playwright tries the last route first; in the config the first one wins.
  for (const { url, method, status, contentType, body, json, file } of mocks.toReversed()) {
    const glob = url.startsWith('/') ? `*://*${url}` : url;
    for (const pattern of url.includes('?') ? [glob] : [glob, `${glob}?**`]) {
      await context.route(pattern, async (route) => {
        if (method && method.toUpperCase() !== route.request().method()) return route.fallback();
        await route
          .fulfill({ status, contentType, body, json, path: file })
          .catch(() => route.abort().catch(() => {}));
      });
    }
  }
}
