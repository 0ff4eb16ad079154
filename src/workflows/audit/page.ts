// One page at one viewport, from opening it to its stored evidence.

import { UserError } from '../../core/errors.js';
import type { Blocker, Step } from '../../core/run.js';
import { storyIdOf } from '../../core/story.js';
import type { Pace, Refusal } from '../../drivers/sites/pace.js';
import { loadAxeEarly } from '../../drivers/web/axe.js';
import { BlockedError, browserMessageOf } from '../../drivers/web/blocked.js';
import type { BrowserKeeper } from '../../drivers/web/browser-keeper.js';
import { timed } from '../../drivers/web/collect.js';
import { watchRefusals } from '../../drivers/web/navigate.js';
import { borrowTab, type SpareTab } from '../../drivers/web/spare-pages.js';
import { visitStory } from '../../drivers/web/story.js';
import type { Tab, TabSettings } from '../../drivers/web/tab.js';
import { visit } from '../../drivers/web/visit.js';
import { type Bounds, keepInBounds } from './bounds.js';
import { type AuditContext, type Audited, auditState, needsAxe } from './state.js';
import { stressText, sweep } from './variants.js';

const ATTEMPTS = 2;
const BROWSER_DIED: Blocker = {
  kind: 'crashed',
  note: 'The browser itself stopped, and a new one did not finish the page either. The page may be sound.',
  next: 'Free some memory or lower --concurrency, and run again.',
};

export type PacedSettings = TabSettings & {
  /** Shared by all the pages of a run. Without it, a page that the server refuses is not tried again. */
  pace?: Pace;
};

const arrive: typeof visit = (tab, step, address, meanwhile) =>
  storyIdOf(address) ? visitStory(tab, step, address) : visit(tab, step, address, meanwhile);

/** Only the user's own errors, such as a full disk, stop a run. Anything else costs one page. */
export function blockerOf(error: unknown): Blocker {
  if (error instanceof UserError) throw error;
  if (error instanceof BlockedError) {
    const { blocker, auditAdvice } = error;
    return auditAdvice ? { ...blocker, next: `${blocker.next} ${auditAdvice}` } : blocker;
  }
  return {
    kind: 'capture_failed',
    note: `The page could not be audited: ${browserMessageOf(error)}`,
    next: 'Run again.',
  };
}

/** These change the page, so they come after its own evidence, which their failure leaves standing. */
async function auditVariants(
  context: AuditContext,
  tab: Tab,
  base: Audited,
  address: string,
): Promise<Audited[]> {
  const { settings } = context;
  const { step } = base;
  const widest = settings.viewports.reduce((most, viewport) =>
    viewport.width > most.width ? viewport : most,
  );
  const probes = Object.entries({
    stress: settings.stress && stressText,
    sweep: settings.sweep && step.viewport === widest && sweep,
  });
  const audited: Audited[] = [];
  let isTouched = step.probed === true;
  for (const [name, probe] of probes) {
    if (!probe) continue;
    try {
      // Focus may have opened a menu or shown a field's error, which no width or label is to blame for.
      if (isTouched) await arrive(tab, step, address);
      isTouched = false;
      audited.push(...(await timed(step, name, () => probe(context, tab, base))));
    } catch (error) {
      step.notSeen.push({ kind: name, note: `--${name} did not finish. ${blockerOf(error).note}` });
    }
  }
  return audited;
}

/** `isFound` by a crawl or in a sitemap. */
type PageContext = AuditContext & { isFound?: boolean };

interface Attempt {
  /** A copy of the blank step, filled in, and then the steps of its variants. */
  audited: Audited[];
  refusal?: Refusal;
}

/** A page that was ready, and then could not be captured in a used tab, is tried in a new one. */
async function auditOnce(
  context: PageContext,
  blank: Step,
  address: string,
  mustBeNew = false,
): Promise<Attempt> {
  const { browser, settings } = context;
  // A step's viewport stays the very one of the settings, by which the widest is known.
  const step = { ...structuredClone(blank), viewport: blank.viewport };
  let tab: SpareTab | undefined;
  let lastRefusal: (() => Refusal | undefined) | undefined;
  let bounds: Bounds | undefined;
  let attempt: Attempt;
  let isCaptured: boolean | undefined;
  try {
    tab = await timed(step, 'open', () =>
      borrowTab(browser, { url: address, viewport: step.viewport, settings }, { mustBeNew }),
    );
    lastRefusal = watchRefusals(tab);
    if (context.isFound) bounds = await keepInBounds(tab, address);
    await arrive(tab, step, address, needsAxe(context.examiner) ? loadAxeEarly : undefined);
    isCaptured = false;
    if (settings.probes) step.probed = true;
    const base = { step, report: await auditState(context, tab, step) };
    isCaptured = !step.notSeen.some(({ kind }) => kind === 'evidence');
    attempt = { audited: [base, ...(await auditVariants(context, tab, base, address))] };
  } catch (error) {
    step.blocker = bounds?.blocker ?? blockerOf(error);
    step.files = {};
    attempt = { audited: [{ step }], refusal: lastRefusal?.() };
  } finally {
    // Work that ran out of time may still be under way in the tab.
    const isIdle = isCaptured && !step.notSeen.some(({ kind }) => kind === 'stress' || kind === 'sweep');
    await timed(step, 'close', async () => (isIdle ? tab?.giveBack(bounds?.lift) : tab?.close()));
  }
  const mayBeTheTab =
    isCaptured === false && tab?.isUsed && browser.isConnected() && !settings.signal?.aborted;
  return mayBeTheTab ? auditOnce(context, blank, address, true) : attempt;
}

/** The audited copy of `blank` and its variants. A page whose browser dies under it is tried in a new one. */
export async function auditPage(
  context: Omit<PageContext, 'browser' | 'settings'> & { settings: PacedSettings },
  browsers: BrowserKeeper,
  blank: Step,
  address: string,
): Promise<Audited[]> {
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const browser = await browsers.current().catch(() => undefined);
    if (!browser) break;
    const once = () => auditOnce({ ...context, browser }, blank, address);
    const { audited } = await (context.settings.pace?.run(address, once) ?? once());
    if (browser.isConnected()) return audited;
  }
  return [{ step: { ...blank, blocker: BROWSER_DIED } }];
}
