import type { Step } from '../../core/run.js';
import { BlockedError, guarded } from './blocked.js';
import { timed } from './collect.js';
import { loginWallOf, wasRedirected } from './login-wall.js';
import { navigate, refuseBrowserPage, refuseErrorStatus } from './navigate.js';
import { settle, settleSeconds } from './settle.js';
import { addNote, type Tab } from './tab.js';

/** Lets the navigation's own time-out, which says more, come first. */
const GRACE_SECONDS = 2;

/**
 * Opens `address` and waits until it is ready to be collected. Throws a `BlockedError` when it never is.
 * `meanwhile` starts work that can be done during the wait.
 */
export async function visit(
  tab: Tab,
  step: Step,
  address: string,
  meanwhile?: (tab: Tab) => void,
): Promise<void> {
  await timed(step, 'load', () =>
    guarded(tab, tab.settings.timeout + GRACE_SECONDS, () => navigate(tab, address)),
  );
  meanwhile?.(tab);
  const refuseOtherPage = async () => {
    refuseBrowserPage(tab, address);
    const wall = await loginWallOf(tab, address);
    if (wall) throw new BlockedError(wall);
    refuseErrorStatus(tab);
  };
  await timed(step, 'settle', () =>
    guarded(tab, settleSeconds(tab), async () => {
      // On a sign-in page the awaited element never comes, and the wall is the better explanation.
      await settle(tab).finally(refuseOtherPage);
    }),
  );
  if (wasRedirected(tab, address)) addNote(tab, `Redirected to ${tab.page.url()}`);
}
