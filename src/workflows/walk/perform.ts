// Does a prepared action, and makes sure that it took.
import { failedCallsOf } from '../../checks/flow/acts.js';
import { hasResult, promisesResult } from '../../checks/flow/results.js';
import type { Interaction } from '../../core/interaction.js';
import type { Action } from '../../core/journey.js';
import type { Conditions } from '../../core/persona.js';
import { type Effort, NO_EFFORT, type StepFailure } from '../../core/walk.js';
import { look, unusable } from '../../drivers/web/journey/actor.js';
import { observe } from '../../drivers/web/journey/observe.js';
import type { Prepared } from '../../drivers/web/journey/prepare.js';
import type { Tab } from '../../drivers/web/tab.js';
import { labelOf, textOf } from '../../facts/names.js';
import { modalOf } from '../../facts/overlays.js';
import { type Page, type PageNode, pageOf } from '../../facts/page.js';
import { focusedOf, isChecked, rowAround } from '../../facts/targets/controls.js';
import { isWorkedByBrowser, keyThatWorks } from '../../facts/targets/keyboard.js';

export interface Performed {
  finish: Awaited<ReturnType<typeof observe>>;
  effort: Effort;
  /** The act was done, and the page did not take it. */
  failure?: StepFailure;
}

interface Aftermath {
  page: Page;
  interaction: Interaction;
}

async function aftermathOf(tab: Tab, { finish }: Performed): Promise<Aftermath> {
  const live = await look(tab);
  return { page: pageOf(live.snapshot), interaction: await finish(live) };
}

const deafToKeys = (target: PageNode, keys: string): StepFailure => ({
  kind: 'keyboard-unreachable',
  reason: `The keyboard reaches ${labelOf(target)}, but cannot work it with ${keys}.`,
  next: 'Use a native control, or handle the keys as well as the click.',
});

/** Only the page's own script could make a key work what has the focus. */
function needsKeyHandler(target: PageNode): boolean {
  const focused = focusedOf(target.page);
  return !isWorkedByBrowser(target) && !(focused && isWorkedByBrowser(focused));
}

const didSomething = (target: PageNode, { page, interaction }: Aftermath): boolean =>
  interaction.calls.length > 0 || hasResult(target.page, page, interaction);

/** After an Enter that did nothing, a person tries Space. */
async function confirmKey(
  tab: Tab,
  prepared: Prepared,
  target: PageNode,
  entered: Performed,
): Promise<Performed> {
  if (didSomething(target, await aftermathOf(tab, entered))) return entered;
  const spaced = {
    finish: await observe(tab, prepared, () => tab.page.keyboard.press('Space')),
    effort: { ...entered.effort, keys: entered.effort.keys + 1 },
  };
  const { page, interaction } = await aftermathOf(tab, spaced);
  // Space scrolls the page when nothing takes it.
  const effects = interaction.effects.filter((effect) => effect !== 'scroll');
  if (didSomething(target, { page, interaction: { ...interaction, effects } })) return spaced;
  return { ...spaced, failure: deafToKeys(target, 'Enter or Space') };
}

/** A list may hand the element of a row that has gone to the next row. */
const identityOf = (box: PageNode): string => `${labelOf(box)} ${textOf(rowAround(box) ?? box)}`;

function keptItsState(box: PageNode, { page, interaction }: Aftermath): boolean {
  const { target, dialogs, calls } = interaction;
  const now = page.nodes[target ?? -1];
  // It may wait for a confirmation or an answer. What follows a failed request is for other checks to judge.
  const isExcused =
    dialogs.length > 0 ||
    (modalOf(page) && !modalOf(box.page)) ||
    calls.some(({ outcome }) => outcome === 'open') ||
    failedCallsOf(interaction).length > 0;
  if (!now || isExcused) return false;
  return identityOf(now) === identityOf(box) && isChecked(now) === isChecked(box);
}

function stuck(box: PageNode, isByKeyHandler: boolean): StepFailure {
  if (isByKeyHandler) return deafToKeys(box, keyThatWorks(box));
  return unusable(
    `${labelOf(box)} stayed ${isChecked(box) ? 'checked' : 'unchecked'}.`,
    'Let the control change its state, or disable it and say why.',
  );
}

/** Throws a `StepError` when the act could not be done at all. */
export async function perform(
  { tab, conditions }: { tab: Tab; conditions: Conditions },
  action: Action,
  prepared: Prepared,
): Promise<Performed> {
  let effort = NO_EFFORT;
  const finish = await observe(tab, prepared, async () => {
    effort = await prepared.commit();
  });
  const done = { finish, effort };
  const { node } = prepared;
  if (!node) return done;
  const isByKeyHandler = conditions.input === 'keyboard' && needsKeyHandler(node);
  if (action.kind === 'click' && isByKeyHandler && promisesResult(node))
    return confirmKey(tab, prepared, node, done);
  const hadToChange = action.kind === 'check' && isChecked(node) !== action.checked;
  if (hadToChange && keptItsState(node, await aftermathOf(tab, done)))
    return { ...done, failure: stuck(node, isByKeyHandler) };
  return done;
}
