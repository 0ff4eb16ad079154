// ARIA roles, as given or as HTML implies them. None depends on whether the element is rendered.
import { memoise } from '../core/collections.js';
import { handedDown, nearest } from './dom.js';
import { childElementsOf, isElement, type PageNode } from './page.js';

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

const LANDMARKS = wordSet('banner complementary contentinfo form main navigation region search');
const FIELDS = wordSet('checkbox combobox listbox radio searchbox slider spinbutton switch textbox');
const COMMANDS = wordSet('button link menuitem menuitemcheckbox menuitemradio option tab treeitem');
const CELLS = wordSet('cell columnheader gridcell rowheader');
const TABLES = wordSet('grid table treegrid');
const OTHER_ROLES = wordSet(`alert alertdialog application article blockquote caption code definition deletion
  dialog document emphasis feed figure generic group heading img insertion list listitem log mark marquee math
  menu menubar meter none note paragraph progressbar radiogroup row rowgroup scrollbar separator status strong
  subscript superscript tablist tabpanel term time timer toolbar tooltip tree`);
const ROLES = new Set([...LANDMARKS, ...FIELDS, ...COMMANDS, ...CELLS, ...TABLES, ...OTHER_ROLES]);
const SYNONYMS = new Map(Object.entries({ presentation: 'none', image: 'img' }));

const tagsByRole = (roles: Record<string, string>): ReadonlyMap<string, string> =>
  new Map(
    Object.entries(roles).flatMap(([role, tags]) => tags.split(' ').map((tag) => [tag, role] as const)),
  );

const ROLE_OF_TAG = tagsByRole({
  article: 'article',
  blockquote: 'blockquote',
  button: 'button summary',
  caption: 'caption',
  complementary: 'aside',
  definition: 'dd',
  dialog: 'dialog',
  figure: 'figure',
  form: 'form',
  group: 'details fieldset optgroup',
  heading: 'h1 h2 h3 h4 h5 h6',
  list: 'menu ol ul',
  listitem: 'li',
  main: 'main',
  meter: 'meter',
  navigation: 'nav',
  option: 'option',
  paragraph: 'p',
  progressbar: 'progress',
  search: 'search',
  separator: 'hr',
  status: 'output',
  table: 'table',
  term: 'dt',
  textbox: 'textarea',
});
const ROLE_OF_INPUT = tagsByRole({
  button: 'button file image reset submit',
  checkbox: 'checkbox',
  none: 'hidden',
  radio: 'radio',
  searchbox: 'search',
  slider: 'range',
  spinbutton: 'number',
});
const ROLE_IN_TABLE = tagsByRole({ cell: 'td', row: 'tr', rowgroup: 'tbody tfoot thead' });
const SECTIONING = wordSet('article aside main nav section');

const sectionAround = nearest(
  (el) =>
    SECTIONING.has(el.tag) || /\b(article|complementary|main|navigation|region)\b/.test(el.attrs.role ?? ''),
);
const tableTagAround = nearest((el) => el.tag === 'table');
const hasDataCell = memoise((row: PageNode) => childElementsOf(row).some((cell) => cell.tag === 'td'));

export const inputTypeOf = (el: PageNode): string | undefined =>
  el.tag === 'input' ? el.attrs.type?.toLowerCase() || 'text' : undefined;

export const hasAuthoredName = ({ attrs }: PageNode): boolean =>
  Boolean(attrs['aria-label']?.trim() || attrs['aria-labelledby']?.trim() || attrs.title?.trim());

function roleInTable(el: PageNode): string | undefined {
  const table = tableTagAround(el);
  if (!table || !isTable(table)) return undefined;
  if (el.tag !== 'th') return ROLE_IN_TABLE.get(el.tag);
  const { scope } = el.attrs;
  if (scope) return scope.startsWith('row') ? 'rowheader' : 'columnheader';
  return el.parent && el.parent.parent?.tag !== 'thead' && hasDataCell(el.parent)
    ? 'rowheader'
    : 'columnheader';
}

function implicitRoleOf(el: PageNode): string | undefined {
  const { tag, attrs } = el;
  if (tag === 'th' || ROLE_IN_TABLE.has(tag)) return roleInTable(el);
  switch (tag) {
    case 'a':
    case 'area':
      return 'href' in attrs || 'xlink:href' in attrs ? 'link' : undefined;
    case 'header':
    case 'footer':
      if (sectionAround(el)) return undefined;
      return tag === 'header' ? 'banner' : 'contentinfo';
    case 'section':
      return hasAuthoredName(el) ? 'region' : undefined;
    case 'img':
      return attrs.alt === '' && !hasAuthoredName(el) ? undefined : 'img';
    case 'select':
      return 'multiple' in attrs || Number(attrs.size) > 1 ? 'listbox' : 'combobox';
    case 'input':
      return ROLE_OF_INPUT.get(inputTypeOf(el) ?? '') ?? ('list' in attrs ? 'combobox' : 'textbox');
    default:
      return ROLE_OF_TAG.get(tag);
  }
}

/** Undefined for text, and for generic and presentational elements. Inputs that ARIA has no role for are text boxes. */
export const roleOf = memoise((el: PageNode): string | undefined => {
  if (!isElement(el)) return undefined;
  const given = el.attrs.role
    ?.toLowerCase()
    .split(/\s+/)
    .map((role) => SYNONYMS.get(role) ?? role)
    .find((role) => ROLES.has(role));
  const implied = implicitRoleOf(el);
  // Browsers ignore `role="none"` on what can take focus.
  const canFocus = implied !== undefined && (FIELDS.has(implied) || COMMANDS.has(implied));
  const role = given === 'none' && canFocus ? implied : (given ?? implied);
  return role === 'none' || role === 'generic' ? undefined : role;
});

const hasRoleIn = (roles: ReadonlySet<string>) => (el: PageNode) => roles.has(roleOf(el) ?? '');

/** Takes a value: a text box, a checkbox, a select. */
export const isField = hasRoleIn(FIELDS);
export const isChoice = hasRoleIn(wordSet('checkbox radio switch'));
export const isCell = hasRoleIn(CELLS);
export const isTable = hasRoleIn(TABLES);
export const isHeading = (el: PageNode): boolean => roleOf(el) === 'heading';

/** A link, button or field, by its role. A `div` with a click listener is not one. */
export const isControl = (el: PageNode): boolean => isField(el) || COMMANDS.has(roleOf(el) ?? '');

export function isLandmark(el: PageNode): boolean {
  const role = roleOf(el) ?? '';
  return LANDMARKS.has(role) && (role !== 'form' || hasAuthoredName(el));
}

const CAN_BE_DISABLED = wordSet('button fieldset input optgroup option select textarea');
const ariaDisabledAround = nearest((el) => el.attrs['aria-disabled']?.toLowerCase() === 'true');
const disabledControlAround = nearest(
  (el) =>
    el.tag !== 'fieldset' && CAN_BE_DISABLED.has(el.tag) && ('disabled' in el.attrs || isInDisabledSet(el)),
);
const isInDisabledSet = handedDown<boolean>(
  (el) => el.parent,
  ({ parent, tag }, inherited = false) =>
    inherited || (parent?.tag === 'fieldset' && 'disabled' in parent.attrs && tag !== 'legend'),
);

/** Whether the node is, or is part of, a disabled control. */
export const isDisabled = (node: PageNode): boolean =>
  (node.tag === 'fieldset' && 'disabled' in node.attrs) ||
  (ariaDisabledAround(node) ?? disabledControlAround(node)) !== undefined;
