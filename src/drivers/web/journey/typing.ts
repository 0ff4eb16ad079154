// The actions that press keys: `fill`, `type` and `press`.

import { memoise } from '../../../core/collections.js';
import { quote } from '../../../core/text.js';
import { labelOf } from '../../../facts/names.js';
import { type PageNode, pageOf } from '../../../facts/page.js';
import { inputTypeOf } from '../../../facts/roles.js';
import { focusedOf, holdsPassword, takesText } from '../../../facts/targets/controls.js';
import { suits } from '../../../facts/targets/find.js';
import { browserMessageOf } from '../blocked.js';
import type { LiveSnapshot } from '../snapshot.js';
import type { Tab } from '../tab.js';
import { call, isRace } from '../worlds.js';
import {
  type Actor,
  elementBehind,
  keepTrying,
  keyOf,
  locatorFor,
  look,
  NotYet,
  nodeAt,
  type Readied,
  TARGET_PATIENCE_MS,
  unusable,
} from './actor.js';
import { type Approached, approachQuery, wrongKindError } from './approach.js';
import { chooseNatively } from './choosing.js';
import { pressKey } from './keyboard.js';
import { StepError } from './step-error.js';

/** A longer text is pasted. */
const LONGEST_TYPED = 200;
/** The browser draws a picker for these, whose keys depend on the locale. Each has an example of its value. */
const PICKED_VALUES = new Map(
  Object.entries({
    color: '#336699',
    date: '2030-12-31',
    'datetime-local': '2030-12-31T09:30',
    month: '2030-12',
    range: '50',
    time: '09:30',
    week: '2030-W52',
  }),
);

const typedKeysOf = memoise((_tab: Tab) => new Set<string>());

/** The fields that the journey has typed into and that are still there. */
export const typedFieldsOf = (tab: Tab, live: LiveSnapshot): PageNode[] =>
  [...typedKeysOf(tab)].flatMap((key) => nodeAt(live, key) ?? []);

function vetField({ secrets }: Tab, field: PageNode, value: string): void {
  if (holdsPassword(field)) secrets.add(value);
  if (!suits(field, 'fill')) throw wrongKindError(field, 'takes no text');
  if ('readonly' in field.attrs)
    throw new NotYet(unusable(`${labelOf(field)} is read-only.`, 'Add the step that lets it be edited.'));
}

/** One box of a code that is spread over several takes its characters only as keys. */
const takesWhole = (field: PageNode, text: string): boolean =>
  takesText(field) && !(Number(field.attrs.maxlength ?? text.length) < text.length);

async function typeText({ page, secrets }: Tab, field: PageNode, text: string): Promise<void> {
  // A page may log or send each stage of what is typed, and only a whole secret can be taken out again.
  if (secrets.redactLog(text) !== text && takesWhole(field, text)) {
    await page.keyboard.insertText(text);
    // Some forms look at a field only when a key comes up.
    return page.keyboard.press('Shift');
  }
  // As keys, these would send the form or leave the field.
  const isPasted = text.length > LONGEST_TYPED || /[\t\r\n]/.test(text);
  await (isPasted ? page.keyboard.insertText(text) : page.keyboard.type(text));
}

async function pick(
  { tab, input, effort }: Actor,
  field: PageNode,
  value: string,
  example: string,
): Promise<void> {
  if (input !== 'keyboard') effort.clicks += 1;
  const locator = locatorFor(tab, field);
  // Some versions of Playwright complain of a value that the field drops, and some do not.
  await locator.fill(value, { force: true }).catch((error) => {
    if (!/Malformed value/.test(browserMessageOf(error))) throw error;
  });
  const [kept = value] = await locator.evaluateAll((inputs: HTMLInputElement[]) =>
    inputs.map((el) => el.value),
  );
  if (kept.toLowerCase() === value.toLowerCase()) return;
  const reason = `${labelOf(field)} does not take that value.`;
  throw new StepError({ kind: 'unreadable', reason, next: `Write it like ${example}.` });
}

const enterUnlessFocused = async ({ node, enter }: Approached): Promise<void> =>
  node.flags.includes('focused') ? undefined : enter();

/** `fill` when it `replaces`, and otherwise `type` with a target. */
export async function readyWriting(
  actor: Actor,
  target: string,
  value: string,
  replaces: boolean,
): Promise<Readied> {
  const { tab } = actor;
  const field = await approachQuery(actor, { target, purpose: 'fill' }, (node) => vetField(tab, node, value));
  const { live, node } = field;
  const act = async () => {
    if (node.tag === 'select') return chooseNatively(actor, node, value);
    typedKeysOf(tab).add(keyOf(live, node));
    const example = PICKED_VALUES.get(inputTypeOf(node) ?? '');
    if (example) return pick(actor, node, value, example);
    await enterUnlessFocused(field);
    const hasText = node.tag === 'input' || node.tag === 'textarea' ? Boolean(node.value) : true;
    if (hasText && replaces) await tab.page.keyboard.press('ControlOrMeta+a');
    if (hasText && replaces && value === '') await tab.page.keyboard.press('Delete');
    if (hasText && !replaces)
      await tab.page.keyboard.press(process.platform === 'darwin' ? 'Meta+ArrowDown' : 'Control+End');
    await typeText(tab, node, value);
  };
  return { live, node, act };
}

/** `type` without a target. */
export function readyTyping({ tab }: Actor, value: string): Promise<Readied> {
  return keepTrying(tab, TARGET_PATIENCE_MS, async () => {
    const live = await look(tab);
    const node = focusedOf(pageOf(live.snapshot));
    if (!node) {
      const next = 'Name the field to type into, or click it first.';
      throw new NotYet({ kind: 'target-missing', reason: 'Nothing has the focus to take the text.', next });
    }
    if (holdsPassword(node)) tab.secrets.add(value);
    if (takesText(node)) typedKeysOf(tab).add(keyOf(live, node));
    return { live, node, act: () => typeText(tab, node, value) };
  });
}

async function pressAndScroll(actor: Actor, { worlds: [top] }: LiveSnapshot, key: string): Promise<void> {
  const mayScroll = /(^|\+)(Home|End|Page(Up|Down)|Arrow(Up|Down)|Space| )$/.test(key);
  try {
    if (mayScroll) await call(top, 'watchKeys');
    await pressKey(actor, key);
    if (mayScroll) await call(top, 'scrollForKey');
  } catch (error) {
    if (isRace(error)) return;
    if (!/Unknown key/.test(browserMessageOf(error))) throw error;
    const next = 'Use a name such as Enter, Escape, ArrowDown or Control+K.';
    throw new StepError({ kind: 'unreadable', reason: `${quote(key)} is not a key.`, next });
  }
}

export async function readyPress(actor: Actor, key: string, target: string | undefined): Promise<Readied> {
  if (target === undefined) {
    const live = await look(actor.tab);
    return { live, node: focusedOf(pageOf(live.snapshot)), act: () => pressAndScroll(actor, live, key) };
  }
  const approached = await approachQuery(actor, { target, purpose: 'press' });
  const { live, node } = approached;
  const act = async () => {
    const handle = elementBehind(live, node);
    // A click would work a button, and not just give it the focus.
    if (actor.input === 'keyboard' || takesText(node)) await enterUnlessFocused(approached);
    else if (!(await call(handle.world, 'focusElement', handle))) await approached.enter();
    await pressAndScroll(actor, live, key);
  };
  return { live, node, act };
}
