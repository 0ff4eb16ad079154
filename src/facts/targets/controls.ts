// The things that a journey acts on, and how labels and texts belong to them.
import { groupBy, memoise } from '../../core/collections.js';
import { elementById, firstInside, nearest } from '../dom.js';
import { modalOf, overlaysAround } from '../overlays.js';
import { descendantsOf, isInside, isPageRoot, type Page, type PageNode } from '../page.js';
import { inputTypeOf, isChoice, isControl, roleOf, wordSet } from '../roles.js';
import { isVisible } from '../visibility.js';

const TEXT_ROLES = wordSet('combobox searchbox slider spinbutton textbox');
/** What people call a thing covers more than the role of that name. */
const KINDRED_ROLES = new Map(
  Object.entries({
    textbox: TEXT_ROLES,
    combobox: wordSet('listbox'),
    checkbox: wordSet('switch menuitemcheckbox'),
    menuitem: wordSet('menuitemcheckbox menuitemradio'),
    dialog: wordSet('alertdialog'),
  }),
);

const isEditor = ({ attrs }: PageNode): boolean =>
  /^(|true|plaintext-only)$/i.test(attrs.contenteditable ?? 'no');

export const takesText = (el: PageNode): boolean =>
  isEditor(el) || (/^(input|textarea)$/.test(el.tag) && TEXT_ROLES.has(roleOf(el) ?? ''));

export const takesFiles = (el: PageNode): boolean => inputTypeOf(el) === 'file';

export const offersOptions = (el: PageNode): boolean =>
  /^(combobox|listbox|radiogroup)$/.test(roleOf(el) ?? '') ||
  el.tag === 'fieldset' ||
  /listbox|menu|true/.test(el.attrs['aria-haspopup'] ?? '');

export const isCheckable = (el: PageNode): boolean =>
  isChoice(el) || 'aria-checked' in el.attrs || 'aria-pressed' in el.attrs;

export const isChecked = ({ flags, attrs }: PageNode): boolean =>
  flags.includes('checked') || (attrs['aria-checked'] ?? attrs['aria-pressed']) === 'true';

export const holdsPassword = (el: PageNode): boolean =>
  inputTypeOf(el) === 'password' || /password/.test(el.attrs.autocomplete ?? '');

export const isOperable = (el: PageNode): boolean => isControl(el) || isEditor(el);

export function hasRole(el: PageNode, role: string): boolean {
  const own = isEditor(el) ? 'textbox' : (roleOf(el) ?? '');
  return own === role || KINDRED_ROLES.get(role)?.has(own) === true;
}

/** A list box is operated through its options, so its other content belongs to no control. */
export const controlAround = nearest(
  (el) => isOperable(el) && (roleOf(el) !== 'listbox' || el.tag === 'select'),
);
export const rowAround = nearest(
  (el) => el.tag === 'li' || el.tag === 'tr' || /^(listitem|row)$/.test(roleOf(el) ?? ''),
);
export const labelAround = nearest((el) => el.tag === 'label');

export const controlsOf = memoise((page: Page): PageNode[] => page.elements.filter(isOperable));

/** A listener on something that holds controls is most likely there on their behalf. */
export const clickableAround = nearest(
  (el) =>
    (el.style.cursor === 'pointer' && el.parent?.style.cursor !== 'pointer') ||
    (el.flags.includes('clickable') && !isPageRoot(el) && !firstInside(controlsOf(el.page), el)),
);

export function controlOfLabel(label: PageNode): PageNode | undefined {
  const { for: id } = label.attrs;
  return id === undefined ? firstInside(controlsOf(label.page), label) : elementById(label, id);
}

const labelsByControl = memoise((page: Page) =>
  groupBy(
    page.elements.filter((el) => el.tag === 'label' && isVisible(el)),
    controlOfLabel,
  ),
);

export const visibleLabelOf = (el: PageNode): PageNode | undefined => labelsByControl(el.page).get(el)?.[0];

/** Takes up room, although it may be transparent, clipped or off the page. */
export const isLaidOut = (el: PageNode): boolean => el.box !== undefined && el.style.visibility === 'visible';

/** Pages hide these, and draw something prettier in their place. */
const isOftenRestyled = (el: PageNode): boolean =>
  el.tag === 'select' || /^(checkbox|radio|file)$/.test(inputTypeOf(el) ?? '');

/** What a person sees of an element and points at, if anything. */
export function faceOf(el: PageNode): PageNode | undefined {
  if (isVisible(el)) return el;
  // A link around floated or positioned content has no size of its own.
  if (!isOftenRestyled(el))
    return descendantsOf(el).find((node) => node.tag[0] !== ':' && node.tag !== '#text' && isVisible(node));
  const label = replacementOf(el) ?? visibleLabelOf(el);
  if (label || !isLaidOut(el) || !el.parent || !isVisible(el.parent)) return label;
  const liesOverItsPicture = el.box !== undefined && Math.min(el.box.w, el.box.h) > 1;
  return liesOverItsPicture ? el : el.parent;
}

/** The list that a script has drawn in place of a hidden `select`. */
export function replacementOf(select: PageNode): PageNode | undefined {
  if (select.tag !== 'select' || isVisible(select) || !select.parent) return undefined;
  const lists = descendantsOf(select.parent).filter(
    (el) => el.tag !== 'select' && offersOptions(el) && isVisible(el),
  );
  return lists.every((el) => lists[0] && isInside(el, lists[0])) ? lists[0] : undefined;
}

/** The open modal that shuts the node off. A menu or toast of the modal may lie outside it in the markup. */
export function modalOver(node: PageNode): PageNode | undefined {
  const modal = modalOf(node.page)?.node;
  if (!modal || isInside(node, modal)) return undefined;
  return overlaysAround(node).some(({ kind }) => /menu|toast|tooltip/.test(kind)) ? undefined : modal;
}

/** The address that a link leads to, unless a script decides that. */
export function addressOf(el: PageNode): string | undefined {
  const { href } = el.attrs;
  if (el.tag !== 'a' || !href || /^(#!?$|javascript:)/i.test(href)) return undefined;
  return URL.parse(href, el.page.snapshot.url)?.href;
}

export const focusedOf = (page: Page): PageNode | undefined =>
  page.elements.findLast((el) => el.flags.includes('focused'));
