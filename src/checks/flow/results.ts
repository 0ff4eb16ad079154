// Whether working a control should have a result, and whether it had one.
import type { Interaction } from '../../core/interaction.js';
import { ancestorsOf, classesOf, isInside, type Page, type PageNode } from '../../facts/page.js';
import { inputTypeOf, isDisabled, isField, roleOf } from '../../facts/roles.js';
import {
  clickableAround,
  controlOfLabel,
  focusedOf,
  isOperable,
  labelAround,
  takesText,
} from '../../facts/targets/controls.js';
import { textRunsOf } from '../../facts/text.js';
import { visibleElementsOf } from '../../facts/visibility.js';

const CURRENT_CLASS = /(^|[-_])(active|selected|current)$/i;

/** The tab, page or filter that is on already has nothing to change. */
function isCurrent(target: PageNode): boolean {
  const saysCurrent = (el: PageNode) =>
    ['aria-current', 'aria-selected', 'aria-pressed', 'aria-checked'].some(
      (name) => (el.attrs[name] ?? 'false') !== 'false',
    ) || classesOf(el).some((name) => CURRENT_CLASS.test(name));
  const item = ancestorsOf(target)
    .slice(0, 1)
    .filter(({ tag }) => tag === 'li');
  return [target, ...item].some(saysCurrent);
}

/** A link to the very place that is open, or to another program. A bare `#` leads nowhere. */
function isLinkWithoutResult({ attrs: { href }, tag }: PageNode): boolean {
  return tag === 'a' && href !== undefined && !/^(#!?|javascript:.*|)$/is.test(href.trim());
}

export function promisesResult(target: PageNode): boolean {
  const label = labelAround(target);
  // A click on a field only places the caret, or opens a picker of the browser's.
  if (isField(target) || takesText(target) || (label && controlOfLabel(label))) return false;
  if (isDisabled(target) || inputTypeOf(target) === 'reset' || target.attrs.type === 'reset') return false;
  if (/^(video|audio|iframe|option)$/.test(target.tag) || roleOf(target) === 'option') return false;
  const looksPressable = clickableAround(target) === target && target.style.cursor === 'pointer';
  return (isOperable(target) || looksPressable) && !isCurrent(target) && !isLinkWithoutResult(target);
}

/** What a page shows, but for what a clock or a hover alters. This finds what changes without a mutation. */
function lookOf(page: Page): string {
  const elements = visibleElementsOf(page).filter((el) => !/ripple/i.test(el.attrs.class ?? ''));
  return JSON.stringify([
    textRunsOf(page).map(({ text }) => text.replace(/\d+/g, '0')),
    elements.map(({ tag, value, flags }) => [tag, value, flags.includes('checked')]),
  ]);
}

export function hasResult(before: Page, page: Page, interaction: Interaction): boolean {
  const { navigation, response, progress, dialogs, effects, target } = interaction;
  const [focused, pressed] = [focusedOf(page), page.nodes[target ?? -1]];
  const hasMovedFocus =
    focused &&
    pressed &&
    focused.index !== interaction.focused?.after &&
    !isInside(pressed, focused) &&
    !isInside(focused, pressed);
  return (
    Boolean(navigation ?? response ?? progress) ||
    dialogs.length + effects.length > 0 ||
    hasMovedFocus ||
    lookOf(before) !== lookOf(page)
  );
}
