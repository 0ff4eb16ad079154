// The things on a page that look and act like buttons, which of them stand together, and what each is for.
import { groupBy, memoise } from '../core/collections.js';
import { areaOf, gapsBetween } from '../core/geometry.js';
import { countBefore, elementById, nearest } from './dom.js';
import { formAround } from './fields.js';
import { classesOf, descendantsOf, isInside, type Page, type PageNode } from './page.js';
import { joinRuns, runsBetween, shownTextOf } from './passages.js';
import { inputTypeOf, isCell, isDisabled, isField, roleOf } from './roles.js';
import { sidesOf } from './style.js';
import { isReadable } from './text.js';
import { visibleElementsOf } from './visibility.js';
import { lookOf, weightOf } from './weight.js';
import { ADVANCING, ASIDE, DESTROYING, DISMISSING, HARMLESS } from './words/actions.js';
import { countWords } from './words/lexicon.js';

/** `secondary` is also what a button is when nothing says otherwise. */
export type Intent = 'primary' | 'secondary' | 'dismissive' | 'destructive';

const MIN_HEIGHT_PX = 20;
const MAX_HEIGHT_PX = 96;
const MAX_LABEL_WORDS = 7;
/** A link with this much padding keeps the shape of a button, even with no paint. */
const QUIET_PADDING_PX = { x: 8, y: 4 };
/** How many times the area of its button a component may have, and still be only that button. */
const MAX_HOST_RATIO = 2.5;
const MAX_STACK_GAP_PX = 32;
/** Room for an "or" between two buttons. */
const MAX_JOINER_LENGTH = 4;

const hostAround = nearest((el) => el.flags.includes('shadow-host'));
const menuAround = nearest((el) =>
  /^(navigation|banner|contentinfo|listitem|menu|tablist)$/.test(roleOf(el) ?? ''),
);
const cellAround = nearest(isCell);

/** The words on a button. An icon button has none. */
export function captionOf(button: PageNode): string {
  if (button.tag !== 'input') return shownTextOf(button);
  const type = inputTypeOf(button);
  return button.attrs.value ?? (type === 'submit' ? 'Submit' : type === 'reset' ? 'Reset' : '');
}

function hasButtonShape(el: PageNode): boolean {
  const { box, style } = el;
  if (!box || box.h < MIN_HEIGHT_PX || box.h > MAX_HEIGHT_PX) return false;
  const words = countWords(shownTextOf(el));
  if (words === 0 || words > MAX_LABEL_WORDS) return false;
  if (lookOf(el).emphasis !== 'plain') return true;
  const { top, left } = sidesOf(style.padding);
  return top >= QUIET_PADDING_PX.y && left >= QUIET_PADDING_PX.x && !menuAround(el);
}

function isButton(el: PageNode): boolean {
  const role = roleOf(el);
  if (role === 'button') return el.tag !== 'summary' && inputTypeOf(el) !== 'file';
  const isNamedButton = /(^|[-_ ])(btn|button)( |$)/i.test(`${el.tag} ${el.attrs.class ?? ''}`);
  const isPressable = el.tag === 'a' || el.flags.includes('clickable') || isNamedButton;
  const isUnmarked = !role && el.tag !== 'label' && isPressable && el.style.cursor === 'pointer';
  return (role === 'link' || isUnmarked) && hasButtonShape(el);
}

/** A web component that is nothing but this button stands for it. */
function componentOf(button: PageNode): PageNode {
  const host = hostAround(button);
  const isSame =
    host?.box &&
    areaOf(host.box) <= MAX_HOST_RATIO * areaOf(button.box) &&
    shownTextOf(host) === captionOf(button);
  return isSame ? host : button;
}

/** In page order, and none inside another. */
export const buttonsOf = memoise((page: Page): PageNode[] => {
  const buttons: PageNode[] = [];
  for (const el of visibleElementsOf(page)) {
    const last = buttons.at(-1);
    if (!(last && isInside(el, last)) && isButton(el)) buttons.push(componentOf(el));
  }
  return buttons;
});

/** Disabled, in any of the ways that pages say so. */
export const isUnavailable = (button: PageNode): boolean =>
  isDisabled(button) ||
  (button.flags.includes('shadow-host') && descendantsOf(button).some(isDisabled)) ||
  (button.style['pointer-events'] === 'none' &&
    classesOf(button).some((name) => /(^|-)disabled$/.test(name)));

const formOf = (button: PageNode): PageNode | undefined =>
  button.attrs.form ? elementById(button, button.attrs.form) : formAround(button);

const isSubmit = (button: PageNode): boolean =>
  button.attrs.type?.toLowerCase() === 'submit' && formOf(button) !== undefined;

const submitsByDefault = (button: PageNode): boolean =>
  button.tag === 'button' && !button.attrs.type && formOf(button) !== undefined;

const submittersOf = memoise((page: Page) =>
  groupBy(
    buttonsOf(page).filter((button) => isSubmit(button) || submitsByDefault(button)),
    formOf,
  ),
);

/** Authors often forget `type`, so its absence only tells when no other button submits the form. */
const isOnlySubmit = (button: PageNode): boolean =>
  submitsByDefault(button) && submittersOf(button.page).get(formOf(button))?.length === 1;

/** Whether its words make a button a side matter, such as "Add to wishlist" or "Save draft". */
export const isAside = (button: PageNode): boolean => ASIDE.has(captionOf(button));

export const intentOf = memoise((button: PageNode): Intent => {
  const caption = captionOf(button);
  if (DESTROYING.has(caption) && !HARMLESS.has(caption)) return 'destructive';
  if (DISMISSING.is(caption) || button.attrs.type === 'reset') return 'dismissive';
  if (isAside(button)) return 'secondary';
  return ADVANCING.leads(caption) || isSubmit(button) || isOnlySubmit(button) ? 'primary' : 'secondary';
});

/** The button that completes a form, or any other container: the heaviest of those that submit or advance. */
export function mainActionOf(form: PageNode): PageNode | undefined {
  const own = buttonsOf(form.page).filter((button) => isInside(button, form) || formOf(button) === form);
  const maySubmit = (button: PageNode) => submitsByDefault(button) && intentOf(button) === 'secondary';
  const primaries = own.filter((button) => intentOf(button) === 'primary');
  // Of links that all advance, such as "Log in" and "Log in with Google", the first is the form's own.
  const tiers = [primaries.filter(isSubmit), primaries.slice(0, 1), own.filter(maySubmit)];
  return tiers.find((tier) => tier.length > 0)?.toSorted((a, b) => weightOf(b) - weightOf(a))[0];
}

const fieldsOf = memoise((page: Page) => visibleElementsOf(page).filter(isField));

function areNeighbours(one: PageNode, next: PageNode): boolean {
  if (!one.box || !next.box || one.root !== next.root || cellAround(one) !== cellAround(next)) return false;
  const fields = fieldsOf(one.page);
  if (countBefore(fields, next.index) > countBefore(fields, one.last + 1)) return false;
  const between = joinRuns(runsBetween(one.page, one.last + 1, next.index - 1));
  if (between.length > MAX_JOINER_LENGTH && isReadable(between)) return false;
  const gaps = gapsBetween(one.box, next.box);
  // Only a row that wraps puts neighbours on a diagonal.
  const isInLine = Math.min(gaps.x, gaps.y) < 0 || one.parent === next.parent;
  return isInLine && gaps.y <= MAX_STACK_GAP_PX;
}

/** Buttons in one row or stack with nothing else between them. A button on its own is a group of one. */
export const actionGroupsOf = memoise((page: Page): PageNode[][] => {
  const groups: PageNode[][] = [];
  for (const button of buttonsOf(page)) {
    const group = groups.at(-1);
    const last = group?.at(-1);
    if (group && last && areNeighbours(last, button)) group.push(button);
    else groups.push([button]);
  }
  return groups;
});
