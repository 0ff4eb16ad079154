// Takes the browser to the page asked for, or ends with the blocker that says why not.
import { quote } from '../../core/text.js';
import { settle, settleSeconds } from '../../drivers/web/settle.js';
import type { Credentials } from '../../formats/capture/login-variables.js';
import { CaptureBlocked } from '../../formats/capture/summary.js';
import { passWall } from './sign-in.js';
import { detourOf, driven, look, open, refuseOtherPage, type View, type Visit } from './view.js';

/** For a component that a timer renders after the picture has come to rest. */
const LATE_TARGET_MS = 3000;

const lacksTarget = ({ target }: Visit, { targets }: View): boolean =>
  target !== undefined && targets.length === 0;

/** Waits for the elements that the caller named. A wall that comes up meanwhile is returned, not waited out. */
async function awaitNamed(visit: Visit, view: View): Promise<View> {
  const { tab, target } = visit;
  refuseOtherPage(visit, view);
  if (tab.settings.waitFor.length > 0) {
    try {
      await driven(tab, 'target_missing', settleSeconds(tab), () => settle(tab));
    } catch (error) {
      const late = await look(visit);
      if (late.wall) return late;
      refuseOtherPage(visit, late);
      throw error;
    }
  } else if (lacksTarget(visit, view)) {
    const shown = tab.page.locator(`css=${target}`).filter({ visible: true }).first();
    await shown.waitFor({ timeout: Math.min(LATE_TARGET_MS, tab.settings.timeout * 1000) }).catch(() => {});
  } else {
    return view;
  }
  return look(visit);
}

/** Adds to `variables` what a sign-in form on the way requires. */
export async function arrive(
  visit: Visit,
  credentials: Credentials | undefined,
  variables: string[],
): Promise<View> {
  await open(visit);
  // An error status with no body leaves the browser's own page, which is not worth a look.
  const detour = /^(chrome-error|about):/.test(visit.tab.page.url()) && detourOf(visit);
  if (detour) throw detour;

  let view = await look(visit);
  if (!view.wall) view = await awaitNamed(visit, view);
  if (view.wall) view = await awaitNamed(visit, await passWall(visit, view, credentials, variables));
  if (view.wall)
    throw new CaptureBlocked('auth', `${visit.url} ended the session at once. Check the app's login.`);
  refuseOtherPage(visit, view);
  if (lacksTarget(visit, view)) {
    throw new CaptureBlocked(
      'target_missing',
      `Nothing visible on ${visit.url} matches ${quote(visit.target ?? '', 200)}. ` +
        'Check the selector, or wait for it with --wait-for.',
    );
  }
  return view;
}
