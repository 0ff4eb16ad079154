// Brings an opened page to the state that is audited.
import type { Locator } from 'playwright-core';
import { UserError } from '../../core/errors.js';
import { quote } from '../../core/text.js';
import { BlockedError, browserMessageOf } from './blocked.js';
import { startVigil, type Vigil, waitUntilStill } from './stillness.js';
import { addNote, type Tab } from './tab.js';
import { call, inEveryFrame, isRace, worldsOf } from './worlds.js';

/** Shares of the page's time-out. What is left over is for a page that answers slowly. */
const WAITING_SHARE = 0.6;
const SCROLLING_SHARE = 0.2;
const DISMISS_TIMEOUT_MS = 3000;

export const selectorError = (selector: string, error: unknown): UserError =>
  new UserError('invalid-selector', {
    message: `--wait-for ${quote(selector)} is not a selector.`,
    reason: browserMessageOf(error),
    next: 'Give CSS such as "#app .ready", or text as "text=Welcome".',
  });

async function waitForElement(tab: Tab, selector: string, timeout: number): Promise<void> {
  try {
    await tab.page.locator(selector).filter({ visible: true }).first().waitFor({ timeout });
  } catch (error) {
    const message = browserMessageOf(error);
    if (/pars|selector/i.test(message)) throw selectorError(selector, error);
    if (!/^Timeout/.test(message)) throw error;
    throw new BlockedError({
      kind: 'not_ready',
      note: `${quote(selector)} did not appear on ${tab.page.url()} within ${tab.settings.timeout} s.`,
      next: 'Check the --wait-for selector, or raise --timeout.',
    });
  }
}

/** A dismissal is a selector or a button's name, in any frame: consent banners often have their own. */
async function findDismissal(tab: Tab, target: string): Promise<Locator | undefined> {
  for (const frame of tab.page.frames().filter((candidate) => candidate.url() !== '')) {
    for (const locator of [frame.locator(target), frame.getByRole('button', { name: target, exact: true })]) {
      const visible = locator.filter({ visible: true }).first();
      if (await visible.count().catch(() => 0)) return visible;
    }
  }
  return undefined;
}

async function dismiss(tab: Tab, vigil: Vigil): Promise<void> {
  for (const target of tab.settings.dismiss) {
    const control = await findDismissal(tab, target);
    if (!control) {
      addNote(tab, `Found nothing to dismiss for ${quote(target)}.`);
      continue;
    }
    const clicked = await control.click({ timeout: DISMISS_TIMEOUT_MS }).then(
      () => true,
      () => false,
    );
    addNote(tab, clicked ? `Dismissed ${quote(target)}.` : `Could not click ${quote(target)} to dismiss it.`);
    // Left where it is, the pointer would hover over whatever the banner covered.
    await tab.page.mouse.move(-1, -1);
    await waitUntilStill(tab, vigil);
  }
}

async function wakeLazyContent(tab: Tab, vigil: Vigil): Promise<void> {
  const [top] = await worldsOf(tab);
  const reachedEnd = await call(top, 'scrollThrough', tab.settings.timeout * 1000 * SCROLLING_SHARE);
  if (!reachedEnd)
    addNote(tab, 'There was no time to scroll to the end, so some lazy content may be missing.');
  await inEveryFrame(tab, (world) => call(world, 'wakeLazyContent'));
  await waitUntilStill(tab, vigil);
  await inEveryFrame(tab, (world) => call(world, 'keepRevealed'));
}

/** False when it has to be done again: a drawing can be an intro, after which the page shows its content. */
async function wakeWhileDrawing(tab: Tab, vigil: Vigil): Promise<boolean> {
  try {
    // The world goes with its document, so an intro that leads to another page ends in a race.
    const [top] = await worldsOf(tab);
    const outline = await call(top, 'readOutline');
    await wakeLazyContent(tab, vigil);
    return outline === (await call(top, 'readOutline')) && !(await call(top, 'hasSleepers'));
  } catch (error) {
    if (!isRace(error)) throw error;
    await waitUntilStill(tab, vigil);
    return false;
  }
}

/** The longest that `settle` takes on a page that responds, in seconds. */
export const settleSeconds = ({ settings }: Tab): number =>
  settings.timeout * (settings.waitFor.length + 1) + 2;

/** Waits for the page, clears what the user asked to dismiss, and loads what waits for scrolling. */
export async function settle(tab: Tab): Promise<void> {
  const timeoutMs = tab.settings.timeout * 1000;
  for (const selector of tab.settings.waitFor) await waitForElement(tab, selector, timeoutMs);
  const vigil = startVigil(timeoutMs * WAITING_SHARE);
  // Charts may draw themselves while the page is scrolled through. What is to be dismissed may come after them.
  await waitUntilStill(tab, vigil, { mayBeDrawing: tab.settings.dismiss.length === 0 });
  await dismiss(tab, vigil);
  const isAwake = vigil.isDrawing && !vigil.neverRests && (await wakeWhileDrawing(tab, vigil));
  if (!isAwake) await wakeLazyContent(tab, vigil);
  await inEveryFrame(tab, (world) => call(world, 'hideCaret'));
  if (vigil.neverRests) addNote(tab, 'The page never came to rest, so it was captured while still changing.');
}
