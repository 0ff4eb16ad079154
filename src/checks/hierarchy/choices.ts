// The groups of buttons among which people have to choose, and so whose weights matter.
import { memoise } from '../../core/collections.js';
import { differenceOf } from '../../core/colour.js';
import { quote } from '../../core/text.js';
import { actionGroupsOf, buttonsOf, captionOf, isUnavailable } from '../../facts/actions.js';
import { backdropOf } from '../../facts/colours.js';
import { nearest } from '../../facts/dom.js';
import { toneOfColour } from '../../facts/messages.js';
import { modalOf, overlayOf } from '../../facts/overlays.js';
import { closest, isInside, type Page, type PageNode } from '../../facts/page.js';
import { isCovered } from '../../facts/paint.js';
import { joinRuns, readableRunsIn } from '../../facts/passages.js';
import { roleOf } from '../../facts/roles.js';
import { isColourful, isLookKnown, lookOf } from '../../facts/weight.js';
import { DESTROYING, SECOND_THOUGHTS, SPECIMEN } from '../../facts/words/actions.js';
import { countWords } from '../../facts/words/lexicon.js';
import type { Suspect } from '../check.js';

/** Black on white, or white on black, in OKLab. */
const STARK_DIFFERENCE = 0.65;
/** A page with this many buttons named after their styles is a style guide. */
const MIN_SPECIMENS = 6;
const MAX_QUESTION_WORDS = 80;

const controlAround = nearest((el) => roleOf(el) === 'button');

const isSpecimen = (button: PageNode): boolean =>
  SPECIMEN.is(captionOf(button)) || /\bbutton\b/i.test(captionOf(button));

/** Out of reach behind a dialog, or under something else. */
export function isOutOfSight(node: PageNode): boolean {
  const modal = modalOf(node.page);
  return (modal?.kind === 'dialog' && !isInside(node, modal.node)) || isCovered(node);
}

/** Each group with only its labelled buttons. One whose look cannot be told spoils any comparison. */
export const choicesOf = memoise((page: Page): PageNode[][] => {
  const isStyleGuide = buttonsOf(page).filter(isSpecimen).length >= MIN_SPECIMENS;
  return actionGroupsOf(page)
    .map((group) => group.filter((button) => /\p{L}/u.test(captionOf(button)) && !isOutOfSight(button)))
    .filter((group) => group.length > 0 && group.every(isLookKnown))
    .filter((group) => !group.some(isSpecimen) && (!isStyleGuide || group.some(isInForm)));
});

const isInForm = (button: PageNode): boolean =>
  overlayOf(button)?.kind === 'dialog' || closest(button, ({ tag }) => tag === 'form') !== undefined;

export const isSolid = (button: PageNode): boolean => lookOf(button).emphasis === 'solid';

const isBright = (button: PageNode): boolean => isSolid(button) && isColourful(lookOf(button).fill);

/** Red or amber. */
export const looksDangerous = (button: PageNode): boolean =>
  [lookOf(button).fill, lookOf(button).ink].some(
    (colour) => isColourful(colour) && /error|warning/.test(toneOfColour(colour) ?? ''),
  );

const hasBrandColour = memoise((page: Page): boolean =>
  buttonsOf(page).some((button) => isBright(button) && !looksDangerous(button)),
);

/** Filled with a colour; or with black or white, on a page whose buttons have no colour. */
export function looksPrimary(button: PageNode): boolean {
  if (isUnavailable(button)) return false;
  const isStark = differenceOf(lookOf(button).fill, backdropOf(button)) >= STARK_DIFFERENCE;
  return isBright(button) || (isStark && !hasBrandColour(button.page));
}

/** Whether the words that lead up to a button ask if a risky step is meant. There, the safe way may be the loud one. */
export function isConfirmation(button: PageNode): boolean {
  const proseIn = (el: PageNode) =>
    readableRunsIn(el).filter(({ node }) => !controlAround(node) && !isInside(node, button));
  const overlay = overlayOf(button);
  const holder = overlay?.kind === 'dialog' ? overlay.node : closest(button, (el) => proseIn(el).length > 0);
  if (!holder) return false;
  const text = joinRuns(proseIn(holder));
  if (countWords(text) > MAX_QUESTION_WORDS) return false;
  return roleOf(holder) === 'alertdialog' || SECOND_THOUGHTS.has(text) || DESTROYING.has(text);
}

export const nameOfButton = (button: PageNode): string => quote(captionOf(button), 30);

export const fillSuspect = (button: PageNode): Suspect => ({
  node: lookOf(button).face,
  properties: ['background-color', 'background-image'],
});
