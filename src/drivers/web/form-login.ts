// Fills and sends a real sign-in form, as a person would.
import { setTimeout as sleep } from 'node:timers/promises';
import type { ElementHandle } from 'playwright-core';
import type { PageNode } from '../../facts/page.js';
import { BlockedError } from './blocked.js';
import { locatorFor } from './journey/actor.js';
import type { Tab } from './tab.js';

const POLL_MS = 50;
/** A form that is still there this long after its last request has been refused. */
const ANSWER_MS = 1000;

/** A boolean ticks a checkbox. */
export type Entry = { field: PageNode; value: string | boolean };

/** A handle dies with its document, so no navigation can slip between the test of the origin and the typing. */
async function handleOn(tab: Tab, el: PageNode, origin: string): Promise<ElementHandle> {
  const handle = await locatorFor(tab, el).first().elementHandle();
  const addresses = [tab.page.url(), (await handle?.ownerFrame())?.url() ?? 'about:blank'];
  const foreign = addresses.find((address) => new URL(address).origin !== origin);
  if (handle && !foreign) return handle;
  throw new BlockedError({
    kind: 'auth',
    note: `The sign-in form is at ${foreign}, and credentials are typed only on ${origin}.`,
    next: 'Sign in once with `uxray login <url>`, then pass the saved file with --storage-state.',
  });
}

async function enter(handle: ElementHandle, { field, value }: Entry): Promise<void> {
  if (typeof value === 'boolean') return handle.setChecked(value);
  await handle.focus();
  if (field.tag === 'select') await handle.selectOption(value);
  else await handle.fill(value);
}

/** Ends when the form has gone, or when it has stayed although its requests are over. */
async function awaitAnswer(tab: Tab, field: ElementHandle, sentAt: number): Promise<void> {
  const deadline = sentAt + tab.settings.timeout * 1000;
  const isPending = () =>
    tab.traffic.network.some(
      ({ ts, outcome, type }) => ts >= sentAt && outcome === 'open' && type !== 'eventsource',
    );
  let busyAt = Date.now();
  while (Date.now() < Math.min(deadline, busyAt + ANSWER_MS)) {
    if (!(await field.isVisible().catch(() => false))) return;
    if (isPending()) busyAt = Date.now();
    await sleep(POLL_MS);
  }
}

/** Types `entries`, on `origin` only, and sends the form once. */
export async function submitForm(
  tab: Tab,
  origin: string,
  entries: readonly Entry[],
  submit: PageNode | undefined,
): Promise<void> {
  let last: ElementHandle | undefined;
  for (const entry of entries) {
    last = await handleOn(tab, entry.field, origin);
    await enter(last, entry);
  }
  if (!last) return;
  const sentAt = Date.now();
  if (submit) await (await handleOn(tab, submit, origin)).click();
  else await last.press('Enter');
  await awaitAnswer(tab, last, sentAt);
  // Left where it is, the pointer would hover over whatever takes the button's place.
  await tab.page.mouse.move(-1, -1);
}
