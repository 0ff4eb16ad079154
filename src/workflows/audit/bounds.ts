// A page that was found, and not named, must not lead the audit to where the search itself would not go.
import type { Blocker } from '../../core/run.js';
import { routeOf } from '../../core/url.js';
import { fence } from '../../drivers/web/routing.js';
import { addNote, type Tab } from '../../drivers/web/tab.js';
import { keyOf } from '../discover/addresses.js';
import { readPatterns } from '../discover/patterns.js';
import { isUnsafeAddress } from '../discover/unsafe.js';

export interface Bounds {
  /** Set when the server itself led out of bounds, so that there is no page. */
  blocker?: Blocker;
  lift(): Promise<void>;
}

export async function keepInBounds(tab: Tab, address: string): Promise<Bounds> {
  const { excludes } = readPatterns(tab.settings);
  const whyNot = (to: string) => {
    if (keyOf(to) === keyOf(address)) return undefined;
    if (isUnsafeAddress(to)) return 'may sign out or change data';
    return new URL(to).origin === tab.auditedOrigin && excludes(routeOf(to)) ? 'is excluded' : undefined;
  };
  let hasArrived = false;
  tab.page.once('framenavigated', () => {
    hasArrived = true;
  });
  const bounds: Bounds = {
    lift: await fence(tab.page, (to) => {
      const why = whyNot(to);
      if (!why) return true;
      const note = `${routeOf(address)} leads on to ${routeOf(to)}, which ${why} and was not opened.`;
      const next = 'Leave the page out with --exclude, or name it as a target.';
      if (hasArrived) addNote(tab, note);
      else bounds.blocker = { kind: 'navigation_failed', note: tab.secrets.redactLog(note), next };
      return false;
    }),
  };
  return bounds;
}
