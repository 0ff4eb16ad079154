// Decides which element a journey means by some words.
import { uniqueBy } from '../../core/collections.js';
import { captionOf } from '../actions.js';
import { matchAll } from '../match.js';
import { nameOf } from '../names.js';
import { overlayOf } from '../overlays.js';
import {
  ancestorsOf,
  closest,
  descendantsOf,
  elementOf,
  isInside,
  isPageRoot,
  type Page,
  type PageNode,
} from '../page.js';
import { isCovered } from '../paint.js';
import { hasAuthoredName, isDisabled, isHeading, roleOf } from '../roles.js';
import { isReadable } from '../text.js';
import {
  addressOf,
  clickableAround,
  controlAround,
  controlOfLabel,
  controlsOf,
  faceOf,
  hasRole,
  isCheckable,
  isLaidOut,
  isOperable,
  labelAround,
  modalOver,
  offersOptions,
  rowAround,
  takesFiles,
  takesText,
  visibleLabelOf,
} from './controls.js';
import { holdersOf, readableTextOf, textBetween } from './shown.js';
import { cssOf, LIKENESSES, type Likeness, likenessTo } from './words.js';

/** What each kind of action would rather act on. `choose` picks an option, and `see` scrolls to something. */
const SUITS = {
  click: isOperable,
  hover: isOperable,
  press: isOperable,
  fill: (el) => takesText(el) || el.tag === 'select',
  select: offersOptions,
  choose: (el) => /^(option|radio|menuitem\w*|treeitem)$/.test(roleOf(el) ?? ''),
  check: isCheckable,
  upload: takesFiles,
  see: isHeading,
} satisfies Record<string, (el: PageNode) => boolean>;
export type Purpose = keyof typeof SUITS;

/** These need a field, which the words often stand beside. */
const needsField = (purpose: Purpose): boolean => /fill|select|check|upload/.test(purpose);

export interface Query {
  target: string;
  purpose: Purpose;
  role?: string;
  /** Leaves out what it returns false for. */
  admits?: (node: PageNode) => boolean;
}

export interface Target {
  node: PageNode;
  /** What shows of it, such as the label of a hidden checkbox. Some controls show only on hover or focus. */
  face: PageNode | undefined;
}

interface Match extends Target {
  likeness: Likeness;
  /** The words are not its name; they only stand near it. */
  isBeside?: boolean;
}

export const suits = (node: PageNode, purpose: Purpose): boolean => SUITS[purpose](node);

const reactsToClicks = (el: PageNode): boolean => isOperable(el) || clickableAround(el) !== undefined;

/** The fields that a text stands for although no markup says so: those in its row, or one right beside it. */
function fieldsBeside(text: PageNode, purpose: Purpose): PageNode[] {
  const fields = controlsOf(text.page).filter((el) => suits(el, purpose) && (faceOf(el) || takesFiles(el)));
  const row = rowAround(text);
  const inRow = fields.filter((el) => row && rowAround(el) === row);
  if (inRow.length === 1) return inRow;
  const adjacent = fields.filter((el) => {
    const between = el.index < text.index ? textBetween(el, text) : textBetween(text, el);
    return rowAround(el) === row && !visibleLabelOf(el) && !isReadable(between);
  });
  for (const holder of [text, ...ancestorsOf(text)]) {
    const held = adjacent.filter((el) => isInside(el, holder));
    // A checkbox comes before its words, and any other field after them.
    const [before, after] = [
      held.findLast((el) => el.index < text.index),
      held.find((el) => el.index > text.index),
    ];
    const field = purpose === 'check' ? (before ?? after) : after;
    if (field) return [field];
    if (isPageRoot(holder)) break;
  }
  return inRow;
}

/** An element stands for the control that it labels or is part of. */
function matchOf(el: PageNode, likeness: Likeness, { role }: Query): Match {
  const label = labelAround(el);
  const control = controlAround(el) ?? (label && controlOfLabel(label));
  const node = (role && closest(control ?? el, (at) => hasRole(at, role))) || control || el;
  return { node, face: faceOf(node) ?? faceOf(el), likeness };
}

function matchesByWords(page: Page, query: Query): Match[] {
  const likeness = likenessTo(query.target);
  const named = page.elements.flatMap((el) => {
    if (!isOperable(el) && !hasAuthoredName(el) && !/^(img|fieldset)$/.test(el.tag)) return [];
    const { placeholder, title } = el.attrs;
    const found = likeness(
      nameOf(el),
      placeholder,
      title,
      el.tag === 'input' && !takesText(el) && roleOf(el) === 'button' ? captionOf(el) : undefined,
    );
    // The options of a native list are not on the page.
    return found && el.tag !== 'option' ? matchOf(el, found, query) : [];
  });
  const written = holdersOf(page, query.target).flatMap((holder) => {
    const el = elementOf(holder);
    // A word in bold is still only part of its sentence, or of its button's caption.
    const whole = controlAround(el) ?? labelAround(el) ?? el;
    const line = whole !== el && el.style.display === 'inline' ? whole : el;
    const found = likeness(readableTextOf(line)) ?? 'partial';
    const match = matchOf(el, found, query);
    if (!needsField(query.purpose) || suits(match.node, query.purpose)) return match;
    // A button opens its own list or file chooser.
    if (/select|upload/.test(query.purpose) && reactsToClicks(match.node)) return match;
    const beside = fieldsBeside(el, query.purpose);
    return [match, ...beside.map((node) => ({ node, face: faceOf(node), likeness: found, isBeside: true }))];
  });
  return [...named, ...written];
}

function matchesByCss(page: Page, css: string, query: Query): Match[] {
  return matchAll(page, css).flatMap((el) => {
    const match = matchOf(el, 'exact', query);
    if (!needsField(query.purpose) || suits(match.node, query.purpose)) return match;
    const inner = descendantsOf(el).filter((node) => suits(node, query.purpose));
    return [match, ...inner.map((node): Match => ({ node, face: faceOf(node), likeness: 'exact' }))];
  });
}

/** What decides between matches, weightiest first. Lower is better. */
function rankOf({ node, face, likeness, isBeside }: Match, { purpose, target }: Query): number[] {
  const isSuited = suits(node, purpose);
  const isPartial = likeness === 'partial';
  const reacts = isSuited || reactsToClicks(node);
  // A heading or a sentence that mentions the words gives way to any control that has them.
  const isMention =
    purpose === 'see' ? isPartial : !reacts && (isPartial || closest(node, isHeading) !== undefined);
  const conditions = [
    !face && !takesFiles(node),
    isMention,
    modalOver(node) !== undefined,
    /fill|check/.test(purpose) && !isSuited,
    isPartial,
    !isSuited,
    purpose === 'see' ? reacts : !reacts,
    isBeside === true,
  ];
  const tieBreaks = [
    purpose === 'click' && !isOperable(node),
    purpose === 'click' && takesText(node),
    purpose === 'press' && !takesText(node),
    isDisabled(node),
    face !== undefined && isCovered(face),
    overlayOf(node)?.kind !== 'menu',
    // "Close" means the button that says so, before the cross that is only called so.
    purpose === 'click' && !likenessTo(target)(readableTextOf(node), takesText(node) ? '' : node.attrs.value),
  ];
  return [...conditions.map(Number), LIKENESSES.indexOf(likeness), ...tieBreaks.map(Number)];
}

function bestOf(matches: readonly Match[], query: Query): Match[] {
  const ranked = matches.map((match) => ({ match, rank: rankOf(match, query).join('') }));
  const [best] = ranked.map(({ rank }) => rank).sort();
  return ranked.flatMap(({ match, rank }) => (rank === best ? match : []));
}

/** The best matches in page order: none when the target is missing, several when it is ambiguous. */
export function findTargets(page: Page, query: Query): Target[] {
  const { role, admits = () => true } = query;
  const css = cssOf(query.target);
  const matches = (css === undefined ? matchesByWords(page, query) : matchesByCss(page, css, query)).filter(
    ({ node, face }) =>
      (face || takesFiles(node) || (isOperable(node) && isLaidOut(node))) &&
      (!role || hasRole(node, role) || (role === 'button' && !isOperable(node) && clickableAround(node))) &&
      admits(node),
  );
  const best = uniqueBy(bestOf(matches, query), ({ node }) => node).sort(
    (a, b) => a.node.index - b.node.index,
  );
  const innermost = best.filter(({ node }, at) => (best[at + 1]?.node.index ?? Infinity) > node.last);
  const distinct = uniqueBy(
    innermost,
    ({ node }) => addressOf(node) ?? (isOperable(node) ? node : (clickableAround(node) ?? node)),
  );
  return distinct.map(({ node, face }) => ({ node, face }));
}
