// The actions that pick something: `select`, `check` and `upload`.
import { stat } from 'node:fs/promises';
import { quote } from '../../../core/text.js';
import { labelOf, nameOf } from '../../../facts/names.js';
import { descendantsOf, isInside, type Page, type PageNode, pageOf } from '../../../facts/page.js';
import { isDisabled, roleOf } from '../../../facts/roles.js';
import {
  faceOf,
  isCheckable,
  isChecked,
  modalOver,
  replacementOf,
  takesFiles,
  takesText,
} from '../../../facts/targets/controls.js';
import { findTargets, type Query, suits, type Target } from '../../../facts/targets/find.js';
import { nearestOf } from '../../../facts/targets/nearest.js';
import { LIKENESSES, likenessTo } from '../../../facts/targets/words.js';
import { isVisible } from '../../../facts/visibility.js';
import type { LiveSnapshot } from '../snapshot.js';
import {
  type Actor,
  keyOf,
  locatorFor,
  look,
  NotYet,
  nodeAt,
  type Readied,
  TARGET_PATIENCE_MS,
  unusable,
} from './actor.js';
import {
  type Approached,
  approach,
  approachQuery,
  findOne,
  queryFor,
  soleOf,
  wrongKindError,
} from './approach.js';
import { pressKey } from './keyboard.js';
import { StepError } from './step-error.js';

/** One to open the browser's own list and one to choose. The letters typed to get to an option do not count. */
const NATIVE_LIST_PRESSES = 2;

const optionsOf = (select: PageNode): PageNode[] =>
  descendantsOf(select).filter(({ tag }) => tag === 'option');

/** By their words or, failing that, by their `value`. */
function optionsSaying(select: PageNode, value: string): PageNode[] {
  const likeness = likenessTo(value);
  const options = optionsOf(select);
  const [exact = [], loose = [], partial = []] = LIKENESSES.map((level) =>
    options.filter((el) => likeness(nameOf(el)) === level),
  );
  return (
    [exact, loose, options.filter(({ attrs }) => attrs.value === value), partial].find(
      ({ length }) => length > 0,
    ) ?? []
  );
}

function optionFor(select: PageNode, value: string): PageNode {
  const options = optionsSaying(select, value);
  const [option] = options;
  // A list may repeat its most used entries at the top.
  if (new Set(options.map(nameOf)).size > 1)
    soleOf(
      options.map((node) => ({ node, face: undefined })),
      value,
    );
  if (!option) {
    throw new NotYet({
      kind: 'target-missing',
      reason: `${labelOf(select)} has no option ${quote(value)}.`,
      next: 'Use the words of one of its options.',
      candidates: nearestOf(
        value,
        optionsOf(select).map((el) => ({ words: nameOf(el), description: labelOf(el) })),
      ),
    });
  }
  if (isDisabled(option))
    throw new NotYet(unusable(`${labelOf(option)} is disabled.`, 'Choose another option.'));
  return option;
}

/** The list that drops down is the browser's, and takes no input through the page. */
export async function chooseNatively(
  { tab, input, effort }: Actor,
  select: PageNode,
  value: string,
): Promise<void> {
  const index = optionsOf(select).indexOf(optionFor(select, value));
  const locator = locatorFor(tab, select);
  effort[input === 'keyboard' ? 'keys' : 'clicks'] += NATIVE_LIST_PRESSES;
  await locator.focus();
  await locator.selectOption({ index }, { force: true });
}

/** Options are out in the open in a group of radio buttons, a list box or an open list. */
function findChoice(page: Page, value: string, query: Query | undefined): Target {
  const choice: Query = { target: value, purpose: 'choose' };
  if (!query) {
    const offering = page.elements.filter(
      (el) => el.tag === 'select' && !modalOver(el) && optionsSaying(el, value).length > 0,
    );
    const selects = offering.map((node) => ({ node, face: faceOf(node) })).filter(({ face }) => face);
    const isShown = findTargets(page, choice).some(({ node }) => suits(node, 'choose'));
    return (isShown ? undefined : soleOf(selects, value)) ?? findOne(page, choice);
  }
  const list = findOne(page, query);
  const held = descendantsOf(list.node).filter((el) => el.tag === 'select' || suits(el, 'choose'));
  if (list.node.tag === 'select' || !held.some(faceOf)) return list;
  const select = held.find(({ tag }) => tag === 'select');
  if (select) return { node: select, face: faceOf(select) };
  return findOne(page, { ...choice, admits: (node) => isInside(node, list.node) });
}

const choose = async ({ node, activate }: Approached): Promise<void> =>
  isChecked(node) ? undefined : activate();

/** Opens a list that the page draws itself, and picks from what that brings up. */
async function chooseFromPopup(actor: Actor, list: Approached, value: string): Promise<void> {
  const { tab, input } = actor;
  const { live: before, node } = list;
  const queryIn = (live: LiveSnapshot): Query => ({
    target: value,
    purpose: 'choose',
    admits: (el) => {
      const earlier = nodeAt(before, keyOf(live, el));
      return roleOf(el) === 'option' || !earlier || !isVisible(earlier);
    },
  });
  const isOffered = async () => {
    const live = await look(tab);
    return findTargets(pageOf(live.snapshot), queryIn(live)).length > 0;
  };
  if (node.attrs['aria-expanded'] !== 'true') {
    // Some lists open on the arrow key and some on Enter, which in a text field would send the form.
    const triesArrow = input === 'keyboard' && roleOf(node) === 'combobox';
    if (triesArrow) await pressKey(actor, 'ArrowDown');
    if (!triesArrow || !(takesText(node) || (await isOffered()))) await list.activate();
  }
  if (takesText(node) && !('readonly' in node.attrs) && !(await isOffered())) {
    await tab.page.keyboard.press('ControlOrMeta+a');
    await tab.page.keyboard.type(value);
  }
  await choose(await approach(actor, { find: (page, live) => findOne(page, queryIn(live)) }));
}

export async function readySelect(actor: Actor, target: string | undefined, value: string): Promise<Readied> {
  const query = target === undefined ? undefined : queryFor(actor.tab, { target, purpose: 'select' });
  const find = (page: Page) => {
    const found = findChoice(page, value, query);
    const replacement = replacementOf(found.node);
    if (replacement) return { node: replacement, face: replacement };
    if (found.node.tag === 'select' && !isDisabled(found.node)) optionFor(found.node, value);
    return found;
  };
  const approached = await approach(actor, { find });
  const { live, node } = approached;
  const act = () => {
    if (node.tag === 'select') return chooseNatively(actor, node, value);
    const isList = query ? !suits(node, 'choose') : suits(node, 'select');
    return isList ? chooseFromPopup(actor, approached, value) : choose(approached);
  };
  return { live, node, act };
}

export async function readyCheck(actor: Actor, target: string, checked: boolean): Promise<Readied> {
  const { live, node, activate } = await approachQuery(actor, { target, purpose: 'check' }, (found) => {
    if (!isCheckable(found)) throw wrongKindError(found, 'is not a checkbox, and has none beside it');
    if (!checked && roleOf(found) === 'radio' && isChecked(found))
      throw new StepError(unusable(`${labelOf(found)} cannot be unchecked.`, 'Check another of its group.'));
  });
  return { live, node, act: async () => isChecked(node) !== checked && activate() };
}

async function refuseMissingFiles(files: readonly string[]): Promise<void> {
  for (const file of files) {
    if (await stat(file).catch(() => undefined)) continue;
    const next = 'Check its path in the journey.';
    throw new StepError({
      kind: 'runner-error',
      reason: `The file to upload, ${file}, does not exist.`,
      next,
    });
  }
}

export async function readyUpload(actor: Actor, target: string, files: string[]): Promise<Readied> {
  const { tab, input, effort } = actor;
  await refuseMissingFiles(files);
  const { live, node, face, activate } = await approachQuery(actor, { target, purpose: 'upload' });
  const refuseSeveral = (takesSeveral: boolean) => {
    if (files.length > 1 && !takesSeveral)
      throw new StepError(unusable(`${labelOf(node)} takes one file only.`, 'Upload one file in each step.'));
  };
  const act = async () => {
    if (takesFiles(node) && !face && input !== 'keyboard') {
      refuseSeveral('multiple' in node.attrs);
      effort.clicks += 1;
      return locatorFor(tab, node).setInputFiles(files);
    }
    const opening = tab.page
      .waitForEvent('filechooser', { timeout: TARGET_PATIENCE_MS })
      .catch(() => undefined);
    await activate();
    const chooser = await opening;
    if (!chooser)
      throw new StepError(
        unusable(`${labelOf(node)} opens no file chooser.`, 'Name the file field or its button.'),
      );
    refuseSeveral(chooser.isMultiple());
    await chooser.setFiles(files);
  };
  return { live, node, act };
}
