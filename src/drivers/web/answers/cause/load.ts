// Fetches a file of the app's in a tab of its own. That has the page's cookies and the user's headers, but
// not the page's scripts or security policy, and what it logs is no part of the evidence.
import { LIMITS } from '../../../../core/limits.js';
import { openBlank, sendHeaders } from '../../routing.js';
import type { Tab } from '../../tab.js';

const LOAD_DEADLINE_MS = 10_000;

/** Undefined when the file is on another origin than the page, missing, or over the limit for an input. */
export async function loadText(tab: Tab, url: string): Promise<string | undefined> {
  const { origin } = new URL(url);
  if (origin !== new URL(tab.page.url()).origin) return undefined;
  if (tab.fetchText) return tab.fetchText(url);

  const context = tab.page.context();
  const loader = await context.newPage();
  try {
    const cdp = await context.newCDPSession(loader);
    // A service worker could answer the blank page with the app itself.
    await cdp.send('Network.enable');
    await cdp.send('Network.setBypassServiceWorker', { bypass: true });
    if (origin === tab.auditedOrigin) await sendHeaders(cdp, origin, tab.settings.headers);
    await openBlank(loader, origin);
    return await loader.evaluate(
      async ({ address, ms, maxBytes }) => {
        // This mode also refuses a redirect to another origin.
        const response = await fetch(address, { mode: 'same-origin', signal: AbortSignal.timeout(ms) });
        const body = await response.blob();
        return response.ok && body.size <= maxBytes ? body.text() : undefined;
      },
      { address: url, ms: LOAD_DEADLINE_MS, maxBytes: LIMITS.inputBytes },
    );
  } finally {
    await loader.close();
  }
}
