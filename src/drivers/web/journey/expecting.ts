// The actions that wait: `expect`, `expect-url` and `wait`.

import { setTimeout as sleep } from 'node:timers/promises';
import { memoise } from '../../../core/collections.js';
import type { Action } from '../../../core/journey.js';
import { quote } from '../../../core/text.js';
import { readableUrl } from '../../../core/url.js';
import { labelOf } from '../../../facts/names.js';
import { pageOf } from '../../../facts/page.js';
import { nearestTargets } from '../../../facts/targets/nearest.js';
import { findShown } from '../../../facts/targets/shown.js';
import { cssOf, likenessTo } from '../../../facts/targets/words.js';
import type { LiveSnapshot } from '../snapshot.js';
import { startVigil, waitUntilStill } from '../stillness.js';
import { addNote, type Tab } from '../tab.js';
import { call } from '../worlds.js';
import { keepTrying, look, NotYet, orGone, type Readied } from './actor.js';
import { typedFieldsOf } from './typing.js';

/** On a page that is not loading anything. */
const EXPECTATION_PATIENCE_MS = 8000;

type Expect = Extract<Action, { kind: 'expect' }>;

/** How things stood when the person last did something. */
const lastActOf = memoise((_tab: Tab): { before?: LiveSnapshot; happenings: number } => ({ happenings: 0 }));

/** Call before each act. What shows from now on meets an expectation, even if it is gone by then. */
export async function watchFromNow(tab: Tab, before: LiveSnapshot): Promise<void> {
  Object.assign(lastActOf(tab), { before, happenings: tab.happenings.length });
  await orGone(call(before.worlds[0], 'watchGlimpses'));
}

async function hasComeAndGone(tab: Tab, live: LiveSnapshot, { target, role }: Expect): Promise<boolean> {
  const { before, happenings } = lastActOf(tab);
  if (!before || cssOf(target) !== undefined || !/^(alert|status|dialog|)$/.test(role ?? '')) return false;
  const dialogs = tab.happenings
    .slice(happenings)
    .flatMap(({ kind, text }) => (kind === 'dialog' ? text : []));
  // What was there before is on its way out, and no result of the act.
  const wasThere = findShown(pageOf(before.snapshot), { target, typedInto: typedFieldsOf(tab, before) });
  const glimpses = wasThere ? [] : await call(live.worlds[0], 'readGlimpses');
  return likenessTo(target)(...[...dialogs, ...glimpses].map(tab.secrets.redactPage)) !== undefined;
}

const unmet = (reason: string, candidates?: string[]): NotYet =>
  new NotYet({
    kind: 'expectation-unmet',
    reason,
    next: 'See the step’s screenshot for what the page shows, and mend the app or the journey.',
    candidates,
  });

export async function readyExpect(tab: Tab, action: Expect): Promise<Readied> {
  const wanted = { ...action, target: tab.secrets.redactPage(action.target) };
  const { target, role, absent } = wanted;
  const shownIn = (live: LiveSnapshot) =>
    findShown(pageOf(live.snapshot), { target, role, typedInto: typedFieldsOf(tab, live) });
  const verify = async (live: LiveSnapshot) => {
    const shown = shownIn(live);
    if (absent && shown) throw unmet(`${quote(target)} still shows, in ${labelOf(shown)}.`);
    if (absent || shown) return;
    if (await hasComeAndGone(tab, live, wanted))
      return addNote(tab, `${quote(target)} showed, and is gone again.`);
    const reason = `The page does not show ${role ? `the ${role} ` : ''}${quote(target)}.`;
    throw unmet(reason, nearestTargets(pageOf(live.snapshot), target));
  };
  const live = await look(tab);
  const unread = [live];
  const act = () =>
    keepTrying(tab, EXPECTATION_PATIENCE_MS, async () => verify(unread.pop() ?? (await look(tab))));
  return { live, node: absent ? undefined : shownIn(live), act };
}

export function waitForAddress(tab: Tab, part: string): Promise<void> {
  return keepTrying(tab, EXPECTATION_PATIENCE_MS, async () => {
    const address = tab.page.url();
    if (!readableUrl(address).includes(readableUrl(part)))
      throw unmet(`The address is ${address}, without ${quote(part)}.`);
  });
}

export const waitFor = (tab: Tab, ms: number | undefined): Promise<void> =>
  ms === undefined ? waitUntilStill(tab, startVigil(tab.settings.timeout * 1000)) : sleep(ms);
